"""Rows of figures: in columns where the screen draws, and else as a sentence for each row."""

from collections.abc import Sequence

from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen


def show(
    screen: Screen,
    heads: Sequence[str],
    rows: Sequence[Sequence[object]],
    left: int = 1,
    mark_first: bool = False,
) -> None:
    """The first `left` columns are words, and the rest figures."""
    cells = [[str(cell) for cell in row] for row in rows]
    if not screen.draws:
        for row in cells:
            said = [f"{head} {cell}".strip() for head, cell in zip(heads, row, strict=True) if cell]
            screen.say(f"{said[0]}: {'; '.join(said[1:])}.", rest="  ")
        return
    widths = [max(map(text.width, column)) for column in zip(heads, *cells, strict=True)]
    gap = "  " if sum(widths) + 2 * len(widths) <= screen.width else " "
    for number, row in enumerate([list(heads), *cells]):
        padded = (
            text.ljust(cell, width) if at < left else " " * (width - text.width(cell)) + cell
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        mark = "* " if number == 1 else "  "
        screen.line(mark + gap.join(padded) if mark_first else gap.join(padded))


def signed(points: float) -> str:
    return f"{round(points, 1) + 0:+.1f}"
