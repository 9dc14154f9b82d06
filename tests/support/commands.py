"""Runs commands in this process, with pipes for a terminal."""

import io
import json
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from cribbage.cli.main import main

CRIBBAGE = [sys.executable, "-m", "cribbage"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX system.")


class Result(NamedTuple):
    """A command's exit code, and what it printed."""

    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """Return the output without its folding."""
        return " ".join(self.out.split())


def usual_answer(screen):
    """Answer the last prompt on a screen. Hands are sorted, so the first card always fits."""
    question = " ".join(screen.rstrip().removesuffix(">").rsplit(">", 1)[-1].split())
    if question.endswith(("Enter]", "Enter")):
        return ""
    if question.endswith("points?"):
        return "6"
    return "1 2" if re.search("Discard 2 to [^.]*$", question) else "1"


class _Typist(io.TextIOBase):
    """Stands in for standard input, and makes up each line from the output so far."""

    def __init__(self, screen, answer):
        self.screen = screen
        self.answer = answer

    def readline(self, _limit):
        line = self.answer(self.screen.getvalue())
        return "" if line is None else f"{line}\n"


def run(*args, typed=b""):
    """Run `cribbage` with these arguments, and return its `Result`.

    `typed` is the input, or a function from the output so far to the next line, or to None to end.
    """
    out = io.StringIO()
    err = io.StringIO()
    if callable(typed):
        stdin = _Typist(out, typed)
    else:
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode() if isinstance(typed, str) else typed))
    with patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(arg) for arg in args])
        except SystemExit as leaving:
            return Result(leaving.code or 0, out.getvalue(), err.getvalue())


def play_out(*args):
    """Run `cribbage play` to the end of the game, with the usual answer to every prompt."""
    result = run("play", *args, typed=usual_answer)
    assert (result.code, result.err) == (0, "")
    return result


def play_until(pattern, *args, then=()):
    """Play until the output since the last prompt has `pattern`, type some lines, and leave."""
    lines = None

    def answer(screen):
        nonlocal lines
        if lines is None and re.search(pattern, screen.rstrip("> ").rsplit(">", 1)[-1]):
            lines = iter(then)
        return usual_answer(screen) if lines is None else next(lines, None)

    result = run("play", *args, typed=answer)
    assert lines is not None, result
    return result


def log(*args, kind=None):
    """Return the saved game's events from `cribbage log --json`, or only those of one kind."""
    events = [json.loads(line) for line in run("log", "--json", *args).out.splitlines()]
    return [event for event in events if kind in (None, event["event"])]
