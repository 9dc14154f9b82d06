"""How the solver numbers the hands that a player may hold.

A hand is a set of ranks, numbered among the sets of its own size. So a vector over a player's hands
has 1,820 entries at the lead, and then 455, 91, 13 and 1 as their cards are played.
"""

from math import perm

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import RANK_COUNT, combined_numbers, rank_counts, rank_sets
from cribbage.rules.cards import SUITS
from cribbage.rules.scoring import HAND_SIZE

PONE = 0
DEALER = 1

_SIZES = range(HAND_SIZE + 1)
_RANK_SETS = [np.array(rank_sets(size), int) for size in _SIZES]

HAND_COUNT = np.array([len(sets) for sets in _RANK_SETS])
"""[size]: how many hands of that size there are."""


def _by_size(arrays: list[Array], fill: int) -> Array:
    """Stack arrays whose first axis is the hand. The shorter ones are padded with `fill`."""
    longest = max(arrays, key=len)
    stacked = np.full((len(arrays), *longest.shape), fill, np.int16)
    for size, array in enumerate(arrays):
        stacked[size, : len(array)] = array
    return stacked


COPIES = _by_size([rank_counts(sets) for sets in _RANK_SETS], fill=0)
"""[size, hand, rank]: how many cards of that rank the hand holds."""

LOWEST_RANK = _by_size([sets.min(axis=1, initial=RANK_COUNT) for sets in _RANK_SETS], fill=0)
"""[size, hand]: its lowest rank. That of the empty hand is above every rank."""

TWO_CARDS = _RANK_SETS[2]
"""[hand, 0 or 1]: the lower and the higher rank of a hand of two cards."""

_WITH_CARD = _by_size([combined_numbers(sets, _RANK_SETS[1]) for sets in _RANK_SETS[:-1]], fill=0)
WITH_CARD = np.ascontiguousarray(_WITH_CARD.swapaxes(1, 2), np.uint16)
"""[size, rank, hand]: the larger hand that it becomes when a card of that rank is added."""


def _without_card() -> Array:
    """Return WITHOUT_CARD, which undoes WITH_CARD."""
    smaller = np.full((len(_SIZES), RANK_COUNT, HAND_COUNT[HAND_SIZE]), NOT_HELD, np.int16)
    for size in _SIZES[1:]:
        rests = np.arange(HAND_COUNT[size - 1])
        for rank in range(RANK_COUNT):
            smaller[size, rank, WITH_CARD[size - 1, rank, rests]] = rests
    return smaller


NOT_HELD = -1
WITHOUT_CARD = _without_card()
"""[size, rank, hand]: the rest of the hand once a card of that rank is played, or NOT_HELD."""

_MOST_DRAWN = 2 * HAND_SIZE
DRAWS = np.array(
    [[perm(cards, drawn) for drawn in range(_MOST_DRAWN + 1)] for cards in range(len(SUITS) + 1)]
)
"""[cards, drawn]: the number of ways to draw that many of those cards, in order."""


def ordered_draws(unseen: Array, copies: Array) -> Array:
    """Return the number of ways to draw `copies[..., rank]` from `unseen[..., rank]`, in order."""
    return np.asarray(DRAWS[unseen, copies].prod(axis=-1))
