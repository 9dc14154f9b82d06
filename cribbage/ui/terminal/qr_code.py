"""A link as a QR code, for a friend's phone."""

import shutil

import click

from cribbage.ui.terminal.screen import Screen

_MARGIN = 2
"""The standard asks for a border of four squares, but phones read two, and the screen is small."""
_ROWS_BELOW = 3
"""A line of words, the link and the prompt must fit under the code."""
_BLOCKS = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}
"""One character draws two squares. The key says whether the upper and the lower are light."""
_BLACK = 16
_WHITE = 231


def draw(screen: Screen, link: str) -> None:
    """Draw the link's QR code, if the screen is a terminal that can show all of it.

    The light squares are the ones that are drawn, since a terminal without colour is usually dark.
    """
    if not (screen.is_terminal and screen.has_symbols and screen.draws):
        return
    import segno

    code = segno.make(link, error="l", micro=False)
    rows = [[not is_dark for is_dark in row] for row in code.matrix_iter(border=_MARGIN)]
    size = len(rows)
    rows.append([False] * size)  # A QR code's size is odd, and rows are drawn in pairs.
    terminal = shutil.get_terminal_size()
    if size > terminal.columns or len(rows) // 2 + _ROWS_BELOW > terminal.lines:
        return
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(_BLOCKS[squares] for squares in zip(upper_row, lower_row, strict=True))
        screen.line(click.style(line, fg=_WHITE, bg=_BLACK) if screen.has_colour else line)
