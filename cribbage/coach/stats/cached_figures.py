"""Works out each stored game's figures once, and keeps them as notes in the history.

A kind of note takes a new name whenever its meaning changes, so that old notes are redone. So is
any note that is damaged.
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
Progress = Callable[[list[int], str], AbstractContextManager[Iterable[int]]]
"""Shows a labelled pass over some games."""
_NEWEST_GRADED = 50
"""Games before these make up only 3% of the rating, and each takes half a second."""


class Graded(msgspec.Struct, array_like=True, gc=False):
    id: str
    skills: list[Skill]


def _graded(record: Record) -> Graded:
    from cribbage.coach.review import choices  # It loads numpy.

    found = list(choices.in_game(record, lambda view: view.seat in record.kept_seats))
    made = [each for each in found if isinstance(each, choices.Choice)]
    miscounts = [each for each in found if isinstance(each, choices.Miscount)]
    return Graded(record.id, [skill.of_seat(seat, made, miscounts) for seat in record.kept_seats])


_SUMMARIES, _GRADES = "summary-1", f"grades-3 engine-{version.VERSION}"


class Notes(NamedTuple):
    """By the game's number, oldest first."""

    summaries: dict[int, Summary]
    graded: dict[int, Graded]
    ungraded: int


class CachedFigures:
    def __init__(self, history: History, progress: Progress) -> None:
        self._history, self._progress = history, progress
        self.unreadable: dict[int, UnreadableGame] = {}
        numbers, found = history.numbers(), self._stored(_SUMMARIES, Summary)
        self._add(_SUMMARIES, found, numbers, summary, "Reading games")
        self.summaries = {number: found[number] for number in numbers if number in found}

    def notes(self, everything: bool) -> Notes:
        """Unless `everything` is wanted, old games that are not graded are left so."""
        wanted = numbers = list(self.summaries)
        if not everything:
            rated = [number for number, game in self.summaries.items() if game.players == 2]
            wanted = sorted({*numbers[-_NEWEST_GRADED:], *rated[-_NEWEST_GRADED:]})
        graded = self.graded(numbers, wanted)
        waiting = self.summaries.keys() - graded.keys() - self.unreadable.keys()
        return Notes(self.summaries, graded, len(waiting))

    def graded(self, numbers: list[int], wanted: list[int]) -> dict[int, Graded]:
        """Those of `numbers` that have been graded, or are `wanted`."""
        found = self._stored(_GRADES, Graded)
        self._add(_GRADES, found, wanted, _graded, "Grading games")
        return {number: found[number] for number in numbers if number in found}

    def _stored(self, kind: str, shape: type[T]) -> dict[int, T]:
        notes, decode = {}, msgspec.json.Decoder(shape).decode
        for number, stored in self._history.notes(kind).items():
            try:  # noqa: SIM105, since `suppress` would take as long as the decoding.
                notes[number] = decode(stored)
            except (msgspec.DecodeError, ValueError, RecursionError):
                pass
        return notes

    def _add(
        self,
        kind: str,
        notes: dict[int, T],
        wanted: list[int],
        work: Callable[[Record], T],
        label: str,
    ) -> None:
        if newest_first := [number for number in reversed(wanted) if number not in notes]:
            with self._progress(newest_first, label) as pending:
                for number in pending:
                    try:
                        notes[number] = work(self._history.game(number))
                    except UnreadableGame as error:
                        self.unreadable[number] = error
                    else:
                        self._history.add_note(kind, number, notes[number])
