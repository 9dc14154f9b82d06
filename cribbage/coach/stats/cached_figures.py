"""Works out each stored game's figures once, and keeps them as notes in the history.

Each game has two notes: its summary, which is quick to make, and its grades, which are slow. A note
that is missing or damaged is made again.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

import msgspec

from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import Skill
from cribbage.coach.stats.summary import Summary, summary
from cribbage.engine import version
from cribbage.store.history import History, UnreadableGame
from cribbage.store.record import Record

T = TypeVar("T")
ProgressBar = Callable[[list[int], str], AbstractContextManager[Iterable[int]]]
"""A function that is given games' numbers and a label, and shows progress as they are gone over."""
_NEWEST_GRADED = 50
"""Games before these make up only 3% of the rating, and each takes half a second to grade."""

# A kind of note takes a new name whenever its meaning changes, so that old notes are made again.
_SUMMARY_NOTE = "summary-1"
_GRADES_NOTE = f"grades-3 engine-{version.VERSION}"


class GradedGame(msgspec.Struct, array_like=True, gc=False):
    """The note of a game's grades: its id, and the skill of each person whose record is kept."""

    id: str
    skills: list[Skill]


class Notes(NamedTuple):
    """The notes of the whole history, by the game's number, oldest first."""

    summaries: dict[int, Summary]
    graded: dict[int, GradedGame]
    ungraded: int
    """How many older games are still waiting to be graded."""


class CachedFigures:
    """Reads the notes of an open history, and makes and stores those that it lacks."""

    def __init__(self, history: History, progress_bar: ProgressBar) -> None:
        """Read every game's summary. Grades are read only when they are asked for."""
        self._history = history
        self._progress_bar = progress_bar
        self.unreadable: dict[int, UnreadableGame] = {}
        """By the game's number: why it could not be read. Such a game has no notes."""
        numbers = history.numbers()
        summaries = self._read_notes(_SUMMARY_NOTE, Summary)
        self._add_missing(summaries, _SUMMARY_NOTE, numbers, summary, label="Reading games")
        self.summaries = {number: summaries[number] for number in numbers if number in summaries}

    def notes(self, everything: bool) -> Notes:
        """Return all the notes, after grading the newest games or, with `everything`, all games."""
        numbers = list(self.summaries)
        must_grade = numbers
        if not everything:
            # The rating takes only two-player games, so it needs the newest of those too.
            rated = [number for number, game in self.summaries.items() if game.players == 2]
            must_grade = sorted({*numbers[-_NEWEST_GRADED:], *rated[-_NEWEST_GRADED:]})
        graded = self.graded(numbers, must_grade)
        waiting = self.summaries.keys() - graded.keys() - self.unreadable.keys()
        return Notes(summaries=self.summaries, graded=graded, ungraded=len(waiting))

    def graded(self, numbers: list[int], must_grade: list[int]) -> dict[int, GradedGame]:
        """Return the grades of those of `numbers` that have any, after grading `must_grade`."""
        grades = self._read_notes(_GRADES_NOTE, GradedGame)
        self._add_missing(grades, _GRADES_NOTE, must_grade, _grade_game, label="Grading games")
        return {number: grades[number] for number in numbers if number in grades}

    def _read_notes(self, kind: str, note_type: type[T]) -> dict[int, T]:
        """Return the stored notes of one kind by the game's number, less any that are damaged."""
        decode = msgspec.json.Decoder(note_type).decode
        notes = {}
        for number, stored in self._history.notes(kind).items():
            try:  # noqa: SIM105, since `suppress` would take as long as the decoding.
                notes[number] = decode(stored)
            except (msgspec.DecodeError, ValueError, RecursionError):
                pass
        return notes

    def _add_missing(
        self,
        notes: dict[int, T],
        kind: str,
        numbers: list[int],
        make_note: Callable[[Record], T],
        label: str,
    ) -> None:
        """Make a note for each of these games that lacks one, in `notes` and in the history."""
        # The newest go first, so that an interrupted run has kept the notes that matter most.
        missing = [number for number in reversed(numbers) if number not in notes]
        if not missing:
            return
        with self._progress_bar(missing, label) as pending:
            for number in pending:
                try:
                    notes[number] = make_note(self._history.game(number))
                except UnreadableGame as error:
                    self.unreadable[number] = error
                else:
                    self._history.add_note(kind, number, notes[number])


def _grade_game(record: Record) -> GradedGame:
    """Grade the moves of each person whose record is kept on this machine."""
    from cribbage.coach.review import choices  # It loads numpy.

    moves = list(choices.grade_moves(record, lambda view: view.seat in record.kept_seats))
    chosen = [move for move in moves if isinstance(move, choices.Choice)]
    miscounts = [move for move in moves if isinstance(move, choices.Miscount)]
    skills = [skill.of_seat(seat, chosen, miscounts) for seat in record.kept_seats]
    return GradedGame(record.id, skills)
