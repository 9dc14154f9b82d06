"""Works out each stored game's figures once, and keeps them as notes in the history.

A kind of note takes a new name whenever its meaning changes, so that old notes are redone. So is
any note that is damaged.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Generic, NamedTuple, TypeVar

import msgspec

from cribbage.coach import club, skill
from cribbage.coach.club import Scorecard
from cribbage.coach.skill import Skill
from cribbage.coach.tally import Tally, tally
from cribbage.engine import version
from cribbage.store.history import History, UnreadableGame
from cribbage.store.record import Record

T = TypeVar("T")
Progress = Callable[[list[int], str], AbstractContextManager[Iterable[int]]]
"""Shows a labelled pass over some games."""
_NEWEST_GRADED = 50
"""Games before these make up only 3% of the rating, and each takes a third of a second."""
_NEWEST_READ = 1000
"""A few seconds' worth."""


class Graded(msgspec.Struct, array_like=True, gc=False):
    id: str
    skills: list[Skill]


def _graded(record: Record) -> Graded:
    from cribbage.coach import choices  # It loads numpy.

    found = list(choices.in_game(record, record.kept_seats))
    made = [each for each in found if isinstance(each, choices.Choice)]
    miscounts = [each for each in found if isinstance(each, choices.Miscount)]
    return Graded(record.id, [skill.of_seat(seat, made, miscounts) for seat in record.kept_seats])


def _scorecards(record: Record) -> list[Scorecard]:
    return [club.scorecard(record.game, seat) for seat in record.kept_seats]


class _Note(Generic[T]):
    def __init__(self, kind: str, shape: type[T], work: Callable[[Record], T], label: str) -> None:
        self.kind, self.shape, self.work, self.label = kind, shape, work, label


_TALLY = _Note("tally-2", Tally, tally, "Reading games")
_SCORECARDS = _Note("scorecards-1", list[Scorecard], _scorecards, "Adding up games")
_GRADES = _Note(f"grades-2 engine-{version.VERSION}", Graded, _graded, "Grading games")


class Notes(NamedTuple):
    """By the game's number, oldest first."""

    tallies: dict[int, Tally]
    scorecards: dict[int, list[Scorecard]]
    graded: dict[int, Graded]
    ungraded: int


class CachedFigures:
    def __init__(self, history: History, progress: Progress) -> None:
        self._history, self._progress = history, progress
        self.unreadable: dict[int, UnreadableGame] = {}
        numbers = history.numbers()
        self.tallies = self._notes(_TALLY, numbers, numbers)

    def notes(self, everything: bool) -> Notes:
        """Unless `everything` is wanted, old games that lack a note are left without it."""
        numbers = to_read = to_grade = list(self.tallies)
        if not everything:
            rated = [number for number, game in self.tallies.items() if game.players == 2]
            to_read = numbers[-_NEWEST_READ:]
            to_grade = sorted({*numbers[-_NEWEST_GRADED:], *rated[-_NEWEST_GRADED:]})
        scorecards = self._notes(_SCORECARDS, numbers, to_read)
        graded = self.graded(numbers, to_grade)
        waiting = self.tallies.keys() - graded.keys() - self.unreadable.keys()
        return Notes(self.tallies, scorecards, graded, len(waiting))

    def graded(self, numbers: list[int], wanted: list[int]) -> dict[int, Graded]:
        """Those of `numbers` that have been graded, or are `wanted`."""
        return self._notes(_GRADES, numbers, wanted)

    def _notes(self, note: _Note[T], numbers: list[int], wanted: list[int]) -> dict[int, T]:
        notes, decode = {}, msgspec.json.Decoder(note.shape).decode
        for number, stored in self._history.notes(note.kind).items():
            try:  # noqa: SIM105, since `suppress` would take as long as the decoding.
                notes[number] = decode(stored)
            except (msgspec.DecodeError, ValueError, RecursionError):
                pass
        if newest_first := [number for number in reversed(wanted) if number not in notes]:
            with self._progress(newest_first, note.label) as pending:
                for number in pending:
                    try:
                        notes[number] = note.work(self._history.game(number))
                    except UnreadableGame as error:
                        self.unreadable[number] = error
                    else:
                        self._history.add_note(note.kind, number, notes[number])
        return {number: notes[number] for number in numbers if number in notes}
