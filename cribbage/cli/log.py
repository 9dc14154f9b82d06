from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Show the saved game.")
@click.option(
    "--written", is_flag=True, help="Print it as `review FILE` and `play --from` read it."
)
@options.game
@options.as_json
@options.save
def log(written: bool, game: int | None, as_json: bool, save: Path | None) -> None:
    """Show the saved game so far. Hidden cards stay hidden until it ends."""
    from cribbage.notation import written_game
    from cribbage.rules import json_form
    from cribbage.store import history
    from cribbage.store.record import Record
    from cribbage.store.saved_games import SavedGames
    from cribbage.table.host import Host
    from cribbage.ui.terminal.screen import Screen
    from cribbage.ui.words.names import Names
    from cribbage.ui.words.scene import Scene

    if written and as_json:
        raise click.UsageError("Give --written or --json, but not both.")
    if game:
        with history.reading() as games:
            record: Record | None = games.game(game)
    else:
        record = SavedGames(save).save.read()
    if record is None:
        raise CribbageError("There is no saved game. `cribbage play` starts one.")
    screen = Screen()
    scene = Scene(screen, Host(record, save=lambda _: None).seats())
    if written:
        names, kept = Names(record.seats, None), record.kept_seats
        text = written_game.write(
            record.game,
            [names[seat] for seat in range(names.players)],
            record.own_seat,
            record.match,
            sees=kept if len(kept) == 1 else (),
        )
        click.echo(text, nl=False)
        return
    if as_json:
        for event in scene.events():
            click.echo(json_form.write(event))
        return
    with screen.paged():
        scene.introduce("Cribbage")
        scene.log()
        scene.outcome()
