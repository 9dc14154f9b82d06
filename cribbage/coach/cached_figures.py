"""Works out each stored game's figures once, and keeps them as notes in the history.

A kind of note takes a new name whenever its meaning changes, so that old notes are redone.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from cribbage.coach.tally import Tally, tally
from cribbage.store.history import History
from cribbage.store.record import Record

if TYPE_CHECKING:
    from cribbage.coach.review import Review

Progress = Callable[[list[int], str], AbstractContextManager[Iterable[int]]]
"""Shows a labelled pass over some games."""
_TALLY, _ERRORS = "tally-1", "errors-1"


def tallies(history: History, progress: Progress) -> dict[int, Tally]:
    notes = _notes(history, _TALLY, history.numbers(), tally, progress, "Reading games")
    return {number: Tally(*note) for number, note in notes.items()}


def errors(history: History, games: dict[int, Tally], progress: Progress) -> list[dict[str, float]]:
    """For each two-player game against the computer, oldest first: cost by kind of mistake."""

    def grade(record: Record) -> dict[str, float]:
        return _review(record).costs_by_kind()

    numbers = [number for number, game in games.items() if (game.players, game.people) == (2, 1)]
    return list(_notes(history, _ERRORS, numbers, grade, progress, "Grading games").values())


def review(history: History, record: Record) -> "Review":
    """Review a game, and spare the statistics from grading it again."""
    graded = _review(record)
    history.add_note(_ERRORS, history.add_finished(record), graded.costs_by_kind())
    return graded


def _review(record: Record) -> "Review":
    from cribbage.coach.review import Review  # It loads numpy.

    return Review(record.game, record.people[0])


def _notes(
    history: History,
    kind: str,
    numbers: list[int],
    work: Callable[[Record], object],
    progress: Progress,
    label: str,
) -> dict[int, Any]:
    notes = history.notes(kind)
    if missing := [number for number in numbers if number not in notes]:
        with progress(missing, label) as pending:
            for number in pending:
                if record := history.game(number):
                    notes[number] = work(record)
                    history.add_note(kind, number, notes[number])
    return {number: notes[number] for number in numbers}
