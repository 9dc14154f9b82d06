"""A link as a QR code, for a friend's phone."""

import shutil

import click

from cribbage.ui.terminal.screen import Screen

_MARGIN = 2
"""In modules. The standard asks for four, but phones read two, and the screen is small."""
_ROWS_BELOW = 3
"""For a line of words, the link and the prompt."""
_HALVES = " ▄▀█"
_BLACK, _WHITE = 16, 231


def draw(screen: Screen, link: str) -> None:
    """Only where it fits. Without colour, the terminal is taken to be dark."""
    if not (screen.is_terminal and screen.has_symbols and screen.draws):
        return
    import segno

    code = segno.make(link, error="l", micro=False)
    light = [[not dark for dark in row] for row in code.matrix_iter(border=_MARGIN)]
    room = shutil.get_terminal_size()
    if len(light) > room.columns or (len(light) + 1) // 2 + _ROWS_BELOW > room.lines:
        return
    for upper, lower in zip(light[::2], [*light[1::2], [False] * len(light)], strict=True):
        row = "".join(_HALVES[2 * top + low] for top, low in zip(upper, lower, strict=True))
        screen.line(click.style(row, fg=_WHITE, bg=_BLACK) if screen.has_colour else row)
