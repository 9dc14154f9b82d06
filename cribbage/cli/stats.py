from contextlib import suppress
from datetime import date
from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Show your record.")
@click.option("--games", "list_games", is_flag=True, help="List the finished games.")
@click.option("--all", "everything", is_flag=True, help="Grade old games too, however many.")
@options.as_json
@options.save
def stats(list_games: bool, everything: bool, as_json: bool, save: Path | None) -> None:
    """Show your rating and record, what to practise, and whether the cards are fair."""
    from cribbage.coach import careers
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
            figures = statistics(games.values(), stored.abandoned(in_play))
            figures |= careers.figures(cached.notes(everything))
    unreadable: list[CribbageError] = [*cached.unreadable.values()]
    if not list_games:
        try:
            figures["drills"] = progress.summary(date.today())
            options.note_damaged_practice(progress.damaged())
        except CribbageError as error:
            figures["drills"] = {"kinds": {}, "streak": 0}
            unreadable.append(error)
    for damage in unreadable:
        options.note(f"{damage} It is left out.")
    if not list_games and (waiting := figures["ungraded"]):
        options.note(f"Older games not yet graded: {waiting:,}. `cribbage stats --all` adds them.")
    screen = Screen()
    with screen.paged():
        if list_games and as_json:
            options.print_json({"games": [game.listing(number) for number, game in games.items()]})
        elif list_games:
            stats_report.show_games(screen, games)
        elif as_json:
            options.print_json(figures)
        else:
            stats_report.show(screen, figures)
