"""Sorts the points of deals that were played out by how they were pegged."""

import numpy as np

from cribbage.engine.expert.holdings import PASS, Array
from cribbage.engine.expert.two_players.rollout import Ends
from cribbage.engine.working import Pegged
from cribbage.rules.cards import SUITLESS
from cribbage.rules.scoring import MAX_COUNT
from cribbage.rules.view import View

_VALUES = np.array([*(card.value for card in SUITLESS), 0])
"""[action]: what it adds to the count."""
_FIFTEEN, _FOR_THE_COUNT = 15, 2


def by_kind(view: View, ends: Ends) -> Array:
    """[turn, kind, row], with the kinds of `Pegged`. The ends were recorded, from this view on."""
    count, last = np.array(view.count), np.array(view.pile[-1].rank if view.pile else PASS)
    turns = []
    for action, points in zip(ends.actions, ends.points, strict=True):
        is_card, value = action != PASS, _VALUES[action]
        count = np.where(count + value > MAX_COUNT, value, count + value)
        fifteen, thirty_one = (
            _FOR_THE_COUNT * (is_card & (count == total)) for total in (_FIFTEEN, MAX_COUNT)
        )
        go = np.where(is_card, thirty_one, points)
        rest = points - go - fifteen
        pair = np.where(action == last, rest, 0)
        by_name = {"go": go, "fifteen": fifteen, "pair": pair, "run": rest - pair}
        turns.append([by_name[kind] for kind in Pegged._fields])
        last = np.where(is_card, action, last)
    return np.array(turns)
