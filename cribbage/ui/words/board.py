"""The peg board."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.rules.setup import SKUNK_LINES
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen

_COLOURS = (33, 208, 41)
"""Blue, orange and green."""
_GROUP = 5
_LONG_ROW, _SHORT_ROW = 60, 30
_GAME_HOLE_WIDTH = 4


class Lane(NamedTuple):
    tag: str
    front: int
    rear: int


def draw(screen: Screen, lanes: Sequence[Lane], target: int) -> None:
    margin = max(text.width(lane.tag) for lane in lanes)
    wide = screen.width >= margin + _columns(_LONG_ROW) + _GAME_HOLE_WIDTH
    row = _LONG_ROW if wide else _SHORT_ROW
    safe = SKUNK_LINES[target][0]
    game_holes = ["(O)" if lane.front == target else "( )" for lane in lanes]
    for first in range(1, target, row):
        holes = range(first, first + row)
        screen.line(" " * margin + _ruler(holes, safe))
        for lane, game_hole, colour in zip(lanes, game_holes, _COLOURS, strict=False):
            end = f" {game_hole}" if wide and holes.stop == target else ""
            track = text.ljust(lane.tag, margin) + _track(lane, holes, safe) + end
            screen.line(screen.paint(track, colour))
    if not wide:
        ends = zip(lanes, game_holes, _COLOURS, strict=False)
        painted = (screen.paint(f"{lane.tag} {hole}", colour) for lane, hole, colour in ends)
        screen.line("Game hole: " + " ".join(painted))


def _columns(holes: int) -> int:
    return holes + holes // _GROUP


def _ruler(holes: range, safe: int) -> str:
    ruler = "".join(f"{hole:>{_columns(10)}}" for hole in holes if hole % 10 == 0)
    if safe not in holes:
        return ruler
    at, label = _columns(holes.index(safe)), "|skunk"
    return ruler[:at] + label + ruler[at + len(label) :]


def _track(lane: Lane, holes: range, safe: int) -> str:
    pegs = {lane.rear: "o", lane.front: "O"}
    return "".join(
        ("|" if hole == safe else " " if hole % _GROUP == 1 else "") + pegs.get(hole, ".")
        for hole in holes
    )
