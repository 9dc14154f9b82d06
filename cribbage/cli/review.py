from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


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

    record = None if game else SavedGames(save).save.read()
    if game or (record and not record.game.end and record.match and record.match.number > 1):
        with history.reading() as games:
            earlier = (other for other in games.latest() if record and record.follows(other))
            record = games.game(game) if game else next(earlier, record)
        if not game and record and record.game.end and record.match:
            options.note(f"This is game {record.match.number} of the match, the last finished.")
    if record is None:
        raise CribbageError(
            "There is no saved game to review. `cribbage stats --games` lists your games."
        )
    graded = Review(record)
    if as_json:
        options.print_json(graded.as_json())
    else:
        review_report.show(Screen(), graded, everything)
