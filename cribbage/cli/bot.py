import sys

import click

from cribbage.cli import game_options
from cribbage.rules.terms import Level


@click.command(short_help="Play for another program.")
@game_options.level("expert")
def bot(level: Level) -> None:
    """Answer JSON requests, one a line, on the bot protocol. The level is expert unless given."""
    from cribbage.bots import protocol

    for reply in protocol.serve(level, sys.stdin.buffer):
        click.echo(reply)
