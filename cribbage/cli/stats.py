import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

import click

from cribbage.cli import options


def _progress(games: list[int], label: str) -> AbstractContextManager[Iterable[int]]:
    """A game or two take too little time to be worth a bar."""
    return click.progressbar(games, label=label, file=sys.stderr, width=0, hidden=len(games) < 3)


@click.command(short_help="Show your record.")
@click.option("--games", "list_games", is_flag=True, help="List the finished games.")
@options.as_json
@options.save
def stats(list_games: bool, as_json: bool, save: Path | None) -> None:
    """Show your record, whether you are improving, and whether the cards are fair."""
    from cribbage.coach import cached_figures
    from cribbage.coach.statistics import statistics
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui.reports import stats_report
    from cribbage.ui.terminal.screen import Screen

    saves = SavedGames(save)
    saves.catch_up()
    with saves.history() as history:
        games = cached_figures.tallies(history, _progress)
        if not list_games:
            errors = cached_figures.errors(history, games, _progress)
            figures = statistics(games.values(), history.abandoned(), errors)
    if list_games and as_json:
        options.print_json({"games": [game.listing(number) for number, game in games.items()]})
    elif list_games:
        stats_report.show_games(Screen(), games)
    elif as_json:
        options.print_json(figures)
    else:
        stats_report.show(Screen(), figures)
