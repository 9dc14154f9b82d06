"""Rates two-player plays by playing each out against every keep that the opponent may hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine import odds
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import WIN, Goal, as_chances
from cribbage.engine.expert.holdings import KEEP_COUNTS, Array, holding
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.two_players import beliefs, outlook
from cribbage.engine.expert.two_players.beliefs import Belief
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.expert.two_players.outlook import Outlook
from cribbage.engine.expert.two_players.rollout import Manner, play_out, thin
from cribbage.engine.ratings import PlayRating
from cribbage.rules.cards import JACK, Card, in_order
from cribbage.rules.scoring import show_points
from cribbage.rules.view import View

_PEGS = 24
"""Points pegged by one side are told apart up to here."""
_GRAIN = 1 / 2000
_SOON = 0.7 ** np.arange(10)
"""A rough picture of the points still to be pegged, which is enough to choose a style by."""


class _Shows(NamedTuple):
    """What is left to count after the play. Keeps that would show alike are of one kind."""

    mine: int
    crib: Array
    """[points]"""
    theirs: Array
    """[kind, points]"""
    kind: Array
    """[keep of the belief]"""


def rate(
    tables: Tables, opponent: OpponentModel, view: View, goals: Sequence[Goal]
) -> list[PlayRating]:
    cards = in_order(view.playable)
    ranks = sorted({card.rank for card in cards})
    worth, points = _play_out(tables, opponent, view, goals, np.array(ranks))
    rated = dict(
        zip(ranks, zip(points.tolist(), as_chances(goals, worth), strict=True), strict=True)
    )
    return [PlayRating(card, *rated[card.rank]) for card in cards]


def after_starter(tables: Tables, opponent: OpponentModel, view: View) -> float:
    return float(_play_out(tables, opponent, view, [WIN], None)[0][0, 0])


def in_show(tables: Tables, opponent: OpponentModel, view: View) -> float:
    """My chance, where the view's scores already include the cards that are showing."""
    assert view.showing and view.starter
    counted = Outlook(tables, WIN, view.own_crib, outlook.needs(view)).counted
    if view.showing.crib:
        return float(counted[0, 0])
    dealer_hand = show_points(view.played_by(view.dealer), view.starter)
    to_come = 0 if view.showing.seat == view.dealer else dealer_hand
    crib = _crib(tables, view, view.starter, beliefs.infer(tables, opponent, view))
    by_dealers_points = counted[:, 0] if view.own_crib else counted[0]
    return float(crib @ by_dealers_points[to_come:][: len(crib)])


def _crib(tables: Tables, view: View, starter: Card, belief: Belief) -> Array:
    throws, hidden = shows.any_starter(belief.throws), odds.unseen(view.seen)
    return np.asarray(shows.cribs(tables.shows, [view.discarded], throws, (starter,), hidden)[0, 0])


def _shows(tables: Tables, view: View, starter: Card, belief: Belief) -> _Shows:
    played, keeps = view.played_by(1 - view.seat), belief.keeps
    jacks = KEEP_COUNTS[keeps, JACK] - sum(card.rank == JACK for card in played)
    traits = tables.shows[keeps, starter.rank], shows.FLUSHABLE[keeps], jacks
    sizes = shows.POINTS, 2, KEEP_COUNTS.max() + 1
    kinds, kind = np.unique(np.ravel_multi_index(traits, sizes), return_inverse=True)
    points, may_flush, jacks = np.unravel_index(kinds, sizes)
    theirs = shows.with_flush_and_nobs(
        shows.exactly(points), may_flush, jacks, (starter,), played, odds.unseen(view.seen)
    )
    return _Shows(
        show_points(view.kept, starter), _crib(tables, view, starter, belief), theirs, kind
    )


def _worth_by_pegging(tables: Tables, view: View, goal: Goal, left: _Shows) -> Array:
    """[their kind of keep, my further pegging, theirs]: the mean worth once all is counted."""
    ending = Outlook(tables, goal, view.own_crib, outlook.needs(view))
    reach = _PEGS + 2 * shows.POINTS
    worth = ending.counted[left.mine :][:reach, :reach]  # [my points, theirs], my hand counted
    dealers_axis = 0 if view.own_crib else 1
    worth = sliding_window_view(worth, shows.POINTS, dealers_axis) @ left.crib  # and the crib
    by_their_show = sliding_window_view(worth[:_PEGS], shows.POINTS, 1)[:, :_PEGS]
    by_kind = left.theirs @ by_their_show.reshape(-1, shows.POINTS).T
    pone_show = left.theirs if view.own_crib else shows.exactly(left.mine)
    return ending.with_early_ends(by_kind.reshape(-1, _PEGS, _PEGS), pone_show)


def _play_out(
    tables: Tables, opponent: OpponentModel, view: View, goals: Sequence[Goal], ranks: Array | None
) -> tuple[Array, Array]:
    """The worth by [goal, rank] and my net pegging by [rank]. With no ranks, the policy chooses."""
    assert view.starter
    belief = beliefs.infer(tables, opponent, view)
    left = _shows(tables, view, view.starter, belief)
    worths = [_worth_by_pegging(tables, view, goal, left) for goal in goals]

    soon = len(_SOON)
    usual = np.tensordot(np.bincount(left.kind, belief.weight), worths[0][:, :soon, :soon], 1)
    lean = outlook.lean(usual, np.outer(_SOON, _SOON) / _SOON.sum() ** 2)

    likely, weight = thin(belief.weight, _GRAIN)
    options = 1 if ranks is None else len(ranks)
    keep, option = np.tile(likely, options), np.repeat(np.arange(options), len(likely))
    ends = play_out(
        tables.policy,
        belief.position,
        np.full(len(keep), holding(view.hand)),
        belief.held[keep],
        np.tile(weight, options),
        my_turn=belief.my_turn,
        first=None if ranks is None else ranks[option],
        manner=Manner(
            lean, outlook.needs(view), view.stinkhole, opponent.temperature(view), _GRAIN
        ),
    )

    option = option.take(ends.origin)
    weight = ends.weight / np.bincount(option, ends.weight).take(option)
    pegged = np.minimum(ends.mine, _PEGS - 1), np.minimum(ends.theirs, _PEGS - 1)
    cell = np.ravel_multi_index((left.kind[keep].take(ends.origin), *pegged), worths[0].shape)
    return (
        np.array([np.bincount(option, weight * worth.take(cell)) for worth in worths]),
        np.bincount(option, weight * (ends.mine - ends.theirs)),
    )
