from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from cribbage.cli import options
from cribbage.cli.number_range import NumberRange
from cribbage.errors import CribbageError

if TYPE_CHECKING:
    from cribbage.coach.review.game_review import Review


@click.command(short_help="See your mistakes, and your luck.")
@click.argument("file", type=click.File("rb"), required=False)
@options.seat
@click.option(
    "--keep", is_flag=True, help="Store the game in FILE, so that it counts towards your rating."
)
@click.option(
    "--all", "everything", is_flag=True, help="List every discard and play, and not just the worst."
)
@click.option(
    "--deal", type=NumberRange(min=1), metavar="N", help="Show all of deal number N, card by card."
)
@options.game
@click.option(
    "--forget", is_flag=True, help="With --game, remove a game that you stored with --keep."
)
@options.as_json
@options.save
def review(
    file: BinaryIO | None,
    seat: str | None,
    keep: bool,
    everything: bool,
    deal: int | None,
    game: int | None,
    forget: bool,
    as_json: bool,
    save: Path | None,
) -> None:
    """Go over your last finished game, and show your mistakes and your luck.

    To go over a deal or a game from a real board, write it in a text file and give that as FILE.
    `cribbage rules writing` has an example, and `cribbage enter FILE` writes one for you.

    In a script, give - as FILE to read standard input.
    """
    from cribbage.coach.review import review_json
    from cribbage.ui.modes import reviewing

    if (file and game) or (not file and (keep or seat is not None)):
        raise click.UsageError("--seat goes with a FILE, as does --keep, and --game without one.")
    if forget:
        if not game:
            raise click.UsageError("--forget needs --game N. `cribbage stats --games` lists them.")
        _forget(game, as_json)
        return
    text = options.read_text(file) if file else None
    written = None if text is None else options.written_game(text, seat)
    result = reviewing.review_written(written) if written else _review_stored(game, save)
    last_deal = len(result.deals)
    if deal and deal > last_deal:
        raise CribbageError(f"There is no deal {deal}: this game's last was deal {last_deal}.")
    # It is kept before it is shown, since the reader may leave at any page.
    kept = reviewing.keep(text, seat, written, save) if keep and text and written else ""
    if as_json:
        for remark in filter(None, [*result.remarks, kept]):
            options.note(remark)
        options.print_json(review_json.as_json(result, deal))
    else:
        reviewing.show_review(result, deal, everything, last_word=kept)


def _review_stored(number: int | None, save: Path | None) -> "Review":
    """Review the game with this number in the history or, given no number, the last one played."""
    from cribbage.coach.review.game_review import review_game
    from cribbage.store import history
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui.modes import reviewing

    if not number:
        record, remark = SavedGames(save).last_played()
        if remark:
            options.note(remark)
        return review_game(record)
    with history.reading() as games:
        written = games.parse_kept_game(number) if number in games.written_numbers() else None
        played = None if written else games.game(number)
    if written:
        return reviewing.review_written(written)
    assert played
    return review_game(played)


def _forget(number: int, as_json: bool) -> None:
    """Take a kept written game out of the history. A game that was played here stays."""
    from cribbage.store import history

    # Look first, so that a mistaken number does not create a history.
    with history.reading() as games:
        if number not in games.written_numbers():
            games.game(number)  # This raises if there is no such game at all.
            raise CribbageError(f"Game {number} was played here. Only a kept one can be forgotten.")
    with history.writing() as games:
        games.forget_written(number)
    if as_json:
        options.print_json({"forgotten": number})
    else:
        from cribbage.ui.terminal.screen import Screen

        Screen().say(f"Game {number} is out of your history, your rating and your practice.")
