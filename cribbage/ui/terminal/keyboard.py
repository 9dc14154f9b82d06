"""What reads one line: a pipe here, and a terminal in `line_editor` or `dumb_keyboard`."""

import io
import os
import signal
import sys
from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

import click

LINE_LIMIT = 200
POLL_SECONDS = 0.02
"""An open prompt checks this often whether it should be interrupted."""
Preview = Callable[[str], str]
"""A function that is given the line so far, and returns what to show beside it as it is typed."""
LinesAbove = Callable[[str], list[str]]
"""A function that is given the line so far, and returns the lines to pin above its prompt."""
Check = Callable[[], bool]
"""A function that says whether a prompt should be interrupted now."""
_CHUNK = 1 << 16


class NoAnswer(Enum):
    """Why a question went without an answer. Every prompt returns one of these or its answer."""

    LEFT = auto()
    """The player has gone. Whatever is kept is saved already."""
    NEW_GAME = auto()
    """The player has asked to put this game aside and start another."""
    INTERRUPTED = auto()
    """Something must be seen to first. Any half-typed text is kept for the next prompt."""


def suspend() -> None:
    """Do what Ctrl-Z does, for a reader of single keys, which gets it as just another key."""
    if sys.platform != "win32":
        os.kill(0, signal.SIGTSTP)  # 0 is the whole job, which may be a pipeline.


class Keyboard(Protocol):
    """A source of typed lines."""

    on_key: Callable[[], None]
    """It is called as each key is pressed, or each line where keys come only in lines."""

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: LinesAbove
    ) -> str | NoAnswer:
        """Show a prompt and return the line that is typed.

        A terminal shows the `pinned` lines above the prompt for as long as it is open, and gives
        up as soon as `stop` holds.
        """


class Pipe:
    """The `Keyboard` for input that comes from a file or another program."""

    def __init__(self) -> None:
        self.on_key: Callable[[], None] = lambda: None
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: LinesAbove
    ) -> str | NoAnswer:
        """Print the prompt and read a line. A pipe has no preview, interruption or pinned lines."""
        click.echo(prompt, nl=False)
        line = sys.stdin.readline(LINE_LIMIT + 1)
        # Skip the rest of a line that is too long, so that it is not taken for the next answer.
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(_CHUNK)
        click.echo()
        if not line:
            return NoAnswer.LEFT
        self.on_key()
        return line.removesuffix("\n")
