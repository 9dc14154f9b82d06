"""Text measured in terminal cells, so that any script lines up."""

import shlex
import sys
from collections.abc import Sequence

import wcwidth
from wcwidth import ljust, width

__all__ = ["clip", "fold", "for_shell", "listed", "ljust", "plural", "printable", "width"]


def fold(text: str, columns: int, first: str = "", rest: str = "") -> list[str]:
    lines = wcwidth.wrap(
        text,
        columns,
        initial_indent=first,
        subsequent_indent=rest,
        break_on_hyphens=False,
        line_break="ascii",
    )
    return lines or [""]


def clip(text: str, columns: int) -> str:
    return wcwidth.clip(text, 0, columns).rstrip()


def printable(text: object) -> str:
    """A user's text, with anything that a terminal would act on spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def for_shell(word: object) -> str:
    """One argument of a command to copy. Both of Windows' shells take double quotes."""
    return printable(f'"{word}"' if sys.platform == "win32" else shlex.quote(str(word)))
