from contextlib import suppress
from datetime import date
from pathlib import Path

import click

from cribbage.cli import options
from cribbage.errors import CribbageError


@click.command(short_help="Show your record.")
@click.option("--details", is_flag=True, help="Add averages, trends, drills and fairness.")
@click.option("--games", "list_games", is_flag=True, help="List the finished games.")
@click.option("--all", "everything", is_flag=True, help="Grade old games too, however many.")
@options.as_json
@options.save
def stats(
    details: bool, list_games: bool, everything: bool, as_json: bool, save: Path | None
) -> None:
    """Show your rating, what to practise, and your record."""
    from cribbage.coach.stats.cached_figures import CachedFigures
    from cribbage.coach.stats.report import build_report, game_listing
    from cribbage.rules import json_form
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
        notes = None if list_games else cached.notes(everything)
        abandoned = stored.abandoned(in_play)
    for damage in cached.unreadable.values():
        options.note(f"{damage} It is left out.")
    screen, games = Screen(), cached.summaries
    if notes is None:
        if as_json:
            options.print_json({"games": [game_listing(*each) for each in games.items()]})
        else:
            with screen.paged():
                stats_report.show_games(screen, games)
        return
    try:
        practice = progress.Practice()
        drills = practice.summary(date.today())
        options.note_damaged_practice(practice.damaged)
    except CribbageError as error:
        drills = progress.Drills()
        options.note(f"{error} It is left out.")
    if waiting := notes.ungraded:
        options.note(f"Older games not yet graded: {waiting:,}. `cribbage stats --all` adds them.")
    report = build_report(notes, abandoned, drills)
    if as_json:
        options.print_json(json_form.plain(report))
    else:
        with screen.paged():
            stats_report.show(screen, report, details)
