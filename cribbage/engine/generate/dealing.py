"""Deals real cards by the thousand, and counts them."""

import numpy as np

from cribbage.engine.expert.holdings import Array, number_of
from cribbage.rules.cards import DECK, JACK, SUITS
from cribbage.rules.scoring import HAND_SIZE

FLUSH_WORTH = 4.2
"""4, and 1 more with the 9 starters of its suit."""


def shuffled(random: np.random.Generator, deals: int) -> Array:
    """[deal, place]: cards, as their places in DECK."""
    return random.permuted(np.tile(np.arange(len(DECK), dtype=np.int8), (deals, 1)), axis=1)


def rank_of(cards: Array) -> Array:
    return np.asarray(cards // len(SUITS))


def is_flush(kept: Array) -> Array:
    suits = kept % len(SUITS)
    return np.asarray((suits == suits[..., :1]).all(axis=-1))


def counted(shows: Array, hands: Array, starters: Array, crib: bool = False) -> Array:
    """The show of each of `hands[..., card]`, from the table of `shows` by rank."""
    matches = hands % len(SUITS) == starters[..., None] % len(SUITS)
    nobs, all_five = (matches & (rank_of(hands) == JACK)).any(axis=-1), matches.all(axis=-1)
    flush = HAND_SIZE * (all_five if crib else is_flush(hands)) + all_five
    return np.asarray(shows[number_of(rank_of(hands)), rank_of(starters)] + nobs + flush)
