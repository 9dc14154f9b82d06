"""Rates every two-player discard, over every starter, crib, other hand and end of the pegging."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine import odds
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import THROW_COUNTS, Array, holding, unseen_ranks
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.two_players import beliefs, outlook, pegging_ends
from cribbage.engine.expert.two_players.outlook import Outlook
from cribbage.engine.expert.two_players.pegging_ends import PEGS
from cribbage.engine.ratings import DiscardRating
from cribbage.engine.working import Sources, Working, ends_from
from cribbage.rules.cards import JACK, unseen_cards
from cribbage.rules.view import View

_DEALER_POINTS = 48
"""A hand and a crib together are counted up to here."""
_MY_SHOW, _THEIR_SHOW = -2, -1
"""Axes of `_Starters.shows`."""


class _Starters(NamedTuple):
    """The starters that give the dealer the same points for heels. The first axis of each array is
    the footings that the two hands leave their players on."""

    needs: tuple[int, int]
    shows: Array
    """[footings, discard, my show, theirs]: its chance, with the crib in its owner's."""
    pegging: Array
    """[footings, discard, my points, theirs]: a distribution."""

    @property
    def likely(self) -> Array:
        """As `pegging`, but weighed by the chance of those footings and starters."""
        return np.asarray(self.shows.sum(axis=(-2, -1), keepdims=True) * self.pegging)

    def with_a_point(self, axis: int) -> "_Starters":
        return self._replace(shows=shows.one_more(self.shows, axis))


class Discards:
    """The 15 choices of one hand, in the order of `odds.splits`."""

    def __init__(self, tables: Tables, view: View, goals: Sequence[Goal]) -> None:
        self._tables, self._view, self._goals = tables, view, goals
        splits, starters = odds.splits(view.hand), unseen_cards(view.hand)
        unseen, needs = unseen_ranks(view.hand), outlook.needs(view)
        prior = beliefs.prior(tables, beliefs.their_role(view), needs[::-1], unseen)
        keeps, throws = shows.given_starter(prior.splits, THROW_COUNTS, unseen)

        self._hands = shows.own_hands(tables.shows, [split.keep for split in splits], starters)
        cribs = shows.cribs(tables.shows, [s.discard for s in splits], throws, starters, starters)
        self._crib_means = cribs.mean(axis=1) @ np.arange(shows.POINTS)
        theirs = shows.hands(tables.shows, keeps, prior.flush, starters, (), starters)
        jack = np.array([starter.rank == JACK for starter in starters])
        self._groups = [
            self._starters(
                heels, self._hands[:, some], cribs[:, some], theirs[some] / len(starters)
            )
            for some, heels in ((~jack, 0), (jack, view.heels))
            if some.any()
        ]
        pegging = sum(group.likely.sum(axis=0) for group in self._groups)
        self._my_pegs, self._their_pegs = (
            np.sum(pegging, axis) @ np.arange(PEGS) for axis in (2, 1)
        )

    def ratings(self) -> list[DiscardRating]:
        worths = np.array([self._worth(goal, self._groups) for goal in self._goals])
        return odds.discard_ratings(
            self._view,
            self._hands.tolist(),
            self._crib_means.tolist(),
            (self._my_pegs - self._their_pegs).tolist(),
            as_chances(self._goals, worths),
        )

    def working(self) -> list[Working]:
        groups = self._groups
        ends, win = np.array([self._worth(goal, groups) for goal in ENDS]), self._worth(WIN, groups)
        my_show = crib = self._worth(WIN, [group.with_a_point(_MY_SHOW) for group in groups]) - win
        if not self._view.own_crib:
            crib = self._worth(WIN, [group.with_a_point(_THEIR_SHOW) for group in groups]) - win
        by_group = [
            outlook.pegging_point_worth(self._by_pegging(WIN, g), g.pegging) for g in groups
        ]
        mine, theirs = np.sum([np.sum(both, axis=1) for both in by_group], axis=0)
        return [
            Working(
                rating,
                ends_from(*ends[:, at]),
                Sources(
                    hand=rating.hand,
                    crib=rating.crib,
                    our_pegging=float(self._my_pegs[at]),
                    their_pegging=float(self._their_pegs[at]),
                ),
                Sources(
                    hand=float(my_show[at]),
                    crib=float(crib[at]),
                    our_pegging=float(mine[at]),
                    their_pegging=float(theirs[at]),
                ),
            )
            for at, rating in enumerate(self.ratings())
        ]

    def _starters(self, heels: int, hands: Array, cribs: Array, theirs: Array) -> _Starters:
        """From my `hands[discard, starter]`, the crib's distribution, and their hand's chances."""
        view, (my_need, their_need) = self._view, outlook.needs(self._view)
        needs = (my_need - heels, their_need) if view.own_crib else (my_need, their_need - heels)
        at_the_lead = max(needs[0], 1), max(needs[1], 1)
        mine = _by_footing(shows.exactly(hands), at_the_lead[0], cribs if view.own_crib else None)
        other = _by_footing(theirs, at_the_lead[1], None if view.own_crib else cribs)
        keeps = np.array([holding(split.keep) for split in odds.splits(view.hand)])
        both, ends = list(product(mine, other)), self._tables.pegging_ends
        return _Starters(
            needs,
            np.array([mine[own].mT @ other[theirs] for own, theirs in both]),
            np.array([ends.of(view.place, keeps, at_the_lead, footings) for footings in both]),
        )

    def _worth(self, goal: Goal, groups: list[_Starters]) -> Array:
        """[discard]"""
        by_group = [(g.pegging * self._by_pegging(goal, g)).sum(axis=(0, 2, 3)) for g in groups]
        return np.asarray(np.sum(by_group, axis=0, dtype=float))

    def _by_pegging(self, goal: Goal, group: _Starters) -> Array:
        """[footings, discard, my pegging, theirs]: their share of the worth of that end."""
        i_deal, share = self._view.own_crib, group.shows.sum(axis=(-2, -1), keepdims=True)
        ending, both = (
            Outlook(self._tables, goal, i_deal, group.needs),
            group.shows / (share + 1e-12),
        )
        by_shows = sliding_window_view(ending.counted, both.shape[-2:])[:PEGS, :PEGS]
        worth = np.tensordot(both, by_shows, axes=([2, 3], [2, 3]))
        pone_show = both.sum(axis=_MY_SHOW if i_deal else _THEIR_SHOW)
        return np.asarray(share * ending.with_early_ends(worth, pone_show))


def _by_footing(hands: Array, need: int, cribs: Array | None) -> dict[int, Array]:
    """A distribution of hands in parts, with the crib added to each if it is theirs."""
    footings = pegging_ends.footing(need, np.arange(shows.POINTS))
    parts = {own: (hands * (footings == own)).astype(np.float32) for own in set(footings.tolist())}
    return parts if cribs is None else {own: _with_crib(part, cribs) for own, part in parts.items()}


def _with_crib(hands: Array, cribs: Array) -> Array:
    """The distribution of a hand and the crib together."""
    total = shows.summed(hands, cribs.astype(np.float32))
    total[..., _DEALER_POINTS - 1] += total[..., _DEALER_POINTS:].sum(axis=-1)
    return total[..., :_DEALER_POINTS]
