"""Keeps a server's tables in its store. Guests never hear the cause of a failure: it has a path."""

from collections.abc import Iterator
from contextlib import contextmanager

from cribbage.errors import CribbageError
from cribbage.rules import json_form
from cribbage.store.record import Record
from cribbage.store.tables import TableStore
from cribbage.table.messages import Refused
from cribbage.table.seating import Seating

_CANNOT_SAVE = "The server cannot save just now. Nothing is lost."
_CANNOT_READ = "The server cannot read its tables just now."


class StoreKeeper:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    def save(self, seating: Seating, record: Record | None) -> None:
        with self._refusing(_CANNOT_SAVE):
            self._store.save(seating.code, json_form.write(seating), seating.game, record)

    def save_move(self, code: str, number: int, record: Record) -> None:
        with self._refusing(_CANNOT_SAVE):
            self._store.save(code, None, number, record)

    def game(self, code: str, number: int) -> Record:
        with self._refusing(_CANNOT_READ):
            return self._store.game(code, number)

    def seating(self, code: str) -> Seating | None:
        with self._refusing(_CANNOT_READ):
            stored = self._store.seating(code)
            return json_form.read(Seating, json_form.parse(stored)) if stored else None

    def count(self) -> int:
        with self._refusing(_CANNOT_READ):
            return self._store.count()

    @contextmanager
    def _refusing(self, words: str) -> Iterator[None]:
        try:
            yield
        except CribbageError:
            raise Refused("unsaved", words) from None
