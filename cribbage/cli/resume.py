from pathlib import Path
from typing import Any

import click

from cribbage.cli import game_options, options


@click.command(short_help="Carry on your game.")
@game_options.level()
@game_options.speed
@game_options.counting
@click.option("--previous", is_flag=True, help="Bring back the game that was put aside.")
@options.save
def resume(save: Path | None, previous: bool, **asked: Any) -> None:
    """Carry on the unfinished game."""
    from cribbage.store.keeper import Keeper
    from cribbage.ui.sitting import Sitting
    from cribbage.ui.wish import Wish

    Sitting(Keeper(save), Wish(**asked)).resume(previous)
