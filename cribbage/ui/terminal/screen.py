"""Standard output: its width, colours, suit symbols, pauses and pages.

`text` is imported late, because it takes as long to load as click, and `score` does without it.
"""

import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING

import click

from cribbage.rules.cards import Card
from cribbage.ui.terminal import keyboard
from cribbage.ui.terminal.display import GLUE, spell_cards

if TYPE_CHECKING:
    from cribbage.rules.terms import Speed

SPOKEN = "cribbage.spoken"
"""Under this key, click's context notes that the command was given --spoken."""
_WIDEST = 80
_NARROWEST = 20
_LEAST_GAP = 2
"""So many spaces part a line's words from what is set against its right margin."""
_PAUSE_FACTOR = {"normal": 1, "fast": 0.15, "instant": 0}
_ERASE_ROW = "\x1b[{}H\x1b[2K"
_GO_TO_TOP = "\x1b[H"
_GO_UP = "\x1b[{}A"
_SAVE_CURSOR = "\x1b7"
_RESTORE_CURSOR = "\x1b8"
_ERASE_BELOW = "\x1b[J"
_ERASE_SCROLLBACK = "\x1b[3J"
_DUMB_TERMINALS = ("dumb", "unknown")
"""A terminal with one of these names only prints. It cannot move its cursor, or erase."""
_MORE = "Enter for more, q to stop "
_NO_MORE = "Press Enter to go on "
_NOT_USED = "What you typed was not used."
_ESCAPE = "\x1b"
_CTRL_C = "\x03"
_CTRL_D = "\x04"
_CTRL_Z = "\x1a"


class _StoppedReading(Exception):
    """The reader has had enough of a paged text. It ends the `paged` block that is printing."""


def usable_width() -> int:
    """Return the terminal's width, kept within the limits that the layouts are made for."""
    return max(min(shutil.get_terminal_size().columns, _WIDEST), _NARROWEST)


