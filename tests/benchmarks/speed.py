"""Start-up, review, statistics and memory, each beside its baseline or limit.

python -m tests.benchmarks.speed
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import timeit

import pexpect

from cribbage.coach.drills import problems
from cribbage.store import history, paths
from cribbage.ui.page.transcript import Transcript
from cribbage.ui.reports import advice
from tests.support.games import computer_game, load_expert, positions, record_of

CRIBBAGE = str(Path(sys.executable).with_name("cribbage"))
RUNS = 15
STORED = 10_000
DISTINCT = 20


def to_exit(*command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, input=b"")
    return time.perf_counter() - started


def to_first_prompt():
    started = time.perf_counter()
    with pexpect.spawn(CRIBBAGE, ["play", "--new"]) as game:
        game.expect(">")
        return time.perf_counter() - started


def compare(label, measure, imports):
    """Time something beside some imports, by turns, so that a change of load falls on both."""
    pairs = [(measure(), to_exit(sys.executable, "-c", f"import {imports}")) for _ in range(RUNS)]
    own, baseline = map(statistics.median, zip(*pairs, strict=True))
    print(f"{label}: {own * 1e3:.0f} ms, {own / baseline:.2f} times `import {imports}`")


def peak_megabytes(level):
    """Play a whole game in a pseudo-terminal, and return its peak memory. It needs Linux."""
    arguments = ["play", "--new", "--speed", "instant", "--count", "auto", "--level", level]
    with pexpect.spawn(CRIBBAGE, arguments, encoding="utf-8") as game:
        game.delaybeforesend = None
        # Each prompt begins by turning on bracketed paste. The first pattern, 0, ends the loop.
        while game.expect([r"\?2004h[^>]*Another", r"\?2004h[^>]*>"]) != 0:
            game.sendline("1 2" if "Discard" in game.after else "1")
        status = Path(f"/proc/{game.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def fill_history():
    """Grade a few games for real, then copy them and their notes."""
    with history.writing() as games:
        for seed in range(DISTINCT):
            games.add_finished(record_of(computer_game(seed, "easy", "normal")))
    to_exit(CRIBBAGE, "stats")
    with closing(sqlite3.connect(paths.history_file())) as database, database:
        for offset in range(DISTINCT, STORED, DISTINCT):
            database.execute(
                "INSERT INTO games SELECT number + ?, id || ?, ending, players, record"
                " FROM games WHERE number <= ?",
                (offset, offset, DISTINCT),
            )
            database.execute(
                "INSERT INTO notes SELECT kind, game + ?, note FROM notes WHERE game <= ?",
                (offset, DISTINCT),
            )


def teaching():
    """Time hints and drill questions, once the expert is loaded."""

    def report(label, jobs):
        times = sorted(timeit(job, number=1) for job in jobs)
        print(
            f"{label}: median {1e3 * times[len(times) // 2]:.0f} ms, slowest {1e3 * times[-1]:.0f}"
        )

    for players in (2, 3, 4):
        load_expert(players)
    games = [computer_game(0, *["easy"] * players) for players in (2, 3, 4)]
    views = [now.view(move.seat) for game in games for now, move in positions(game) if move.cards]
    report("a hint", [partial(advice.hint, Transcript(), v) for v in views])
    for stage in ("discard", "play"):
        report(f"a {stage} question", [problems.puzzles("speed", stage).__next__] * 50)
    report("a hand to count", [partial(problems.hand_to_count, str(n), []) for n in range(50)])


def main():
    compare("score", lambda: to_exit(CRIBBAGE, "score", "5S5H5DJC5C"), "click")
    compare("first prompt", to_first_prompt, "click, prompt_toolkit")
    fill_history()
    compare(f"first prompt, {STORED} games stored", to_first_prompt, "click, prompt_toolkit")
    compare(f"stats, {STORED} games stored", lambda: to_exit(CRIBBAGE, "stats"), "click")
    mistakes = statistics.median(to_exit(CRIBBAGE, "drill", "mistakes") for _ in range(5))
    print(f"drill mistakes, {STORED} games stored: {mistakes:.2f} s")
    teaching()
    reviews = [to_exit(CRIBBAGE, "review", "--game", str(n + 1)) for n in range(DISTINCT)]
    print(f"review: median {statistics.median(reviews):.2f} s, slowest {max(reviews):.2f} s")
    for level in ("normal", "expert"):
        print(f"a game at {level}: {peak_megabytes(level):.0f} MB at its peak")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["CRIBBAGE_DATA"] = folder
        os.environ.pop("CRIBBAGE_SAVE", None)
        main()
