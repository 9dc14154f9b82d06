"""What reads one line. A pipe is read plainly, here, and a terminal by `line_editor`."""

import io
import sys
from collections.abc import Callable
from typing import Protocol

import click

LINE_LIMIT = 200
Preview = Callable[[str], str]
"""What to show beside a line while it is being typed."""


Check = Callable[[], bool]


class Interrupted(Exception):
    """A prompt was taken away, so that something can be printed. Its text is kept for the next."""


class Keyboard(Protocol):
    def read(self, prompt: str, preview: Preview | None, stop: Check | None) -> str:
        """Show a prompt and give the line typed. Raises EOFError at the end of input.

        On a terminal it raises Interrupted as soon as `stop` holds.
        """


class Pipe:
    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)

    def read(self, prompt: str, preview: Preview | None, stop: Check | None) -> str:
        click.echo(prompt, nl=False)
        line = rest = sys.stdin.readline(LINE_LIMIT + 1)
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        click.echo()
        if not line:
            raise EOFError
        return line.removesuffix("\n")
