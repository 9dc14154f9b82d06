"""Defines `cribbage join`."""

import click

from cribbage.cli import game_options, table_options
from cribbage.cli.number_range import NumberRange


@click.command(short_help="Sit at a friend's table.")
@click.argument("link", nargs=-1, metavar="[LINK|CODE]")
@table_options.name
@click.option("--seat", type=NumberRange(1, 4), metavar="N", help="Take this seat, if it is free.")
@table_options.server
@game_options.choose
def join(link: tuple[str, ...], name: str | None, seat: int | None, server: str | None) -> None:
    """Sit down at a friend's table, with the link that they sent you.

    With no link, you go back to your last table.

    If you were sent a link to get your own seat back, leave out --name. Add it only if you are
    taking over from someone else.
    """
    from cribbage.ui.friends import joining

    # A code may be typed as two words, with a space for its hyphen.
    typed_link = " ".join(link) if link else None
    joining.join(typed_link, server, name, seat)
