"""Options and output that several commands share."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import click

from cribbage.rules.cards import Card
from cribbage.rules.written_hands import Written
from cribbage.ui.terminal.screen import columns

save = click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    envvar="CRIBBAGE_SAVE",
    metavar="PATH",
    help="Use this save file, not the usual one.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
game = click.option(
    "--game", type=click.IntRange(1, 10**9), metavar="N", help="A game from `stats --games`."
)
cards = click.argument("cards", nargs=-1)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def note(words: str) -> None:
    """A remark beside a command's result."""
    import textwrap

    click.echo(textwrap.fill(words, columns()), err=True)


def note_other_reading(written: Written) -> None:
    if written.other_reading:
        read, other = (
            " ".join(card.label for card in cards)
            for cards in (written.cards, written.other_reading)
        )
        note(f"That was read as {read}. If you meant {other}, write it so.")


def note_missing_suits(given: Sequence[Card]) -> None:
    if not all(card.suit for card in given):
        note("No flush or nobs is counted for cards that were given without suits.")


def note_damaged_practice(rows: int) -> None:
    if rows:
        note(f"Damaged entries in the record of practice: {rows}. They are passed over.")


def progress(games: list[int], label: str) -> AbstractContextManager[Iterable[int]]:
    """A game or two take too little time to be worth a bar."""
    return click.progressbar(games, label=label, file=sys.stderr, width=0, hidden=len(games) < 3)
