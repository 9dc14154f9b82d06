"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from cribbage.cli.number_range import NumberRange
from cribbage.errors import Unreadable
from cribbage.rules.cards import Card
from cribbage.ui.terminal.screen import usable_width

if TYPE_CHECKING:
    from cribbage.notation.written_game import WrittenGame

_LARGEST_TEXT = 2**20
_GAMES_WORTH_A_BAR = 3
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Notepad and its like save in one of these."""

seat = click.option("--seat", metavar="NAME", help="Which player you are in the written game.")
save = click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    envvar="CRIBBAGE_SAVE",
    metavar="FILE",
    help="Use a second game, kept apart in a file that you name, as in --save club.json.",
)
as_json = click.option(
    "--json", "as_json", is_flag=True, help="Print the result for another program to read, as JSON."
)
game = click.option(
    "--game",
    type=NumberRange(1, 10**9),
    metavar="N",
    help="Use game number N, as listed by `cribbage stats --games`.",
)
cards = click.argument("cards", nargs=-1)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def note(words: str) -> None:
    """Print a remark on standard error, where it stays out of a command's result."""
    import textwrap

    click.echo(textwrap.fill(words, usable_width()), err=True)


def note_missing_suits(given: Sequence[Card]) -> None:
    if not all(card.suit for card in given):
        note("No flush or nobs is counted for cards that were given without suits.")


def note_damaged_practice(rows: int) -> None:
    if rows:
        note(f"Damaged entries in the record of practice: {rows}. They are passed over.")


def progress_bar(games: list[int], label: str) -> AbstractContextManager[Iterable[int]]:
    """Return a bar that shows progress through some games, unless they are too few to need one."""
    is_quick = len(games) < _GAMES_WORTH_A_BAR
    return click.progressbar(games, label=label, file=sys.stderr, width=0, hidden=is_quick)


def read_text(file: BinaryIO) -> str:
    """Return the text of a written game, in whichever usual encoding it was saved."""
    from charset_normalizer import from_bytes

    data = file.read(_LARGEST_TEXT + 1)
    if len(data) > _LARGEST_TEXT:
        raise Unreadable("A written game may take 1 MB at most.")
    # With a lower threshold, a short file with a few accents is taken for a mess.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if text is None or "\0" in str(text):
        raise Unreadable("That file is not plain text.")
    return str(text)


def written_game(text: str, seat: str | None) -> "WrittenGame":
    """Read a written game. If `seat` names a player, the game is taken as theirs."""
    from cribbage.notation.reader import game_reader

    return game_reader.read(text, seat)
