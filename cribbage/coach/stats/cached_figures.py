"""Works out each stored game's figures once, and keeps them as notes in the history.

Each game has two notes: its summary, which is quick to make, and its grades, which are slow. A note
that is missing or damaged is made again. A kept written game has a summary of its own kind.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

import msgspec

from cribbage.coach.stats import skill, written_figures
from cribbage.coach.stats.skill import Skill
from cribbage.coach.stats.summary import Summary, summary
from cribbage.coach.stats.written_figures import WrittenSummary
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
_WRITTEN_NOTE = "written-1"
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
    written: Mapping[int, WrittenSummary] = {}


class CachedFigures:
    """Reads the notes of an open history, and makes and stores those that it lacks."""

    def __init__(self, history: History, progress_bar: ProgressBar) -> None:
        """Read every game's summary. Grades are read only when they are asked for."""
        self._history = history
        self._progress_bar = progress_bar
        self.unreadable: dict[int, UnreadableGame] = {}
        """By the game's number: why it could not be read. Such a game has no notes."""
        self.summaries = self._all_notes(_SUMMARY_NOTE, Summary, history.numbers(), self._sum_up)
        self.written = self._all_notes(
            _WRITTEN_NOTE, WrittenSummary, history.written_numbers(), self._sum_up_written
        )

    def notes(self, everything: bool) -> Notes:
        """Return all the notes, after grading the newest games or, with `everything`, all games."""
        table_sizes = {number: game.players for number, game in self.summaries.items()}
        table_sizes |= {number: len(game.names) for number, game in self.written.items()}
        numbers = sorted(table_sizes)
        must_grade = numbers
        if not everything:
            # The rating takes only two-player games, so it needs the newest of those too.
            rated = [number for number in numbers if table_sizes[number] == 2]
            must_grade = sorted({*numbers[-_NEWEST_GRADED:], *rated[-_NEWEST_GRADED:]})
        graded = self.graded(numbers, must_grade)
        ungraded = table_sizes.keys() - graded.keys() - self.unreadable.keys()
        return Notes(self.summaries, graded, ungraded=len(ungraded), written=self.written)

    def your_seats(self) -> dict[int, int]:
        """Return where the owner of the history sat in each game of theirs, oldest first."""
        seats = {number: game.your_seat for number, game in self.summaries.items()}
        seats |= {number: game.seat for number, game in self.written.items()}
        return {number: seat for number, seat in sorted(seats.items()) if seat is not None}

    def graded(self, numbers: list[int], must_grade: list[int]) -> dict[int, GradedGame]:
        """Grade any games in `must_grade` that are ungraded, and return the grades of `numbers`.

        Both lists hold games' numbers. A game that still has no grades is left out.
        """
        grades = self._read_notes(_GRADES_NOTE, GradedGame)
        self._add_missing(grades, _GRADES_NOTE, must_grade, self._grade, label="Grading games")
        return {number: grades[number] for number in numbers if number in grades}

    def _all_notes(
        self, kind: str, note_type: type[T], numbers: list[int], make_note: Callable[[int], T]
    ) -> dict[int, T]:
        """Return a note of one kind for each of these games that can be read."""
        notes = self._read_notes(kind, note_type)
        self._add_missing(notes, kind, numbers, make_note, label="Reading games")
        return {number: notes[number] for number in numbers if number in notes}

    def _sum_up(self, number: int) -> Summary:
        return summary(self._history.game(number))

    def _sum_up_written(self, number: int) -> WrittenSummary:
        kept_on = self._history.kept_game(number).kept.isoformat()
        return written_figures.summary(self._history.parse_kept_game(number), kept_on)

    def _grade(self, number: int) -> GradedGame:
        if number not in self.written:
            return _grade_game(self._history.game(number))
        own_skill = written_figures.skill_in(self._history.parse_kept_game(number))
        return GradedGame(self._history.kept_game(number).id, [own_skill])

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
        make_note: Callable[[int], T],
        label: str,
    ) -> None:
        """Make a note for each of these games that lacks one, in `notes` and in the history.

        A game that cannot be read goes into `unreadable` instead. `label` is for the progress bar.
        """
        # The newest go first, so that an interrupted run has kept the notes that matter most.
        missing = [number for number in reversed(numbers) if number not in notes]
        if not missing:
            return
        with self._progress_bar(missing, label) as pending:
            for number in pending:
                try:
                    notes[number] = make_note(number)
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
