"""Text measured in terminal cells, so that any script lines up."""

import shlex
import sys
from collections.abc import Sequence

import wcwidth
from wcwidth import ljust, rjust, width

__all__ = ["clip", "fold", "for_shell", "listed", "ljust", "plural", "printable", "rjust", "width"]


def fold(text: str, columns: int, first: str = "", rest: str = "") -> list[str]:
    """Wrap text into one or more lines, with `first` before the first and `rest` before others."""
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
    """Return a user's text, with anything that a terminal would act on written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def listed(items: Sequence[str], last: str = "and") -> str:
    """Join items as a sentence would, such as `a, b and c`."""
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def for_shell(word: object) -> str:
    """Quote one argument of a command to copy. Both of Windows' shells take double quotes."""
    return printable(f'"{word}"' if sys.platform == "win32" else shlex.quote(str(word)))
