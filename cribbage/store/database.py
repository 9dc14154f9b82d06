"""Opens an SQLite file that has a format version, and puts its failures into plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cribbage.errors import CribbageError
from cribbage.store import files

_LOCK_WAIT_SECONDS = 2
"""How long to wait for another program's lock. It is short, because SQLite ignores Ctrl-C."""
_ADVICE = "Make room or allow writing. If it is damaged, move it aside to start a fresh one."


class Database(NamedTuple):
    """Describes one SQLite file, and opens connections to it."""

    name: str
    """What messages call the file, such as "history"."""
    path: Path
    version: int
    """The format version that this release writes. A file with a higher one is refused."""
    schema: tuple[str, ...]
    """The statements that create any of its tables that are missing."""

    @contextmanager
    def explaining_failures(self) -> Iterator[None]:
        """Turn an SQLite error in the block into a message that names the cause and the file."""
        try:
            yield
        except sqlite3.Error as error:
            if "locked" in str(error):
                cause = f"The {self.name} is locked by another program."
                raise CribbageError(cause, self.path, "Close that one, and try again.") from None
            if "readonly" in str(error):
                self.check_writable()
            cause = f"The {self.name} cannot be used: {error}."
            raise CribbageError(cause, self.path, _ADVICE) from None

    def check_writable(self) -> None:
        """Raise an error that names the database's folder or file, if one of them is read-only.

        A database is several files, and SQLite's own error does not say which is at fault.
        """
        parts = [Path(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")]
        for file in (self.path.parent, *parts):
            if file.exists() and not os.access(file, os.W_OK):
                cause = f"The {self.name} cannot be used, because this is read-only:"
                raise CribbageError(cause, file, "Allow writing to it, and try again.")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection to read from, without creating the file.

        If the file is missing or has no tables yet, an empty database in memory takes its place.
        """
        files.make_stored_files_private()
        with self.explaining_failures():
            if self.path.exists():
                with closing(self._connect(self.path)) as connection:
                    has_tables = self._stored_version(connection) != 0
                    if has_tables:
                        yield connection
                        return
            with closing(self._connect(":memory:")) as connection:
                self._create_tables(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection in a transaction, which is committed unless the block raises."""
        with self.explaining_failures(), closing(self.begin()) as connection:
            yield connection
            connection.execute("COMMIT")

    def begin(self) -> sqlite3.Connection:
        """Return a connection in an exclusive transaction, creating the file and its tables."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite would let everyone read a new file. Its journals take this file's permissions.
            with suppress(FileExistsError):
                self.path.touch(mode=files.PRIVATE_MODE, exist_ok=False)
        except OSError as error:
            # As an SQLite error, it gets the same explanation as any other failure to write.
            raise sqlite3.OperationalError(error.strerror) from None
        files.make_stored_files_private()
        connection = self._connect(self.path)
        try:
            connection.execute("BEGIN EXCLUSIVE")
            is_new_file = self._stored_version(connection) == 0
            if is_new_file:
                connection.execute(f"PRAGMA user_version = {self.version}")
            self._create_tables(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        # Without this, a commit on macOS stops at the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        return connection

    def _stored_version(self, connection: sqlite3.Connection) -> int:
        """Return the file's format version, which is 0 for a blank file. Refuse a newer one."""
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > self.version:
            cause = f"A newer version of cribbage wrote the {self.name}."
            raise CribbageError(cause, self.path, "Upgrade cribbage to use it.")
        return version

    def _create_tables(self, connection: sqlite3.Connection) -> None:
        for statement in self.schema:
            connection.execute(statement)
