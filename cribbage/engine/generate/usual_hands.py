"""What a sound player's hand, and the crib, are usually like at two seats.

A *holding* is a set of ranks, known by its number, and a *keep* is a holding of four.
"""

import numpy as np

from cribbage.engine.expert import priors, shows
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.distributions import NEARLY_ZERO, distribution_of, with_bonus
from cribbage.engine.expert.holdings import FULL_DECK, HOLDING_COUNTS, KEEP_COUNTS, unseen_ranks
from cribbage.engine.expert.solved_chances import GREATEST_NEED, UsualHands
from cribbage.rules.cards import JACK, SUITLESS, SUITS

TYPICAL_NEEDS = (10, 14)
"""What pone and the dealer need in a close game whose last deal is likely to be counted out."""


def usual_hands(data: ExpertData) -> UsualHands:
    """Return the tables, for the keeps of pone and the dealer together, without flushes or nobs."""
    deck = tuple(FULL_DECK.tolist())
    keep_chances = sum(
        priors.prior(data, 2, place, TYPICAL_NEEDS, deck).chances.sum(axis=1) for place in (0, 1)
    )
    at_least = []
    holds = []
    for played in HOLDING_COUNTS:
        still_held = KEEP_COUNTS - played
        keeps = np.flatnonzero(still_held.min(axis=1) >= 0)
        weights = np.asarray(keep_chances)[keeps]
        points = distribution_of(data.rank_points[keeps].T, weights)  # [starter rank, points]
        at_least.append(points[:, ::-1].cumsum(axis=1)[:, ::-1][:, : GREATEST_NEED + 1])
        holds.append(weights @ (still_held[keeps] > 0) / max(weights.sum(), NEARLY_ZERO))
    return UsualHands(np.array(at_least, np.float32), np.array(holds, np.float32))


def usual_crib(data: ExpertData, starter: int, needs: tuple[int, int] = TYPICAL_NEEDS) -> Array:
    """Return the chance of each count of the crib, when only the starter's rank is known.

    The `needs` are the points that pone and the dealer lacked to win as they discarded.
    """
    unseen = unseen_ranks([SUITLESS[starter]])
    pone_throws, dealer_throws = (
        priors.prior(data, 2, place, needs, unseen).chances.sum(axis=0) for place in (0, 1)
    )
    cribs = shows.crib_numbers(thrown=2).ravel()
    weights = np.outer(pone_throws, dealer_throws).ravel()
    without_nobs = distribution_of(data.rank_points[cribs, starter], weights)
    if starter == JACK:
        return without_nobs
    mean_jacks = weights @ KEEP_COUNTS[cribs, JACK] / weights.sum()
    return with_bonus(without_nobs, points=1, chance=mean_jacks / len(SUITS))
