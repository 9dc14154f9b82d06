"""Sorts the points of many lines of play by when, how and by whom they are pegged.

The coach builds its reasons from these. A *line* is one way in which the rest of the play may go,
as an action for each turn round the table: a rank, or PASS. The seat itself has the first turn.
`working.When` and `working.Way` name the moments and the ways of scoring.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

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
    """The fields of a `Scoring` as numbers. Each is one number, or an array of them by line."""

    when: Any
    side: Any
    way: Any
    card: Any
    top_card: Any
    points: Any


def scorings(view: View, lines: Lines) -> Scorings:
    """Return each way in which points are pegged in those lines, and how often it comes about."""
    # There are many lines but few kinds of scoring. So each scoring's fields are packed into one
    # number, as its digits, and the weights of equal numbers are added up.
    field_sizes = _TurnScorings(
        when=len(_WHENS),
        side=side_count(view.players),
        way=len(_WAYS),
        card=_NO_CARD + 1,
        top_card=_NO_CARD + 1,
        points=MAX_SHOW,
    )
    packed = []
    weights = []
    for turn in _each_turn(view, lines):
        lines_that_score = np.flatnonzero(turn.points)
        fields = [field[lines_that_score] for field in turn]
        packed.append(np.ravel_multi_index(fields, field_sizes))
        weights.append(lines.weight[lines_that_score])
    distinct, position_in_distinct = np.unique(np.concatenate(packed), return_inverse=True)
    chances = np.bincount(position_in_distinct, np.concatenate(weights)).tolist()

    unpacked = np.transpose(np.unravel_index(distinct, field_sizes)).tolist()
    named = [_named(_TurnScorings(*fields)) for fields in unpacked]
    return dict(zip(named, chances, strict=True))


def _named(numbers: _TurnScorings) -> Scoring:
    """Return one scoring with names and cards in place of their numbers."""
    return Scoring(
        when=_WHENS[numbers.when],
        side=numbers.side,
        way=_WAYS[numbers.way],
        card=SUITLESS[numbers.card],
        on=None if numbers.top_card == _NO_CARD else SUITLESS[numbers.top_card],
        points=numbers.points,
    )


def _each_turn(view: View, lines: Lines) -> Iterator[_TurnScorings]:
    """Yield what each line scores at each turn. All the lines are followed at once, as arrays."""
    line_count = len(lines.weight)
    count = np.full(line_count, view.count)
    top_card = np.full(line_count, view.pile[-1].rank if view.pile else _NO_CARD)
    cards_played = np.zeros(line_count, int)
    has_restarted = np.zeros(line_count, bool)
    has_answered = np.zeros(line_count, bool)
    for turn, (action, points) in enumerate(zip(lines.actions, lines.points, strict=True)):
        is_card = action != PASS
        restarts = count + _ACTION_VALUES[action] > MAX_COUNT
        count = np.where(restarts, 0, count) + _ACTION_VALUES[action]
        has_restarted |= restarts
        is_later_own_turn = turn > 0 and turn % view.players == 0
        is_answer = is_card & is_later_own_turn & ~has_answered

        # The first moment that fits is taken, and "soon" is any other card of this count.
        whens: dict[When, Array] = {
            "later": has_restarted,
            "now": np.full(line_count, turn == 0),  # The card that is being rated.
            "answer": is_answer,  # The seat's own next card.
            "reply": is_card & (cards_played == 1),  # Another player's card, straight after it.
        }
        # A go is put down to the last card played.
        card = np.where(is_card, action, top_card)
        yield _TurnScorings(
            when=_first_that_holds(whens, otherwise="soon", names=_WHENS),
            side=np.full(line_count, turn % side_count(view.players)),
            way=_ways(action, points, top_card, count),
            card=card,
            top_card=top_card,
            points=points,
        )

        cards_played += is_card
        has_answered |= is_answer
        # After a go no card fits, just as after 31, so the next card restarts the count.
        count[~is_card & (points > 0)] = MAX_COUNT
        top_card = np.where(count == MAX_COUNT, _NO_CARD, card)


def _ways(action: Array, points: Array, top_card: Array, count: Array) -> Array:
    """Return how each line's action scored, given the card that it went on and the new count.

    A card that scores twice over is put down to its pair or run.
    """
    ways: dict[Way, Array] = {
        "go": action == PASS,
        "pair": action == top_card,
        "run": points > _FOR_A_COUNT,  # It is no pair, and it pegs more than any count does.
        "thirty-one": count == MAX_COUNT,
    }
    return _first_that_holds(ways, otherwise="fifteen", names=_WAYS)


def _first_that_holds(
    conditions: dict[When, Array] | dict[Way, Array], otherwise: str, names: tuple[str, ...]
) -> Array:
    """Return, for each line, the position in `names` of the first condition that holds there.

    Each condition is an array by line, under its name. If none holds, the name is `otherwise`.
    """
    positions = [names.index(name) for name in conditions]
    return np.select(list(conditions.values()), positions, names.index(otherwise))
