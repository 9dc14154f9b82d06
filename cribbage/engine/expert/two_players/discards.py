"""Rates every two-player discard, over every starter, crib, other hand and end of the pegging."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine import odds
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import THROW_COUNTS, Array, holding, unseen_ranks
from cribbage.engine.expert.tables import LEANS, Tables
from cribbage.engine.expert.two_players import beliefs, habits, outlook
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.expert.two_players.outlook import Outlook
from cribbage.engine.expert.two_players.rollout import PEGS, Manner, play_out, thin
from cribbage.engine.ratings import DiscardRating
from cribbage.engine.working import Sources, Working, ends_from
from cribbage.rules.cards import JACK, Cards
from cribbage.rules.view import View

_DEALER_POINTS = 48
"""A hand and a crib together are counted up to here."""
_PEG_OUT_RANGE, _ALIVE_RANGE = 8, 34
"""The pegging is played out when a side is this near home and the other is still in the race."""
_CONTENDERS, _GRAIN, _ALSO_RAN = 5, 1 / 2500, 0.15
"""The most promising keeps are played out finely, and the rest with this share of the rows."""
_MY_SHOW, _THEIR_SHOW = 1, 2
"""Axes of `_Starters.shows`."""


class _Starters(NamedTuple):
    """The starters that give the dealer the same points for heels."""

    share: float
    heels: int
    shows: Array
    """[discard, my show, theirs]: a distribution, with the crib in its owner's."""

    def with_a_point(self, axis: int) -> "_Starters":
        return self._replace(shows=shows.one_more(self.shows, axis))


class Discards:
    """The 15 choices of one hand, in the order of `odds.splits`."""

    def __init__(
        self, tables: Tables, opponent: OpponentModel, view: View, goals: Sequence[Goal]
    ) -> None:
        self._tables, self._view, self._goals = tables, view, goals
        splits, starters = odds.splits(view.hand), odds.unseen(view.hand)
        unseen, needs = unseen_ranks(view.hand), outlook.needs(view)
        prior = beliefs.prior(tables, beliefs.their_role(view), needs[::-1], unseen)
        keeps, throws = shows.given_starter(prior.splits, THROW_COUNTS, unseen)

        self._hands = shows.own_hands(tables.shows, [split.keep for split in splits], starters)
        cribs = shows.cribs(tables.shows, [s.discard for s in splits], throws, starters, starters)
        self._crib_means = cribs.mean(axis=1) @ np.arange(shows.POINTS)
        theirs = shows.hands(tables.shows, keeps, prior.flush, starters, (), starters)
        self._groups = _by_heels(view, starters, self._hands, cribs, theirs)
        self._worths = {goal: _worth_by_pegging(tables, view, goal, self._groups) for goal in goals}

        mine, worth = np.array([holding(split.keep) for split in splits]), self._worths[goals[0]]
        self._pegging = _pegging(tables, opponent, view, mine, prior.keeps, worth)
        self._my_pegs = self._pegging.sum(axis=2) @ np.arange(PEGS)
        self._their_pegs = self._pegging.sum(axis=1) @ np.arange(PEGS)

    def ratings(self) -> list[DiscardRating]:
        worths = np.array([self._mean(self._worths[goal]) for goal in self._goals])
        return odds.discard_ratings(
            self._view,
            self._hands.tolist(),
            self._crib_means.tolist(),
            (self._my_pegs - self._their_pegs).tolist(),
            as_chances(self._goals, worths),
        )

    def working(self) -> list[Working]:
        ends = np.array([self._worth(goal, self._groups) for goal in ENDS])
        win = self._mean(self._worths[WIN])
        my_show = self._worth(WIN, [group.with_a_point(_MY_SHOW) for group in self._groups]) - win
        crib = my_show
        if not self._view.own_crib:
            crib = self._worth(WIN, [g.with_a_point(_THEIR_SHOW) for g in self._groups]) - win
        mine, theirs = outlook.pegging_point_worth(self._worths[WIN], self._pegging)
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

    def _worth(self, goal: Goal, groups: list[_Starters]) -> Array:
        return self._mean(_worth_by_pegging(self._tables, self._view, goal, groups))

    def _mean(self, by_pegging: Array) -> Array:
        return np.asarray((self._pegging * by_pegging).sum(axis=(1, 2)))


