"""Reads one line: with prompt_toolkit on a terminal, and plainly anywhere else."""

import io
import os
import sys
from collections.abc import Callable

import click

LINE_LIMIT = 200
Reader = Callable[[str], str]
"""Shows a prompt and gives the line typed. Raises EOFError at the end of input."""


def terminal_reader(words: list[str]) -> Reader:
    # A prompt needs no cursor report, and a terminal that gives none would draw a warning.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.history import DummyHistory
    from prompt_toolkit.shortcuts import CompleteStyle

    session: PromptSession[str] = PromptSession(
        completer=WordCompleter(words, ignore_case=True),
        complete_style=CompleteStyle.READLINE_LIKE,
        history=DummyHistory(),  # The up arrow must not tell one person what another discarded.
    )
    return session.prompt


def pipe_reader() -> Reader:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)

    def read(prompt: str) -> str:
        click.echo(prompt, nl=False)
        line = rest = sys.stdin.readline(LINE_LIMIT + 1)
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        click.echo()
        if not line:
            raise EOFError
        return line.removesuffix("\n")

    return read


def reader_for(is_terminal: bool, words: list[str]) -> Reader:
    return terminal_reader(words) if is_terminal else pipe_reader()
