"""Distributions of the show points that a seat cannot see: the other hands and the crib.

A distribution is an array whose last axis is points.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    RANK_COUNT,
    Array,
    holding,
    joined,
    number_of,
    rank_counts,
    rank_sets,
)
from cribbage.rules.cards import JACK, SUITS, Card, Cards
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW

POINTS = MAX_SHOW + 1
FLUSHABLE = KEEP_COUNTS.max(axis=1) == 1
"""[keep]: whether its ranks all differ."""
_FLUSH_RATE = 0.11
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


def _nobs_chance(starters: Sequence[Card], hidden: Cards) -> Array:
    """[starter]: the chance that a hidden jack is of its suit."""
    suits = [card.suit for card in hidden if card.rank == JACK]
    return np.array([(s.rank != JACK and s.suit in suits) / max(len(suits), 1) for s in starters])


def with_flush_and_nobs(
    spread: Array, may_flush: Array, jacks: Array, starters: Cards, played: Cards, hidden: Cards
) -> Array:
    """Add what suits may bring to another player's hand, which has shown the cards `played`.

    By row, `may_flush` is the chance that its ranks all differ, and `jacks` how many it has not
    shown. There is a starter for each row, or one for all.
    """
    suits = [card.suit for card in played if card.suit]
    by_luck = (1 - _FLUSH_RATE) / len(SUITS) ** max(len(suits) - 1, 0)
    flush = _FLUSH_RATE / (_FLUSH_RATE + by_luck) * (len(set(suits)) < 2)
    spread = maybe_add(spread, HAND_SIZE + (starters[0].suit in suits), flush * may_flush)
    shown = [card.suit for card in played if card.rank == JACK and card.suit]
    nobs = np.maximum(jacks * _nobs_chance(starters, hidden), starters[0].suit in shown)
    return maybe_add(spread, 1, nobs)


def hands(table: Array, keeps: Array, starters: Cards, played: Cards, hidden: Cards) -> Array:
    """[starter, points]: another player's hand, from the weight of its `keeps[starter rank]`."""
    ranks, row = np.unique([starter.rank for starter in starters], return_inverse=True)
    keeps = keeps[ranks] / np.maximum(keeps[ranks].sum(axis=1, keepdims=True), 1e-300)
    jacks = keeps @ KEEP_COUNTS[:, JACK] - sum(card.rank == JACK for card in played)
    spread, may_flush = tally(table.T[ranks], keeps), keeps @ FLUSHABLE
    return with_flush_and_nobs(spread[row], may_flush[row], jacks[row], starters, played, hidden)


@cache
def crib_parts(mine: int) -> tuple[Array, Array]:
    """When I throw so many cards: the crib by [my set, the rest], and the rest's rank counts."""
    own, rest = (np.array(rank_sets(size)) for size in (mine, HAND_SIZE - mine))
    return joined(own, rest), rank_counts(rest)


def cribs(
    table: Array, discards: Sequence[Cards], rests: Array, starters: Cards, hidden: Cards
) -> Array:
    """[discard, starter, points], from the weight of the crib's other `rests[starter rank]`."""
    crib_of, counts = crib_parts(len(discards[0]))
    ranks, row = np.unique([starter.rank for starter in starters], return_inverse=True)
    mine = number_of(np.array([[card.rank for card in discard] for discard in discards]))
    points = table.T[ranks][:, crib_of[mine]].transpose(1, 0, 2)
    spread, rests = tally(points, rests[ranks])[:, row], rests[ranks]
    jacks = rests @ counts[:, JACK] / np.maximum(rests.sum(axis=1), 1e-300)
    nobs = np.tile(jacks[row] * _nobs_chance(starters, hidden), (len(discards), 1))
    flush, suits = np.zeros_like(nobs), np.array([starter.suit for starter in starters])
    for at, discard in enumerate(discards):
        for card in discard:
            if card.rank == JACK and card.suit:
                nobs[at, suits == card.suit] = 1
        if (suit := discard[0].suit) and all(card.suit == suit for card in discard):
            share = sum(card.suit == suit for card in hidden) / len(hidden)
            flush[at, suits == suit] = share ** (HAND_SIZE - len(discard))
    return maybe_add(maybe_add(spread, 1, nobs), HAND_SIZE + 1, flush)


def given_starter(splits: Array, throw_counts: Array, unseen: Sequence[int]) -> tuple[Array, Array]:
    """The weights by [starter rank, keep] and [starter rank, throw], from `splits[keep, throw]`.

    A starter can only be a card that the player neither kept nor threw.
    """
    room, splits = np.array(unseen)[:, None], splits.astype(float)
    keeps = (room - KEEP_COUNTS.T) * splits.sum(axis=1) - (splits @ throw_counts).T
    throws = (room - throw_counts.T) * splits.sum(axis=0) - KEEP_COUNTS.T @ splits
    return np.maximum(keeps, 0), np.maximum(throws, 0)


def any_starter(weights: Array) -> Array:
    """[starter rank, set], for weights that already allow for the starter."""
    return np.broadcast_to(weights, (RANK_COUNT, len(weights)))


def exactly(points: Array | int) -> Array:
    return np.asarray(np.eye(POINTS)[points])


def one_more(spread: Array, axis: int = -1) -> Array:
    """The distribution with a point added along that axis, which grows by one."""
    return np.insert(spread, 0, 0, axis=axis)


def summed(first: Array, second: Array) -> Array:
    """The distribution of the sum of two that are independent."""
    size = first.shape[-1] + second.shape[-1] - 1
    padded = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded))[..., :size]


def own_hands(table: Array, keeps: Sequence[Cards], starters: Cards) -> Array:
    """[keep, starter]: exact points."""
    return np.array([odds.shows(keep, starters, table[holding(keep)].tolist()) for keep in keeps])
