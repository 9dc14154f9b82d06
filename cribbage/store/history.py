"""Every finished or abandoned game, whole, in SQLite. See docs/files.md."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

from cribbage.errors import CribbageError
from cribbage.rules import json_form
from cribbage.store import save_format
from cribbage.store.record import Record

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, ending TEXT NOT NULL,
    players INTEGER NOT NULL, record TEXT NOT NULL, UNIQUE (id, ending));
CREATE TABLE IF NOT EXISTS abandoned (
    id TEXT PRIMARY KEY, players INTEGER NOT NULL, people INTEGER NOT NULL,
    level TEXT NOT NULL, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS notes (
    kind TEXT NOT NULL, game INTEGER NOT NULL, note TEXT NOT NULL,
    PRIMARY KEY (kind, game)) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_WAIT_SECONDS = 30


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._database:
            return self._database.execute(query, values).fetchall()

    def add_finished(self, record: Record) -> int:
        """Store a finished game unless it is there already, and give its number."""
        moves = json.dumps([json_form.stored_move(move) for move in record.game.moves])
        key = record.id, sha256(moves.encode()).hexdigest()
        find = "SELECT number FROM games WHERE id = ? AND ending = ?"
        if not self._rows(find, *key):
            self.reclaim(record)
            add = "INSERT OR IGNORE INTO games (id, ending, players, record) VALUES (?, ?, ?, ?)"
            self._rows(add, *key, len(record.seats), save_format.encode(record))
        return int(self._rows(find, *key)[0][0])

    def add_abandoned(self, record: Record) -> None:
        table = len(record.seats), len(record.people), record.level
        add = "INSERT OR REPLACE INTO abandoned VALUES (?, ?, ?, ?, ?)"
        self._rows(add, record.id, *table, save_format.encode(record))

    def reclaim(self, record: Record) -> None:
        """This game is not abandoned after all."""
        self._rows("DELETE FROM abandoned WHERE id = ?", record.id)

    def abandoned(self) -> dict[tuple[int, str], int]:
        """How many games against the computer were abandoned, by table size and level."""
        count = "SELECT players, level, count(*) FROM abandoned WHERE people = 1 GROUP BY 1, 2"
        return {(players, level): games for players, level, games in self._rows(count)}

    def numbers(self) -> list[int]:
        return sorted(number for (number,) in self._rows("SELECT number FROM games"))

    def game(self, number: int) -> Record | None:
        for (saved,) in self._rows("SELECT record FROM games WHERE number = ?", number):
            try:
                return save_format.decode(saved)
            except CribbageError as error:
                raise sqlite3.DataError(f"game {number} is unreadable, as {error}") from None
        return None

    def last_for_two(self) -> Record | None:
        last = self._rows("SELECT number FROM games WHERE players = 2 ORDER BY 1 DESC LIMIT 1")
        return self.game(last[0][0]) if last else None

    def notes(self, kind: str) -> dict[int, Any]:
        """Figures worked out from games, by number. They can always be worked out again."""
        rows = self._rows("SELECT game, note FROM notes WHERE kind = ?", kind)
        return {number: json.loads(note) for number, note in rows}

    def add_note(self, kind: str, number: int, note: object) -> None:
        self._rows("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", kind, number, json.dumps(note))


@contextmanager
def opened(path: Path) -> Iterator[History]:
    way_out = "Make room or allow writing. If it is damaged, move it aside to start a fresh one."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CribbageError(
            f"The history cannot be kept: {error.strerror}.", path, way_out
        ) from None
    try:
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                cause = "A newer version of cribbage wrote the history."
                raise CribbageError(cause, path, "Upgrade cribbage to use it.")
            if version < VERSION:
                database.executescript(_SCHEMA)
            yield History(database)
    except sqlite3.Error as error:
        raise CribbageError(f"The history cannot be used: {error}.", path, way_out) from None
