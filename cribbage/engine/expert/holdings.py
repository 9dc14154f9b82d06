"""Sets of ranks, numbered so that arrays can stand for every hand at once.

A holding is up to four ranks. A keep is a holding of four, and a throw is the ranks discarded.
Keeps come first, so a keep's number is also its holding's.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribbage.rules.cards import SUITS, Card

Array = NDArray[Any]

RANK_COUNT = 13
PASS = 13
"""The action of a player who cannot play. Actions 0 to 12 play that rank."""
NOTHING = 14
"""Pads a list of choices. It is never legal."""
ACTIONS = 15


def library(array: Array) -> Any:
    """numpy in a game, and JAX in the self-play that trains the networks. They share some code."""
    return array.__array_namespace__()


def rank_sets(size: int) -> list[tuple[int, ...]]:
    """Every sorted choice of ranks, in the order that `number_of` gives."""
    return sorted(combinations_with_replacement(range(RANK_COUNT), size), key=lambda s: s[::-1])


_CHOOSE = np.array([[comb(rank + i, i + 1) for rank in range(RANK_COUNT)] for i in range(6)])


def number_of(ranks: Array) -> Array:
    """The place of each set (the last axis) among the sets of its size."""
    xp = library(ranks)
    number: Array = xp.asarray(_CHOOSE)[np.arange(ranks.shape[-1]), xp.sort(ranks, axis=-1)].sum(-1)
    return number


HOLDINGS = [ranks for size in (4, 3, 2, 1, 0) for ranks in rank_sets(size)]
_NUMBER = {ranks: number for number, ranks in enumerate(HOLDINGS)}
KEEPS = np.array(rank_sets(4))
SIZE = np.array([len(ranks) for ranks in HOLDINGS])


def _choices() -> tuple[Array, Array]:
    choices = np.full((4, len(HOLDINGS)), NOTHING)
    less = np.full((len(HOLDINGS), ACTIONS), -1)
    less[:, PASS] = np.arange(len(HOLDINGS))
    for number, ranks in enumerate(HOLDINGS):
        for column, rank in enumerate(sorted(set(ranks))):
            at = ranks.index(rank)
            choices[column, number] = rank
            less[number, rank] = _NUMBER[ranks[:at] + ranks[at + 1 :]]
    return choices, less


CHOICES, LESS = _choices()
"""CHOICES[column, holding] lists its distinct ranks. LESS[holding, action] is what is left."""


def rank_counts(sets: Array) -> Array:
    """[set, rank]: how many of that rank it has."""
    return np.asarray((sets[..., None] == np.arange(RANK_COUNT)).sum(axis=-2))


KEEP_COUNTS = rank_counts(KEEPS)
HOLDING_COUNTS = np.array([np.bincount(ranks, minlength=RANK_COUNT) for ranks in HOLDINGS], "f4")
ONE_CARD = np.eye(RANK_COUNT, dtype=np.int8)
"""[rank]: the rank counts of a single card."""


def joined(left: Array, right: Array) -> Array:
    """[left, right]: the number of the two rank sets put together."""
    pairs = [np.repeat(left, len(right), axis=0), np.tile(right, (len(left), 1))]
    return number_of(np.hstack(pairs)).reshape(len(left), len(right))


def unseen_ranks(seen: Iterable[Card]) -> tuple[int, ...]:
    unseen = [len(SUITS)] * RANK_COUNT
    for card in seen:
        unseen[card.rank] -= 1
    return tuple(unseen)


def holding(cards: Iterable[Card]) -> int:
    return _NUMBER[tuple(sorted(card.rank for card in cards))]


def deal_factors(sets: Array) -> Array:
    """For `ways`: each card of each sorted set, as its rank and how many like it came before."""
    repeats = np.zeros_like(sets)
    for at in range(1, sets.shape[1]):
        repeats[:, at] = (sets[:, at] == sets[:, at - 1]) * (repeats[:, at - 1] + 1)
    return np.ascontiguousarray((repeats * RANK_COUNT + sets).T)


def ways(factors: Array, unseen: Array) -> Array:
    """In how many ways each set can be dealt from `unseen` cards of each rank."""
    repeats = np.arange(len(factors))[:, None]
    each = (np.maximum(unseen - repeats, 0) / (repeats + 1)).astype(np.float32)
    product: Array = each.take(factors).prod(axis=0)
    return product


def thin(weight: Array, grain: float) -> tuple[Array, Array]:
    """The rows to keep, and their new weights.

    Rows lighter than `grain` are sampled at even steps through their total weight, and each one
    kept stands for a whole grain. No randomness is used, and no kind of row is favoured.
    """
    steps = np.floor(np.cumsum(np.minimum(weight / grain, 1), dtype=float) + 0.5)
    kept = np.flatnonzero(np.diff(steps, prepend=0))
    return kept, np.maximum(weight.take(kept), grain)


def numbered(keys: Array) -> tuple[Array, Array]:
    """As `np.unique` with its inverse, but with no sorting."""
    used = np.zeros(keys.max() + 1, bool)
    used[keys] = True
    distinct = np.flatnonzero(used)
    numbers = np.empty(len(used), int)
    numbers[distinct] = np.arange(len(distinct))
    return distinct, numbers.take(keys)
