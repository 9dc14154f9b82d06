"""Small ASCII charts."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from cribbage.ui.terminal.screen import Screen

_STEPS = 10
_AXIS = len("100% |")


def chances(screen: Screen, track: Sequence[tuple[int, float]]) -> None:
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


def bar(value: float, most: float, columns: int) -> str:
    return ("#" * round(columns * value / most if most else 0)).ljust(columns)
