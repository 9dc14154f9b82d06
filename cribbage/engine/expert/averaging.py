"""Rates a play whose starter or discard was not given, averaged over what they may have been.

A *case* is the same view with a starter and a discard filled in. The *working* is a card's rating
with the figures behind it.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from cribbage.engine.expert.arrays import Array, downsample
from cribbage.engine.expert.engine import Engine
from cribbage.engine.expert.holdings import (
    RANK_COUNT,
    draw_codes,
    holding_of,
    rank_counts,
    rank_sets,
    unseen_ranks,
    ways_to_deal,
)
from cribbage.engine.ratings import WIN_DIGITS, Chances, PlayRating, Rating, merit
from cribbage.engine.working import Ends, Reply, Scoring, Sources, Working
from cribbage.rules.cards import SUITLESS, Card, Cards, in_order
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View

_MOST_CASES = 40
"""About so many pairs of a starter and a discard are rated, at most."""
_FULL_RATINGS = 6
"""All the cases together follow as many lines of play as so many ordinary ratings do."""


def working(engine: Engine, view: View) -> list[Working]:
    """Return `Engine.working` with skunks, for a view that may lack its starter or its discard."""
    if view.ask == "discard" or (view.starter and view.discarded):
        return engine.working(view, skunks=True)
    cases, weights = _cases(engine, view)
    # The cases' errors partly cancel, so each can be rated more roughly than a lone view is.
    haste = max(len(cases) / _FULL_RATINGS, 1)
    by_case = []
    for case in cases:
        worked = engine.working(case, skunks=True, haste=haste)
        by_case.append({each.rating.cards[0]: each for each in worked})
    means = []
    for card in in_order(view.playable):
        means.append(_mean([by_card[card] for by_card in by_case], weights))
    return sorted(means, key=lambda mean: merit(mean.rating), reverse=True)


def _cases(engine: Engine, view: View) -> tuple[list[View], Array]:
    """Return some whole views that stand for all that this one may be, and their chances."""
    discards, discard_weights, unseen = _possible_discards(engine, view)
    if view.starter:
        starters: Cards = (view.starter,)
        chances = discard_weights[None]  # [starter, discard]
    else:
        starters = SUITLESS
        chances = discard_weights * unseen.T
    sampled, weights = downsample(chances.ravel() / chances.sum(), 1 / _MOST_CASES)
    cases = [
        replace(view, starter=starters[starter], discarded=discards[discard])
        for starter, discard in zip(*np.unravel_index(sampled, chances.shape), strict=True)
    ]
    return cases, weights.astype(float) / weights.sum(dtype=float)


def _possible_discards(engine: Engine, view: View) -> tuple[list[Cards], Array, Array]:
    """Return what the seat may have discarded, how likely each is, and the cards that each leaves.

    A discard is weighed by how often a sound player makes it with this keep. The cards left are by
    [discard, rank].
    """
    unseen = np.array(unseen_ranks(view.seen))
    if view.discarded:
        return [view.discarded], np.ones(1), unseen[None]
    throws = np.array(rank_sets(discard_size(view.players)))
    with_this_keep = engine.discard_chances(view)[holding_of(view.kept)]
    weights = with_this_keep * ways_to_deal(draw_codes(throws), unseen)
    discards = [tuple(SUITLESS[rank] for rank in throw) for throw in throws]
    return discards, weights, np.maximum(unseen - rank_counts(throws), 0)


def _mean(cases: Sequence[Working], weights: Array) -> Working:
    """Return the weighted mean of one card's working in each case."""
    scorings: dict[Scoring, float] = defaultdict(float)
    for case, weight in zip(cases, weights.tolist(), strict=True):
        for scoring, chance in case.scorings.items():
            scorings[scoring] += weight * chance
    return Working(
        rating=_mean_rating([case.rating for case in cases], weights),
        ends=Ends._make((weights @ [case.ends for case in cases]).tolist()),
        points=Sources._make((weights @ [case.points for case in cases]).tolist()),
        point_worth=Sources._make((weights @ [case.point_worth for case in cases]).tolist()),
        replies=_mean_replies(cases, weights),
        scorings=scorings,
    )


def _mean_rating(cases: Sequence[Rating], weights: Array) -> PlayRating:
    """Return the weighted mean of one card's rating in each case."""
    # A table of three has no skunks, so its last two figures are None.
    known = [[figure for figure in case.chances if figure is not None] for case in cases]
    chances = Chances(*(weights @ known).round(WIN_DIGITS).tolist())
    points = round(float(weights @ [case.points for case in cases]), WIN_DIGITS)
    return PlayRating(cases[0].cards[0], points, chances)


def _mean_replies(cases: Sequence[Working], weights: Array) -> tuple[Reply, ...]:
    """Return each reply's chance over all the cases, and the mean chance of winning after it."""
    by_card: dict[Card | None, list[Reply]] = defaultdict(list)
    for case, weight in zip(cases, weights.tolist(), strict=True):
        for reply in case.replies:
            by_card[reply.card].append(reply._replace(chance=weight * reply.chance))
    means = []
    for alike in by_card.values():
        chance = sum(reply.chance for reply in alike)
        win = sum(reply.chance * reply.win for reply in alike) / chance
        means.append(alike[0]._replace(chance=chance, win=win))
    # They are in order of rank, with a go last.
    return tuple(sorted(means, key=lambda mean: mean.card.rank if mean.card else RANK_COUNT))
