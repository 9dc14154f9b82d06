"""Rates every discard, over every starter, crib, other hand and end of the pegging.

A case is a discard, a starter's rank, two players' footings and the end of the pegging. Within one,
what each side pegs, each hand and the crib are taken as independent.
"""

from collections.abc import Sequence

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert import beliefs, model, outlook, shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import Array, holding
from cribbage.engine.expert.model import FOOTINGS, PEGS
from cribbage.engine.expert.outlook import Count, side_at
from cribbage.engine.expert.tables import Tables
from cribbage.engine.ratings import DiscardRating
from cribbage.engine.working import Sources, Working, ends_from
from cribbage.rules.cards import JACK, unseen_cards
from cribbage.rules.view import View

_NEVER = 1e-7
"""A case that is less likely is left out."""


class Discards:
    """In the order of `odds.splits`."""

    def __init__(self, tables: Tables, view: View, goals: Sequence[Goal]) -> None:
        self._tables, self._view, self._goals = tables, view, goals
        self._splits = splits = odds.splits(view.hand)
        starters = unseen_cards(view.hand)
        self._hands = shows.own_hands(tables.shows, [split.keep for split in splits], starters)
        hands, rests = beliefs.before_the_starter(tables, view)
        hands[view.place] = shows.exactly(self._hands)
        cribs = shows.cribs(tables.shows, [s.discard for s in splits], rests, starters, starters)
        self._crib_means = cribs.mean(axis=1) @ np.arange(shows.POINTS)

        # Starters of one rank are averaged: that loses only how their suits link the hands.
        ranks, rank_of = np.unique([starter.rank for starter in starters], return_inverse=True)
        copies = np.bincount(rank_of)
        by_rank = np.eye(len(ranks))[rank_of].T / copies[:, None]
        shape = len(splits), len(ranks), shows.POINTS
        hands = {place: np.broadcast_to(by_rank @ hand, shape) for place, hand in hands.items()}
        heels = view.heels * (ranks == JACK)
        needs = np.tile(beliefs.needs_by_side(view)[:, None], len(ranks))
        needs[-1] -= heels
        places = view.place, model.first_rival(view.place, len(needs))
        own, rival = (_by_footing(hands[place], needs[place % len(needs)]) for place in places)
        weight = np.einsum("s,dsf,dsg->dsfg", copies / len(starters), own.sum(-1), rival.sum(-1))

        some = np.nonzero(weight > _NEVER)
        ends, pegs = self._pegging(some[0], needs.clip(1), some[1], some[2], some[3])
        case, end = np.nonzero(weight[some][:, None] * ends > _NEVER)
        self._option, rank, *footings = (axis[case] for axis in some)
        at, pegs = (self._option, rank), pegs[case, end]
        self._weight = weight[some][case] * ends[case, end]
        self._weight /= np.bincount(self._option, self._weight)[self._option]
        shown = {place: hand[at] for place, hand in sorted(hands.items())}
        for place, parts, footing in zip(places, (own, rival), footings, strict=True):
            shown[place] = _shares(parts[(*at, footing)])
        dealer, is_played = side_at(view, -1), needs[-1, rank] > 0
        self._pegged = np.array(
            [self._mean(side * is_played) for side in (pegs @ np.arange(PEGS)).T]
        )
        """[side, discard]"""
        self._pegging_counts = [
            Count(dealer, shows.exactly(heels[rank])[:, : view.heels + 1], is_pegged=True),
            *(Count(side, pegs[:, side], is_pegged=True) for side in range(len(needs))),
        ]
        self._show = [Count(side_at(view, place), hand) for place, hand in shown.items()]
        self._show.append(Count(dealer, (by_rank @ cribs)[at]))

    def ratings(self) -> list[DiscardRating]:
        view, worths = self._view, np.array([self._worth(goal, self._show) for goal in self._goals])
        stakes, ratings = odds.stakes(view.players), []
        for split, shown, crib, peg, chances in zip(
            self._splits,
            self._hands.tolist(),
            self._crib_means.tolist(),
            (stakes[: len(self._pegged)] @ self._pegged).tolist(),
            as_chances(self._goals, worths, view.players),
            strict=True,
        ):
            hand = sum(shown) / len(shown)
            points = hand + peg + stakes[side_at(view, -1)] * crib
            figures = min(shown), hand, max(shown), crib, peg, points
            ratings.append(DiscardRating(*split, *figures, chances))
        return ratings

    def working(self) -> list[Working]:
        view, show = self._view, self._show
        ends, win = np.array([self._worth(goal, show) for goal in ENDS]), self._worth(WIN, show)

        def point_worth(side: int, at: int) -> Array:
            """Of one more point for that side, at that moment of the show."""
            return self._worth(WIN, [*show[:at], Count(side, np.array([[0, 1]])), *show[at:]]) - win

        hand, crib = point_worth(0, view.place), point_worth(side_at(view, -1), len(show))
        by_side = [point_worth(side, 0) for side in range(len(self._pegged))]
        point_worths = np.array([hand, crib, 0 * hand, 0 * hand, *by_side]).T.tolist()
        return [
            Working(
                rating,
                ends_from(*ends[:, at]),
                Sources(rating.hand, rating.crib, 0, 0, *self._pegged[:, at].tolist()),
                Sources(*point_worths[at]),
            )
            for at, rating in enumerate(self.ratings())
        ]

    def _pegging(
        self, option: Array, needs: Array, rank: Array, own: Array, rival: Array
    ) -> tuple[Array, Array]:
        """The chances of `Model.ends`, by row. Of the starter, only heels matter to it."""
        view, keeps = self._view, np.array([holding(s.keep) for s in self._splits])
        alike = np.ravel_multi_index(
            (option, needs[-1, rank], own, rival),
            (len(keeps), model.GOAL + 1, len(FOOTINGS), len(FOOTINGS)),
        )
        _, first, row = np.unique(alike, return_index=True, return_inverse=True)
        ends, pegs = self._tables.model(view.players).ends(
            view.players,
            0 * first + view.place,
            needs[:, rank[first]],
            (own[first], rival[first]),
            keeps[option[first]],
        )
        return _from_log_odds(ends)[row], _from_log_odds(pegs)[row]

    def _worth(self, goal: Goal, show: list[Count]) -> Array:
        return self._mean(
            outlook.of_counts(self._tables, self._view, goal, self._pegging_counts + show)
        )

    def _mean(self, by_case: Array) -> Array:
        """[discard]"""
        return np.bincount(self._option, self._weight * by_case)


def _by_footing(hands: Array, need: Array) -> Array:
    """[discard, starter, footing, points]: a distribution of hands, in parts."""
    footings = model.footing(need[:, None, None], np.arange(shows.POINTS))
    return np.asarray(hands[:, :, None] * (footings == np.array(FOOTINGS)[:, None]))


def _shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _from_log_odds(scores: Array) -> Array:
    return _shares(np.exp(scores - scores.max(axis=-1, keepdims=True), dtype=float))
