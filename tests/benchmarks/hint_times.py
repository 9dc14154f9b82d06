"""The processor time of a hint with its reason, once the expert is loaded.

python tests/benchmarks/hint_times.py PLAYERS GAMES
"""

import io
import sys
from contextlib import redirect_stdout
from statistics import fmean, quantiles
from time import process_time

from cribbage.engine.levels import choose
from cribbage.rules import autoplay
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.ui.reports import advice
from cribbage.ui.terminal.screen import Screen
from tests.support.games import load_expert


def main(players, games):
    load_expert(players)
    times = []

    def player(view):
        if view.seat == 0 and view.has_choice:
            with redirect_stdout(io.StringIO()):
                began = process_time()
                advice.hint(Screen(), view)
                times.append(1e3 * (process_time() - began))
        return choose("normal", view)

    for number in range(games):
        autoplay.play_to_end(Game(Setup(f"hints/{number}", players)), player)
    slow = quantiles(times, n=100)[-1]
    print(f"{len(times)} hints: mean {fmean(times):.0f} ms, 99th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
