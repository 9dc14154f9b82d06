"""Match points a game from scores near the skunk line, where the expert knows of the match.

python -m tests.benchmarks.match_points 'COMMAND OF ANOTHER BOT' DEALS SEED

Each seed is played from both seats, as the first game of a match to 7. Equals would average 0.
"""

import shlex
import sys
from contextlib import closing
from math import sqrt
from random import Random
from statistics import fmean, stdev

from cribbage.bots.program import Program
from cribbage.engine.levels import choose
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup
from tests.support.games import record_of


def net_points(setup, seat, other):
    record = record_of(Game(setup), match=Match(7))
    game = record.game
    while not game.end:
        view = record.view(game.waiting[0])
        cards = (
            ()
            if view.showing
            else choose("expert", view)
            if view.seat == seat
            else other.choose(view)
        )
        game.apply(Move(view.seat, view.ask, cards))
    return record.standing.points[seat] - record.standing.points[1 - seat]


def main(command, deals, seed):
    random, pairs = Random(seed), []
    with closing(Program(shlex.split(command), 60)) as other:
        for number in range(int(deals)):
            leader = random.randint(100, 118)
            setup = Setup(f"{seed}/{number}", scores=(leader, leader - random.randint(25, 35)))
            pairs.append(fmean(net_points(setup, seat, other) for seat in (0, 1)))
    margin = 1.96 * stdev(pairs) / sqrt(len(pairs))
    print(f"{2 * len(pairs)} games: {fmean(pairs):+.4f} ± {margin:.4f} match points a game")


if __name__ == "__main__":
    main(*sys.argv[1:])
