from pathlib import Path

import click

from cribbage.cli import options


@click.command(short_help="See luck and skill apart.")
@click.option("--all", "everything", is_flag=True, help="List every choice.")
@options.game
@options.as_json
@options.save
def review(everything: bool, game: int | None, as_json: bool, save: Path | None) -> None:
    """Grade a finished game: what was luck, and what was skill."""
    from cribbage.coach.review import Review
    from cribbage.store import history
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui.reports import review_report
    from cribbage.ui.terminal.screen import Screen

    if game:
        with history.reading() as games:
            record = games.game(game)
    else:
        record, remark = SavedGames(save).last_played()
        if remark:
            options.note(remark)
    graded = Review(record)
    if as_json:
        options.print_json(graded.as_json())
    else:
        review_report.show(Screen(), graded, everything)
