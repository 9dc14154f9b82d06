"""Rates two-player plays by playing each out against every keep that the opponent may hold."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine import odds
from cribbage.engine.expert import beliefs, shows, tables, winning
from cribbage.engine.expert.beliefs import Belief
from cribbage.engine.expert.holdings import KEEP_COUNTS, RANK_COUNT, Array, holding
from cribbage.engine.expert.rollout import play_out, thin
from cribbage.engine.ratings import WIN_DIGITS, PlayRating
from cribbage.rules.cards import JACK, SUITS, Card, in_order
from cribbage.rules.scoring import HAND_SIZE, show_points
from cribbage.rules.view import View

_MOST = 30
"""Points pegged by one side are counted up to here."""
_GRAIN = 1 / 2000


def rate(view: View) -> list[PlayRating]:
    cards = in_order(view.playable)
    ranks = sorted({card.rank for card in cards})
    wins, points = _play_out(view, np.array(ranks))
    rated = dict(zip(ranks, zip(points.tolist(), wins.tolist(), strict=True), strict=True))
    return [PlayRating(card, *rated[card.rank]) for card in cards]


def chance_after_starter(view: View) -> float:
    return float(_play_out(view, None)[0][0])


def chance_in_show(view: View, scores: tuple[int, ...]) -> float:
    """My chance once the hand or crib now showing has been pegged, leaving these scores."""
    assert view.showing and view.starter
    mine, theirs = (scores[seat] - view.scores[seat] for seat in (view.seat, 1 - view.seat))
    if view.target in scores:
        return float(scores[view.seat] == view.target)
    outlook = winning.outlook(view)[mine:, theirs:]
    if view.showing.crib:
        return float(outlook[0, 0])
    dealer_hand = show_points(view.played_by(view.dealer), view.starter)
    to_come = 0 if view.showing.seat == view.dealer else dealer_hand
    crib = _crib(view, view.starter, beliefs.infer(view))
    return float(crib @ (outlook[:, 0] if view.own_crib else outlook[0])[to_come:][: len(crib)])


def _crib(view: View, starter: Card, belief: Belief) -> Array:
    throws = np.broadcast_to(belief.throws, (RANK_COUNT, len(belief.throws)))
    return np.asarray(
        shows.cribs([view.discarded], (starter,), odds.unseen(view.seen), throws)[0, 0]
    )


def _value(view: View, starter: Card, belief: Belief) -> tuple[Array, Array]:
    """My chance by [my pegging, their pegging and show], and each of their keeps' show.

    The second axis holds four versions end to end: with and without the chance of a flush, and
    of a hidden nobs. A keep's entry includes the offset of its version.
    """
    width = _MOST + shows.POINTS + 2 * HAND_SIZE
    hand = show_points((*view.hand, *view.played_by(view.seat)), starter)
    crib = _crib(view, starter, belief)
    outlook = winning.outlook(view)[hand:]
    if view.own_crib:
        value = sliding_window_view(outlook[: _MOST + len(crib) - 1, :width], len(crib), 0) @ crib
    else:
        value = sliding_window_view(outlook[:_MOST, : width + len(crib) - 1], len(crib), 1) @ crib

    played = view.played_by(1 - view.seat)
    flush = shows.FLUSH_RATE * (len({card.suit for card in played}) < 2)
    flush /= flush + (1 - flush) / len(SUITS) ** max(len(played) - 1, 0)
    flush_points = HAND_SIZE + (bool(played) and played[0].suit == starter.suit)
    nobs = float(shows.nobs_chance([starter], odds.unseen(view.seen))[0])
    versions = np.stack([value, value + flush * (np.roll(value, -flush_points, 1) - value)], 1)
    versions = np.hstack([versions, versions + nobs * (np.roll(versions, -1, 2) - versions)])

    jacks = [card.suit for card in played if card.rank == JACK]
    version = shows.FLUSHABLE[belief.keeps] + 2 * (KEEP_COUNTS[belief.keeps, JACK] > len(jacks))
    their_show = tables.shows()[belief.keeps, starter.rank] + (starter.suit in jacks)
    return versions.reshape(_MOST, -1), version * width + their_show


def _play_out(view: View, ranks: Array | None) -> tuple[Array, Array]:
    """My chance of winning and my net pegging after each of `ranks`, or with no card named."""
    assert view.starter
    belief = beliefs.infer(view)
    value, their_show = _value(view, view.starter, belief)
    my_need, their_need = needs = winning.needs(view)

    likely, weight = thin(belief.weight, _GRAIN)

    # A rough picture of the pegging to come is enough to choose a style for it.
    steps = np.arange(10)
    columns = np.bincount(their_show, belief.weight, value.shape[1] - len(steps) + 1)
    rough = np.stack([value[:10, step : step + len(columns)] @ columns for step in steps], 1)
    rough[my_need:], rough[:, their_need:] = 1, 0
    soon = 0.7**steps

    options = 1 if ranks is None else len(ranks)
    keep, option = np.tile(likely, options), np.repeat(np.arange(options), len(likely))
    ends = play_out(
        tables.policy(),
        belief.position,
        np.full(len(keep), holding(view.hand)),
        belief.held[keep],
        np.tile(weight, options),
        my_turn=belief.my_turn,
        first=None if ranks is None else ranks[option],
        lean=winning.lean(rough, np.outer(soon, soon) / soon.sum() ** 2),
        needs=needs,
        stinkhole=view.stinkhole,
        grain=_GRAIN,
    )
    column = their_show[keep].take(ends.origin) + np.minimum(ends.theirs, _MOST - 1)
    wins = value.take(np.minimum(ends.mine, _MOST - 1) * value.shape[1] + column)
    wins[ends.mine >= my_need], wins[ends.theirs >= their_need] = 1, 0
    option = option.take(ends.origin)
    weight = ends.weight / np.bincount(option, ends.weight).take(option)
    return (
        np.bincount(option, weight * wins).clip(0, 1).round(WIN_DIGITS),
        np.bincount(option, weight * (ends.mine - ends.theirs)),
    )
