"""Small ASCII charts. A display that does not draw is given the same figures in a sentence."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from cribbage.coach.chances import percent
from cribbage.ui.terminal.display import Display

_HEIGHT = 10
"""A chart's rows are numbered from 0 to this."""
_MOST_SPOKEN_POINTS = 5
_MOST_COLUMNS_A_POINT = 4
_AXIS_WIDTH = len("100% |")


def chances(screen: Display, track: Sequence[tuple[int, float]]) -> None:
    """Chart the chance of winning through a game, with an equal width for each deal.

    `track` has the deal's number and the chance at each step of the game.
    """
    deals = []
    for _, steps in groupby(track, key=lambda step: step[0]):
        deals.append([chance for _, chance in steps])
    if not screen.draws:
        ends = [
            f"after deal {number}, {percent(deal[-1], 0)}" for number, deal in enumerate(deals, 1)
        ]
        screen.say(f"At the start, {percent(deals[0][0], 0)}; {'; '.join(ends)}.")
        return
    width = screen.width - _AXIS_WIDTH - 1
    marks_by_column = _joined_up(_heights(deals, width))
    middle = _HEIGHT // 2
    for row in range(_HEIGHT, -1, -1):
        label = f"{row / _HEIGHT:.0%}" if row in (0, middle, _HEIGHT) else ""
        background = "." if row == middle else " "
        marks = "".join("*" if row in marked else background for marked in marks_by_column)
        screen.line(f"{label:>4} |{marks}")
    screen.line("Deal".ljust(_AXIS_WIDTH) + _deal_numbers(len(deals), width))


def _place_of(column: int, deals: int, width: int) -> tuple[int, int]:
    """Return the index of the deal at a column's right edge, and how far through that deal it is.

    The distance runs from 0 to just under `width`, so that no fraction is needed.
    """
    return divmod((column + 1) * deals - 1, width)


def _heights(deals: list[list[float]], width: int) -> list[int]:
    """Return the row of the chance at each column, from each deal's chances step by step."""
    heights = []
    for column in range(width):
        deal, distance = _place_of(column, len(deals), width)
        steps = deals[deal]
        chance = steps[distance * len(steps) // width]
        heights.append(round(_HEIGHT * max(chance, 0)))
    # A column may skip steps, but the chart must begin at the start and end at the result.
    heights[0] = round(_HEIGHT * deals[0][0])
    heights[-1] = round(_HEIGHT * deals[-1][-1])
    return heights


def _joined_up(heights: list[int]) -> list[set[int]]:
    """Return the rows to mark in each column: its own, and any that it jumped from the last."""
    marks_by_column = []
    previous = heights[0]
    for height in heights:
        jumped = range(min(previous, height) + 1, max(previous, height))
        marks_by_column.append({height, *jumped})
        previous = height
    return marks_by_column


def _deal_numbers(deals: int, width: int) -> str:
    """Return the line that has each deal's number under its first column, where there is room."""
    line = ""
    for column in range(width - 1):
        deal, distance = _place_of(column, deals, width)
        is_first_column = distance < deals  # Each column moves the distance on by `deals`.
        if is_first_column and len(line) <= column:
            line = f"{line.ljust(column)}{deal + 1} "
    return line


def ratings(screen: Display, trend: Sequence[tuple[int, int]], levels: dict[str, int]) -> None:
    """Chart a rating over time, with a dotted line for each of the computer's levels.

    `trend` has the number of games played and the Elo at each point. `levels` has Elos by name.
    """
    if not screen.draws:
        _say_trend(screen, trend)
        return
    elos = [elo for _, elo in trend]
    top = max(*elos, *levels.values())
    bottom = min(*elos, *levels.values())

    def row_of(elo: int) -> int:
        return round(_HEIGHT * (top - elo) / (top - bottom))

    level_labels = {row_of(elo): f"{name} {elo}" for name, elo in levels.items()}
    labels = {row_of(bottom): str(bottom)} | level_labels
    margin = max(len(label) for label in labels.values())
    width = min(screen.width - margin - len(" |"), _MOST_COLUMNS_A_POINT * len(trend))
    row_by_column = [row_of(elo) for elo in _stretched(elos, width)]
    for row in range(_HEIGHT + 1):
        background = "." if row in level_labels else " "
        marks = "".join("*" if marked == row else background for marked in row_by_column)
        screen.line(f"{labels.get(row, '').rjust(margin)} |{marks}")
    screen.line(f"{'Games'.rjust(margin)}  {_games_axis(trend, width)}")


def _stretched(figures: list[int], width: int) -> list[int]:
    """Repeat or skip figures evenly, so that there is one for each of so many columns."""
    last_column = max(width - 1, 1)
    return [figures[round(column * (len(figures) - 1) / last_column)] for column in range(width)]


def _games_axis(trend: Sequence[tuple[int, int]], width: int) -> str:
    """Return a line with the games played at the first point and, at its far end, at the last."""
    games = [str(played) for played, _ in trend]
    if len(games) == 1:
        return games[0]
    return games[0] + games[-1].rjust(width - len(games[0]))


def _say_trend(screen: Display, trend: Sequence[tuple[int, int]]) -> None:
    """Read out a few evenly spaced points of a rating's trend, ending with the latest."""
    if len(trend) < 2:
        return
    stride = ceil(len(trend) / _MOST_SPOKEN_POINTS)
    points = sorted({*trend[::stride], trend[-1]})
    steps = [f"after {games} games, {elo}" for games, elo in points]
    screen.say(f"The trend: {'; '.join(steps)}.")
