"""Rows of figures: in columns where the screen draws, and else as a sentence for each row."""

from collections.abc import Sequence

from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display

_WIDE_GAP = "  "
_NARROW_GAP = " "


def show(
    screen: Display,
    heads: Sequence[str],
    rows: Sequence[Sequence[object]],
    word_columns: int = 1,
    star_first_row: bool = False,
) -> None:
    """Show rows under their heads. The first `word_columns` are set left, and the figures right."""
    cells = [[str(cell) for cell in row] for row in rows]
    if not screen.draws:
        for row in cells:
            screen.say(_as_sentence(heads, row), rest="  ")
        return
    head_line, *row_lines = _aligned([list(heads), *cells], word_columns, screen.width)
    margin = "  " if star_first_row else ""
    screen.line(margin + head_line)
    for number, line in enumerate(row_lines):
        is_starred = star_first_row and number == 0
        screen.line(("* " if is_starred else margin) + line)


def _as_sentence(heads: Sequence[str], row: list[str]) -> str:
    """Return a row with each cell after its head, such as `Card 5S: Now 2; Win 54%.`"""
    subject, *figures = [
        f"{head} {cell}".strip() for head, cell in zip(heads, row, strict=True) if cell
    ]
    return f"{subject}: {'; '.join(figures)}."


def _aligned(rows: list[list[str]], word_columns: int, room: int) -> list[str]:
    """Return each row as a line, with its cells padded so that the columns line up."""
    widths = [max(map(text.width, column)) for column in zip(*rows, strict=True)]
    has_room = sum(widths) + len(_WIDE_GAP) * len(widths) <= room
    gap = _WIDE_GAP if has_room else _NARROW_GAP
    lines = []
    for row in rows:
        padded = []
        for column, cell in enumerate(row):
            pad = text.ljust if column < word_columns else text.rjust
            padded.append(pad(cell, widths[column]))
        lines.append(gap.join(padded))
    return lines


def signed(points: float) -> str:
    """Return a figure with its sign and one decimal, such as +2.5."""
    rounded = round(points, 1) + 0  # Adding 0 turns -0.0 into 0.0.
    return f"{rounded:+.1f}"
