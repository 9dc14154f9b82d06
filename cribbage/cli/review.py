from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from cribbage.cli import options
from cribbage.errors import CribbageError

if TYPE_CHECKING:
    from cribbage.store.record import Record


@click.command(short_help="See luck and skill apart.")
@click.argument("file", type=click.File("rb"), required=False)
@options.seat
@click.option("--all", "everything", is_flag=True, help="List every choice.")
@click.option("--deal", type=click.IntRange(min=1), metavar="N", help="Show one deal whole.")
@options.game
@options.as_json
@options.save
def review(
    file: BinaryIO | None,
    seat: str | None,
    everything: bool,
    deal: int | None,
    game: int | None,
    as_json: bool,
    save: Path | None,
) -> None:
    """Grade a finished game: what was luck, and what was skill. It is your last, unless given.

    A FILE holds a deal or a game that you have written down, and - is standard input. The form is
    that of `cribbage log --written`, and `cribbage rules writing` explains it.
    """
    from cribbage.coach.review import review_json
    from cribbage.coach.review.game_review import review_game
    from cribbage.coach.review.written_review import review_written
    from cribbage.ui.modes import reviewing

    has_two_games = file and game
    has_seat_without_file = seat is not None and not file
    if has_two_games or has_seat_without_file:
        raise click.UsageError("--seat goes with a FILE, and --game without one.")
    if file:
        result = review_written(options.read_written_game(file, seat))
    else:
        result = review_game(_find_record(game, save))
    last_deal = len(result.deals)
    if deal and deal > last_deal:
        raise CribbageError(f"There is no deal {deal}: this game's last was deal {last_deal}.")
    if as_json:
        for remark in result.remarks:
            options.note(remark)
        options.print_json(review_json.as_json(result, deal))
    else:
        reviewing.show_review(result, deal, everything)


def _find_record(number: int | None, save: Path | None) -> "Record":
    """Return the game with this number in the history or, given no number, the last one played."""
    from cribbage.store import history
    from cribbage.store.saved_games import SavedGames

    if number:
        with history.reading() as games:
            return games.game(number)
    record, remark = SavedGames(save).last_played()
    if remark:
        options.note(remark)
    return record
