"""What each of the other players probably kept and threw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    ONE_CARD,
    RANK_COUNT,
    Array,
    deal_factors,
    number_of,
    rank_sets,
    unseen_ranks,
    ways,
)
from cribbage.engine.expert.splitting import Splits, dealt
from cribbage.engine.expert.three_or_four.public_play import PublicPlay
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.view import View

FIVES = dealt(1)


@lru_cache
def _orderings(cards: int) -> tuple[Array, Array, Array]:
    """The set of each way to deal so many ranks in order; each set's factors, and its orders."""
    ordered = np.indices((RANK_COUNT,) * cards).reshape(cards, -1).T
    number = number_of(ordered)
    return number, deal_factors(np.array(rank_sets(cards))), np.bincount(number)


class Beliefs(NamedTuple):
    """Weights. The dictionaries have an entry for each other place."""

    splits: dict[int, Array]
    """[keep, rank thrown]"""
    keeps: dict[int, Array]
    """[starter rank, keep]"""
    flush: dict[int, Array]
    """[keep]: how often it is one, before any suit is seen."""
    crib: Array
    """[starter rank, set of three ranks], as the rest of the crib."""


def infer(usual: list[Splits], public: PublicPlay, view: View) -> Beliefs:
    """From how each place usually discards, and what its cards and goes tell."""
    unseen, keeps, fondness = np.array(unseen_ranks(view.seen)), {}, []
    by_place, flush = {}, {}
    for place in (place for place in range(view.players) if place != view.place):
        chances, flush[place] = usual[place]
        played = public.played[0, place]
        rows = np.flatnonzero((KEEP_COUNTS[:, played > 0] >= played[played > 0]).all(axis=1))
        rest = KEEP_COUNTS[rows] - played
        fit = (rest @ public.cannot_hold[0, place] == 0) * np.exp(rest @ public.tells[0, place])
        splits = by_place[place] = np.zeros(chances.shape)
        hands = ways(FIVES.factors, unseen + played).take(FIVES.of_split[rows])
        splits[rows] = fit[:, None] * hands * chances[rows]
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
    rests = shows.any_starter(crib[0]) if view.starter else np.array(crib)
    return Beliefs(by_place, keeps, flush, rests)
