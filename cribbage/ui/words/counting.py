"""Lays out what a hand or a pile scores.

A screen that does not draw, such as a screen reader's, gets sentences in place of columns.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from click import unstyle

from cribbage.rules.cards import Card, in_order
from cribbage.rules.scoring import OF_A_KIND, Part, total
from cribbage.ui.terminal.display import GLUE, Display

if TYPE_CHECKING:  # It loads msgspec, which `score` does not need.
    from cribbage.rules.view import Showing

_NAME_WIDTH = 12
_POINTS_WIDTH = 4


def call(part: Part) -> str:
    """Return a part as a player calls it in the play, such as `pair for 2`."""
    name = OF_A_KIND.get(part.points, "pair") if part.kind == "pair" else part.kind
    return f"{name} for {part.points}"


def with_starter(screen: Display, hand: Sequence[Card], starter: Card) -> str:
    return f"{screen.cards(in_order(hand))}, starter{GLUE}{screen.cards([starter])}"


def lay_out(screen: Display, whose: str, showing: "Showing") -> None:
    """Show the cards of a hand or crib with the starter, but not what they score."""
    cards = with_starter(screen, showing.cards, showing.starter)
    screen.say(f"{whose} {'crib' if showing.crib else 'hand'}: {cards}", rest="  ")


def show_count(screen: Display, parts: Sequence[Part]) -> None:
    """Show a row for each kind of points, with its name, its cards and its total."""
    kinds = [list(alike) for _, alike in groupby(parts, key=lambda part: part.kind)]
    if screen.draws:
        _draw_count(screen, kinds)
        return
    separator = "; " if screen.is_spoken else ", "  # Spoken cards have commas of their own.
    for alike in kinds:
        cards = separator.join(screen.cards(part.cards) for part in alike)
        screen.say(f"{_row_name(alike)} for {total(alike)}: {cards}.", "  ")


def _draw_count(screen: Display, kinds: list[list[Part]]) -> None:
    """Draw the count in three columns. `kinds` has a list of parts for each row."""
    room = screen.width - _NAME_WIDTH - _POINTS_WIDTH
    folded = [_fold_groups([screen.cards(part.cards) for part in alike], room) for alike in kinds]
    widest = max((_width(line) for lines in folded for line in lines), default=0)
    for alike, lines in zip(kinds, folded, strict=True):
        # If the cards take several lines, the name is on the first and the points on the last.
        for number, cards in enumerate(lines, 1):
            name = f"  {_row_name(alike)}" if number == 1 else ""
            points = str(total(alike)) if number == len(lines) else ""
            padding = " " * (widest - _width(cards))
            screen.line(name.ljust(_NAME_WIDTH) + cards + padding + points.rjust(_POINTS_WIDTH))


def _row_name(alike: list[Part]) -> str:
    """Name some parts of one kind, such as `Pair` or `Fifteens`."""
    kind = alike[0].kind
    name = "31" if kind == "thirty-one" else kind.capitalize()
    return f"{name}s" if len(alike) > 1 else name


def _width(cards: str) -> int:
    """Measure cards without wcwidth, so that `score` starts quickly. Each sign is one cell."""
    return len(unstyle(cards))


def _fold_groups(groups: list[str], columns: int) -> list[str]:
    """Join groups of cards with commas, and fold them into lines of at most so many columns."""
    # The cards within a group are glued together, so this splits only between groups.
    first, *rest = ", ".join(groups).split(" ")
    lines = [first]
    for piece in rest:
        if _width(f"{lines[-1]} {piece}") <= columns:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines
