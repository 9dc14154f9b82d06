"""Deals the hidden cards many times over, as one seat believes that they may lie."""

from math import perm
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    LESS,
    ONE_CARD,
    RANK_COUNT,
    Array,
    holding,
    number_of,
    unseen_ranks,
)
from cribbage.engine.expert.three_or_four.beliefs import Beliefs
from cribbage.rules.cards import JACK, SUITS, unseen_cards
from cribbage.rules.scoring import HAND_SIZE, show_points
from cribbage.rules.seats import round_from
from cribbage.rules.view import View

_MOST_DRAWN = 4 * len(SUITS)
_ORDERS = np.array([[perm(n, k) for k in range(_MOST_DRAWN)] for n in range(len(SUITS) + 1)], float)
"""[cards, drawn]: the ways to draw so many in order."""


class Guesses(NamedTuple):
    """The last axis is the guess."""

    held: Array
    """[place]: what is left of its keep."""
    hands: Array
    """[place]: what it will show."""
    crib: Array
    weight: Array
    """They sum to 1."""


def guess(
    table: Array, belief: Beliefs, view: View, count: int, random: np.random.Generator
) -> Guesses:
    """Each seat's cards are drawn by themselves, and then weighed by how well they share a deck."""
    assert view.starter
    starter, hidden, unseen = view.starter, unseen_cards(view.seen), unseen_ranks(view.seen)
    held = np.full((view.players, count), holding(view.hand))
    hands = np.full((view.players, count), show_points(view.kept, starter))
    thrown, drawn = [], []
    for place, seat in enumerate(round_from(view.dealer, view.players)):
        if seat == view.seat:
            continue
        played = view.played_by(seat)
        points, fit = shows.ways_to_count(table, belief.flush[place], starter, played, hidden)
        splits = _draw(fit.T[:, :, None] * belief.splits[place][:, None], count, random)
        keeps, way, throws = np.unravel_index(splits, (*fit.T.shape, RANK_COUNT))
        held[place], unplayed = keeps, KEEP_COUNTS[keeps]
        for card in played:
            held[place] = LESS[held[place], card.rank]
            unplayed[:, card.rank] -= 1
        hands[place] = points[way, keeps]
        thrown.append(throws)
        drawn.append(unplayed + ONE_CARD[throws])
    if view.players < HAND_SIZE:
        thrown.append(_draw(np.array(unseen), count, random))
        drawn.append(ONE_CARD[thrown[-1]])

    crib = np.column_stack([*thrown, np.full(count, view.discarded[0].rank)])
    nobs = shows.nobs_chance((crib[:, :-1] == JACK).sum(axis=1), (starter,), view.discarded, hidden)
    cribs = table[number_of(crib), starter.rank] + (random.random(count) < nobs)
    weight = _orders(unseen, np.sum(drawn, axis=0))
    for cards in drawn:
        weight /= _orders(unseen, cards)
    return Guesses(held, hands, cribs, weight / weight.sum())


def _draw(weights: Array, count: int, random: np.random.Generator) -> Array:
    """Places in the flattened weights, at even steps through them and in a random order."""
    total = np.cumsum(weights, dtype=float)
    return random.permutation(np.searchsorted(total, (np.arange(count) + 0.5) / count * total[-1]))


def _orders(unseen: tuple[int, ...], counts: Array) -> Array:
    """[guess]: the ways to draw `counts[guess, rank]` from the unseen cards, in a given order."""
    return np.asarray(_ORDERS.take(counts + _MOST_DRAWN * np.array(unseen)).prod(axis=1))
