"""How often a sound player makes each discard, given the worth of each keep and each throw.

A *keep* is the four ranks that a player holds on to, a *throw* is those that they give to the crib,
and a *split* is one with the other. Together they make the *set* of ranks that the player was
dealt. Each is known by its number. A *worth* is in points, and a lower *temperature* makes the best
choice likelier.

A keep is FLUSHABLE if its four ranks all differ.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import (
    FULL_DECK,
    KEEP_COUNTS,
    KEEPS,
    combined_numbers,
    draw_codes,
    rank_counts,
    rank_sets,
    ways_to_deal,
)
from cribbage.engine.expert.shows import FLUSHABLE, ONE_SUIT
from cribbage.rules.scoring import HAND_SIZE

_TEMPERATURE = 0.1
"""In points: a discard that looks this much worse is made e times less often. It stands for what
`PartWorths` leave out, such as the starters that the cards thrown take away."""
_SLIP = 0.01
"""This share of the discards is far looser, so that a surprising card can still be read."""
_SLIP_TEMPERATURE = 1.2
_FURTHEST_BEHIND = -50
"""Keeps further than this many points behind the best are alike, lest their odds round to 0."""
_NO_BETTER_FLUSH = 0.88
"""For each card thrown: the chance that it does not make a better flush of the same suit."""


class PartWorths(NamedTuple):
    """What a discard is worth, in points, is the sum of its keep's part and its throw's."""

    keep: Array
    flush: Array
    """[keep]: its worth when its cards are of one suit."""
    throw: Array


class Splits(NamedTuple):
    """How a player discards."""

    chances: Array
    """[keep, throw]: the chance of that split."""
    flush_rates: Array
    """[keep]: how often it is a flush."""


class DealtSets(NamedTuple):
    """The sets of ranks that can be dealt to one player, and how each can be split."""

    of_split: Array
    """[keep, throw]: the set that they make."""
    codes: Array
    """The sets' `draw_codes`."""
    ways: Array
    """[keep, throw]: the ways to deal their set from a full deck."""
    flush_chances: Array
    """[FLUSHABLE keep, throw]: the chance that the set's suits let that keep be a flush."""

    def total(self, by_split: Array, keeps: Array | slice = slice(None)) -> Array:
        """Return the sum of `by_split[keep, throw]` over the splits of each set, by [set].

        If `by_split` has rows for only some keeps, `keeps` is the mask that picks those.
        """
        set_count = self.codes.shape[1]
        return np.bincount(
            self.of_split[keeps].ravel(), weights=by_split.ravel(), minlength=set_count
        )


@cache
def dealt_sets(thrown: int) -> DealtSets:
    """Return the sets that can be dealt where each player throws that many cards."""
    throws = np.array(rank_sets(thrown))
    of_split = combined_numbers(KEEPS, throws)
    codes = draw_codes(np.array(rank_sets(HAND_SIZE + thrown)))
    # A rank that is both kept and thrown has more than one card that may be of the suit. The sum of
    # logarithms is the product, over the ranks kept, of 1 plus the cards of that rank thrown.
    log_choices = KEEP_COUNTS[FLUSHABLE] @ np.log1p(rank_counts(throws).T)
    choices_of_cards = np.exp(log_choices, dtype=np.float32)
    return DealtSets(
        of_split=of_split,
        codes=codes,
        ways=ways_to_deal(codes, FULL_DECK).take(of_split),
        flush_chances=choices_of_cards * (ONE_SUIT * _NO_BETTER_FLUSH**thrown),
    )


def splits(worths: PartWorths, sets: DealtSets) -> Splits:
    """Return the chance of each split, given that its set of ranks was dealt.

    The player first considers keeping a flush, if the suits allow one. Otherwise they choose among
    all the splits by a softmax of their worths, which is now and then a loose one.
    """
    best_keep = worths.flush.max()
    throw_worths = worths.throw - worths.throw.mean()

    def odds(keep_worths: Array, temperature: float) -> Array:
        """Return e to the power of each split's worth over the temperature, by [keep, throw]."""
        # Only ratios of odds matter. Measuring from the best keep saves them from overflowing.
        behind = np.maximum(keep_worths - best_keep, _FURTHEST_BEHIND, dtype=float)
        return np.outer(np.exp(behind / temperature), np.exp(throw_worths / temperature))

    sound = odds(worths.keep, _TEMPERATURE)
    loose = odds(worths.keep, _SLIP_TEMPERATURE)
    sound_by_set = sets.total(sound)

    # Where the suits allow a flush, it is kept by its odds against all the set's plain splits.
    flush_odds = odds(worths.flush[FLUSHABLE], _TEMPERATURE)
    rival_odds = sound_by_set.take(sets.of_split[FLUSHABLE])
    flushes = sets.flush_chances * (flush_odds / (flush_odds + rival_odds))
    no_flush_by_set = 1 - sets.total(flushes, FLUSHABLE)

    # The odds become chances. These arrays are large, so they are changed in place.
    sound *= ((1 - _SLIP) * no_flush_by_set / sound_by_set).take(sets.of_split)
    loose *= (_SLIP * no_flush_by_set / sets.total(loose)).take(sets.of_split)
    sound += loose
    chances = sound.astype(np.float32)
    chances[FLUSHABLE] += flushes

    # A keep's flush rate is over all the throws that go with it, by how often each is dealt.
    ways = sets.ways[FLUSHABLE]
    flush_rates = np.zeros(len(KEEPS))
    flush_rates[FLUSHABLE] = np.vecdot(flushes, ways) / np.vecdot(chances[FLUSHABLE], ways)
    return Splits(chances, flush_rates)
