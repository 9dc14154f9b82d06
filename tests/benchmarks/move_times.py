"""The processor time of the expert's moves, forced ones too, and of reviewing its games.

python tests/benchmarks/move_times.py PLAYERS GAMES

To compare with a release, run that release's own copy of this file.
"""

import sys
from statistics import fmean, quantiles
from time import process_time

from cribbage.coach.review.game_review import review_game
from cribbage.engine.levels import choose
from cribbage.rules import autoplay
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from tests.support.games import load_expert, record_of


def timed(times, action, *arguments):
    """Call `action`, add the seconds that it took to `times`, and return its result."""
    began = process_time()
    result = action(*arguments)
    times.append(process_time() - began)
    return result


def main(players, games):
    loads = []
    moves = []
    reviews = []
    played = []
    timed(loads, load_expert, int(players))
    for number in range(int(games)):
        game = Game(Setup(f"times/{number}", int(players)))
        autoplay.play_to_end(game, lambda view: timed(moves, choose, "expert", view))
        played.append(game)
    for game in played[:3]:
        timed(reviews, review_game, record_of(game))
    slow = quantiles(moves, n=100)[-1]
    print(f"load {1e3 * loads[0]:.0f} ms, move {1e3 * fmean(moves):.1f} ms, ", end="")
    print(f"99th percentile {1e3 * slow:.0f} ms, review {fmean(reviews):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
