from pathlib import Path
from typing import Any

import click

from cribbage.cli import game_options, options


@click.command(short_help="Carry on your game.")
@game_options.level()
@game_options.speed
@game_options.counting
@game_options.tutor
@game_options.choose
@click.option(
    "--previous", is_flag=True, help="Bring back the game that you left when you started another."
)
@options.save
def resume(save: Path | None, previous: bool, **settings: Any) -> None:
    """Carry on the unfinished game."""
    from cribbage.store.saved_games import SavedGames
    from cribbage.table.game_request import GameRequest
    from cribbage.ui.modes.local_game import LocalGames

    LocalGames(SavedGames(save), GameRequest(**settings)).resume(previous)
