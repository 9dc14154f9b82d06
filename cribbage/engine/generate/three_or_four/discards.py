"""How players at a table of three or four discard when the score does not matter."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import (
    EMPTY,
    KEEP_COUNTS,
    KEEPS,
    LESS,
    RANK_COUNT,
    SIZE,
    Array,
    number_of,
    rank_counts,
)
from cribbage.engine.expert.shows import FULL_DECK, NOBS_WORTH
from cribbage.engine.expert.three_or_four.beliefs import FIVES
from cribbage.engine.generate.dealing import FLUSH_WORTH, is_flush, rank_of, shuffled
from cribbage.engine.odds import stake
from cribbage.rules.cards import DECK, JACK, SUITS
from cribbage.rules.scoring import HAND_SIZE

_DEALT = HAND_SIZE + 1
_KEPT = np.array([[at for at in range(_DEALT) if at != thrown] for thrown in range(_DEALT)])
_BLURS = ((0.88, 0.2), (0.12, 1.2))
"""(share, temperature in points). The wide one stands for flushes and for playing to the score."""
_PAIRS = np.triu_indices(RANK_COUNT)
_KEEP_TERMS = (KEEP_COUNTS[:, :, None] * KEEP_COUNTS[:, None, :])[:, _PAIRS[0], _PAIRS[1]]
"""A keep's pegging worth is fitted as a sum over its pairs of ranks."""


class Deals(NamedTuple):
    """Cards are their places in DECK."""

    kept: Array
    """[deal, place, card]"""
    crib: Array
    """[deal, card]: each place's discard in order, then any card from the deck."""
    starter: Array


class Discarder:
    def __init__(self, players: int, shows: Array, random: np.random.Generator) -> None:
        self._players, self._shows, self._random = players, shows, random
        self._crib_stakes = np.array([stake(at, players - 1, players) for at in range(players)])
        unseen = FULL_DECK - KEEP_COUNTS[:, None] - np.eye(RANK_COUNT)
        self._hands = np.einsum("ktr,kr->kt", unseen, shows) / (len(DECK) - _DEALT)
        self._hands += NOBS_WORTH * KEEP_COUNTS[:, JACK, None]
        self._visits, self._net_points = np.zeros((2, players, len(KEEPS)))
        self.pegging = np.zeros((players, len(KEEPS)))
        """[place, keep]: its net points in the play."""
        self.cribs = np.zeros((players, RANK_COUNT))
        """[place, rank thrown]: the crib's mean."""
        self._worth = self._worth_now()

    @property
    def net_cribs(self) -> Array:
        """[place, rank thrown]: what the crib is worth to that place."""
        return np.asarray(self._crib_stakes[:, None] * self.cribs)

    def _worth_now(self) -> Array:
        """[place, keep, rank thrown], in points."""
        return np.asarray(self._hands + self.pegging[:, :, None] + self.net_cribs[:, None])

    def deal(self, deals: int) -> Deals:
        players, cards = self._players, shuffled(self._random, deals)
        fives = cards[:, : _DEALT * players].reshape(deals, players, _DEALT)
        kept = fives[:, :, _KEPT]
        worth = self._worth[np.arange(players)[:, None], number_of(rank_of(kept)), rank_of(fives)]
        best = (worth + FLUSH_WORTH * is_flush(kept)).argmax(axis=2)[:, :, None]
        thrown = np.take_along_axis(fives, best, 2)[:, :, 0]
        crib = np.hstack([thrown, cards[:, -2:-1]])[:, :HAND_SIZE]
        return Deals(np.take_along_axis(kept, best[..., None], 2)[:, :, 0], crib, cards[:, -1])

    def note(self, place: int, kept: Array, expected: Array) -> None:
        """What the pegging network `expected[deal, side, k]` of the cards `kept[deal]`."""
        keeps = number_of(rank_of(kept))
        signs = [stake(0, side, self._players) for side in range(expected.shape[1])]
        np.add.at(self._visits[place], keeps, 1)
        np.add.at(self._net_points[place], keeps, expected.sum(axis=2) @ signs)

    def forget(self, share_left: float) -> None:
        self._visits *= share_left
        self._net_points *= share_left

    def refit(self, deals: int) -> None:
        """Learn from the pegging noted, and from so many fresh cribs."""
        for place, visits in enumerate(self._visits):
            normal = (_KEEP_TERMS.T * visits) @ _KEEP_TERMS + np.eye(_KEEP_TERMS.shape[1])
            weights = np.linalg.solve(normal, _KEEP_TERMS.T @ self._net_points[place])
            self.pegging[place] = _KEEP_TERMS @ weights
        self._fit_cribs(self.deal(deals))
        self._worth = self._worth_now()

    def _fit_cribs(self, deals: Deals) -> None:
        """Put each rank in place of each player's card, in cribs where the deck allows it."""
        for place in range(self._players):
            others = np.delete(deals.crib, place, axis=1)
            for rank in range(RANK_COUNT):
                card = len(SUITS) * rank + self._random.integers(len(SUITS), size=(len(others), 1))
                free = (np.column_stack([others, deals.starter]) != card).all(axis=1)
                ranks = rank_of(np.hstack([others, card])[free])
                points = self._shows[number_of(ranks), rank_of(deals.starter[free])]
                self.cribs[place, rank] = (points + NOBS_WORTH * rank_counts(ranks)[:, JACK]).mean()

    def _chances(self) -> Array:
        """[place, keep, rank thrown]: the chance of splitting those five ranks so."""
        chances = np.zeros_like(self._worth)
        for place, worth in enumerate(self._worth):
            for share, temperature in _BLURS:
                odds = np.exp(worth / temperature)
                chances[place] += share * odds / FIVES.total(odds)[FIVES.of_split]
        return chances

    def usual_ranks(self) -> Array:
        """[holding, rank]: for each unseen card of a rank, how likely it is beside that holding."""
        keeps = (FIVES.usual * self._chances()).sum(axis=(0, 2))
        counts = np.zeros((EMPTY + 1, RANK_COUNT))
        counts[: len(KEEPS)] = KEEP_COUNTS
        weight, beside = np.zeros(EMPTY + 1), np.zeros_like(counts)
        weight[: len(KEEPS)] = keeps
        for size in range(HAND_SIZE, 0, -1):  # Take the cards out one at a time, in every order.
            larger, rank = np.nonzero(counts * np.equal(SIZE, size)[:, None])
            smaller, share = LESS[larger, rank], weight[larger] * counts[larger, rank]
            counts[smaller] = counts[larger] - np.eye(RANK_COUNT)[rank]
            beside[smaller, rank] = share / np.maximum(FULL_DECK[rank] - counts[smaller, rank], 1)
            np.add.at(weight, smaller, share)
        return np.asarray(beside / (beside.sum(axis=1, keepdims=True) + 1e-30), np.float32)
