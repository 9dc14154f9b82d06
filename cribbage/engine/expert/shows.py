"""Distributions of the show points that a seat cannot see: the other hands and the crib.

A distribution is an array whose last axis is points.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    KEEPS,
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
ONE_SUIT = 1 / len(SUITS) ** (HAND_SIZE - 1)
"""The chance that four ranks are dealt as a flush."""
FULL_DECK = np.full(RANK_COUNT, len(SUITS))
_EYE = np.eye(POINTS)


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


def _of_its_suit(starters: Sequence[Card], hidden: Cards) -> Array:
    """[starter]: the chance that a hidden jack is of its suit."""
    suits = [card.suit for card in hidden if card.rank == JACK]
    return np.array([(s.rank != JACK and s.suit in suits) / max(len(suits), 1) for s in starters])


def read_suits(flush: Array, played: Cards, hidden: Cards) -> tuple[Array, Array]:
    """How well each keep explains the suits in sight, and then its chance of being a flush in each
    suit. `flush[keep]` is how often it is one before any card is seen."""
    of_suit = np.zeros((RANK_COUNT, len(SUITS)))
    for card in hidden:
        of_suit[card.rank, SUITS.index(card.suit)] = 1
    for card in played:
        of_suit[card.rank] = [card.suit in ("", suit) for suit in SUITS]
    of_suit /= np.maximum(of_suit.sum(axis=1, keepdims=True), 1)
    by_luck = of_suit[KEEPS].prod(axis=1) * FLUSHABLE[:, None]
    suited = by_luck * (flush / ONE_SUIT)[:, None]
    fit = suited.sum(axis=1) + (1 - by_luck.sum(axis=1)) * (1 - flush) / (1 - ONE_SUIT * FLUSHABLE)
    return fit, suited / (fit[:, None] + 1e-12)


def ways_to_count(
    table: Array, flush: Array, starter: Card, played: Cards, hidden: Cards
) -> tuple[Array, Array]:
    """By [way, keep]: what another player's hand counts, and how well that fits the suits in sight.

    It is plain, or has nobs, or is a flush of four, or of five.
    """
    fit, by_suit = read_suits(flush, played, hidden)
    jacks, flush = KEEP_COUNTS[:, JACK], by_suit.sum(axis=1)
    shown = [card.suit for card in played if card.rank == JACK]
    has_nobs = bool(starter.suit) and starter.suit in shown
    nobs = np.maximum((jacks - len(shown)) * _of_its_suit((starter,), hidden), has_nobs)
    of_five = by_suit @ [suit == starter.suit for suit in SUITS]
    more = np.array([0 * jacks, 0 * jacks + 1, 0 * jacks + HAND_SIZE, HAND_SIZE + 1 + jacks])
    shares = np.array([(1 - flush) * (1 - nobs), (1 - flush) * nobs, flush - of_five, of_five])
    return np.minimum(table[:, starter.rank] + more, MAX_SHOW), fit * np.maximum(shares, 0)


def hands(table: Array, keeps: Array, flush: Array, starters: Cards) -> Array:
    """[starter, points]: another player's hand, from the weight of its `keeps[starter rank]`.

    `flush[keep]` is how often each is one. The `starters` are all the unseen cards.
    """
    ranks, row = np.unique([starter.rank for starter in starters], return_inverse=True)
    fit, by_suit = read_suits(flush, (), starters)
    keeps, flush, points = keeps[ranks] * fit, by_suit.sum(axis=1), table.T[ranks]
    jacks = keeps @ KEEP_COUNTS[:, JACK] / keeps.sum(axis=1)
    suited = np.minimum(points[:, FLUSHABLE] + HAND_SIZE, MAX_SHOW)
    weights = np.hstack([keeps * (1 - flush), (keeps * flush)[:, FLUSHABLE]])
    spread = tally(np.hstack([points, suited]), weights)
    return maybe_add(spread[row], 1, jacks[row] * _of_its_suit(starters, starters))


@cache
def set_counts(size: int) -> Array:
    """[set of so many ranks, rank]"""
    return rank_counts(np.array(rank_sets(size)))


@cache
def _crib_of(mine: int) -> Array:
    """When I throw so many cards: the crib by [my set, the rest]."""
    return joined(np.array(rank_sets(mine)), np.array(rank_sets(HAND_SIZE - mine)))


def cribs(
    table: Array, discards: Sequence[Cards], rests: Array, starters: Cards, hidden: Cards
) -> Array:
    """[discard, starter, points], from the weight of the crib's other `rests[starter rank]`."""
    crib_of, counts = _crib_of(len(discards[0])), set_counts(HAND_SIZE - len(discards[0]))
    ranks, row = np.unique([starter.rank for starter in starters], return_inverse=True)
    mine = number_of(np.array([[card.rank for card in discard] for discard in discards]))
    points = table.T[ranks][:, crib_of[mine]].transpose(1, 0, 2)
    spread, rests = tally(points, rests[ranks])[:, row], rests[ranks]
    jacks = rests @ counts[:, JACK] / np.maximum(rests.sum(axis=1), 1e-300)
    nobs = np.tile(jacks[row] * _of_its_suit(starters, hidden), (len(discards), 1))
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
    room, kept, thrown = np.array(unseen)[:, None], KEEP_COUNTS.T, throw_counts.T
    starters_thrown = thrown.astype(splits.dtype) @ splits.T
    starters_kept = kept.astype(splits.dtype) @ splits
    keeps = (room - kept) * splits.sum(axis=1) - starters_thrown
    throws = (room - thrown) * splits.sum(axis=0) - starters_kept
    return np.maximum(keeps, 0), np.maximum(throws, 0)


def exactly(points: Array | int) -> Array:
    return np.asarray(_EYE[points])


def shifts(spread: Array, rows: int) -> Array:
    """[row, points]: the distribution with as many points added as the row's number."""
    shifted = np.zeros((rows, len(spread) + rows))
    shifted[:, : len(spread)] = spread
    return shifted.ravel()[:-rows].reshape(rows, -1)


def summed(first: Array, second: Array) -> Array:
    """The distribution of the sum of two that are independent."""
    size = first.shape[-1] + second.shape[-1] - 1
    padded = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded))[..., :size]


def own_hands(table: Array, keeps: Sequence[Cards], starters: Cards) -> Array:
    """[keep, starter]: exact points."""
    return np.array([odds.shows(keep, starters, table[holding(keep)].tolist()) for keep in keeps])
