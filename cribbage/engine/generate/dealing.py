"""Deals real cards by the thousand, and says what their suits are worth to a discard."""

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.rules.cards import DECK, SUITS
from cribbage.rules.scoring import show_points

FULL_DECK = np.full(RANK_COUNT, len(SUITS))
NOBS_WORTH = 0.24
"""A jack's mean: 12 of the other 51 cards are of its suit."""
_FLUSH_WORTH = 4.2
"""4, and 1 more with the 9 starters of its suit."""


def shuffled(random: np.random.Generator, deals: int) -> Array:
    """[deal, place]: cards, as their places in DECK."""
    return random.permuted(np.tile(np.arange(len(DECK), dtype=np.int8), (deals, 1)), axis=1)


def rank_of(cards: Array) -> Array:
    return np.asarray(cards // len(SUITS))


def flush_worth(kept: Array) -> Array:
    suits = kept % len(SUITS)
    return np.asarray(_FLUSH_WORTH * (suits == suits[..., :1]).all(axis=-1))


def counted(hands: Array, starters: Array, crib: bool = False) -> Array:
    """Each hand's show, by the rules."""
    pairs = zip(hands.tolist(), starters.tolist(), strict=True)
    return np.array([show_points([DECK[c] for c in hand], DECK[s], crib) for hand, s in pairs])
