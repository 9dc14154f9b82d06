"""Rates a play whose starter or discard was not given, averaged over what they may have been."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from cribbage.engine.expert.engine import Engine
from cribbage.engine.expert.holdings import (
    RANK_COUNT,
    Array,
    deal_factors,
    holding,
    rank_counts,
    rank_sets,
    thin,
    unseen_ranks,
    ways,
)
from cribbage.engine.ratings import WIN_DIGITS, Chances, PlayRating, Rating, merit
from cribbage.engine.working import Ends, Reply, Scoring, Sources, Working
from cribbage.rules.cards import SUITLESS, Card, in_order
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View

_GRAIN = 1 / 40
"""So about forty cases are rated, at most."""


def working(engine: Engine, view: View) -> list[Working]:
    """As `Engine.working` with skunks. A discard, or a play with nothing left out, is one case."""
    if view.ask == "discard" or (view.starter and view.discarded):
        return engine.working(view, skunks=True)
    cases, weights = _cases(engine, view)
    worked = [{w.rating.cards[0]: w for w in engine.working(case, skunks=True)} for case in cases]
    means = [_working([case[card] for case in worked], weights) for card in in_order(view.playable)]
    return sorted(means, key=lambda mean: merit(mean.rating), reverse=True)


def _cases(engine: Engine, view: View) -> tuple[list[View], Array]:
    """Whole views and their chances. A discard is weighed by how often it goes with the keep."""
    unseen, throws = np.array(unseen_ranks(view.seen)), [view.discarded]
    weights, left = np.ones(1), unseen[None]
    if not view.discarded:
        ranks = np.array(rank_sets(discard_size(view.players)))
        usual = engine.discard_chances(view)[holding(view.kept)]
        weights = usual * ways(deal_factors(ranks), unseen)
        left = np.maximum(unseen - rank_counts(ranks), 0)
        throws = [tuple(SUITLESS[rank] for rank in throw) for throw in ranks]
    starters = (view.starter,) if view.starter else SUITLESS
    joint = weights[:, None] * (1 if view.starter else left)
    numbers, weights = thin(joint.T.ravel() / joint.sum(), _GRAIN)
    cases = [
        replace(view, starter=starters[starter], discarded=throws[throw])
        for starter, throw in zip(*np.divmod(numbers, len(throws)), strict=True)
    ]
    return cases, weights.astype(float) / weights.sum(dtype=float)


def _rating(cases: Sequence[Rating], weights: Array) -> PlayRating:
    known = [[figure for figure in case.chances if figure is not None] for case in cases]
    chances = Chances(*(weights @ known).round(WIN_DIGITS).tolist())
    points = round(float(weights @ [case.points for case in cases]), WIN_DIGITS)
    return PlayRating(cases[0].cards[0], points, chances)


def _working(cases: Sequence[Working], weights: Array) -> Working:
    scorings: dict[Scoring, float] = defaultdict(float)
    for case, weight in zip(cases, weights.tolist(), strict=True):
        for scoring, chance in case.scorings.items():
            scorings[scoring] += weight * chance
    return Working(
        _rating([case.rating for case in cases], weights),
        Ends._make((weights @ [case.ends for case in cases]).tolist()),
        Sources._make((weights @ [case.points for case in cases]).tolist()),
        Sources._make((weights @ [case.point_worth for case in cases]).tolist()),
        _replies(cases, weights),
        scorings,
    )


def _replies(cases: Sequence[Working], weights: Array) -> tuple[Reply, ...]:
    by_card: dict[Card | None, list[Reply]] = defaultdict(list)
    for case, weight in zip(cases, weights.tolist(), strict=True):
        for reply in case.replies:
            by_card[reply.card].append(reply._replace(chance=weight * reply.chance))
    means = []
    for alike in by_card.values():
        chance = sum(reply.chance for reply in alike)
        win = sum(reply.chance * reply.win for reply in alike) / chance
        means.append(alike[0]._replace(chance=chance, win=win))
    return tuple(sorted(means, key=lambda mean: mean.card.rank if mean.card else RANK_COUNT))
