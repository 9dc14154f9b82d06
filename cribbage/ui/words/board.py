"""Draws the peg board in rows of holes, with a ruler above each row and a lane for each side."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.rules.setup import SKUNK_LINES
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display

_COLOURS = (33, 208, 41)
"""The lanes are blue, orange and green."""
_GROUP = 5
"""Holes come in fives, with a space before each five."""
_LONG_ROW = 60
_SHORT_ROW = 30
_GAME_HOLE_WIDTH = len(" ( )")


class Lane(NamedTuple):
    """One side's track: its label, and the holes in which its two pegs stand."""

    tag: str
    front: int
    rear: int


def draw(screen: Display, lanes: Sequence[Lane], target: int) -> None:
    """Draw the board in rows of 60 holes or, on a narrow screen, of 30."""
    margin = max(text.width(lane.tag) for lane in lanes)
    is_wide = screen.width >= margin + _width_of(_LONG_ROW) + _GAME_HOLE_WIDTH
    row_length = _LONG_ROW if is_wide else _SHORT_ROW
    skunk_line, _ = SKUNK_LINES[target]
    coloured_lanes = list(zip(lanes, _COLOURS, strict=False))
    for first_hole in range(1, target, row_length):
        holes = range(first_hole, first_hole + row_length)
        is_last_row = holes.stop == target
        screen.line(" " * margin + _ruler(holes, skunk_line))
        for lane, colour in coloured_lanes:
            line = text.ljust(lane.tag, margin) + _track(lane, holes, skunk_line)
            if is_wide and is_last_row:
                line += f" {_game_hole(lane, target)}"
            screen.line(screen.paint(line, colour))
    if not is_wide:  # There is no room for the game holes beside the last row.
        game_holes = [
            screen.paint(f"{lane.tag} {_game_hole(lane, target)}", colour)
            for lane, colour in coloured_lanes
        ]
        screen.line("Game hole: " + " ".join(game_holes))


def _game_hole(lane: Lane, target: int) -> str:
    return "(O)" if lane.front == target else "( )"


def _width_of(holes: int) -> int:
    """Return the columns that so many holes take, with the spaces between their groups."""
    return holes + holes // _GROUP


def _ruler(holes: range, skunk_line: int) -> str:
    """Return the line that numbers every tenth hole of a row, and labels any skunk line in it."""
    ruler = "".join(str(hole).rjust(_width_of(10)) for hole in holes if hole % 10 == 0)
    if skunk_line not in holes:
        return ruler
    label = "|skunk"
    column = _width_of(holes.index(skunk_line))
    return ruler[:column] + label + ruler[column + len(label) :]


def _track(lane: Lane, holes: range, skunk_line: int) -> str:
    """Return one lane's holes in a row, with O for its front peg and o for its rear one."""
    pegs = {lane.rear: "o", lane.front: "O"}
    track = ""
    for hole in holes:
        if hole == skunk_line:
            track += "|"
        elif hole % _GROUP == 1:
            track += " "
        track += pegs.get(hole, ".")
    return track