class Screen:
    """The `Display` on standard output, which may be a terminal or a pipe.

    Besides showing text, a terminal can pause, ring, be cleared and show long text page by page.
    """

    def __init__(self) -> None:
        """Find out what standard output can do, from the streams and the environment."""
        self.is_terminal = sys.stdout.isatty() and sys.stdin.isatty()
        self.has_keyboard = True
        self.explained: set[str] = set()
        command = click.get_current_context(silent=True)
        self.is_spoken = bool(command and command.meta.get(SPOKEN))
        self.draws = not self.is_spoken
        self.can_erase = os.environ.get("TERM", "").lower() not in _DUMB_TERMINALS
        is_plain = self.is_spoken or os.environ.get("NO_COLOR") or not self.can_erase
        self.has_colour = self.is_terminal and not is_plain
        self.has_symbols = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
        self.speed: Speed = "normal"
        self.lines_printed = 0
        self._lines_before_last_prompt = 0
        self._lines_read = 0
        self._after_gap = True
        self._rows_on_page: int | None = None
        """The rows printed since the reader last pressed a key, or None if nothing is paged."""

    @property
    def width(self) -> int:
        return usable_width()

    def cards(self, cards: Sequence[Card]) -> str:
        return spell_cards(
            cards, spoken=self.is_spoken, symbols=self.has_symbols, colour=self.has_colour
        )

    def paint(self, text: str, colour: int | None = None, dim: bool | None = None) -> str:
        return click.style(text, fg=colour, dim=dim) if self.has_colour else text

    def line(self, text: str) -> None:
        """Print a line that is already laid out. In paged text, wait first if the page is full."""
        if self._rows_on_page is not None:
            self._make_room_for(_rows_taken_by(text), _MORE)
        click.echo(text.replace(GLUE, " ").rstrip(), color=self.has_colour)
        self._after_gap = not text
        self.lines_printed += 1

    def gap(self) -> None:
        if not self._after_gap:
            self.line("")

    def prompted(self) -> None:
        """Take note that a prompt was printed and answered, so that all above it has been read."""
        self._lines_before_last_prompt = self.lines_printed
        self.mark_as_read()
        self._after_gap = False
        if self._rows_on_page is not None:
            self._rows_on_page = 0

    def mark_as_read(self) -> None:
        """Take note that all that has been printed so far may scroll away."""
        self._lines_read = self.lines_printed

    def free_rows(self) -> int:
        """Return how many more rows fit before an unread line scrolls away. Below 0, one has."""
        unread_lines = self.lines_printed - self._lines_read
        return shutil.get_terminal_size().lines - unread_lines

    def still_shows(self, line_number: int, rows_to_come: int) -> bool:
        """Say whether a line, counted as in `lines_printed`, is sure to outlast so many more rows.

        The rows of prompts are not counted, so no line is sure once a prompt has followed it.
        """
        rows = self.lines_printed - line_number + rows_to_come
        is_since_last_prompt = line_number >= self._lines_before_last_prompt
        return is_since_last_prompt and rows <= shutil.get_terminal_size().lines

    def say(self, words: str, first: str = "", rest: str | None = None, right: str = "") -> None:
        """Print a paragraph, folded to fit.

        `first` goes before its first line. `rest` goes before the others, which otherwise line up
        with the first. `right` is set against the right margin at the end.
        """
        from cribbage.ui.terminal import text

        if right and self.is_spoken:  # A screen reader has no margin, so it is another sentence.
            words = f"{words.rstrip('.')}. {right}."
            right = ""
        if rest is None:
            rest = " " * len(first)
        width = self.width
        lines = text.fold(words, width, first, rest)
        if right:
            fits_beside = text.width(lines[-1] + right) + _LEAST_GAP <= width
            if fits_beside:
                lines[-1] = text.ljust(lines[-1], width - text.width(right)) + right
            else:
                lines += [text.rjust(part, width) for part in text.fold(right, width)]
        for line in lines:
            self.line(line)

    def paced(self, seconds: float) -> float:
        """Return how long a pause lasts at the chosen speed. A pipe never waits."""
        return seconds * _PAUSE_FACTOR[self.speed] if self.is_terminal else 0

    def pause(self, seconds: float, draw: Callable[[], None] | None = None) -> None:
        """On a terminal, wait for a time that suits the speed, showing `draw`'s lines meanwhile."""
        if not self.is_terminal:
            return
        seconds = self.paced(seconds)
        lines = self.captured(draw) if seconds and self.can_erase else []
        if not lines:
            time.sleep(seconds)
            return
        # The cursor waits above the lines. Below them, the echo of an Enter could scroll the
        # screen, and the place from which to erase would be lost.
        if lines[0]:
            lines.insert(0, "")
        rows_down = sum(_rows_taken_by(line) for line in lines[1:])
        back_to_the_top = "\r" + _GO_UP.format(rows_down) + _SAVE_CURSOR
        click.echo("\n".join(lines) + back_to_the_top, nl=False, color=True)
        try:
            time.sleep(seconds)
        finally:
            click.echo(_RESTORE_CURSOR + _ERASE_BELOW, nl=False, color=True)

    def ring(self) -> None:
        if self.is_terminal:
            click.echo("\a", nl=False)

    def clear(self) -> None:
        """Erase the screen and its scrollback, so that the next player cannot see a hand.

        A terminal that cannot erase has all that it shows scrolled out of sight instead.
        """
        self._after_gap = True
        if not self.can_erase:
            click.echo("\n" * shutil.get_terminal_size().lines, nl=False)
            return
        # It goes row by row, since GNU screen copies a screen wiped whole into its scrollback.
        rows = range(1, shutil.get_terminal_size().lines + 1)
        erase_every_row = "".join(_ERASE_ROW.format(row) for row in rows)
        click.echo(erase_every_row + _GO_TO_TOP + _ERASE_SCROLLBACK, nl=False, color=True)

    def captured(self, draw: Callable[[], None] | None) -> list[str]:
        """Return the lines that `draw` would print, without showing them."""
        if draw is None:
            return []
        after_gap = self._after_gap
        lines_printed = self.lines_printed
        rows_on_page = self._rows_on_page
        self._rows_on_page = None  # Lines that are not shown must not fill a page.
        with redirect_stdout(io.StringIO()) as output:
            draw()
        self._after_gap = after_gap
        self.lines_printed = lines_printed
        self._rows_on_page = rows_on_page
        return output.getvalue().splitlines()

    @contextmanager
    def paged(self, rows_after: int = 0) -> Iterator[None]:
        """On a terminal, wait for a key before anything printed in the block would scroll away.

        If the reader stops, the rest of the block is skipped. At its end, room is kept for the next
        prompt, and for `rows_after` more rows above that.
        """
        self._rows_on_page = 0 if self.is_terminal else None
        try:
            with suppress(_StoppedReading):
                yield
                self._make_room_for(rows_after, _NO_MORE)
        finally:
            self._rows_on_page = None

    def _make_room_for(self, rows: int, offer: str) -> None:
        """Count rows onto the page. If they would overfill it, first wait at the `offer`."""
        if self._rows_on_page is None:
            return
        would_overfill = self._rows_on_page + rows >= shutil.get_terminal_size().lines
        if would_overfill and self._rows_on_page > 0:
            self.mark_as_read()
            typed_an_answer = _wait_for_reader(offer)
            self._rows_on_page = 0
            if typed_an_answer:
                self.line(_NOT_USED)
        self._rows_on_page += rows


def _rows_taken_by(line: str) -> int:
    """Return how many rows a line fills once the terminal has wrapped it."""
    from cribbage.ui.terminal import text

    last_cell = max(text.width(line) - 1, 0)
    return 1 + last_cell // shutil.get_terminal_size().columns


def _wait_for_reader(offer: str) -> bool:
    """Wait until the reader goes on, and return whether they typed something else, such as a card.

    It raises `_StoppedReading` if the reader wants no more.
    """
    typed_an_answer = False
    while True:
        keys = _keys_at(offer)
        typed_an_answer = typed_an_answer or keys[:1].isalnum()
        # The Enter that ends an answer is waited for, so that it does not turn a second page.
        is_part_of_an_answer = keys.isalnum() and "q" not in keys.lower()
        if _CTRL_Z in keys:
            keyboard.suspend()
        elif not is_part_of_an_answer:
            break
    if _CTRL_C in keys:
        raise KeyboardInterrupt
    # An arrow key also begins with an escape, so that stops the text only when it comes alone.
    if "q" in keys.lower() or _CTRL_D in keys or keys.rstrip() == _ESCAPE:
        raise _StoppedReading
    return typed_an_answer


def _keys_at(offer: str) -> str:
    """Show the offer until a key is pressed, and return it with any that came at the same time."""
    click.echo(offer, nl=False)
    try:
        return click.getchar()
    except EOFError:
        return _CTRL_D
    finally:
        click.echo(f"\r{' ' * len(offer)}\r", nl=False)  # This rubs the offer out.
