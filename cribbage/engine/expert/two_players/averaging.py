"""Rates a play whose starter or discard was not given, averaged over what they may have been."""

import numpy as np
from msgspec.structs import replace

from cribbage.engine.expert.engine import Engine
from cribbage.engine.expert.holdings import (
    THROW_COUNTS,
    THROWS,
    deal_factors,
    holding,
    unseen_ranks,
    ways,
)
from cribbage.engine.expert.tables import DEALER, PONE
from cribbage.engine.expert.two_players.rollout import thin
from cribbage.engine.ratings import WIN_DIGITS, Chances, PlayRating, merit
from cribbage.rules.cards import SUITLESS
from cribbage.rules.view import View

_GRAIN = 1 / 100
"""So about a hundred cases are rated, at most."""


def rate_plays(engine: Engine, view: View) -> list[PlayRating]:
    """Best first. A discard is weighed by how often it goes with the four cards kept."""
    unseen, throws = np.array(unseen_ranks(view.seen)), [view.discarded]
    weights, left = np.ones(1), unseen[None]
    if not view.discarded:
        usual = engine.tables.discard_chances[DEALER if view.own_crib else PONE, holding(view.kept)]
        weights, left = (
            usual * ways(deal_factors(THROWS), unseen),
            np.maximum(unseen - THROW_COUNTS, 0),
        )
        throws = [tuple(SUITLESS[rank] for rank in throw) for throw in THROWS]
    starters = (view.starter,) if view.starter else SUITLESS
    joint = weights[:, None] * (1 if view.starter else left)
    cases, weights = thin(joint.T.ravel() / joint.sum(), _GRAIN)

    figures = []
    for starter, throw in zip(*np.divmod(cases, len(throws)), strict=True):
        whole = replace(view, starter=starters[starter], discarded=throws[throw])
        ratings = sorted(engine.rate_plays(whole, skunks=True), key=lambda rating: rating.card)
        figures.append([(rating.points, *rating.chances) for rating in ratings])
    means = np.average(np.array(figures), axis=0, weights=weights).round(WIN_DIGITS).tolist()
    rated = zip(sorted(view.playable), means, strict=True)
    averaged = [PlayRating(card, points, Chances(*chances)) for card, (points, *chances) in rated]
    return sorted(averaged, key=merit, reverse=True)
