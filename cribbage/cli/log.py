from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Show the saved game.")
@options.as_json
@options.save
def log(as_json: bool, save: Path | None) -> None:
    """Show the saved game so far. Hidden cards stay hidden until it ends."""
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui import log_lines
    from cribbage.ui.game.scene import Scene
    from cribbage.ui.terminal.screen import Screen

    record = SavedGames(save).save.read()
    if record is None:
        raise CribbageError("There is no saved game. `cribbage play` starts one.")
    if as_json:
        for event in record.game.log(record.viewer):
            options.print_json(log_lines.as_json(event))
        return
    scene = Scene(Screen(), record)
    scene.introduce("Cribbage")
    scene.log()
    if record.game.end:
        scene.outcome()
