"""Rates every two-player discard by its chance of winning the game."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine import odds
from cribbage.engine.expert import beliefs, shows, tables, winning
from cribbage.engine.expert.holdings import KEEP_COUNTS, THROW_COUNTS, Array, holding
from cribbage.engine.expert.rollout import PEGS, play_out, thin
from cribbage.engine.ratings import WIN_DIGITS, DiscardRating
from cribbage.rules.cards import JACK, Cards
from cribbage.rules.scoring import HAND_SIZE, HEELS
from cribbage.rules.view import View

_DEALER_POINTS = 48
"""A hand and a crib together are counted up to here."""
_PEG_OUT_RANGE, _ALIVE_RANGE = 8, 34
"""The pegging is played out when a side is this near home and the other is still in the race."""
_CONTENDERS, _GRAIN, _ALSO_RAN = 5, 1 / 2500, 0.15
"""The most promising keeps are played out finely, and the rest with this share of the rows."""


def rate(view: View) -> list[DiscardRating]:
    splits = odds.splits(view.hand)
    starters = odds.unseen(view.hand)
    unseen = beliefs.unseen_ranks(view.hand)
    prior = beliefs.keep_and_throw_weights(beliefs.their_role(view), unseen)
    their_keeps, their_throws = prior.sum(axis=1), prior.sum(axis=0)

    hands = np.array([odds.shows(split.keep, starters) for split in splits])
    # A starter's rank makes it less likely that they hold that rank.
    room = np.array(unseen)[:, None]
    throws = their_throws * np.maximum(room - THROW_COUNTS.T, 0)
    cribs = shows.cribs([split.discard for split in splits], starters, starters, throws)
    other = _their_hands(starters, their_keeps * np.maximum(room - KEEP_COUNTS.T, 0))
    value = _value_by_pegging(view, starters, hands, cribs, other)

    keeps = np.array([holding(split.keep) for split in splits])
    pegs = _pegs(view, keeps, their_keeps, value)
    wins = (pegs * value).sum(axis=(1, 2)).clip(0, 1).round(WIN_DIGITS)
    net_pegs = (pegs * np.subtract.outer(np.arange(PEGS), np.arange(PEGS))).sum(axis=(1, 2))
    crib_means = cribs.mean(axis=1) @ np.arange(shows.POINTS)
    points = hands.mean(axis=1) + net_pegs + (crib_means if view.own_crib else -crib_means)
    columns = (hands.min(1), hands.mean(1), hands.max(1), crib_means, net_pegs, points, wins)
    rows = zip(splits, *(column.tolist() for column in columns), strict=True)
    return [DiscardRating(*split, *figures) for split, *figures in rows]


def _their_hands(starters: Cards, keeps: Array) -> Array:
    """[starter, points], given the weight of each of their `keeps[starter rank]`."""
    ranks = [starter.rank for starter in starters]
    keeps = keeps / np.maximum(keeps.sum(axis=1, keepdims=True), 1e-300)
    flush = keeps @ shows.FLUSHABLE * shows.FLUSH_RATE
    nobs = (keeps @ KEEP_COUNTS[:, JACK])[ranks] * shows.nobs_chance(starters, starters)
    spread = shows.maybe_add(shows.tally(tables.shows().T, keeps), HAND_SIZE, flush)
    return shows.maybe_add(spread[ranks], 1, nobs)


def _value_by_pegging(
    view: View, starters: Cards, hands: Array, cribs: Array, other: Array
) -> Array:
    """[discard, my points, their points]: my chance after each end of the pegging."""
    mine = np.eye(shows.POINTS, dtype=np.float32)[hands]
    theirs = np.broadcast_to(other.astype(np.float32), mine.shape)
    if view.own_crib:
        mine = _with_crib(mine, cribs)
    else:
        theirs = _with_crib(theirs, cribs)
    jack = np.array([starter.rank == JACK for starter in starters])
    joint = np.stack([mine[:, turn].transpose(0, 2, 1) @ theirs[:, turn] for turn in (~jack, jack)])
    joint /= len(starters)

    # Heels are two more pegged for the dealer, so the window is that much larger.
    size = joint.shape[2:]
    outlook = winning.outlook(view)[: size[0] + PEGS + 1, : size[1] + PEGS + 1].astype(np.float32)
    windows = sliding_window_view(outlook, size).reshape((PEGS + HEELS) ** 2, -1)
    value = joint.reshape(-1, windows.shape[1]) @ windows.T
    value = value.reshape(2, len(hands), PEGS + HEELS, PEGS + HEELS).astype(float)

    my_need, their_need = winning.needs(view)
    heels = 0 if view.stinkhole and view.needs(view.dealer) == 1 else HEELS
    share = np.array([1 - jack.mean(), jack.mean()])[:, None, None, None]
    # Pegging out beats any show. If both sides seem to, it was heels, and those came first.
    if view.own_crib:
        value[:, :, :, their_need:] = 0
        value[:, :, my_need:] = share
        return np.asarray(value[0, :, :PEGS, :PEGS] + value[1, :, heels : heels + PEGS, :PEGS])
    value[:, :, my_need:] = share
    value[:, :, :, their_need:] = 0
    return np.asarray(value[0, :, :PEGS, :PEGS] + value[1, :, :PEGS, heels : heels + PEGS])


def _with_crib(hands: Array, cribs: Array) -> Array:
    """The distribution of a hand and the crib together."""
    hands, cribs = (
        np.moveaxis(part, -1, 0).astype(np.float32, order="C") for part in (hands, cribs)
    )
    total = np.zeros((2 * shows.POINTS, *hands.shape[1:]), np.float32)
    for points, chance in enumerate(hands):
        total[points : points + shows.POINTS] += chance * cribs
    total[_DEALER_POINTS - 1] += total[_DEALER_POINTS:].sum(axis=0)
    return np.moveaxis(total[:_DEALER_POINTS], 0, -1)


def _pegs(view: View, keeps: Array, their_keeps: Array, value: Array) -> Array:
    """[discard, my points, their points]: how the pegging ends, played to suit `value`."""
    styles = tables.pegging_outcomes(1 - beliefs.their_role(view), keeps)
    best = (styles * value).sum(axis=(2, 3)).argmax(axis=0)
    pegs = styles[best, np.arange(len(keeps))]
    needs = winning.needs(view)
    if min(needs) > _PEG_OUT_RANGE or max(needs) > _ALIVE_RANGE:
        return np.asarray(pegs)
    distinct, first, back = np.unique(keeps, return_index=True, return_inverse=True)
    places = np.argsort(np.argsort(-(pegs * value).sum(axis=(1, 2))[first], kind="stable"))
    fine, coarse = (
        thin(share * their_keeps / their_keeps.sum(), _GRAIN) for share in (1, _ALSO_RAN)
    )
    samples = [fine if place < _CONTENDERS else coarse for place in places]
    group = np.repeat(np.arange(len(distinct)), [len(likely) for likely, _ in samples])
    ends = play_out(
        tables.policy(),
        tables.policy().start,
        distinct[group],
        np.concatenate([likely for likely, _ in samples]),
        np.concatenate([weight for _, weight in samples]),
        my_turn=not view.own_crib,
        lean=winning.lean(value, pegs)[first][group],
        needs=needs,
        stinkhole=view.stinkhole,
        grain=_GRAIN,
    )
    return np.asarray(ends.spread(group, len(distinct))[back])
