"""Deals the hidden cards many times over, as one seat believes that they may lie."""

from math import perm

import numpy as np

from cribbage.engine.expert.beliefs import Belief
from cribbage.engine.expert.holdings import HOLDING_COUNTS, Array, holding, thin, unseen_ranks
from cribbage.engine.expert.piles import Hands
from cribbage.rules.cards import SUITS
from cribbage.rules.scoring import show_points
from cribbage.rules.view import View

_FEW_HANDS = 200
"""No more than this are all followed, however unlikely."""
_STRIDES = (5**0.5 + 1) / 2, 2**0.5, 3**0.5
"""The multiples of these fall evenly between whole numbers, both alone and together."""
_ORDERS = np.array([[perm(n, k) for k in range(4 * len(SUITS))] for n in range(len(SUITS) + 1)])
"""[cards, drawn]: the ways to draw so many in order."""


def guesses(view: View, beliefs: dict[int, Belief], grain: float) -> tuple[Hands, Array]:
    """Every hand by [place, guess], and the weights, each of about a `grain` or more."""
    assert view.starter
    rows, weight = (
        _of_one(*beliefs.values(), grain=grain)
        if len(beliefs) == 1
        else _of_several(view, beliefs, grain)
    )
    held = np.full((view.players, len(weight)), holding(view.hand))
    points = np.full_like(held, show_points(view.kept, view.starter))
    for (place, belief), some in zip(beliefs.items(), rows, strict=True):
        held[place], points[place] = belief.hands.take(some)
    return Hands(held, points), weight / weight.sum()


def _of_one(belief: Belief, *, grain: float) -> tuple[list[Array], Array]:
    if len(belief.weight) <= _FEW_HANDS:
        return [np.arange(len(belief.weight))], belief.weight
    rows, weight = thin(belief.weight, grain)
    return [rows], weight


def _of_several(view: View, beliefs: dict[int, Belief], grain: float) -> tuple[list[Array], Array]:
    """Each player's hand is drawn by itself, and the guesses are then weighed by how well their
    hands share one deck. Chance has no part, since the same view must give the same move."""
    numbers, unseen = np.arange(1, 1 / grain), unseen_ranks(view.seen)
    rows, drawn, weight = [], [], np.ones(len(numbers))
    for (hands, chances, _), stride in zip(beliefs.values(), _STRIDES, strict=False):
        rows.append(np.searchsorted(chances.cumsum() / chances.sum(), numbers * stride % 1))
        held, points = hands.take(rows[-1])
        drawn.append(HOLDING_COUNTS[held].astype(int))
        # What the hand counts matters most, so each count is given just its due weight.
        weight *= np.bincount(hands.points, chances)[points] / np.bincount(points)[points]
        weight /= _ORDERS[unseen, drawn[-1]].prod(axis=1)
    weight *= _ORDERS[unseen, sum(drawn)].prod(axis=1)
    return [some[weight > 0] for some in rows], weight[weight > 0]
