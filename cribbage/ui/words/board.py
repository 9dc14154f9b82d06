"""Draws the peg board in rows of holes, with a ruler above each row and a lane for each side.

It draws the whole board, or only a stretch: one row's length of track, where the pegs stand.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.rules.setup import SKUNK_LINES
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display

_COLOURS = (33, 208, 41)
"""The lanes are blue, orange and green."""
_GROUP = 5
"""Holes come in fives, with a space before each five."""
_NUMBERED_EVERY = 10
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
    margin = _margin(lanes)
    row_length = _row_length(screen, margin)
    is_wide = row_length == _LONG_ROW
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


def draw_stretch(
    screen: Display, lanes: Sequence[Lane], target: int, framed_on: Sequence[Lane] = ()
) -> None:
    """Draw only the stretch where the pegs stand. Sides that are far apart each get their own.

    While a peg moves, the stretch is `framed_on` the lanes as they will be, so that it holds still.
    """
    framed_on = framed_on or lanes
    margin = _margin(lanes)
    length = _row_length(screen, margin)
    skunk_line, _ = SKUNK_LINES[target]
    shared = _stretch_round(framed_on, length, target)
    holes_on_ruler = None
    for lane, framed_lane, colour in zip(lanes, framed_on, _COLOURS, strict=False):
        holes = shared or _stretch_round([framed_lane], length, target)
        # No score is longer than a stretch, but a table's server could send any figures.
        holes = holes or range(1, length + 1)
        if holes != holes_on_ruler:
            screen.line(" " * margin + _ruler(holes, skunk_line))
            holes_on_ruler = holes
        line = text.ljust(lane.tag, margin) + _track(lane, holes, skunk_line)
        screen.line(screen.paint(line, colour))


def _stretch_round(lanes: Sequence[Lane], length: int, target: int) -> range | None:
    """Return so many holes in a row, with every peg of these lanes among them, if any have that."""
    # A peg that has not started, or has gone out, counts as being at that end of the track.
    pegs = [min(max(peg, 1), target - 1) for lane in lanes for peg in (lane.rear, lane.front)]
    # A row of the whole board is best, since it seldom shifts. After that, the rounder the better.
    for step in (length, _NUMBERED_EVERY, _GROUP, 1):
        holes_before = (min(pegs) - 1) // step * step
        first_hole = min(holes_before + 1, target - length)
        holes = range(first_hole, first_hole + length)
        if max(pegs) in holes:
            return holes
    return None


def _margin(lanes: Sequence[Lane]) -> int:
    return max(text.width(lane.tag) for lane in lanes)


def _row_length(screen: Display, margin: int) -> int:
    is_wide = screen.width >= margin + _width_of(_LONG_ROW) + _GAME_HOLE_WIDTH
    return _LONG_ROW if is_wide else _SHORT_ROW


def _game_hole(lane: Lane, target: int) -> str:
    return "(O)" if lane.front == target else "( )"


def _width_of(holes: int) -> int:
    """Return the columns that so many holes take, with the spaces between their groups."""
    return holes + holes // _GROUP


def _ruler(holes: range, skunk_line: int) -> str:
    """Return the line that numbers every tenth hole of a row, and labels any skunk line in it."""
    ruler = ""
    columns_so_far = 0
    skunk_column = None
    for hole in holes:
        if hole == skunk_line:
            skunk_column = columns_so_far
        starts_a_group = hole % _GROUP == 1
        columns_so_far += 2 if starts_a_group else 1
        has_room = columns_so_far >= len(str(hole))
        if hole % _NUMBERED_EVERY == 0 and has_room:
            ruler += str(hole).rjust(columns_so_far - len(ruler))
    if skunk_column is None:
        return ruler
    label = "|skunk" if skunk_column + len("|skunk") <= columns_so_far else "|"
    return ruler[:skunk_column].ljust(skunk_column) + label + ruler[skunk_column + len(label) :]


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
