import sys

import click

from cribbage.cli import game_options
from cribbage.rules.terms import Level


@click.command(short_help="Choose moves for another program.")
@game_options.level("expert")
def bot(level: Level) -> None:
    """Choose moves for another program. This command is for programmers.

    It reads one JSON request a line and answers each, as docs/scripting.md describes. It plays at
    the expert level unless you give another.
    """
    from cribbage.bots import protocol

    for reply in protocol.serve(level, sys.stdin.buffer):
        click.echo(reply)
