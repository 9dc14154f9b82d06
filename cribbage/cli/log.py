from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Show the saved game.")
@options.game
@options.as_json
@options.save
def log(game: int | None, as_json: bool, save: Path | None) -> None:
    """Show the saved game so far. Hidden cards stay hidden until it ends."""
    from cribbage.rules import json_form
    from cribbage.store import history
    from cribbage.store.record import Record
    from cribbage.store.saved_games import SavedGames
    from cribbage.table.host import Host
    from cribbage.ui.terminal.screen import Screen
    from cribbage.ui.words.scene import Scene

    if game:
        with history.reading() as games:
            record: Record | None = games.game(game)
    else:
        record = SavedGames(save).save.read()
    if record is None:
        raise CribbageError("There is no saved game. `cribbage play` starts one.")
    scene = Scene(Screen(), Host(record, save=lambda _: None).seats())
    if as_json:
        for event in scene.events():
            click.echo(json_form.write(event))
        return
    with scene.screen.paged():
        scene.introduce("Cribbage")
        scene.log()
        scene.outcome()
