"""Measures how many tables one server carries on one core, on loopback. Linux only.

python -m tests.benchmarks.tables [IDLE BUSY]

Each busy table makes a move a second, and one in ten also seats a computer. One server takes two
loads by turns. In the plain one that computer is `normal`. In the heavy one it is the expert, and
guests on the page ask for one review after another, each of another game.
"""

import asyncio
import gc
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from cribbage.table import codes
from tests.support.commands import CRIBBAGE
from tests.support.tables import KEY, first_offer, is_asked

SECONDS = 25
ROUNDS = 2
REVIEWED_GAMES = 100
STARTS_WITHIN = 5
"""The tables start over this many seconds, or their discards would double the load at first."""


async def sit(url, **greeting):
    """Send a greeting on a new connection, and return the connection and the table's code."""
    line = await connect(url, proxy=None, compression=None, max_queue=None)
    await line.send(json.dumps({"version": 1, "token": codes.new_token(), "name": "P", **greeting}))
    return line, json.loads(await line.recv()).get("code")


async def table(url, computers=0, level="normal"):
    """Open a table, and return the connections of its two people."""
    seats = ["person", "open", *["computer"] * computers]
    host, code = await sit(url, type="open", key=KEY, seats=seats, terms={"level": level})
    guest, _ = await sit(url, type="hello", code=code)
    return [host, guest]


async def play(line, seat, sent, delays, random, starts_after, tasks):
    """Play one seat, and add to `delays` how long each of the other person's moves took to come.

    `sent` has the time at which each of the table's two people last moved.
    """
    answered = None
    await asyncio.sleep(starts_after)

    async def move(update):
        await asyncio.sleep(random.uniform(0.5, 1.5))
        offer = first_offer(update["view"])
        sent[seat] = time.perf_counter()
        request = {"type": "move", "game": update["game"], "turn": update["turn"], "offer": offer}
        await line.send(json.dumps(request))

    async for text in line:
        update = json.loads(text)
        if update["type"] != "update":
            continue
        for event in update["events"]:
            if event["event"] in ("discard", "play") and event["seat"] == 1 - seat:
                delays.append(time.perf_counter() - sent[1 - seat])
        if is_asked(update) and answered != update["turn"]:
            answered = update["turn"]
            tasks.append(asyncio.create_task(move(update)))


async def page_after_a_game(url):
    """Play a game out, and return a connection to its seat that can ask for the review."""
    token = codes.new_token()
    line, code = await sit(url, type="open", key=KEY, seats=["person", "computer"], token=token)
    while (update := json.loads(await line.recv()))["type"] != "ending":
        if update["type"] == "update" and is_asked(update):
            move = {"type": "move", "game": 1, "turn": update["turn"]}
            await line.send(json.dumps(move | {"offer": first_offer(update["view"])}))
    return (await sit(url, type="hello", code=code, token=token, page=True))[0]


async def review_in_turn(pages, done):
    for page in pages:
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


def family(pid):
    """Return the process ids of the server and its workers."""
    children = (file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *" ".join(children).split()]


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@dataclass
class Load:
    """One of the two loads, with what has been measured under it so far."""

    name: str
    level: str
    pages: Iterator
    delays: list = field(default_factory=list)
    trips: list = field(default_factory=list)
    reviews: list = field(default_factory=list)
    cpu: float = 0

    @property
    def tail(self):
        return quantiles(self.delays, n=100)[-1]

    async def apply(self, url, pid, busy, quiet_line):
        tables = []
        for number in range(busy):
            computers = 1 if number % 10 == 0 else 0
            tables.append(await table(url, computers, self.level))
        random = Random(1)
        before = cpu_seconds(pid)
        tasks = [asyncio.create_task(round_trips(quiet_line, self.trips))]
        tasks.append(asyncio.create_task(review_in_turn(self.pages, self.reviews)))
        for lines in tables:
            sent = [0, 0]
            starts_after = random.uniform(0, STARTS_WITHIN)
            for seat, line in enumerate(lines):
                playing = play(line, seat, sent, self.delays, random, starts_after, tasks)
                tasks.append(asyncio.create_task(playing))
        await asyncio.sleep(SECONDS)
        self.cpu += cpu_seconds(pid) - before
        for task in tasks:
            task.cancel()
        await asyncio.gather(*(line.close() for lines in tables for line in lines))

    def __str__(self):
        return (
            f"{self.name}: {len(self.delays)} moves, median {1e3 * median(self.delays):.1f} ms, "
            f"99% within {1e3 * self.tail:.1f} ms "
            f"(a bare round trip {1e3 * quantiles(self.trips, n=100)[-1]:.1f}), the server itself "
            f"{self.cpu / SECONDS / ROUNDS:.0%} of a core, {len(self.reviews)} reviews"
        )


async def measure(url, pid, idle=1000, busy=400):
    pages = await asyncio.gather(*(page_after_a_game(url) for _ in range(REVIEWED_GAMES)))
    quiet = [await table(url) for _ in range(idle)]
    plain = Load("plain", "normal", iter(()))
    heavy = Load("heavy", "expert", iter(pages))
    for load in (plain, heavy) * ROUNDS:
        await load.apply(url, pid, busy, quiet[0][0])
    peaks = [round(peak_megabytes(each)) for each in family(pid)]
    print(f"{idle} idle and {busy} busy", plain, heavy, sep="\n")
    print(f"ratio {heavy.tail / plain.tail:.2f}, {sum(peaks)} MB in all: {peaks}")


def main():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # Or this program's own pauses would be put down to the server.
    with TemporaryDirectory() as folder:
        variables = os.environ | {"CRIBBAGE_DATA": folder, "CRIBBAGE_KEY": KEY}
        command = ["taskset", "--cpu-list", "0", *CRIBBAGE, "serve", "--port", "0"]
        with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().split()[-1].replace("http", "ws")
                measuring = measure(url, server.pid, *map(int, sys.argv[1:]))
                asyncio.run(asyncio.wait_for(measuring, 2 * ROUNDS * SECONDS + 300))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
