"""A server's tables and their games, in SQLite. See docs/files.md."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from cribbage.errors import CribbageError
from cribbage.store import save_format
from cribbage.store.database import Database
from cribbage.store.record import Record

VERSION = 1
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS tables (code TEXT PRIMARY KEY, seating TEXT NOT NULL, used REAL)",
    """CREATE TABLE IF NOT EXISTS games (
    code TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (code, number))""",
)


_Statement = tuple[str, tuple[object, ...]]


class TableStore:
    """Any thread may use it. One of its own has the disk, and commits together all that waits."""

    def __init__(self, database: Database, connection: Connection) -> None:
        self._database, self._connection = database, connection
        self._disk = ThreadPoolExecutor(1, "disk")
        self._waiting: deque[tuple[list[_Statement], Future[None]]] = deque()

    def _write(self, statements: list[_Statement]) -> None:
        written: Future[None] = Future()
        self._waiting.append((statements, written))
        self._disk.submit(self._commit)
        written.result()

    def _commit(self) -> None:
        if not (batch := [self._waiting.popleft() for _ in range(len(self._waiting))]):
            return
        try:
            with self._database.explained(), self._connection as connection:
                connection.execute("BEGIN")
                for statements, _ in batch:
                    for statement in statements:
                        connection.execute(*statement)
        except Exception as error:
            for _, written in batch:
                written.set_exception(error)
        else:
            for _, written in batch:
                written.set_result(None)

    def _read(self, query: str, *values: object) -> Any:
        """The one value that it selects, or None."""
        with self._database.explained():
            rows = self._disk.submit(lambda: self._connection.execute(query, values).fetchall())
            return next((value for (value,) in rows.result()), None)

    def save(self, code: str, seating: str | None, number: int, record: Record | None) -> None:
        """When this returns, whichever of them was given is on the disk."""
        rows: list[_Statement] = []
        if seating:
            rows.append(("REPLACE INTO tables VALUES (?, ?, ?)", (code, seating, time.time())))
        if record:
            game = code, number, save_format.encode(record)
            rows.append(("REPLACE INTO games VALUES (?, ?, ?)", game))
        self._write(rows)

    def seating(self, code: str) -> str | None:
        stored = self._read("SELECT seating FROM tables WHERE code = ?", code)
        return None if stored is None else str(stored)

    def game(self, code: str, number: int) -> Record:
        stored = self._read("SELECT record FROM games WHERE code = ? AND number = ?", code, number)
        return save_format.decode(stored or "")

    def count(self) -> int:
        return int(self._read("SELECT count(*) FROM tables"))

    def expire(self, seconds: float, in_use: list[str]) -> None:
        """Forget the tables that have gone unused for so long."""
        now = time.time()
        self._write(
            [
                *(("UPDATE tables SET used = ? WHERE code = ?", (now, code)) for code in in_use),
                ("DELETE FROM tables WHERE used < ?", (now - seconds,)),
                ("DELETE FROM games WHERE code NOT IN (SELECT code FROM tables)", ()),
            ]
        )

    def close(self) -> None:
        self._disk.shutdown()


@contextmanager
def opened(path: Path) -> Iterator[TableStore]:
    """One server at a time holds a file. It has the seeds, so it is private."""
    from filelock import FileLock, Timeout

    database = Database("file of tables", path, VERSION, _SCHEMA)
    database.check_writable()  # Or SQLite would leave a -shm file that is read-only too.
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{path}.lock", timeout=0))
        except Timeout:
            way_out = "Leave that one first, or give this one its own CRIBBAGE_DATA."
            raise CribbageError("Another cribbage is serving these tables.", way_out) from None
        path.touch(mode=0o600)
        with database.explained():
            connection = stack.enter_context(closing(database.begin()))
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        yield stack.enter_context(closing(TableStore(database, connection)))
