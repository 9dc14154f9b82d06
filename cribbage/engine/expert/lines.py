"""Sorts the points of many lines of play by when, how and by whom they are pegged."""

from typing import NamedTuple, get_args

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, PASS, Array
from cribbage.engine.working import Scoring, Scorings, Way, When
from cribbage.rules.cards import SUITLESS
from cribbage.rules.scoring import MAX_COUNT, MAX_SHOW
from cribbage.rules.seats import side_count
from cribbage.rules.view import View

_WHENS: tuple[When, ...] = get_args(When)
_WAYS: tuple[Way, ...] = get_args(Way)
_VALUES = np.array([card.value for card in SUITLESS] + [0] * (ACTIONS - PASS))
_FOR_A_COUNT = 2
"""The points for fifteen or 31. Any more come from a pair or a run."""


class Lines(NamedTuple):
    """By [turn, line]. The seat has the first turn, and the turns go round the table."""

    ranks: Array
    """PASS where no card is played."""
    points: Array
    """On a PASS, they are for a go."""
    weight: Array
    """[line]"""

    def take(self, lines: Array) -> "Lines":
        return Lines(self.ranks[:, lines], self.points[:, lines], self.weight[lines])


def scorings(view: View, lines: Lines) -> Scorings:
    sides, size = side_count(view.players), len(lines.weight)
    shape = len(_WHENS), sides, len(_WAYS), ACTIONS, ACTIONS, MAX_SHOW
    count, top = np.full(size, view.count), np.full(size, view.pile[-1].rank if view.pile else PASS)
    cards, is_later, has_answered = np.zeros(size, int), np.zeros(size, bool), np.zeros(size, bool)
    keys, weights = [], []
    for turn, (rank, points) in enumerate(zip(lines.ranks, lines.points, strict=True)):
        is_card, is_mine = rank < PASS, turn % view.players == 0
        restarts = count + _VALUES[rank] > MAX_COUNT
        count, is_later = np.where(restarts, 0, count) + _VALUES[rank], is_later | restarts
        answers = is_card & is_mine & ~has_answered & (turn > 0)
        moments = [is_later, np.full(size, turn == 0), answers, is_card & (cards == 1)]
        when = np.select(moments, list(map(_WHENS.index, ("later", "now", "answer", "reply"))))
        when[~np.any(moments, axis=0)] = _WHENS.index("soon")
        kinds = [~is_card, rank == top, points > _FOR_A_COUNT, count == MAX_COUNT]
        way = np.select(kinds, list(map(_WAYS.index, ("go", "pair", "run", "thirty-one"))))
        pegs, card = np.flatnonzero(points), np.where(is_card, rank, top)
        key = when[pegs], turn % sides, way[pegs], card[pegs], top[pegs], points[pegs]
        keys.append(np.ravel_multi_index(key, shape))
        weights.append(lines.weight[pegs])
        cards, has_answered, top = cards + is_card, has_answered | answers, card
        count[~is_card & (points > 0)] = MAX_COUNT  # After a go, no card fits.
        top[count == MAX_COUNT] = PASS
    distinct, which = np.unique(np.concatenate(keys), return_inverse=True)
    chances = np.bincount(which, np.concatenate(weights)).tolist()
    found = np.transpose(np.unravel_index(distinct, shape)).tolist()
    on = (*SUITLESS, None)
    return {
        Scoring(_WHENS[when], side, _WAYS[way], SUITLESS[card], on[under], points): chance
        for (when, side, way, card, under, points), chance in zip(found, chances, strict=True)
    }
