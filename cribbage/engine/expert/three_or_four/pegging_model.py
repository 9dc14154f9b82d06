"""A small neural network that says how much more each side will peg in this deal.

Here sides are counted from the player's own: 0 is its side, and 1 that of the player on its left.
The network's answer is, by [side, k], the chance of pegging more than k further points. The play
stops when a side pegs out, so at most one side reaches what it needs.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.network import (
    SCALE,
    activations,
    logistic,
    one_of,
    side_by_side,
)
from cribbage.engine.expert.three_or_four.public_play import NO_CARD, PublicPlay
from cribbage.engine.expert.three_or_four.replies import Offers, reply_chances
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT

MOST_PEGGED = 16
"""More is too rare to matter."""
OUT_SWING = 0.15
"""Roughly how far one card can move the chance that a side near home pegs out."""
_NEAR = 10
"""Needs up to here are told apart."""


class Stakes(NamedTuple):
    """How the score bears on a player's pegging. Arrays of [deal, side]."""

    needs: Array
    point: Array
    """How much one more point for that side matters to the player."""
    out: Array
    """How much its pegging out matters, beyond those points."""


def scaled_stakes(needs: Array, point: Array, out: Array) -> Stakes:
    """Only proportions matter. On this scale, a point for either of two level sides is 1."""
    swing = OUT_SWING * (needs <= MOST_PEGGED)
    size = (point + swing * out).sum(axis=-1, keepdims=True) / 2 + 1e-9
    return Stakes(needs, point / size, swing * out / size)


def inputs(
    public: PublicPlay,
    offers: Offers,
    hand: Array,
    unseen: Array,
    stakes: Stakes,
    deal: Array,
    rank: Array,
) -> Array:
    """[option, input]: each `deal` as it would stand once its mover had played `rank`.

    `hand` and `unseen` count the mover's cards, and those hidden from it, by [deal, rank]. With
    NO_CARD for a rank, it is the deal before any card is played.
    """
    piles, others = public.piles, public.others()
    likely = public.likely_ranks(others, unseen[:, None].astype(np.float32))
    in_the_count = (public.cards_left[others] > 0) & ~public.gone[others]
    of_the_deal = [
        one_of(public.place, public.players),
        likely / SCALE,
        one_of(public.cards_left[others], HAND_SIZE),
        public.gone[others],
        one_of(public.recent[:, 0], RANK_COUNT),
        stakes.point,
        stakes.out,
    ]

    is_card, real_rank = rank != NO_CARD, rank % RANK_COUNT
    pile = np.where(is_card, piles.step[public.pile[deal], real_rank], public.pile[deal])
    needs = stakes.needs[deal]
    needs[:, 0] -= is_card * piles.points[public.pile[deal], real_rank]
    card = one_of(rank, RANK_COUNT)
    rest = hand[deal].astype(np.float32) - card
    replier = likely[deal, in_the_count.argmax(axis=1)[deal]]
    reply = reply_chances(offers.appeal[pile], replier)
    now, later = offers.ahead[pile], offers.after_reply(piles.step[pile], reply)
    fits, points = now[:, 0], now[:, 1] * SCALE
    hands = np.concatenate([likely[deal], rest[:, None]], axis=1)
    of_the_option = [
        one_of(piles.counts[pile], MAX_COUNT + 1),
        one_of(np.maximum(needs, 1) - 1, _NEAR),
        np.maximum(MOST_PEGGED + 1 - needs, 0) / MOST_PEGGED,
        card,
        rest,
        rest * points,
        reply / SCALE,
        reply * points / SCALE,
        hands @ np.stack([fits * SCALE, points, *later.transpose(1, 0, 2)], axis=2),
    ]
    return side_by_side([side_by_side(of_the_deal)[deal], *of_the_option])


def further_pegging(layers: list[Array], inputs: Array) -> Array:
    """[option, side, k]"""
    return logistic(activations(layers, inputs)[-1]).reshape(len(inputs), -1, MOST_PEGGED)


def after_points(further: Array, points: Array) -> Array:
    """`further[..., k]`, with `points[...]` pegged for certain before it."""
    padded = np.concatenate([np.ones_like(further[..., :1]), further], axis=-1)
    return np.take_along_axis(
        padded, np.maximum(np.arange(1, MOST_PEGGED + 1) - points[..., None], 0), -1
    )


def pegs_out(further: Array, needs: Array) -> Array:
    """The chance that each side pegs what it `needs[..., side]`."""
    reached = np.take_along_axis(further, np.clip(needs, 1, MOST_PEGGED)[..., None] - 1, -1)[..., 0]
    return np.asarray(reached * (needs <= MOST_PEGGED))
