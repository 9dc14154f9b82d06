"""Keeps a server's tables in its store.

The cause of a failure goes to whoever runs the server, who can mend it. Guests get no path.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.rules import json_form
from cribbage.store.record import Record
from cribbage.store.save_format import TooNew
from cribbage.store.table_store import TableStore
from cribbage.table.messages import Refused
from cribbage.table.seating import Seating

Complain = Callable[[CribbageError], None]
_CANNOT_SAVE = "The server cannot save just now. Nothing is lost."
_CANNOT_READ = "The server cannot read its tables just now."
_DAMAGED = "The server's copy of this table is damaged. `cribbage host --new` opens another."
_TOO_NEW = "A newer version of cribbage stored this table. The host must upgrade."


class StoreKeeper:
    def __init__(self, store: TableStore, complain: Complain) -> None:
        self._store, self._complain = store, complain
        self._complained: set[str] = set()
        """Since the last save that worked, so that a retry does not say it again."""

    def save(self, seating: Seating, record: Record | None) -> None:
        with self._refusing(_CANNOT_SAVE, seating.code):
            self._store.save(seating.code, json_form.write(seating), seating.game, record)
        self._complained.clear()

    def save_move(self, code: str, number: int, record: Record) -> None:
        with self._refusing(_CANNOT_SAVE, code):
            self._store.save(code, None, number, record)
        self._complained.clear()

    def game(self, code: str, number: int) -> Record:
        with self._refusing(_CANNOT_READ, f"{code}, game {number}"):
            return self._store.game(code, number)

    def seating(self, code: str) -> Seating | None:
        with self._refusing(_CANNOT_READ, code):
            stored = self._store.seating(code)
            return json_form.read(Seating, json_form.parse(stored)) if stored else None

    def count(self) -> int:
        with self._refusing(_CANNOT_READ, ""):
            return self._store.count()

    @contextmanager
    def _refusing(self, words: str, table: str) -> Iterator[None]:
        try:
            yield
        except (Unreadable, Illegal, TooNew) as error:
            self.tell_once(CribbageError(f"Table {table} cannot be opened: {error}."))
            raise Refused("busy", _TOO_NEW if isinstance(error, TooNew) else _DAMAGED) from None
        except CribbageError as error:
            self.tell_once(error)
            raise Refused("unsaved", words) from None

    def tell_once(self, error: CribbageError) -> None:
        if str(error) not in self._complained:
            self._complained.add(str(error))
            self._complain(error)
