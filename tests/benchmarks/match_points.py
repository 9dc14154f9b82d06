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
from cribbage.rules import autoplay
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from cribbage.rules.setup import Setup
from tests.support.games import record_of


def net_points(setup, seat, other):
    """Play a game with the expert in `seat`, and return its match points less the other bot's."""
    record = record_of(Game(setup), match=Match(7))

    def player(view):
        with_the_match = record.view(view.seat)
        if view.seat == seat:
            return choose("expert", with_the_match)
        return other.choose(with_the_match)

    autoplay.play_to_end(record.game, player)
    return record.standing.points[seat] - record.standing.points[1 - seat]


def main(command, deals, seed):
    random = Random(seed)
    pairs = []
    with closing(Program(shlex.split(command), timeout=60)) as other:
        for number in range(int(deals)):
            leader = random.randint(100, 118)
            setup = Setup(f"{seed}/{number}", scores=(leader, leader - random.randint(25, 35)))
            pairs.append(fmean(net_points(setup, seat, other) for seat in (0, 1)))
    margin = 1.96 * stdev(pairs) / sqrt(len(pairs))
    print(f"{2 * len(pairs)} games: {fmean(pairs):+.4f} ± {margin:.4f} match points a game")


if __name__ == "__main__":
    main(*sys.argv[1:])
