"""Whether the expert's figures near the end of a game of two agree, and how well it plays there.

python -m tests.benchmarks.near_the_end replies POSITIONS SEED
python -m tests.benchmarks.near_the_end discards POSITIONS SEED
python -m tests.benchmarks.near_the_end against DEALS SEED 'COMMAND'

Each game starts with both scores drawn from 105 to 120.
"""

import shlex
import sys
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from cribbage.bots.program import Program
from cribbage.engine.expert.engine import expert
from cribbage.engine.levels import choose
from cribbage.rules.autoplay import play_to_end
from cribbage.rules.cards import JACK, SUITLESS, unseen_cards, without
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup

LIKELY = 0.05
PONE = 0
DEALER = 1
by_expert = partial(choose, "expert")


def setups(seed):
    for number in count():
        scores = tuple(Random(f"{seed}/{number}").choices(range(105, 121), k=2))
        yield Setup(f"{seed}/{number}", dealer=DEALER, scores=scores)


def leads(seed):
    """Views in which pone is about to choose a lead."""
    for setup in setups(seed):
        game = play_to_end(Game(setup), by_expert, until=lambda game: game.ask == "play")
        if game.ask == "play" and game.view(PONE).has_choice:
            yield game.view(PONE)


def reply_gaps(view):
    """For each likely reply to the best lead: the `win` promised, less the best one card later."""
    lead = expert().working(view)[0]
    card = lead.rating.card
    for reply in lead.replies:
        left = view.needs(DEALER) - reply.points
        if reply.chance >= LIKELY and left > 0:
            pile = (card, SUITLESS[reply.card.rank])
            later = replace(
                view,
                hand=without(view.hand, [card]),
                pile=pile,
                plays=tuple(enumerate(pile)),
                scores=(view.scores[PONE], view.target - left),
            )
            yield reply.win - expert().rate_plays(later)[0].chances.win


def discard_gap(view):
    """Pone's best discard's `win`, less the mean over the starters of its best lead's."""
    best = expert().rate_discards(view)[0]
    kept = replace(view, ask="play", hand=best.keep, discarded=best.discard)
    wins = Counter()
    starters = unseen_cards(view.hand)
    for starter in starters:
        heels = view.heels if starter.rank == JACK else 0
        scores = (view.scores[PONE], view.scores[DEALER] + heels)
        if scores[DEALER] < view.target:
            lead = replace(kept, starter=starter, scores=scores)
            wins[starter] = expert().rate_plays(lead)[0].chances.win
    return best.chances.win - wins.total() / len(starters)


def share_won(setup, other):
    """The expert's share of the two games in which it plays that deal from each seat."""
    wins = []
    for seat in (PONE, DEALER):

        def player(view, seat=seat):
            return by_expert(view) if view.seat == seat else other(view)

        wins.append(play_to_end(Game(setup), player).end.winner == seat)
    return fmean(wins)


def main(what, number, seed, command=""):
    number = int(number)
    if what == "replies":
        gaps = [abs(gap) for view in islice(leads(seed), number) for gap in reply_gaps(view)]
        print(f"{len(gaps)} replies move by {fmean(gaps):.2%}, and {max(gaps):.1%} at most")
    elif what == "discards":
        gaps = [discard_gap(Game(setup).view(PONE)) for setup in islice(setups(seed), number)]
        sizes = [abs(gap) for gap in gaps]
        print(f"{number} discards: {fmean(gaps):+.2%} on average, ", end="")
        print(f"off by {fmean(sizes):.2%}, and {max(sizes):.1%} at most")
    else:
        with closing(Program(shlex.split(command), 60)) as other:
            wins = [share_won(setup, other.choose) for setup in islice(setups(seed), number)]
        margin = 1.96 * stdev(wins) / sqrt(number)
        print(f"{2 * number} games: {fmean(wins):.2%} ± {margin:.2%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
