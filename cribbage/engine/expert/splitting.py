"""How often a player makes each discard, given how much it likes each keep and each throw."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    KEEPS,
    Array,
    deal_factors,
    joined,
    rank_counts,
    rank_sets,
    ways,
)
from cribbage.engine.expert.shows import FLUSHABLE, FULL_DECK, ONE_SUIT
from cribbage.rules.scoring import HAND_SIZE

_TEMPERATURE = 0.1
"""In points: a discard that looks this much worse is made e times less often. It stands for what
`Tastes` leave out, such as the starters that the cards thrown take away."""
_SLIP, _SLIP_TEMPERATURE = 0.01, 1.2
"""A few discards are far looser, so that a surprising card can still be read."""
_WORST = -50
"""Keeps further than this many points behind the best are alike, lest their odds round to 0."""
_NO_RIVAL = 0.88
"""For each card thrown: the chance that it does not make a better flush of the same suit."""


class Tastes(NamedTuple):
    """What a discard is worth, in points, is the sum of its keep's part and its throw's."""

    keep: Array
    flush: Array
    """[keep]: the same, when its cards are of one suit."""
    throw: Array


class Splits(NamedTuple):
    chances: Array
    """[keep, throw]: the chance of splitting those ranks so."""
    flush: Array
    """[keep]: how often it is a flush."""


class Dealt(NamedTuple):
    """The sets of ranks that can be dealt to one player."""

    of_split: Array
    """[keep, throw]: the set."""
    factors: Array
    """For `ways`."""
    usual: Array
    """[keep, throw]: the ways to deal that set from a full deck."""
    flush: Array
    """[keep that may be a flush, throw]: the chance that those ranks can be kept as one."""

    def total(self, by_split: Array, keeps: Array | slice = slice(None)) -> Array:
        """[set]: the sum over its splits, from `by_split[keeps, throw]`."""
        return np.bincount(self.of_split[keeps].ravel(), by_split.ravel(), self.factors.shape[1])


@cache
def dealt(thrown: int) -> Dealt:
    throws, sets = (np.array(rank_sets(size)) for size in (thrown, HAND_SIZE + thrown))
    of_split, factors = joined(KEEPS, throws), deal_factors(sets)
    # A rank that is both kept and thrown has more than one card that may be of the suit.
    choices = np.exp(KEEP_COUNTS[FLUSHABLE] @ np.log1p(rank_counts(throws).T), dtype=np.float32)
    flush = choices * (ONE_SUIT * _NO_RIVAL**thrown)
    return Dealt(of_split, factors, ways(factors, FULL_DECK).take(of_split), flush)


def splits(tastes: Tastes, hands: Dealt) -> Splits:
    best, throw = tastes.flush.max(), tastes.throw - tastes.throw.mean()

    def odds(keep: Array, temperature: float) -> Array:
        behind = np.maximum(keep - best, _WORST, dtype=float)
        return np.outer(np.exp(behind / temperature), np.exp(throw / temperature))

    plain, loose = odds(tastes.keep, _TEMPERATURE), odds(tastes.keep, _SLIP_TEMPERATURE)
    suited, whole = odds(tastes.flush[FLUSHABLE], _TEMPERATURE), hands.total(plain)
    flush = hands.flush * (suited / (suited + whole.take(hands.of_split[FLUSHABLE])))
    no_flush = 1 - hands.total(flush, FLUSHABLE)
    plain *= ((1 - _SLIP) * no_flush / whole).take(hands.of_split)
    loose *= (_SLIP * no_flush / hands.total(loose)).take(hands.of_split)
    plain += loose
    chances, share = plain.astype(np.float32), np.zeros(len(KEEPS))
    chances[FLUSHABLE] += flush
    usual = hands.usual[FLUSHABLE]
    share[FLUSHABLE] = np.vecdot(flush, usual) / np.vecdot(chances[FLUSHABLE], usual)
    return Splits(chances, share)
