"""Deals the hidden cards many times over, as one seat believes that they may lie.

Nothing here is random, since the same view must always give the same move.

A *sample* gives every player a hand, and has a weight. A *belief* lists the hands that one player
may hold, each with its chance. The `resolution` is about the least that a sample weighs, so a finer
one gives more samples.
"""

from math import perm
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array, downsample
from cribbage.engine.expert.beliefs import Belief
from cribbage.engine.expert.holdings import HOLDING_COUNTS, holding_of, unseen_ranks
from cribbage.engine.expert.piles import Hands
from cribbage.rules.cards import SUITS
from cribbage.rules.scoring import HAND_SIZE, show_points
from cribbage.rules.view import View

_FEW_HANDS = 200
"""If an opponent may hold no more than this, all are followed, however unlikely."""
_STRIDES = ((5**0.5 + 1) / 2, 2**0.5, 3**0.5)
"""The fractional parts of their multiples fall evenly from 0 to 1, both alone and together. So they
serve as random numbers, one stride for each other player, and cover the hands better."""
_MOST_HELD = 4 * HAND_SIZE
_ORDERED_DRAWS = np.array(
    [[perm(cards, drawn) for drawn in range(_MOST_HELD)] for cards in range(len(SUITS) + 1)]
)
"""[cards, drawn]: the number of ways to draw that many of those cards, in order."""


class Samples(NamedTuple):
    """Some ways in which all the hands may lie."""

    hands: Hands
    """Its arrays are by [place, sample], with the seat's own hand in its place."""
    weight: Array
    """[sample]: they sum to 1."""


def sample(view: View, beliefs: dict[int, Belief], resolution: float) -> Samples:
    """Return samples that stand for the beliefs. Each weighs about `resolution`, or more."""
    assert view.starter
    if len(beliefs) == 1:
        (belief,) = beliefs.values()
        rows_by_player, weight = _sample_one_player(belief, resolution)
    else:
        rows_by_player, weight = _sample_several_players(view, beliefs, resolution)

    held = np.full((view.players, len(weight)), holding_of(view.hand))
    points = np.full_like(held, show_points(view.kept, view.starter))
    # Every place starts with the seat's own hand, and the others' are then written over it.
    for (place, belief), rows in zip(beliefs.items(), rows_by_player, strict=True):
        held[place], points[place] = belief.hands.take(rows)
    return Samples(Hands(held, points), weight / weight.sum())


def _sample_one_player(belief: Belief, resolution: float) -> tuple[list[Array], Array]:
    """Return which of the belief's hands are sampled, in a list of one, and their weights."""
    if len(belief.weight) <= _FEW_HANDS:
        return [np.arange(len(belief.weight))], belief.weight
    rows, weight = downsample(belief.weight, resolution)
    return [rows], weight


def _sample_several_players(
    view: View, beliefs: dict[int, Belief], resolution: float
) -> tuple[list[Array], Array]:
    """Return which of each belief's hands is in each sample, and the samples' weights.

    Each player's hand is drawn by itself, as if they had a deck of their own. A sample is then
    weighed by how well its hands share one deck, which is not at all if they need five of a rank.
    """
    sample_numbers = np.arange(1, 1 / resolution)
    unseen = unseen_ranks(view.seen)
    weight = np.ones(len(sample_numbers))
    rows_by_player = []
    copies_by_player = []
    for belief, stride in zip(beliefs.values(), _STRIDES, strict=False):
        running_share = belief.weight.cumsum() / belief.weight.sum()
        evenly_spread = sample_numbers * stride % 1  # They stand in for random numbers from 0 to 1.
        rows = np.searchsorted(running_share, evenly_spread)
        hands = belief.hands.take(rows)
        copies_held = HOLDING_COUNTS[hands.held].astype(int)  # [sample, rank]
        # What a hand counts matters most, so each count is given exactly its due weight.
        due_weight = np.bincount(belief.hands.points, belief.weight)[hands.points]
        samples_with_that_count = np.bincount(hands.points)[hands.points]
        weight *= due_weight / samples_with_that_count
        # The ways to draw this hand alone are divided out, and those for all together put in below.
        weight /= _ORDERED_DRAWS[unseen, copies_held].prod(axis=1)
        rows_by_player.append(rows)
        copies_by_player.append(copies_held)
    weight *= _ORDERED_DRAWS[unseen, sum(copies_by_player)].prod(axis=1)
    is_possible = weight > 0
    return [rows[is_possible] for rows in rows_by_player], weight[is_possible]
