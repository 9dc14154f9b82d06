"""What each of the other players probably kept and threw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    KEEPS,
    ONE_CARD,
    RANK_COUNT,
    Array,
    deal_factors,
    joined,
    number_of,
    rank_sets,
    unseen_ranks,
    ways,
)
from cribbage.engine.expert.three_or_four.public_play import PublicPlay
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.view import View

FIVE_OF = joined(KEEPS, np.arange(RANK_COUNT)[:, None])
"""[keep, rank thrown]"""
FIVE_FACTORS = deal_factors(np.array(rank_sets(5)))


@lru_cache
def _orderings(cards: int) -> tuple[Array, Array, Array]:
    """The set of each way to deal so many ranks in order; each set's factors, and its orders."""
    ordered = np.indices((RANK_COUNT,) * cards).reshape(cards, -1).T
    number = number_of(ordered)
    return number, deal_factors(np.array(rank_sets(cards))), np.bincount(number)


class Beliefs(NamedTuple):
    """Weights, by the starter's rank first."""

    keeps: dict[int, Array]
    """For each other place."""
    crib: Array
    """For each set of three ranks, as the rest of the crib."""


def infer(chances: Array, public: PublicPlay, view: View) -> Beliefs:
    """From `chances[place, keep, rank thrown]`, and what each place's cards and goes tell."""
    unseen, keeps, fondness = np.array(unseen_ranks(view.seen)), {}, []
    for place in (place for place in range(view.players) if place != view.place):
        played = public.played[0, place]
        rows = np.flatnonzero((KEEP_COUNTS[:, played > 0] >= played[played > 0]).all(axis=1))
        rest = KEEP_COUNTS[rows] - played
        fit = (rest @ public.cannot_hold[0, place] == 0) * np.exp(rest @ public.tells[0, place])
        splits = np.zeros(FIVE_OF.shape)
        dealt = ways(FIVE_FACTORS, unseen + played).take(FIVE_OF[rows])
        splits[rows] = fit[:, None] * dealt * chances[place, rows]
        if view.starter:
            keeps[place], throws = shows.any_starter(splits.sum(axis=1)), splits.sum(axis=0)[None]
        else:
            keeps[place], throws = shows.given_starter(splits, ONE_CARD, unseen.tolist())
        fondness.append(throws / np.maximum(unseen - (0 if view.starter else ONE_CARD), 1))
    from_the_deck = np.ones_like(fondness[0])
    number, factors, orders = _orderings(HAND_SIZE - 1)
    in_order = np.einsum("si,sj,sk->sijk", *[*fondness, from_the_deck][: HAND_SIZE - 1])
    left = unseen[None] if view.starter else np.maximum(unseen - ONE_CARD, 0)
    crib = [
        np.bincount(number, liking.ravel()) / orders * ways(factors, cards)
        for liking, cards in zip(in_order, left, strict=True)
    ]
    return Beliefs(keeps, shows.any_starter(crib[0]) if view.starter else np.array(crib))
