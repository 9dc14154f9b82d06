"""How the expert discards when the score does not matter, for every six ranks at once."""

import numpy as np

from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    RANK_COUNT,
    THROW_COUNTS,
    THROWS,
    Array,
    deal_factors,
    rank_sets,
    ways,
)
from cribbage.engine.expert.shows import FULL_DECK, NOBS_WORTH, crib_parts
from cribbage.engine.expert.tables import DEALER, PONE
from cribbage.engine.expert.two_players import habits
from cribbage.rules.cards import JACK

SIXES, SIX_OF = np.array(rank_sets(6)), habits.SIXES.of_split
_UNSEEN = np.maximum(4 - (SIXES[:, :, None] == np.arange(RANK_COUNT)).sum(axis=1), 0)
_THROW_FACTORS = deal_factors(THROWS)
BLURS = ((0.88, 0.2), (0.12, 1.2))
"""(share, temperature in points). The wide one stands for flushes and for playing to the score."""


def frequencies(discard_chances: Array) -> Array:
    """[role, keep, throw]: how often each split is made from a full deck."""
    weights = habits.SIXES.usual.astype(float) * discard_chances
    return np.asarray(weights / weights.sum(axis=(1, 2), keepdims=True))


def crib_means(shows: Array, their_throws: Array) -> Array:
    """[six, throw]: the crib's mean, given how often the other player makes each throw."""
    fondness = their_throws / ways(_THROW_FACTORS, FULL_DECK)
    throws = fondness * np.array([ways(_THROW_FACTORS, unseen) for unseen in _UNSEEN])
    jacks = NOBS_WORTH * THROW_COUNTS[:, JACK]
    points = shows[crib_parts(2)[0]] + (jacks[:, None] + jacks)[:, :, None]
    totals, weights = np.zeros_like(throws), np.zeros(len(SIXES))
    for starter in range(RANK_COUNT):
        weight = throws * np.maximum(_UNSEEN[:, starter, None] - THROW_COUNTS[:, starter], 0)
        totals += weight @ points[:, :, starter]
        weights += weight.sum(axis=1)
    return np.asarray(totals / weights[:, None])


def usual_crib_means(shows: Array, discard_chances: Array) -> Array:
    """[role, throw]: the crib's mean, whatever was kept."""
    made = frequencies(discard_chances)
    sixes, every_throw = habits.SIXES.total(made[PONE])[SIX_OF], np.arange(len(THROWS))
    by_split = [
        crib_means(shows, made[1 - role].sum(axis=0))[SIX_OF, every_throw]
        for role in (PONE, DEALER)
    ]
    return np.array([np.average(means, axis=0, weights=sixes) for means in by_split])


def split_worth(shows: Array, discard_chances: Array, pegging: Array) -> Array:
    """[role, keep, throw]: hand, plus or minus crib, plus `pegging[role, keep]`."""
    hand = np.einsum("kts,ks->kt", _UNSEEN[SIX_OF], shows) / 46
    hand += NOBS_WORTH * KEEP_COUNTS[:, JACK, None]
    throws = frequencies(discard_chances).sum(axis=1)
    worth = hand + pegging[:, :, None]
    every_throw = np.arange(len(THROWS))
    worth[PONE] -= crib_means(shows, throws[DEALER])[SIX_OF, every_throw]
    worth[DEALER] += crib_means(shows, throws[PONE])[SIX_OF, every_throw]
    return np.asarray(worth)


def chances_from(worth: Array) -> Array:
    discard_chances = np.zeros_like(worth)
    for role in (PONE, DEALER):
        for share, temperature in BLURS:
            odds = np.exp(worth[role] / temperature)
            discard_chances[role] += (
                share * odds / np.bincount(SIX_OF.ravel(), odds.ravel())[SIX_OF]
            )
    return discard_chances
