"""Defines `cribbage join`."""

import click

from cribbage.cli import game_options, table_options


@click.command(short_help="Sit at a friend's table.")
@click.argument("link", nargs=-1, metavar="[LINK|CODE]")
@table_options.name
@click.option("--seat", type=click.IntRange(1, 4), metavar="N", help="Take this seat, if open.")
@table_options.server
@game_options.choose
def join(link: tuple[str, ...], name: str | None, seat: int | None, server: str | None) -> None:
    """Sit down at a private table. With no link, return to your last one.

    A link from `reopen` takes one seat. Add your --name to it only to take over from someone else.
    """
    from cribbage.ui.friends import joining

    # A code may be typed as two words, with a space for its hyphen.
    typed_link = " ".join(link) if link else None
    joining.join(typed_link, server, name, seat)
