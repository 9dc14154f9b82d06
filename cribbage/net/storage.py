"""Connects a server's tables to its SQLite file, and decides who is told of a failure.

The cause goes to whoever runs the server, who can mend it. A guest gets a plain refusal, which
names no path.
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

LogError = Callable[[CribbageError], None]
"""A function that shows an error to whoever runs the server."""
_CANNOT_SAVE = "The server cannot save just now. The game so far is safe."
_CANNOT_READ = "The server cannot read its tables just now."
_DAMAGED = "The server's copy of this table is damaged. `cribbage host --new` opens another."
_TOO_NEW = "A newer version of cribbage stored this table. The host must upgrade."


class ServerStorage:
    """The `TableStorage` that all of a server's tables share. Any failure raises `Refused`."""

    def __init__(self, store: TableStore, log_error: LogError) -> None:
        self._store = store
        self._log_error = log_error
        self._errors_logged: set[str] = set()
        """The errors that have been logged since the last save that worked."""

    def save(self, seating: Seating, record: Record | None) -> None:
        with self._refusing_on_failure(_CANNOT_SAVE, seating.code):
            self._store.save(seating.code, json_form.write(seating), seating.game_number, record)
        self._errors_logged.clear()

    def save_move(self, code: str, number: int, record: Record) -> None:
        with self._refusing_on_failure(_CANNOT_SAVE, code):
            self._store.save(code, seating=None, number=number, record=record)
        self._errors_logged.clear()

    def game(self, code: str, number: int) -> Record:
        with self._refusing_on_failure(_CANNOT_READ, f"{code}, game {number}"):
            return self._store.game(code, number)

    def seating(self, code: str) -> Seating | None:
        with self._refusing_on_failure(_CANNOT_READ, code):
            stored = self._store.seating(code)
            return json_form.read(Seating, json_form.parse(stored)) if stored else None

    def count_tables(self) -> int:
        with self._refusing_on_failure(_CANNOT_READ, table_label=""):
            return self._store.count()

    def log_once(self, error: CribbageError) -> None:
        """Log an error, unless it is only being repeated by a retry."""
        if str(error) not in self._errors_logged:
            self._errors_logged.add(str(error))
            self._log_error(error)

    @contextmanager
    def _refusing_on_failure(self, if_disk_fails: str, table_label: str) -> Iterator[None]:
        """Log any failure in the block, and raise in its place a refusal that a guest may hear.

        The guest's message is `if_disk_fails`, unless what is stored is damaged or too new. Then
        the log names the table, or its game, by `table_label`.
        """
        try:
            yield
        except (Unreadable, Illegal, TooNew) as error:
            self.log_once(CribbageError(f"Table {table_label} cannot be opened: {error}."))
            raise Refused("busy", _TOO_NEW if isinstance(error, TooNew) else _DAMAGED) from None
        except CribbageError as error:
            self.log_once(error)
            raise Refused("unsaved", if_disk_fails) from None
