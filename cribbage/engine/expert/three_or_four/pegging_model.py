"""A small neural network that says how much more each side will peg in this deal.

Here sides are counted from the player's own: 0 is its side, and 1 that of the player on its left.
The network's answer is, by [side, k], the chance of pegging more than k further points. The play
stops when a side pegs out, so at most one side reaches what it needs.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.three_or_four.public_play import NO_CARD, PublicPlay
from cribbage.rules.cards import SUITS
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT

MOST_PEGGED = 16
"""More is too rare to matter."""
OUT_SWING = 0.15
"""Roughly how far one card can move the chance that a side near home pegs out."""
_NEAR = 10
"""Needs up to here are told apart."""
_UNLIKELY = np.float32(0.15)
"""How much less likely a rank is in a hand that passed up its points."""
_SCALE = np.float32(1 / 3)
"""Brings points, and cards held, to about the size of the other inputs."""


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


def _one_of(values: Array, size: int) -> Array:
    """A row of zeros with a 1 at each value's place. Values past the end have no 1."""
    rows = np.eye(size + 1, size, dtype=np.float32)[np.minimum(values, size)]
    return np.asarray(rows.reshape(len(values), -1))


def _side_by_side(parts: list[Array]) -> Array:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], 1, dtype=np.float32)


def inputs(
    public: PublicPlay,
    usual_ranks: Array,
    hand: Array,
    unseen: Array,
    stakes: Stakes,
    deal: Array,
    rank: Array,
) -> Array:
    """[option, input]: each `deal` as it would stand once its mover had played `rank`.

    `hand` and `unseen` count the mover's cards, and those hidden from it, by [deal, rank]. With
    NO_CARD for a rank, it is the deal before any card is played. `usual_ranks[holding, rank]` is
    how often a hand that has shown those cards holds that rank too.
    """
    piles, (every, places) = public.piles, public.circle()
    others = every, places[:, :-1]
    cards_left = HAND_SIZE - public.played[others].sum(axis=2)
    likely = usual_ranks[public.played_holding[others]] * unseen[:, None].astype(np.float32)
    likely *= ~public.cannot_hold[others] * np.where(public.passed_up[others], _UNLIKELY, 1)
    likely *= (cards_left / (likely.sum(axis=2) + 1e-6) / _SCALE)[:, :, None]
    replier = ((cards_left > 0) & ~public.gone[others]).argmax(axis=1)
    of_the_deal = [
        _one_of(public.place, public.players),
        unseen / len(SUITS),
        likely,
        _one_of(cards_left, HAND_SIZE),
        public.gone[others],
        _one_of(public.recent, RANK_COUNT),
        stakes.point,
        stakes.out,
    ]

    is_card, real_rank = rank != NO_CARD, rank % RANK_COUNT
    pile = np.where(is_card, piles.step[public.pile[deal], real_rank], public.pile[deal])
    needs = stakes.needs[deal]
    needs[:, 0] -= is_card * piles.points[public.pile[deal], real_rank]
    card, fits = _one_of(rank, RANK_COUNT), piles.fitting(pile)
    rest, replies = hand[deal] - card, piles.points[pile] * _SCALE
    of_the_option = [
        _one_of(piles.counts[pile], MAX_COUNT + 1),
        _one_of(np.maximum(needs, 1) - 1, _NEAR),
        np.maximum(MOST_PEGGED + 1 - needs, 0) / MOST_PEGGED,
        card,
        rest,
        rest * fits,
        rest * replies,
        likely[deal, replier[deal]] * replies,
        np.einsum("opr,or->op", likely[deal], replies),
        np.einsum("opr,or->op", likely[deal], fits) * _SCALE,
    ]
    return _side_by_side([_side_by_side(of_the_deal)[deal], *of_the_option])


def activations(layers: list[Array], inputs: Array) -> list[Array]:
    """The inputs, and each layer's output. The last row of a layer is its bias."""
    outputs = [inputs]
    for depth, layer in enumerate(layers, 1):
        summed = outputs[-1] @ layer[:-1]
        summed += layer[-1]
        if depth < len(layers):
            outputs.append(np.maximum(summed, 0, out=summed))
        else:
            outputs.append((1 + np.tanh(summed / 2)) / 2)  # The logistic curve, with no overflow.
    return outputs


def further_pegging(layers: list[Array], inputs: Array) -> Array:
    """[option, side, k]"""
    return activations(layers, inputs)[-1].reshape(len(inputs), -1, MOST_PEGGED)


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
