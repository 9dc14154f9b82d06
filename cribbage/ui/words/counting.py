"""Lays out what a hand or a pile scores."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from click import unstyle

from cribbage.rules.cards import Card, in_order
from cribbage.rules.scoring import OF_A_KIND, Part, total
from cribbage.ui.terminal.screen import GLUE, Screen

if TYPE_CHECKING:  # It loads msgspec, which `score` does not need.
    from cribbage.rules.view import Showing

_NAME_WIDTH, _POINTS_WIDTH = 12, 4


def call(part: Part) -> str:
    """A part as a player calls it in the play."""
    name = OF_A_KIND.get(part.points, "pair") if part.kind == "pair" else part.kind
    return f"{name} for {part.points}"


def with_starter(screen: Screen, hand: Sequence[Card], starter: Card) -> str:
    return f"{screen.cards(in_order(hand))}, starter{GLUE}{screen.cards([starter])}"


def lay_out(screen: Screen, whose: str, showing: "Showing") -> None:
    cards = with_starter(screen, showing.cards, showing.starter)
    screen.say(f"{whose} {'crib' if showing.crib else 'hand'}: {cards}", rest="  ")


def show_count(screen: Screen, parts: Sequence[Part]) -> None:
    rows = []
    for kind, group in groupby(parts, key=lambda part: part.kind):
        alike = list(group)
        groups = [screen.cards(part.cards) for part in alike]
        name = "31" if kind == "thirty-one" else kind.capitalize()
        if len(alike) > 1:
            name += "s"
        if screen.draws:
            lines = _packed(groups, screen.width - _NAME_WIDTH - _POINTS_WIDTH)
            rows.append((name, lines, total(alike)))
        else:
            between = "; " if screen.is_spoken else ", "
            screen.say(f"{name} for {total(alike)}: {between.join(groups)}.", "  ")
    widest = max((_width(line) for _, lines, _ in rows for line in lines), default=0)
    for name, lines, points in rows:
        for number, line in enumerate(lines, 1):
            label = f"  {name}" if number == 1 else ""
            figure = points if number == len(lines) else ""
            padding = " " * (widest - _width(line))
            screen.line(f"{label:{_NAME_WIDTH}}{line}{padding}{figure:>{_POINTS_WIDTH}}")


def _width(cards: str) -> int:
    """Every sign of a card is one cell wide, so `score` can start without wcwidth."""
    return len(unstyle(cards))


def _packed(groups: list[str], columns: int) -> list[str]:
    """Groups of cards with commas between them, as many to a line as fit."""
    first, *rest = " ".join([f"{group}," for group in groups[:-1]] + groups[-1:]).split(" ")
    lines = [first]
    for piece in rest:
        if _width(f"{lines[-1]} {piece}") <= columns:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines
