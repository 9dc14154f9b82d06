"""Works out each stored game's figures once, and keeps them as notes in the history.

A kind of note takes a new name whenever its meaning changes, so that old notes are redone. So is
any note that is damaged.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

import msgspec

from cribbage.coach.tally import Tally, tally
from cribbage.engine import version
from cribbage.store.history import History, UnreadableGame
from cribbage.store.record import Record

T = TypeVar("T")
Progress = Callable[[list[int], str], AbstractContextManager[Iterable[int]]]
"""Shows a labelled pass over some games."""
_TALLY, _GRADES = "tally-2", f"grades-1 engine-{version.VERSION}"


class Graded(msgspec.Struct, array_like=True, gc=False):
    id: str
    costs: dict[str, float] | None
    mistakes: list[int]
    """The player's own costly moves, worst first."""


def _graded(record: Record) -> Graded:
    from cribbage.coach.review import Review  # It loads numpy.

    review = Review(record)
    costly = (made for made in review.unaided if made.grade and made.grade.is_costly)
    worst_first = sorted(costly, key=lambda made: -made.cost)
    return Graded(record.id, review.costs_by_kind(), [made.number for made in worst_first])


class CachedFigures:
    def __init__(self, history: History, progress: Progress) -> None:
        self._history, self._progress = history, progress
        self.unreadable: list[UnreadableGame] = []
        self.tallies = self._notes(_TALLY, Tally, history.numbers(), tally, "Reading games")

    def errors(self) -> list[dict[str, float]]:
        """For each game against the computer, oldest first: the cost of each kind of mistake."""
        graded = self.graded([number for number, game in self.tallies.items() if game.people == 1])
        return [game.costs for game in graded.values() if game.costs is not None]

    def graded(self, numbers: list[int], most_new: int | None = None) -> dict[int, Graded]:
        return self._notes(_GRADES, Graded, numbers, _graded, "Grading games", most_new)

    def _notes(
        self,
        kind: str,
        shape: type[T],
        numbers: list[int],
        work: Callable[[Record], T],
        label: str,
        most_new: int | None = None,
    ) -> dict[int, T]:
        notes, decode = {}, msgspec.json.Decoder(shape).decode
        for number, note in self._history.notes(kind).items():
            with suppress(msgspec.DecodeError, ValueError, RecursionError):
                notes[number] = decode(note)
        if missing := [number for number in numbers if number not in notes][-(most_new or 0) :]:
            with self._progress(missing, label) as pending:
                for number in pending:
                    try:
                        notes[number] = work(self._history.game(number))
                    except UnreadableGame as error:
                        self.unreadable.append(error)
                    else:
                        self._history.add_note(kind, number, notes[number])
        return {number: notes[number] for number in numbers if number in notes}
