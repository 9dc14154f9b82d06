"""Lays out what a hand or a pile scores."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from cribbage.rules.cards import Card, in_order
from cribbage.rules.scoring import Part, total
from cribbage.ui.terminal.screen import GLUE, Screen

_ALIKE = {6: "three of a kind", 12: "four of a kind"}
_NAME_WIDTH = 12


def call(part: Part) -> str:
    """A part as a player calls it in the play."""
    return call_of(part.kind, part.points)


def call_of(kind: str, points: int) -> str:
    return f"{_ALIKE.get(points, kind) if kind == 'pair' else kind} for {points}"


def with_starter(screen: Screen, hand: Sequence[Card], starter: Card) -> str:
    return f"{screen.cards(in_order(hand))}, starter{GLUE}{screen.cards([starter])}"


def show_count(screen: Screen, parts: Sequence[Part]) -> None:
    rows = []
    for kind, group in groupby(parts, key=lambda part: part.kind):
        alike = list(group)
        cards = ("; " if screen.is_spoken else ", ").join(
            screen.cards(part.cards) for part in alike
        )
        name = "31" if kind == "thirty-one" else kind.capitalize() + "s" * (len(alike) > 1)
        if not screen.draws:
            screen.say(f"{name} for {total(alike)}: {cards}.", "  ")
            continue
        rows.append((name, textwrap.wrap(cards, screen.width - _NAME_WIDTH - 4), total(alike)))
    widest = max((len(line) for _, lines, _ in rows for line in lines), default=0)
    for name, lines, points in rows:
        for number, line in enumerate(lines, 1):
            label = f"  {name}" if number == 1 else ""
            figure = points if number == len(lines) else ""
            screen.line(f"{label:{_NAME_WIDTH}}{line:{widest}}{figure:>4}")
