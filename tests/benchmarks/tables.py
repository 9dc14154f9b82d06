"""Finds how many busy tables one server carries on one core, on loopback. Linux only.

python -m tests.benchmarks.tables [--idle N] [--seconds N] [--busy N...]

Each busy table makes a move a second, and one in ten also seats the expert. Guests on the page ask
for one review after another, each of another game. A load is carried if 99% of people's moves reach
the other person within 100 ms. The search doubles the load until it is not, and then narrows down.
The load that it finds is then tried with no expert and no review, as a baseline.

The machine must be otherwise idle. With --busy, only those loads are tried.
"""

import argparse
import asyncio
import gc
import json
import os
import resource
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from cribbage.table import codes
from tests.support.commands import CRIBBAGE
from tests.support.tables import KEY, first_offer, is_asked

LIMIT = 0.1
"""The seconds within which 99% of moves must arrive."""
FIRST_LOAD = 25
HIGHEST_LOAD = 1600
PRECISION = 1.15
"""The search ends when the load that failed is at most this many times the one that was carried."""
MOST_TRIALS = 12
SECONDS_FOR_A_REVIEW = 1
"""No review is quicker than this under load, so it says how many games are needed to review."""
EXPERTS_SEAT = 2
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


async def play(line, seat, sent, trial, starts_after):
    """Play one seat, and note in the trial how long each of the others' moves took to come.

    `sent` has the time at which each of the table's two people last moved.
    """
    answered = None
    last_update = None
    await asyncio.sleep(starts_after)

    async def move(update):
        await asyncio.sleep(trial.random.uniform(0.5, 1.5))
        offer = first_offer(update["view"])
        sent[seat] = time.perf_counter()
        request = {"type": "move", "game": update["game"], "turn": update["turn"], "offer": offer}
        await line.send(json.dumps(request))

    async for text in line:
        update = json.loads(text)
        if update["type"] != "update":
            continue
        now = time.perf_counter()
        for event in update["events"]:
            if event["event"] in ("discard", "play") and event["seat"] == 1 - seat:
                trial.delays.append(now - sent[1 - seat])
            if event["event"] == "play" and event["seat"] == EXPERTS_SEAT and seat == 0:
                trial.computers_delays.append(now - last_update)
        last_update = now
        if is_asked(update) and answered != update["turn"]:
            answered = update["turn"]
            trial.tasks.append(asyncio.create_task(move(update)))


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
    raise AssertionError("There were too few games to review.")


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


def tail(times):
    """Return the time within which 99% of them came."""
    return quantiles(times, n=100)[-1]


@dataclass
class Trial:
    """One load, with what has been measured under it."""

    busy: int
    is_heavy: bool
    """Whether it has the expert and reviews."""
    delays: list = field(default_factory=list)
    computers_delays: list = field(default_factory=list)
    trips: list = field(default_factory=list)
    reviews: list = field(default_factory=list)
    cpu_seconds: float = 0
    tasks: list = field(default_factory=list)
    random: Random = field(default_factory=lambda: Random(1))

    @property
    def is_carried(self):
        return tail(self.delays) <= LIMIT

    def __str__(self):
        return (
            f"{self.busy} busy, {'heavy' if self.is_heavy else 'plain'}: {len(self.delays)} moves, "
            f"median {1e3 * median(self.delays):.1f} ms, 99% within {1e3 * tail(self.delays):.0f} "
            f"(a bare round trip {1e3 * tail(self.trips):.0f}), "
            f"the computer's card in a median {1e3 * median(self.computers_delays):.0f}, "
            f"{len(self.reviews)} reviews, "
            f"{1e3 * self.cpu_seconds / len(self.delays):.2f} ms of the server's CPU a move"
        )


@dataclass
class Bench:
    """A running server with its idle tables, on which loads are tried one after another."""

    url: str
    pid: int
    seconds: float
    idle_tables: list
    unreviewed_pages: object
    """An iterator, so that no game is reviewed twice."""

    async def run(self, busy, is_heavy=True):
        """Keep so many new tables busy for a while, and print and return the trial."""
        trial = Trial(busy, is_heavy)
        level = "expert" if is_heavy else "normal"
        tables = []
        for number in range(busy):
            computers = 1 if number % 10 == 0 else 0
            tables.append(await table(self.url, computers, level))
        cpu_before = cpu_seconds(self.pid)
        work = [round_trips(self.idle_tables[0][0], trial.trips)]
        if is_heavy:
            work.append(review_in_turn(self.unreviewed_pages, trial.reviews))
        for lines in tables:
            sent = [0, 0]
            starts_after = trial.random.uniform(0, STARTS_WITHIN)
            work += [play(line, seat, sent, trial, starts_after) for seat, line in enumerate(lines)]
        trial.tasks += map(asyncio.create_task, work)
        await asyncio.sleep(self.seconds)
        trial.cpu_seconds = cpu_seconds(self.pid) - cpu_before
        for task in trial.tasks:
            if not task.cancel():
                task.result()  # If it has failed, the trial does not count.
        await asyncio.gather(*(line.close() for lines in tables for line in lines))
        print(trial, flush=True)
        return trial

    async def highest_load_carried(self):
        """Return the most busy tables that a trial carried, or 0 if the first load is too much."""
        carried = 0
        load = FIRST_LOAD
        while load <= HIGHEST_LOAD and (await self.run(load)).is_carried:
            carried = load
            load *= 2
        too_much = load
        while 0 < carried < HIGHEST_LOAD and too_much > PRECISION * carried:
            load = (carried + too_much) // 2
            if (await self.run(load)).is_carried:
                carried = load
            else:
                too_much = load
        return carried


async def measure(url, pid, options):
    trials = len(options.busy) or MOST_TRIALS
    games = int(trials * options.seconds / SECONDS_FOR_A_REVIEW)
    pages = await asyncio.gather(*(page_after_a_game(url) for _ in range(games)))
    idle_tables = [await table(url) for _ in range(options.idle)]
    bench = Bench(url, pid, options.seconds, idle_tables, iter(pages))
    for load in options.busy:
        await bench.run(load)
    if not options.busy:
        capacity = await bench.highest_load_carried()
        await bench.run(capacity or FIRST_LOAD, is_heavy=False)
        print(f"Capacity: {capacity} busy tables, beside {options.idle} idle ones.")
    peaks = [round(peak_megabytes(each)) for each in family(pid)]
    print(f"Peak memory: {sum(peaks)} MB in all, of which each process had {peaks}.")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--idle", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=40, help="the length of each trial")
    parser.add_argument("--busy", type=int, nargs="+", default=[])
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # Or this program's own pauses would be put down to the server.
    servers_core, *other_cores = sorted(os.sched_getaffinity(0))
    with TemporaryDirectory() as folder:
        variables = os.environ | {"CRIBBAGE_DATA": folder, "CRIBBAGE_KEY": KEY}
        command = ["taskset", "--cpu-list", str(servers_core), *CRIBBAGE, "serve", "--port", "0"]
        with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
            try:
                os.sched_setaffinity(0, other_cores or [servers_core])
                url = server.stdout.readline().split()[-1].replace("http", "ws")
                longest = MOST_TRIALS * (options.seconds + 60) + 300
                asyncio.run(asyncio.wait_for(measure(url, server.pid, options), longest))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
