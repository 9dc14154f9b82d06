from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="See luck and skill apart.")
@click.option("--all", "everything", is_flag=True, help="List every choice.")
@click.option(
    "--game", type=click.IntRange(1, 10**9), metavar="N", help="A game from `stats --games`."
)
@options.as_json
@options.save
def review(everything: bool, game: int | None, as_json: bool, save: Path | None) -> None:
    """Grade a finished two-player game: what was luck, and what was skill."""
    from cribbage.coach import cached_figures
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui.reports import review_report
    from cribbage.ui.terminal.screen import Screen

    saves = SavedGames(save)
    if game:
        saves.catch_up()
    with saves.history() as history:
        record = history.game(game) if game else saves.save.read()
        if record is None:
            missing = f"no game {game} in the history" if game else "no saved game to review"
            raise CribbageError(f"There is {missing}. `cribbage stats --games` lists your games.")
        graded = cached_figures.review(history, record)
    if as_json:
        options.print_json(graded.as_json())
    else:
        review_report.show(Screen(), record, graded, everything)
