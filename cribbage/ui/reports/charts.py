"""Small ASCII charts."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from cribbage.ui.terminal.display import Display

_STEPS = 10
_SPOKEN_STEPS, _WIDEST_STEP = 5, 4
"""A trend is read out at so many points, and drawn with so many columns to each at most."""
_AXIS = len("100% |")


def chances(screen: Display, track: Sequence[tuple[int, float]]) -> None:
    """The chance of winning through the game, with an equal width for each deal."""
    deals = [[chance for _, chance in steps] for _, steps in groupby(track, key=lambda s: s[0])]
    if not screen.draws:
        ends = (f"after deal {number}, {steps[-1]:.0%}" for number, steps in enumerate(deals, 1))
        screen.say(f"At the start, {track[0][1]:.0%}; {'; '.join(ends)}.")
        return
    columns = screen.width - _AXIS - 1
    heights, ruler = [], ""
    for column in range(columns):
        deal, part = divmod((column + 1) * len(deals) - 1, columns)
        heights.append(round(_STEPS * max(deals[deal][part * len(deals[deal]) // columns], 0)))
        if part < len(deals) and len(ruler) <= column <= columns - 2:
            ruler = f"{ruler:{column}}{deal + 1} "
    heights[0], heights[-1] = round(_STEPS * track[0][1]), round(_STEPS * track[-1][1])
    strokes = [
        {*range(min(step) + 1, max(step)), step[1]} for step in pairwise(heights[:1] + heights)
    ]
    for level in range(_STEPS, -1, -1):
        label = f"{level / _STEPS:.0%}" if 2 * level % _STEPS == 0 else ""
        blank = "." if 2 * level == _STEPS else " "
        screen.line(f"{label:>4} |" + "".join("*" if level in at else blank for at in strokes))
    screen.line(f"{'Deal':{_AXIS}}{ruler}")


def ratings(screen: Display, trend: Sequence[tuple[int, int]], levels: dict[str, int]) -> None:
    """A rating after so many games, on a scale that has our levels marked."""
    if not screen.draws:
        if len(trend) > 1:
            spoken = sorted({*trend[:: -(-len(trend) // _SPOKEN_STEPS)], trend[-1]})
            steps = (f"after {games} games, {elo}" for games, elo in spoken)
            screen.say(f"The trend: {'; '.join(steps)}.")
        return
    figures = [*levels.values(), *(elo for _, elo in trend)]
    top, bottom = max(figures), min(figures)

    def row_of(elo: int) -> int:
        return round(_STEPS * (top - elo) / (top - bottom))

    labels = {row_of(bottom): f"{bottom}"}
    labels |= {row_of(elo): f"{name} {elo}" for name, elo in levels.items()}
    margin = max(map(len, labels.values()))
    room = min(screen.width - margin - len(" |"), _WIDEST_STEP * len(trend))
    drawn = [trend[round(at * (len(trend) - 1) / max(room - 1, 1))] for at in range(room)]
    for row in range(_STEPS + 1):
        blank = "." if row in map(row_of, levels.values()) else " "
        marks = "".join("*" if row_of(elo) == row else blank for _, elo in drawn)
        screen.line(f"{labels.get(row, ''):>{margin}} |{marks}")
    first, last = f"{trend[0][0]}", f"{trend[-1][0]}" if len(trend) > 1 else ""
    screen.line(f"{'Games':>{margin}}  {first}{last:>{max(room - len(first), 0)}}")
