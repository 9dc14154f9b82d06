"""Sorts the points of many lines of play by when, how and by whom they are pegged."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import ACTION_COUNT, PASS
from cribbage.engine.expert.search import Lines
from cribbage.engine.working import Scoring, Scorings, Way, When
from cribbage.rules.cards import SUITLESS
from cribbage.rules.scoring import MAX_COUNT, MAX_SHOW
from cribbage.rules.seats import side_count
from cribbage.rules.view import View

_WHENS: tuple[When, ...] = get_args(When)
_WAYS: tuple[Way, ...] = get_args(Way)
_ACTION_VALUES = np.array([card.value for card in SUITLESS] + [0] * (ACTION_COUNT - PASS))
"""[action]: what it adds to the count."""
_NO_CARD = PASS
"""The top card of an empty pile."""
_FOR_A_COUNT = 2
"""The points for fifteen or 31. Any more come from a pair or a run."""


class _TurnScorings(NamedTuple):
    """One turn of every line, as the fields of a `Scoring` in numbers. Each array is by line."""

    when: Array
    side: Array
    way: Array
    card: Array
    on: Array
    points: Array


def scorings(view: View, lines: Lines) -> Scorings:
    """Return each way in which points are pegged in those lines, and how often it comes about."""
    # Each scoring is packed into one number, so that those which are alike can be added up.
    shape = (len(_WHENS), side_count(view.players), len(_WAYS), PASS + 1, PASS + 1, MAX_SHOW)
    keys = []
    weights = []
    for turn in _each_turn(view, lines):
        pegging = np.flatnonzero(turn.points)
        keys.append(np.ravel_multi_index([field[pegging] for field in turn], shape))
        weights.append(lines.weight[pegging])
    distinct, which = np.unique(np.concatenate(keys), return_inverse=True)
    chances = np.bincount(which, np.concatenate(weights)).tolist()

    found = {}
    unpacked = np.transpose(np.unravel_index(distinct, shape)).tolist()
    for (when, side, way, card, on, points), chance in zip(unpacked, chances, strict=True):
        top_card = None if on == _NO_CARD else SUITLESS[on]
        found[Scoring(_WHENS[when], side, _WAYS[way], SUITLESS[card], top_card, points)] = chance
    return found


def _each_turn(view: View, lines: Lines) -> Iterator[_TurnScorings]:
    """Go through all the lines together, keeping track of each one's pile, and yield each turn."""
    size = len(lines.weight)
    count = np.full(size, view.count)
    top_card = np.full(size, view.pile[-1].rank if view.pile else _NO_CARD)
    cards_played = np.zeros(size, int)
    has_restarted = np.zeros(size, bool)
    has_answered = np.zeros(size, bool)
    for turn, (action, points) in enumerate(zip(lines.actions, lines.points, strict=True)):
        is_card = action != PASS
        restarts = count + _ACTION_VALUES[action] > MAX_COUNT
        count = np.where(restarts, 0, count) + _ACTION_VALUES[action]
        has_restarted |= restarts
        is_later_own_turn = turn > 0 and turn % view.players == 0
        is_answer = is_card & is_later_own_turn & ~has_answered

        whens: dict[When, Array] = {
            "later": has_restarted,
            "now": np.full(size, turn == 0),
            "answer": is_answer,
            "reply": is_card & (cards_played == 1),
        }
        ways: dict[Way, Array] = {
            "go": ~is_card,
            "pair": action == top_card,
            "run": points > _FOR_A_COUNT,
            "thirty-one": count == MAX_COUNT,
        }
        # A go is put down to the last card played.
        card = np.where(is_card, action, top_card)
        yield _TurnScorings(
            when=_first_that_holds(whens, otherwise="soon", names=_WHENS),
            side=np.full(size, turn % side_count(view.players)),
            way=_first_that_holds(ways, otherwise="fifteen", names=_WAYS),
            card=card,
            on=top_card,
            points=points,
        )

        cards_played += is_card
        has_answered |= is_answer
        # After a go no card fits, just as after 31, so the next card restarts the count.
        count[~is_card & (points > 0)] = MAX_COUNT
        top_card = np.where(count == MAX_COUNT, _NO_CARD, card)


def _first_that_holds(
    conditions: dict[When, Array] | dict[Way, Array], otherwise: str, names: tuple[str, ...]
) -> Array:
    """Return, for each line, the position in `names` of the first condition that holds there."""
    positions = [names.index(name) for name in conditions]
    return np.select(list(conditions.values()), positions, names.index(otherwise))
