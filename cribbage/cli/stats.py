from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribbage.cli import options
from cribbage.errors import CribbageError

if TYPE_CHECKING:
    from cribbage.coach.stats.report import Report
    from cribbage.coach.stats.summary import Summary
    from cribbage.coach.stats.written_figures import WrittenSummary
    from cribbage.store.progress import Drills


@click.command(short_help="Show your rating and your record.")
@click.option(
    "--details",
    is_flag=True,
    help="Also show your averages, your progress, and whether your cards have been fair.",
)
@click.option("--games", "list_games", is_flag=True, help="List your games, each with its number.")
@click.option(
    "--all", "everything", is_flag=True, help="Grade all your games, and not just the newest 50."
)
@options.as_json
@options.save
def stats(
    details: bool, list_games: bool, everything: bool, as_json: bool, save: Path | None
) -> None:
    """Show your rating, what to practise, and your record."""
    from cribbage.coach.stats.cached_figures import CachedFigures
    from cribbage.coach.stats.report import build_report
    from cribbage.store import history
    from cribbage.store.saved_games import SavedGames

    saves = SavedGames(save)
    saved_game = saves.read_if_possible()
    # A finished game may not have reached the history yet. Any other save may be a friend's.
    if saves.is_usual:
        with suppress(CribbageError):
            saves.archive(saved_game)
    with history.reading() as games:
        figures = CachedFigures(games, options.progress_bar)
        notes = None if list_games else figures.notes(everything)  # A list needs no grades.
        abandoned = games.abandoned(saved_game)
    for damage in figures.unreadable.values():
        options.note(f"{damage} It is left out.")
    if notes is None:
        _print_games(dict(sorted((figures.summaries | figures.written).items())), as_json)
        return
    drills = _read_drills()
    if waiting := notes.ungraded:
        options.note(f"Older games not yet graded: {waiting:,}. `cribbage stats --all` adds them.")
    _print_report(build_report(notes, abandoned, drills), details, as_json)


def _read_drills() -> "Drills":
    """Return the record of drills. If it cannot be read, say so, and return an empty one."""
    from cribbage.store import progress

    try:
        practice = progress.PracticeHistory()
    except CribbageError as error:
        options.note(f"{error} It is left out.")
        return progress.Drills()
    options.note_damaged_practice(practice.damaged)
    return practice.summary(date.today())


def _print_games(games: dict[int, "Summary | WrittenSummary"], as_json: bool) -> None:
    """List the finished and kept games, as JSON or on the screen."""
    from cribbage.coach.stats.report import game_listing
    from cribbage.ui.reports import stats_report
    from cribbage.ui.terminal.screen import Screen

    if as_json:
        listed = [game_listing(number, game) for number, game in games.items()]
        options.print_json({"games": listed})
        return
    screen = Screen()
    with screen.paged():
        stats_report.show_games(screen, games)


def _print_report(report: "Report", details: bool, as_json: bool) -> None:
    """Print the statistics, as JSON or on the screen."""
    from cribbage.rules import json_form
    from cribbage.ui.reports import stats_report
    from cribbage.ui.terminal.screen import Screen

    if as_json:
        options.print_json(json_form.plain(report))
        return
    screen = Screen()
    with screen.paged():
        stats_report.show(screen, report, details)
