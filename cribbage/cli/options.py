"""Options and output that several commands share."""

import json
from pathlib import Path

import click

save = click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    envvar="CRIBBAGE_SAVE",
    metavar="PATH",
    help="Use this save file, not the usual one.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
cards = click.argument("cards", nargs=-1)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def note_missing_suits(suits: list[str]) -> None:
    if not all(suits):
        click.echo(
            "No flush or nobs is counted for cards\nthat were given without suits.", err=True
        )
