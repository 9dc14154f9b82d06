"""Turns points into chances of winning a two-player game."""

from functools import cache

import numpy as np

from cribbage.engine.expert import tables
from cribbage.engine.expert.holdings import Array
from cribbage.rules.view import View

GOAL = 121
"""Only the holes left matter, so a game to 61 is one to 121 that starts from 60."""
_MOST_LEAN = 0.9


def before_deal(view: View) -> float:
    """This seat's chance at these scores, before anyone has looked at a card."""
    pone = 1 - view.dealer
    chance = float(tables.wins()[GOAL - view.needs(pone), GOAL - view.needs(view.dealer)])
    return chance if view.seat == pone else 1 - chance


@cache
def _after_deal(dealer: bool) -> Array:
    """[my score, theirs] once every hand is counted. Pone counts first, so wins a dead heat."""
    pone = np.zeros((2 * GOAL, 2 * GOAL))
    pone[:GOAL, :GOAL] = 1 - tables.wins().T
    pone[GOAL:] = 1
    return 1 - pone.T if dealer else pone


def needs(view: View) -> tuple[int, int]:
    return view.needs(view.seat), view.needs(1 - view.seat)


def outlook(view: View) -> Array:
    """[my points, their points] still to come in this deal: my chance, if nobody pegs out."""
    mine, theirs = needs(view)
    return _after_deal(view.own_crib)[GOAL - mine :, GOAL - theirs :]


def lean(value: Array, pegs: Array) -> Array:
    """How much more my pegging matters than theirs, from -1 to 1.

    Both arrays end in [my points, their points]: my chance after that end of the pegging, and
    how likely that end is.
    """
    here, likely = value[..., :-1, :-1], pegs[..., :-1, :-1]
    gain = np.maximum(((value[..., 1:, :-1] - here) * likely).sum(axis=(-2, -1)), 0)
    loss = np.maximum(((here - value[..., :-1, 1:]) * likely).sum(axis=(-2, -1)), 0)
    return np.asarray(np.clip((gain - loss) / (gain + loss + 1e-6), -_MOST_LEAN, _MOST_LEAN))
