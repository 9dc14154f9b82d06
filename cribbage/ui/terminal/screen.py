"""Standard output: its width, colours, suit symbols and pauses."""

import io
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import TYPE_CHECKING

import click

from cribbage.notation.reading import in_words, read_cards
from cribbage.rules.cards import SUITS, Card

if TYPE_CHECKING:
    from cribbage.rules.terms import Speed

GLUE = "\u00a0"
"""A space at which no line is folded."""
SPOKEN = "cribbage.spoken"
"""Where a command notes that it was given --spoken."""
_WIDEST, _NARROWEST = 80, 20
_LONGEST_HAND = 6
SYMBOLS = str.maketrans(SUITS, "♠♥♦♣")
_RED_SUITS = ("H", "D")
_RED, _USUAL_COLOUR = "\x1b[31m", "\x1b[39m"
"""Only the colour is set and unset, so that a dimmed card stays dim."""
_PACE = {"normal": 1, "fast": 0.15, "instant": 0}
_ERASE_ROW, _TOP, _ERASE_SCROLLBACK = "\x1b[{}H\x1b[2K", "\x1b[H", "\x1b[3J"
_MORE = "Enter for more, q to stop "


class _StoppedReading(Exception):
    pass


def columns() -> int:
    return max(min(shutil.get_terminal_size().columns, _WIDEST), _NARROWEST)


class Screen:
    has_keyboard = True

    def __init__(self) -> None:
        self.is_terminal = sys.stdout.isatty() and sys.stdin.isatty()
        command = click.get_current_context(silent=True)
        self.is_spoken = bool(command and command.meta.get(SPOKEN))
        self.draws = not self.is_spoken
        """Whether it takes boards, charts and columns. If not, it is given sentences."""
        plain = self.is_spoken or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self.has_colour = self.is_terminal and not plain
        self.has_symbols = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
        self._after_gap = True
        self.lines_printed = 0
        self.speed: Speed = "normal"
        self._unread_rows: int | None = None
        """While text is paged: how many rows have been printed since the reader last went on."""

    @property
    def width(self) -> int:
        return columns()

    def cards(self, cards: Sequence[Card]) -> str:
        if self.is_spoken:
            return ", ".join(map(in_words, cards))
        return (GLUE if len(cards) <= _LONGEST_HAND else " ").join(map(self._card, cards))

    def with_cards(self, words: str) -> str:
        """Our own words, with the cards in braces spelled for this screen."""
        return re.sub("{(.*?)}", lambda found: self.cards(read_cards(found[1])), words)

    def _card(self, card: Card) -> str:
        if not self.has_symbols:
            return card.label
        label = card.label.translate(SYMBOLS)
        if self.has_colour and card.suit in _RED_SUITS:
            return f"{_RED}{label}{_USUAL_COLOUR}"
        return label

    def paint(self, text: str, colour: int | None = None, dim: bool | None = None) -> str:
        return click.style(text, fg=colour, dim=dim) if self.has_colour else text

    def line(self, text: str) -> None:
        """Print a line that is already laid out."""
        if self._unread_rows is not None:
            from cribbage.ui.terminal.text import width

            self._make_room(1 + max(width(text) - 1, 0) // shutil.get_terminal_size().columns)
        click.echo(text.replace(GLUE, " ").rstrip(), color=self.has_colour)
        self._after_gap = not text
        self.lines_printed += 1

    def gap(self) -> None:
        """An empty line, but never two."""
        if not self._after_gap:
            self.line("")

    def prompted(self) -> None:
        self._after_gap = False
        if self._unread_rows:
            self._unread_rows = 0

    def say(self, words: str, first: str = "", rest: str | None = None, right: str = "") -> None:
        """Print text folded to fit, after an indent, and with any `right` against the margin."""
        from cribbage.ui.terminal import (
            text,  # It takes as long to load as click, and `score` needs none.
        )

        if right and self.is_spoken:
            words, right = f"{words.rstrip('.')}. {right}.", ""
        columns = self.width
        lines = text.fold(words, columns, first, " " * len(first) if rest is None else rest)
        if right and text.width(lines[-1] + right) + 2 > columns:
            lines += [
                " " * (columns - text.width(part)) + part for part in text.fold(right, columns)
            ]
        elif right:
            lines[-1] = text.ljust(lines[-1], columns - text.width(right)) + right
        for line in lines:
            self.line(line)

    def paced(self, seconds: float) -> float:
        return seconds * _PACE[self.speed] if self.is_terminal else 0

    def pause(self, seconds: float) -> None:
        if self.is_terminal:
            time.sleep(self.paced(seconds))

    def ring(self) -> None:
        if self.is_terminal:
            click.echo("\a", nl=False)

    def clear(self) -> None:
        """Row by row: GNU screen and others copy a screen wiped whole into their scrollback."""
        rows = range(1, shutil.get_terminal_size().lines + 1)
        erase = "".join(map(_ERASE_ROW.format, rows))
        click.echo(erase + _TOP + _ERASE_SCROLLBACK, nl=False, color=True)
        self._after_gap = True

    def captured(self, draw: Callable[[], None] | None) -> list[str]:
        """The lines that `draw` would print."""
        before = self._after_gap, self._unread_rows
        self._unread_rows = None
        with redirect_stdout(io.StringIO()) as lines:
            if draw:
                draw()
        self._after_gap, self._unread_rows = before
        return lines.getvalue().splitlines()

    @contextmanager
    def paged(self, rows_after: int = 0) -> Iterator[None]:
        """On a terminal, wait for a key before any of what is printed would scroll away.

        Room is also kept for the next prompt, and for so many rows above it.
        """
        self._unread_rows = 0 if self.is_terminal else None
        try:
            with suppress(_StoppedReading):
                yield
                self._make_room(rows_after)
        finally:
            self._unread_rows = None

    def _make_room(self, rows: int) -> None:
        if self._unread_rows is None:
            return
        if self._unread_rows and self._unread_rows + rows >= shutil.get_terminal_size().lines:
            click.echo(_MORE, nl=False)
            try:
                if click.getchar() in ("q", "Q", "\x1b"):
                    raise _StoppedReading
            except EOFError:
                raise _StoppedReading from None
            finally:
                click.echo(f"\r{' ' * len(_MORE)}\r", nl=False)
            self._unread_rows = 0
        self._unread_rows += rows
