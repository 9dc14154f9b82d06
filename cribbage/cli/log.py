from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribbage.cli import options
from cribbage.errors import CribbageError

if TYPE_CHECKING:
    from cribbage.store.record import Record


@click.command(short_help="Show every move of your game.")
@click.option(
    "--written",
    is_flag=True,
    help="Write the game out in short, in a form that `cribbage review` can read.",
)
@options.game
@options.as_json
@options.save
def log(written: bool, game: int | None, as_json: bool, save: Path | None) -> None:
    """Show every move of your game so far. Cards that you have not seen are shown once it ends."""
    from cribbage.rules import json_form
    from cribbage.table.host import Host
    from cribbage.ui.terminal.screen import Screen
    from cribbage.ui.words.scene import Scene

    if written and as_json:
        raise click.UsageError("Give --written or --json, but not both.")
    if game and _print_if_kept(game, as_json):
        return
    record = _find_record(game, save)
    if written:
        click.echo(_as_written_game(record), nl=False)
        return
    # The game is read through its people's seats, so that it shows only what they may see.
    seats = Host(record, save=lambda _: None).seats()
    screen = Screen()
    scene = Scene(screen, seats)
    if as_json:
        for event in scene.events():
            click.echo(json_form.write(event))
        return
    with screen.paged():
        scene.introduce("Cribbage")
        scene.log()
        scene.outcome()


def _print_if_kept(number: int, as_json: bool) -> bool:
    """Print a kept written game, as its text or its events. Return whether this is one."""
    from cribbage.rules import json_form
    from cribbage.store import history
    from cribbage.ui.terminal import text

    with history.reading() as games:
        if number not in games.written_numbers():
            return False
        game = games.parse_kept_game(number)
        kept = games.kept_game(number)
    if as_json:
        from cribbage.notation import replaying

        for deal in replaying.replayed(game):
            for event in deal.events() if deal.has_scores else ():
                click.echo(json_form.write(event))
    else:
        for line in kept.text.splitlines():
            click.echo(text.printable(" ".join(line.split())))
    return True


def _find_record(number: int | None, save: Path | None) -> "Record":
    """Return the game with this number in the history or, given no number, the saved game."""
    from cribbage.store import history
    from cribbage.store.saved_games import SavedGames

    if number:
        with history.reading() as games:
            return games.game(number)
    record = SavedGames(save).save.read()
    if record is None:
        raise CribbageError("There is no saved game. `cribbage play` starts one.")
    return record


def _as_written_game(record: "Record") -> str:
    """Return the game in the form that `review FILE` reads."""
    from cribbage.notation import writing
    from cribbage.ui.words.names import Names

    names = Names(record.seats, you=None)
    is_shared_keyboard = len(record.kept_seats) > 1
    return writing.write(
        record.game,
        names=[names[seat] for seat in range(names.players)],
        seat=record.own_seat,
        match=record.match,
        sees=() if is_shared_keyboard else record.kept_seats,
    )
