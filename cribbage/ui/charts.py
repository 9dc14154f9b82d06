"""Small ASCII charts."""

from collections.abc import Sequence
from itertools import groupby

from cribbage.ui.screen import Screen

_STEPS = 10
_AXIS = len("100% |")


def chances(screen: Screen, track: Sequence[tuple[int, float]]) -> None:
    """The chance of winning through the deals, filled in from the line of even chances."""
    deals = [[chance for _, chance in steps] for _, steps in groupby(track, key=lambda s: s[0])]
    columns = screen.width - _AXIS - 1
    heights, ruler = [], ""
    for column in range(columns):
        deal, part = divmod((column + 1) * len(deals) - 1, columns)
        heights.append(round(_STEPS * deals[deal][part * len(deals[deal]) // columns]))
        if part < len(deals) and len(ruler) <= column <= columns - 2:
            ruler = f"{ruler:{column}}{deal + 1} "
    heights[0], heights[-1] = round(_STEPS * track[0][1]), round(_STEPS * track[-1][1])
    even = _STEPS // 2
    for level in range(_STEPS, -1, -1):
        label = f"{level / _STEPS:.0%}" if level % even == 0 else ""
        marks = (
            "*" if level == height else "-" if level == even else
            ":" if min(even, height) < level < max(even, height) else " "
            for height in heights
        )  # fmt: skip
        screen.line(f"{label:>4} |{''.join(marks)}")
    screen.line(f"{'Deal':{_AXIS}}{ruler}")


def bar(value: float, most: float, columns: int) -> str:
    return ("#" * round(columns * value / most if most else 0)).ljust(columns)
