"""Sets of ranks, numbered so that arrays can stand for every hand at once.

A *holding* is up to four ranks, which may repeat. A *keep* is a holding of four, and a *throw* is
the ranks discarded. Keeps are numbered first, so a keep's number is also its holding's.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from cribbage.engine.expert.arrays import Array, array_module
from cribbage.rules.cards import RANKS, SUITS, Card
from cribbage.rules.scoring import HAND_SIZE

RANK_COUNT = len(RANKS)
PASS = 13
"""The action of a player who cannot play. Actions 0 to 12 play that rank."""
NO_ACTION = 14
"""It pads a list of actions, and is never legal."""
ACTION_COUNT = 15
FULL_DECK = np.full(RANK_COUNT, len(SUITS))
"""[rank]: how many cards of it there are."""

_MOST_DEALT = 6
_BINOMIALS = np.array(
    [
        [comb(rank + position, position + 1) for rank in range(RANK_COUNT)]
        for position in range(_MOST_DEALT)
    ]
)
"""[position in a sorted set, rank]: what that card adds to the set's number."""


def rank_sets(size: int) -> list[tuple[int, ...]]:
    """Return every sorted set of so many ranks, in the order that `set_number` gives."""
    every_set = combinations_with_replacement(range(RANK_COUNT), size)
    return sorted(every_set, key=lambda ranks: ranks[::-1])


def set_number(ranks: Array) -> Array:
    """Return the number of each set of `ranks[..., card]` among the sets of its size.

    This is the combinatorial number system, for sets in which a rank may repeat.
    """
    xp = array_module(ranks)
    positions = np.arange(ranks.shape[-1])
    number: Array = xp.asarray(_BINOMIALS)[positions, xp.sort(ranks, axis=-1)].sum(axis=-1)
    return number


def combined_numbers(left: Array, right: Array) -> Array:
    """Return the number of each of `left[set, card]` put together with each of `right`.

    The result is by [left set, right set].
    """
    every_pair = np.hstack([np.repeat(left, len(right), axis=0), np.tile(right, (len(left), 1))])
    return set_number(every_pair).reshape(len(left), len(right))


def rank_counts(sets: Array) -> Array:
    """Return how many cards of each rank each of `sets[set, card]` has, by [set, rank]."""
    return np.asarray((sets[..., None] == np.arange(RANK_COUNT)).sum(axis=-2))


@cache
def set_counts(size: int) -> Array:
    """Return the `rank_counts` of every set of that size."""
    return rank_counts(np.array(rank_sets(size)))


HOLDINGS = [ranks for size in range(HAND_SIZE, -1, -1) for ranks in rank_sets(size)]
"""The ranks of each holding, from the keeps down to the empty hand."""
_HOLDING_NUMBERS = {ranks: number for number, ranks in enumerate(HOLDINGS)}
HOLDING_SIZES = np.array([len(ranks) for ranks in HOLDINGS])
HOLDING_COUNTS = np.array([np.bincount(ranks, minlength=RANK_COUNT) for ranks in HOLDINGS], "f4")
"""[holding, rank]: how many cards of it the holding has."""
KEEPS = np.array(rank_sets(HAND_SIZE))
"""[keep, card]: its ranks."""
KEEP_COUNTS = rank_counts(KEEPS)
NOT_HELD = -1


def _distinct_ranks() -> Array:
    """Return the table DISTINCT_RANKS."""
    table = np.full((HAND_SIZE, len(HOLDINGS)), NO_ACTION)
    for number, ranks in enumerate(HOLDINGS):
        for column, rank in enumerate(sorted(set(ranks))):
            table[column, number] = rank
    return table


def _holding_after() -> Array:
    """Return the table HOLDING_AFTER."""
    table = np.full((len(HOLDINGS), ACTION_COUNT), NOT_HELD)
    table[:, PASS] = np.arange(len(HOLDINGS))
    for number, ranks in enumerate(HOLDINGS):
        for position, rank in enumerate(ranks):
            table[number, rank] = _HOLDING_NUMBERS[ranks[:position] + ranks[position + 1 :]]
    return table


DISTINCT_RANKS = _distinct_ranks()
"""[column, holding]: the holding's distinct ranks from the lowest, padded with NO_ACTION."""
HOLDING_AFTER = _holding_after()
"""[holding, action]: the holding that is left after the action, or NOT_HELD."""


def _holding_with() -> Array:
    """Return the table HOLDING_WITH."""
    table = np.zeros((len(HOLDINGS), RANK_COUNT), int)
    for number, ranks in enumerate(HOLDINGS):
        for rank in range(RANK_COUNT):
            table[number, rank] = _HOLDING_NUMBERS.get(tuple(sorted((*ranks, rank))), number)
    return table


HOLDING_WITH = _holding_with()
"""[holding, rank]: the holding with a card of that rank added. A keep stays as it is."""


def holding_of(cards: Iterable[Card]) -> int:
    """Return the number of the holding that those cards make."""
    return _HOLDING_NUMBERS[tuple(sorted(card.rank for card in cards))]


def unseen_ranks(seen: Iterable[Card]) -> tuple[int, ...]:
    """Return how many cards of each rank are left, once those are taken from the deck."""
    unseen = [len(SUITS)] * RANK_COUNT
    for card in seen:
        unseen[card.rank] -= 1
    return tuple(unseen)


def draw_codes(sets: Array) -> Array:
    """Prepare sorted `sets[set, card]` for `ways_to_deal`, which is then quick for any deck.

    The result is by [card, set]. A card's code is its rank, plus 13 for each card of the same rank
    that comes before it in the set.
    """
    repeats = np.zeros_like(sets)
    for card in range(1, sets.shape[1]):
        is_repeat = sets[:, card] == sets[:, card - 1]
        repeats[:, card] = np.where(is_repeat, repeats[:, card - 1] + 1, 0)
    return np.ascontiguousarray((repeats * RANK_COUNT + sets).T)


def ways_to_deal(codes: Array, unseen: Array) -> Array:
    """Return the number of ways to deal each set from `unseen[rank]` cards, given its `draw_codes`.

    Two fives are dealt from three in (3 / 1) * (2 / 2) ways, which is a factor for each card.
    """
    repeats = np.arange(len(codes))[:, None]
    factor_by_code = (np.maximum(unseen - repeats, 0) / (repeats + 1)).astype(np.float32)
    ways: Array = factor_by_code.take(codes).prod(axis=0)
    return ways
