"""Distributions of the show points that a seat cannot see: the other hand and the crib.

A distribution is an array whose last axis is points.
"""

from collections.abc import Sequence

import numpy as np

from cribbage.engine.expert import tables
from cribbage.engine.expert.beliefs import CRIB_OF
from cribbage.engine.expert.holdings import KEEP_COUNTS, THROW_COUNTS, Array, number_of
from cribbage.rules.cards import JACK, Card, Cards
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW

POINTS = MAX_SHOW + 1
FLUSHABLE = KEEP_COUNTS.max(axis=1) == 1
"""[keep]: whether its ranks all differ."""
FLUSH_RATE = 0.11
"""How often a keep of four different ranks is a flush."""


def tally(points: Array, weight: Array) -> Array:
    """The distribution of `points` along their last axis, by `weight`."""
    groups = points.shape[:-1]
    cells = points + POINTS * np.arange(np.prod(groups, dtype=int)).reshape(*groups, 1)
    weights = np.broadcast_to(weight, cells.shape).ravel()
    totals = np.bincount(cells.ravel(), weights, POINTS * np.prod(groups, dtype=int))
    totals = totals.reshape(*groups, POINTS)
    return np.asarray(totals / np.maximum(totals.sum(axis=-1, keepdims=True), 1e-300))


def maybe_add(spread: Array, points: int, chance: Array | float) -> Array:
    """`spread`, with `points` more at this chance. What would pass the end stays put."""
    moved = spread[..., :-points] * np.asarray(chance)[..., None]
    result = spread.copy()
    result[..., :-points] -= moved
    result[..., points:] += moved
    return result


def nobs_chance(starters: Sequence[Card], hidden: Cards) -> Array:
    """[starter]: the chance that a hidden jack is of its suit."""
    suits = [card.suit for card in hidden if card.rank == JACK]
    return np.array([(s.rank != JACK and s.suit in suits) / max(len(suits), 1) for s in starters])


def cribs(discards: Sequence[Cards], starters: Cards, hidden: Cards, throws: Array) -> Array:
    """[discard, starter, points], given the chance of each of their `throws[starter rank]`."""
    ranks = np.array([starter.rank for starter in starters])
    mine = number_of(np.array([[card.rank for card in discard] for discard in discards]))
    distinct = sorted(set(ranks.tolist()))
    points = tables.shows()[:, distinct].T[:, CRIB_OF[mine]].transpose(1, 0, 2)
    spread = tally(points, throws[distinct])[:, np.searchsorted(distinct, ranks)]
    jacks = throws @ THROW_COUNTS[:, JACK] / np.maximum(throws.sum(axis=1), 1e-300)
    nobs = np.tile(jacks[ranks] * nobs_chance(starters, hidden), (len(discards), 1))
    flush = np.zeros_like(nobs)
    suits = np.array([starter.suit for starter in starters])
    for row, (first, second) in enumerate(discards):
        for card in (first, second):
            if card.rank == JACK:
                nobs[row, suits == card.suit] = 1
        if first.suit == second.suit:
            suited = sum(card.suit == first.suit for card in hidden)
            flush[row, suits == first.suit] = (suited / len(hidden)) ** 2
    return maybe_add(maybe_add(spread, 1, nobs), HAND_SIZE + 1, flush)
