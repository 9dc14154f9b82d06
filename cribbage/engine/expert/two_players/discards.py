"""Rates every two-player discard, over every starter, crib, other hand and end of the pegging."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine import odds
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import Goal, as_chances
from cribbage.engine.expert.holdings import THROW_COUNTS, Array, holding, unseen_ranks
from cribbage.engine.expert.tables import LEANS, Tables
from cribbage.engine.expert.two_players import beliefs, outlook
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.expert.two_players.outlook import Outlook
from cribbage.engine.expert.two_players.rollout import PEGS, Manner, play_out, thin
from cribbage.engine.ratings import DiscardRating
from cribbage.rules.cards import JACK, Cards
from cribbage.rules.view import View

_DEALER_POINTS = 48
"""A hand and a crib together are counted up to here."""
_PEG_OUT_RANGE, _ALIVE_RANGE = 8, 34
"""The pegging is played out when a side is this near home and the other is still in the race."""
_CONTENDERS, _GRAIN, _ALSO_RAN = 5, 1 / 2500, 0.15
"""The most promising keeps are played out finely, and the rest with this share of the rows."""


class _Starters(NamedTuple):
    """The starters that give the dealer the same points for heels."""

    share: float
    heels: int
    shows: Array
    """[discard, my show, theirs]: a distribution, with the crib in its owner's."""


def rate(
    tables: Tables, opponent: OpponentModel, view: View, goals: Sequence[Goal]
) -> list[DiscardRating]:
    splits, starters, unseen = (
        odds.splits(view.hand),
        odds.unseen(view.hand),
        unseen_ranks(view.hand),
    )
    prior = beliefs.keep_and_throw_weights(tables, beliefs.their_role(view), unseen)
    keeps, throws = shows.given_starter(prior, THROW_COUNTS, unseen)

    hands = shows.own_hands(tables.shows, [split.keep for split in splits], starters)
    cribs = shows.cribs(tables.shows, [s.discard for s in splits], throws, starters, starters)
    theirs = shows.hands(tables.shows, keeps, starters, (), starters)
    groups = _by_heels(view, starters, hands, cribs, theirs)
    worths = np.array([_worth_by_pegging(tables, view, goal, groups) for goal in goals])

    mine = np.array([holding(split.keep) for split in splits])
    pegging = _pegging(tables, opponent, view, mine, prior.sum(axis=1), worths[0])
    chances = as_chances(goals, (pegging * worths).sum(axis=(2, 3)))
    net_pegs = (pegging * np.subtract.outer(np.arange(PEGS), np.arange(PEGS))).sum(axis=(1, 2))
    crib_means = cribs.mean(axis=1) @ np.arange(shows.POINTS)
    return odds.discard_ratings(
        view, hands.tolist(), crib_means.tolist(), net_pegs.tolist(), chances
    )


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
    ends = play_out(
        tables.policy,
        tables.policy.start,
        distinct[group],
        np.concatenate([likely for likely, _ in samples]),
        np.concatenate([weight for _, weight in samples]),
        my_turn=not view.own_crib,
        manner=Manner(
            lean[first][group], needs, view.stinkhole, opponent.temperature(view), _GRAIN
        ),
    )
    return np.asarray(ends.spread(group, len(distinct))[back])
