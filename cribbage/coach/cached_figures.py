"""Works out each stored game's figures once, and keeps them as notes in the history.

A kind of note takes a new name whenever its meaning changes, so that old notes are redone. So is
any note that is damaged.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

import msgspec

from cribbage.coach.tally import Tally, tally
from cribbage.store.history import History, UnreadableGame
from cribbage.store.record import Record

T = TypeVar("T")
Progress = Callable[[list[int], str], AbstractContextManager[Iterable[int]]]
"""Shows a labelled pass over some games."""
_TALLY, _ERRORS = "tally-2", "errors-2"


class CachedFigures:
    def __init__(self, history: History, progress: Progress) -> None:
        self._history, self._progress = history, progress
        self.unreadable: list[UnreadableGame] = []
        self.tallies = self._notes(_TALLY, Tally, history.numbers(), tally, "Reading games")

    def errors(self) -> list[dict[str, float]]:
        """For each two-player game against the computer, oldest first: cost by kind of mistake."""

        def grade(record: Record) -> dict[str, float]:
            from cribbage.coach.review import Review  # It loads numpy.

            return Review(record.game, record.own_seat).costs_by_kind()

        numbers = [n for n, game in self.tallies.items() if (game.players, game.people) == (2, 1)]
        return list(
            self._notes(_ERRORS, dict[str, float], numbers, grade, "Grading games").values()
        )

    def _notes(
        self, kind: str, shape: type[T], numbers: list[int], work: Callable[[Record], T], label: str
    ) -> dict[int, T]:
        notes, decode = {}, msgspec.json.Decoder(shape).decode
        for number, note in self._history.notes(kind).items():
            with suppress(msgspec.DecodeError, ValueError, RecursionError):
                notes[number] = decode(note)
        if missing := [number for number in numbers if number not in notes]:
            with self._progress(missing, label) as pending:
                for number in pending:
                    try:
                        notes[number] = work(self._history.game(number))
                    except UnreadableGame as error:
                        self.unreadable.append(error)
                    else:
                        self._history.add_note(kind, number, notes[number])
        return {number: notes[number] for number in numbers if number in notes}
