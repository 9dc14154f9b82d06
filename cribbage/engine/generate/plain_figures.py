"""The figures that are stored as JSON, for the parts of the program that run without numpy."""

from typing import Any

import numpy as np

from cribbage.engine import deal_quality
from cribbage.engine.expert import priors, shows
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.discard_policy import dealt_sets
from cribbage.engine.expert.distributions import POINTS
from cribbage.engine.expert.holdings import FULL_DECK, rank_sets, ways_to_deal
from cribbage.engine.expert.model import FULL_GAME
from cribbage.rules.cards import RANKS, SUITS, Card, unseen_cards
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View

_SPAN = 2
"""A point's worth is judged over so many holes each way."""
_TWO_DEALS = 26
"""A player scores about so many points in two deals, so the par holes are about this far apart."""
_SHORT_OF_PAR = 5
"""The lesson on position shows what it costs to be so many holes short."""


def par(data: ExpertData) -> dict[str, Any]:
    """Return the par holes, and what it means to deal from the last of them.

    A par hole is one where, in an even game, a point for the dealer most outweighs one for pone.

    `rival` is pone's score in an even game at the last par hole. `from_par` and `from_short` are
    the dealer's chances against that score, from that hole and from a few short of it.
    """
    # [the dealer's score, pone's score]
    dealer_wins = data.file("chances2")["wins"][1].T[::-1, ::-1]
    holes = np.arange(_SPAN, len(dealer_wins) - _TWO_DEALS // 2)
    # For each of the dealer's holes: pone's score at which the game is most nearly even, and how
    # far a few points for either player would then move the dealer's chance.
    even_rivals = np.abs(dealer_wins[holes, _SPAN:-_SPAN] - 0.5).argmin(axis=1) + _SPAN
    for_dealer = dealer_wins[holes + _SPAN, even_rivals] - dealer_wins[holes - _SPAN, even_rivals]
    for_pone = dealer_wins[holes, even_rivals - _SPAN] - dealer_wins[holes, even_rivals + _SPAN]

    # A peak is a hole with the best ratio of the two within one deal's points either way.
    is_nearby = np.abs(holes[:, None] - holes) <= _TWO_DEALS // 2
    best_nearby = np.where(is_nearby, for_dealer / for_pone, 0).argmax(axis=1)
    peaks = np.flatnonzero(best_nearby == np.arange(len(holes)))
    last_hole = holes[peaks[-1]]
    rival = even_rivals[peaks[-1]]
    return {
        "holes": holes[peaks].tolist(),
        "rival": int(rival),
        "from_par": round(float(dealer_wins[last_hole, rival]), 3),
        "from_short": round(float(dealer_wins[last_hole - _SHORT_OF_PAR, rival]), 3),
    }


def crib_means(data: ExpertData, players: int, place: int) -> dict[str, float]:
    """Return the crib's mean for each throw from that place, at the start of a game."""
    means = {}
    for ranks in rank_sets(discard_size(players)):
        # The cards are given different suits, and what was kept is left unknown.
        throw = tuple(Card(RANKS[rank] + suit) for rank, suit in zip(ranks, SUITS, strict=False))
        view = View(
            ask="discard",
            seat=place,
            dealer=players - 1,
            scores=(0,) * players,
            target=FULL_GAME,
            hand=throw,
        )
        rest = priors.before_the_cut(data, view).rest_of_crib
        unseen = unseen_cards(throw)
        (by_starter,) = shows.cribs(data.rank_points, [throw], rest, starters=unseen, hidden=unseen)
        spelling = "".join(RANKS[rank] for rank in ranks)
        means[spelling] = round(by_starter.mean(axis=0) @ range(POINTS), 2)
    return means


def fair_deal() -> dict[str, list[float]]:
    """Return the mean and standard deviation of each `DealQuality`, over every hand and starter."""
    measures = []
    weights = []
    ways_by_hand = ways_to_deal(dealt_sets(thrown=2).codes, FULL_DECK)
    for six_cards, ways in zip(rank_sets(6), ways_by_hand, strict=True):
        for starter, copies in enumerate(FULL_DECK):
            measures.append(deal_quality.measure(six_cards, starter))
            starters_left = copies - six_cards.count(starter)
            weights.append(round(ways) * starters_left)
    means = np.average(measures, axis=0, weights=weights)
    deviations = np.average((measures - means) ** 2, axis=0, weights=weights) ** 0.5
    figures = np.column_stack([means, deviations]).round(6).tolist()
    return dict(zip(deal_quality.DealQuality._fields, figures, strict=True))
