"""Keeps a server's private tables and their games, in SQLite. See docs/files.md."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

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


class _Statement(NamedTuple):
    sql: str
    values: tuple[object, ...] = ()


class _PendingWrite(NamedTuple):
    """One caller's statements, and the future on which it waits for them to be committed."""

    statements: list[_Statement]
    committed: Future[None]


class TableStore:
    """An open file of tables, which any thread may use. A table is known by its room code.

    One thread of its own does all the work on the disk. Writes that are waiting for that thread
    at the same time share one commit, because the commit is the slow part.
    """

    def __init__(self, database: Database, connection: Connection) -> None:
        self._database = database
        self._connection = connection
        self._disk_thread = ThreadPoolExecutor(1, "disk")
        self._pending: deque[_PendingWrite] = deque()

    def save(self, code: str, seating: str | None, number: int, record: Record | None) -> None:
        """Store a table's seating (as JSON), its game of that `number`, or both at once.

        When this returns, they are on the disk.
        """
        statements = []
        if seating:
            table_row = (code, seating, time.time())
            statements.append(_Statement("REPLACE INTO tables VALUES (?, ?, ?)", table_row))
        if record:
            game_row = (code, number, save_format.encode(record))
            statements.append(_Statement("REPLACE INTO games VALUES (?, ?, ?)", game_row))
        self._write(statements)

    def seating(self, code: str) -> str | None:
        """Return a table's seating as JSON, or None if there is no such table."""
        stored = self._read_value("SELECT seating FROM tables WHERE code = ?", code)
        return None if stored is None else str(stored)

    def game(self, code: str, number: int) -> Record:
        """Return one of a table's games. A missing game raises as a damaged one does."""
        query = "SELECT record FROM games WHERE code = ? AND number = ?"
        return save_format.decode(self._read_value(query, code, number) or "")

    def count(self) -> int:
        """Return the number of tables."""
        return int(self._read_value("SELECT count(*) FROM tables"))

    def expire(self, seconds: float, in_use: list[str]) -> None:
        """Mark the tables whose codes are `in_use` as used now. Delete any unused for `seconds`."""
        now = time.time()
        renewals = [
            _Statement("UPDATE tables SET used = ? WHERE code = ?", (now, code)) for code in in_use
        ]
        deletions = [
            _Statement("DELETE FROM tables WHERE used < ?", (now - seconds,)),
            _Statement("DELETE FROM games WHERE code NOT IN (SELECT code FROM tables)"),
        ]
        self._write(renewals + deletions)

    def close(self) -> None:
        self._disk_thread.shutdown()

    def _write(self, statements: list[_Statement]) -> None:
        """Queue statements for the disk thread, and wait until they are committed or fail."""
        committed: Future[None] = Future()
        self._pending.append(_PendingWrite(statements, committed))
        self._disk_thread.submit(self._commit_pending)
        committed.result()

    def _commit_pending(self) -> None:
        """Run all the pending writes in one transaction, and give each caller its outcome."""
        # Other threads may add to the queue meanwhile, so it is emptied one item at a time.
        batch = [self._pending.popleft() for _ in range(len(self._pending))]
        if not batch:
            return  # An earlier commit has taken this caller's write along.
        try:
            # As a context manager, the connection commits, or else rolls back.
            with self._database.explaining_failures(), self._connection:
                self._connection.execute("BEGIN")
                for write in batch:
                    for statement in write.statements:
                        self._connection.execute(statement.sql, statement.values)
        except Exception as error:
            for write in batch:
                write.committed.set_exception(error)
        else:
            for write in batch:
                write.committed.set_result(None)

    def _read_value(self, query: str, *values: object) -> Any:
        """Run a query on the disk thread, and return the one value that it selects, or None."""

        def fetch() -> list[Any]:
            return self._connection.execute(query, values).fetchall()

        with self._database.explaining_failures():
            rows = self._disk_thread.submit(fetch).result()
        return rows[0][0] if rows else None


@contextmanager
def opened(path: Path) -> Iterator[TableStore]:
    """Open a file of tables, creating it if need be, and lock it against any other server."""
    from filelock import FileLock, Timeout  # It loads slowly.

    database = Database("file of tables", path, VERSION, _SCHEMA)
    # If SQLite opened a read-only file, it would leave a -shm file that is read-only too.
    database.check_writable()
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{path}.lock", timeout=0))
        except Timeout:
            advice = "Leave that one first, or give this one its own CRIBBAGE_DATA."
            raise CribbageError("Another cribbage is serving these tables.", advice) from None
        with database.explaining_failures():
            connection = stack.enter_context(closing(database.begin()))
            # executescript first commits the transaction in which `begin` made the schema.
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        yield stack.enter_context(closing(TableStore(database, connection)))
