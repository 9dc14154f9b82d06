from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="See luck and skill apart.")
@click.option("--all", "everything", is_flag=True, help="List every choice.")
@click.option("--deal", type=click.IntRange(min=1), metavar="N", help="Show one deal whole.")
@options.game
@options.as_json
@options.save
def review(
    everything: bool, deal: int | None, game: int | None, as_json: bool, save: Path | None
) -> None:
    """Grade a finished game: what was luck, and what was skill. It is your last, unless given."""
    from cribbage.coach.review import Review
    from cribbage.store import history
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui.modes import reviewing

    if game:
        with history.reading() as games:
            record = games.game(game)
    else:
        record, remark = SavedGames(save).last_played()
        if remark:
            options.note(remark)
    graded = Review(record)
    if deal and deal > (last := record.game.deal_number):
        raise CribbageError(f"There is no deal {deal}: this game's last was deal {last}.")
    if as_json:
        options.print_json(graded.as_json(deal))
    else:
        reviewing.review(graded, deal, everything)
