from contextlib import suppress
from datetime import date
from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Show your record.")
@click.option("--games", "list_games", is_flag=True, help="List the finished games.")
@options.as_json
@options.save
def stats(list_games: bool, as_json: bool, save: Path | None) -> None:
    """Show your record, whether you are improving, and whether the cards are fair."""
    from cribbage.coach.cached_figures import CachedFigures
    from cribbage.coach.statistics import statistics
    from cribbage.store import history, progress
    from cribbage.store.saved_games import SavedGames
    from cribbage.ui.reports import stats_report
    from cribbage.ui.terminal.screen import Screen

    saves = SavedGames(save)
    in_play = saves.look()
    if saves.is_usual:  # Any other file may be a friend's.
        with suppress(CribbageError):
            saves.archive(in_play)
    with history.reading() as stored:
        cached = CachedFigures(stored, options.progress)
        games = cached.tallies
        if not list_games:
            figures = statistics(games.values(), stored.abandoned(in_play), cached.errors())
    unreadable: list[CribbageError] = [*cached.unreadable]
    if not list_games:
        try:
            figures["drills"] = progress.summary(date.today())
        except CribbageError as error:
            figures["drills"] = {"kinds": {}, "streak": 0}
            unreadable.append(error)
    for damage in unreadable:
        options.note(f"{damage} It is left out.")
    if list_games and as_json:
        options.print_json({"games": [game.listing(number) for number, game in games.items()]})
    elif list_games:
        stats_report.show_games(Screen(), games)
    elif as_json:
        options.print_json(figures)
    else:
        stats_report.show(Screen(), figures)
