"""Defines `cribbage host`."""

from typing import Any

import click

from cribbage.cli import game_options, table_options


@click.command(short_help="Invite friends to a table.")
@table_options.name
@click.option(
    "--seats",
    metavar="SEATS",
    help="Name each seat in order, as in Ann,open,computer,open. Friends take the open ones.",
)
@game_options.players()
@game_options.target()
@game_options.level()
@game_options.counting
@game_options.match
@game_options.house_rules
@game_options.seed
@game_options.choose
@click.option("--hints", is_flag=True, help="Allow hints at this table.")
@click.option("--new", is_flag=True, help="Open a new table, and keep the old one.")
@click.option(
    "--table", metavar="CODE", help="Go back to an earlier table. Its code ends its link."
)
@table_options.listen
@table_options.port
@table_options.public_url
@table_options.trust_proxy
@table_options.server
def host(**options: Any) -> None:
    """Open a table for your friends, and show the link to send them.

    If you have an unfinished table, this carries it on. At the table, ? lists what you can type.

    A friend on the same Wi-Fi opens the link in a web browser. For a friend in another town, see
    "Play with friends" in the player's guide.
    """
    from cribbage.ui.friends import inviting

    terms = {name: options.pop(name) for name in inviting.TERM_NAMES}
    # An option that was not given is None, or False for a flag.
    given_terms = {name: value for name, value in terms.items() if value}
    inviting.host(inviting.HostOptions(terms=given_terms, **options))
