"""How many tables one server carries on one core, on loopback. Linux only.

python -m tests.benchmarks.tables

Each busy table makes a move a second. One in ten also seats the expert. The baseline is a tenth of
the load, and beside each is a bare round trip to the same server under that load. In the last run,
guests on the page ask for one review after another.
"""

import asyncio
import gc
import json
import os
import resource
import subprocess
import time
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from cribbage.table import codes
from tests.support.commands import CRIBBAGE
from tests.support.tables import KEY, first_offer, is_asked

SECONDS = 25
REVIEWED_GAMES = 20
STARTS_WITHIN = 5
"""Seconds. If all began at once, their discards would double the load for the first second."""


async def sit(url, **greeting):
    line = await connect(url, proxy=None, compression=None, max_queue=None)
    await line.send(json.dumps({"version": 1, "token": codes.new_token(), "name": "P", **greeting}))
    return line, json.loads(await line.recv()).get("code")


async def table(url, with_expert):
    seats = ["person", "open", *["computer"] * with_expert]
    level = "expert" if with_expert else "normal"
    host, code = await sit(url, type="open", key=KEY, seats=seats, terms={"level": level})
    return [host, (await sit(url, type="hello", code=code))[0]]


async def play(line, seat, sent, delays, random, starts_after):
    """`sent` is when each of the table's seats last moved."""
    answered, moving = None, set()
    await asyncio.sleep(starts_after)

    async def move(update):
        await asyncio.sleep(random.uniform(0.5, 1.5))
        offer = first_offer(update["view"])
        sent[seat] = time.perf_counter()
        await line.send(
            json.dumps({"type": "move", "offer": offer} | {k: update[k] for k in ("game", "turn")})
        )

    async for text in line:
        update = json.loads(text)
        if update["type"] != "update":
            continue
        for event in update["events"]:
            if event["event"] in ("discard", "play") and event["seat"] == 1 - seat:
                delays.append(time.perf_counter() - sent[1 - seat])
        if is_asked(update) and answered != update["turn"]:
            answered = update["turn"]
            moving.add(asyncio.create_task(move(update)))


async def page_after_a_game(url):
    token = codes.new_token()
    line, code = await sit(url, type="open", key=KEY, seats=["person", "computer"], token=token)
    while (update := json.loads(await line.recv()))["type"] != "ending":
        if update["type"] == "update" and is_asked(update):
            move = {"type": "move", "game": 1, "turn": update["turn"]}
            await line.send(json.dumps(move | {"offer": first_offer(update["view"])}))
    return (await sit(url, type="hello", code=code, token=token, page=True))[0]


async def review_in_turn(pages, done):
    for page in cycle(pages):
        await page.send(json.dumps({"type": "ask", "about": "review"}))
        while (answer := json.loads(await page.recv()))["type"] != "review":
            pass
        assert answer["lines"]
        done.append(page)


async def round_trips(line, times):
    while True:
        started = time.perf_counter()
        await (await line.ping())
        times.append(time.perf_counter() - started)
        await asyncio.sleep(0.02)


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def measure(url, pid, idle, busy, reviewed):
    pages, reviews = await asyncio.gather(*(page_after_a_game(url) for _ in range(reviewed))), []
    quiet = [await table(url, False) for _ in range(idle)]
    tables = [await table(url, number % 10 == 0) for number in range(busy)]
    delays, trips, random, before = [], [], Random(1), cpu_seconds(pid)
    tasks = [asyncio.create_task(round_trips(quiet[0][0], trips))]
    tasks.append(asyncio.create_task(review_in_turn(pages, reviews)))
    for lines in tables:
        sent, starts_after = [0, 0], random.uniform(0, STARTS_WITHIN)
        tasks += [
            asyncio.create_task(play(line, seat, sent, delays, random, starts_after))
            for seat, line in enumerate(lines)
        ]
    await asyncio.sleep(SECONDS)
    cpu = cpu_seconds(pid) - before
    peak = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    print(
        f"{idle} idle and {busy} busy: {len(delays)} moves, median {1e3 * median(delays):.1f} ms, "
        f"99% within {1e3 * quantiles(delays, n=100)[-1]:.1f} ms "
        f"(a bare round trip {1e3 * quantiles(trips, n=100)[-1]:.1f}), {peak:.0f} MB, "
        f"{cpu / SECONDS:.0%} of a core, {1e3 * cpu / len(delays):.2f} ms of CPU a move, "
        f"{len(reviews)} reviews"
    )


def main():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # Or this program's own pauses would be put down to the server.
    for load in ((100, 20, 0), (1000, 200, 0), (1000, 400, 0), (1000, 400, REVIEWED_GAMES)):
        with TemporaryDirectory() as folder:
            variables = os.environ | {"CRIBBAGE_DATA": folder, "CRIBBAGE_KEY": KEY}
            command = ["taskset", "--cpu-list", "0", *CRIBBAGE, "serve", "--port", "0"]
            with subprocess.Popen(
                command, env=variables, stdout=subprocess.PIPE, text=True
            ) as server:
                try:
                    url = server.stdout.readline().split()[-1].replace("http", "ws")
                    asyncio.run(asyncio.wait_for(measure(url, server.pid, *load), SECONDS + 120))
                finally:
                    server.kill()


if __name__ == "__main__":
    main()
