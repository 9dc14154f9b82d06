"""What reads one line. A pipe is read plainly, here, and a terminal by `line_editor`."""

import io
import sys
from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

import click

LINE_LIMIT = 200
Preview = Callable[[str], str]
"""What to show beside a line while it is being typed."""
Check = Callable[[], bool]


class NoAnswer(Enum):
    """Why a question went without one."""

    LEFT = auto()
    """The player has gone. Whatever is kept is saved already."""
    NEW_GAME = auto()
    INTERRUPTED = auto()
    """Something must be seen to first. Any half-typed text is kept for the next prompt."""


class Keyboard(Protocol):
    on_key: Callable[[], None]
    """It is called as each key is pressed, or each line where keys come only in lines."""

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: list[str]
    ) -> str | NoAnswer:
        """Show a prompt and give the line typed. A terminal gives up as soon as `stop` holds,
        and has the `pinned` lines above the prompt while it is open."""


class Pipe:
    def __init__(self) -> None:
        self.on_key: Callable[[], None] = lambda: None
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)

    def read(
        self, prompt: str, preview: Preview | None, stop: Check | None, pinned: list[str]
    ) -> str | NoAnswer:
        click.echo(prompt, nl=False)
        line = rest = sys.stdin.readline(LINE_LIMIT + 1)
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        click.echo()
        if line:
            self.on_key()
        return line.removesuffix("\n") if line else NoAnswer.LEFT
