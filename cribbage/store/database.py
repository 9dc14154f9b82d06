"""Opens an SQLite file that has a format version, and puts its failures into plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from cribbage.errors import CribbageError

_WAIT_SECONDS = 2
"""For another program's lock. Ctrl-C is not heard while SQLite waits, so this is short."""
_WAY_OUT = "Make room or allow writing. If it is damaged, move it aside to start a fresh one."


class Database(NamedTuple):
    name: str
    path: Path
    version: int
    schema: tuple[str, ...]

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if "locked" in str(error):
                cause = f"The {self.name} is locked by another program."
                raise CribbageError(cause, self.path, "Close that one, and try again.") from None
            if "readonly" in str(error):
                self.check_writable()
            cause = f"The {self.name} cannot be used: {error}."
            raise CribbageError(cause, self.path, _WAY_OUT) from None

    def check_writable(self) -> None:
        """SQLite does not say which of a database's files is the read-only one."""
        files = [Path(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")]
        for file in (self.path.parent, *files):
            if file.exists() and not os.access(file, os.W_OK):
                cause = f"The {self.name} cannot be used, because this is read-only:"
                raise CribbageError(cause, file, "Allow writing to it, and try again.")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Looking makes no file: one that is missing or blank reads as empty."""
        with self.explained():
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    if self._version_of(connection):
                        yield connection
                        return
            with closing(self._connect(":memory:")) as connection:
                self._make_schema(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.explained(), closing(self.begin()) as connection:
            yield connection
            connection.execute("COMMIT")

    def begin(self) -> sqlite3.Connection:
        """A connection in an exclusive transaction, with the whole schema made."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise sqlite3.OperationalError(error.strerror) from None
        connection = self._connect(self.path)
        try:
            connection.execute("BEGIN EXCLUSIVE")
            if not self._version_of(connection):
                connection.execute(f"PRAGMA user_version = {self.version}")
            self._make_schema(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA fullfsync = ON")  # Or on macOS a commit stops short of the disk.
        return connection

    def _version_of(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > self.version:
            cause = f"A newer version of cribbage wrote the {self.name}."
            raise CribbageError(cause, self.path, "Upgrade cribbage to use it.")
        return version

    def _make_schema(self, connection: sqlite3.Connection) -> None:
        for statement in self.schema:
            connection.execute(statement)
