"""A server's tables and their games, in SQLite. See docs/files.md."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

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


class TableStore:
    def __init__(self, database: Database, connection: Connection) -> None:
        self._database, self._connection = database, connection

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._database.explained(), self._connection as connection:
            connection.execute("BEGIN")
            yield connection

    def save(self, code: str, seating: str | None, number: int, record: Record | None) -> None:
        """When this returns, whichever of them was given is on the disk."""
        with self._transaction() as database:
            if seating:
                visited = code, seating, time.time()
                database.execute("REPLACE INTO tables VALUES (?, ?, ?)", visited)
            if record:
                row = code, number, save_format.encode(record)
                database.execute("REPLACE INTO games VALUES (?, ?, ?)", row)

    def seating(self, code: str) -> str | None:
        with self._transaction() as database:
            row = database.execute("SELECT seating FROM tables WHERE code = ?", (code,)).fetchone()
        return str(row[0]) if row else None

    def game(self, code: str, number: int) -> Record:
        with self._transaction() as database:
            find = "SELECT record FROM games WHERE code = ? AND number = ?"
            row = database.execute(find, (code, number)).fetchone()
        return save_format.decode(row[0] if row else "")

    def count(self) -> int:
        with self._transaction() as database:
            return int(database.execute("SELECT count(*) FROM tables").fetchone()[0])

    def expire(self, seconds: float, in_use: list[str]) -> None:
        """Forget the tables that have gone unused for so long."""
        now = time.time()
        with self._transaction() as database:
            touch = "UPDATE tables SET used = ? WHERE code = ?"
            database.executemany(touch, [(now, code) for code in in_use])
            database.execute("DELETE FROM tables WHERE used < ?", (now - seconds,))
            database.execute("DELETE FROM games WHERE code NOT IN (SELECT code FROM tables)")


@contextmanager
def opened(path: Path) -> Iterator[TableStore]:
    """One server at a time holds a file. It has the seeds, so it is private."""
    from filelock import FileLock, Timeout

    database = Database("file of tables", path, VERSION, _SCHEMA)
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
        yield TableStore(database, connection)