def _by_heels(
    view: View, starters: Cards, hands: Array, cribs: Array, theirs: Array
) -> list[_Starters]:
    """From my `hands[discard, starter]`, and the distributions of the crib and of their hand."""
    mine = shows.exactly(hands).astype(np.float32)
    theirs = np.broadcast_to(theirs.astype(np.float32), mine.shape)
    if view.own_crib:
        mine = _with_crib(mine, cribs)
    else:
        theirs = _with_crib(theirs, cribs)
    jack = np.array([starter.rank == JACK for starter in starters])
    return [
        _Starters(some.mean(), heels, mine[:, some].mT @ theirs[:, some] / int(some.sum()))
        for some, heels in ((~jack, 0), (jack, view.heels))
        if some.any()
    ]


def _with_crib(hands: Array, cribs: Array) -> Array:
    """The distribution of a hand and the crib together."""
    total = shows.summed(hands, cribs.astype(np.float32))
    total[..., _DEALER_POINTS - 1] += total[..., _DEALER_POINTS:].sum(axis=-1)
    return total[..., :_DEALER_POINTS]


def _worth_by_pegging(tables: Tables, view: View, goal: Goal, groups: list[_Starters]) -> Array:
    """[discard, my pegging, theirs]: the mean worth of the deal, if the play ends so."""
    my_need, their_need = outlook.needs(view)
    total = np.zeros((len(groups[0].shows), PEGS, PEGS))
    for share, heels, both_shows in groups:
        needs = (my_need - heels, their_need) if view.own_crib else (my_need, their_need - heels)
        ending = Outlook(tables, goal, view.own_crib, needs)
        by_shows = sliding_window_view(ending.counted, both_shows.shape[1:])[:PEGS, :PEGS]
        worth = np.tensordot(both_shows, by_shows, axes=([1, 2], [2, 3]))
        pone_show = both_shows.sum(axis=1 if view.own_crib else 2)
        total += share * ending.with_early_ends(worth, pone_show)
    return total


def _pegging(
    tables: Tables, opponent: OpponentModel, view: View, keeps: Array, theirs: Array, worth: Array
) -> Array:
    """[discard, my points, their points]: how the pegging ends, played to suit `worth`."""
    styles = tables.pegging_outcomes(1 - beliefs.their_role(view), keeps)
    # Not the style that comes out best: that one would often win by steering the opponent's.
    lean = outlook.lean(worth, styles[LEANS.index(0)])
    blend = np.array([np.interp(lean, LEANS, only) for only in np.eye(len(LEANS))])
    usual, needs = np.einsum("sd,sdmt->dmt", blend, styles), outlook.needs(view)
    if min(needs) > _PEG_OUT_RANGE or max(needs) > _ALIVE_RANGE:
        return np.asarray(usual)
    distinct, first, back = np.unique(keeps, return_index=True, return_inverse=True)
    places = np.argsort(np.argsort(-(usual * worth).sum(axis=(1, 2))[first], kind="stable"))
    fine, coarse = (thin(share * theirs / theirs.sum(), _GRAIN) for share in (1, _ALSO_RAN))
    samples = [fine if place < _CONTENDERS else coarse for place in places]
    group = np.repeat(np.arange(len(distinct)), [len(likely) for likely, _ in samples])
    facing = np.concatenate([likely for likely, _ in samples])
    by_hand = habits.leans(tables, beliefs.their_role(view), needs[::-1])
    leans = lean[first][group], (tables.hands_by_keep[0] @ by_hand)[facing]
    ends = play_out(
        tables.policy,
        tables.policy.start,
        distinct[group],
        facing,
        np.concatenate([weight for _, weight in samples]),
        my_turn=not view.own_crib,
        manner=Manner(leans, needs, view.stinkhole, opponent.temperature, _GRAIN),
    )
    return np.asarray(ends.spread(group, len(distinct))[back])
