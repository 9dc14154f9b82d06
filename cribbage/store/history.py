"""Every finished or abandoned game, whole, in SQLite. See docs/files.md."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

from cribbage.errors import CribbageError
from cribbage.rules import json_form
from cribbage.store import database, paths, save_format
from cribbage.store.record import Record

VERSION = 1
_NOTES = """CREATE TABLE IF NOT EXISTS notes (
    kind TEXT NOT NULL, game INTEGER NOT NULL, note TEXT NOT NULL,
    PRIMARY KEY (kind, game)) WITHOUT ROWID"""
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, ending TEXT NOT NULL,
    players INTEGER NOT NULL, record TEXT NOT NULL, UNIQUE (id, ending))""",
    """CREATE TABLE IF NOT EXISTS abandoned (
    id TEXT PRIMARY KEY, players INTEGER NOT NULL, people INTEGER NOT NULL,
    level TEXT NOT NULL, record TEXT NOT NULL)""",
    _NOTES,
)


class UnreadableGame(CribbageError):
    """One row is damaged. The others are still good."""


class History:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._takes_notes = True

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()

    def number_of(self, record: Record) -> int | None:
        found = self._rows("SELECT number FROM games WHERE id = ? AND ending = ?", *_key(record))
        return int(found[0][0]) if found else None

    def add_finished(self, record: Record) -> None:
        """Store a finished game, unless it is there already."""
        self.reclaim(record)
        if self.number_of(record) is None:
            add = "INSERT INTO games (id, ending, players, record) VALUES (?, ?, ?, ?)"
            self._rows(add, *_key(record), len(record.seats), save_format.encode(record))
            # SQLite gives out a deleted game's number again.
            self._rows("DELETE FROM notes WHERE game = last_insert_rowid()")

    def add_from_table(self, record: Record) -> None:
        """A game that is here already from another seat is kept once, for both people."""
        shared_id, seat = record.id.rpartition("-")[0], record.own_seat
        copies = (replace(record, id=f"{shared_id}-{at}") for at in (seat, *record.people))
        if number := next(filter(None, map(self.number_of, copies)), None):
            with suppress(UnreadableGame):
                record = self.game(number)
            if seat not in record.kept_seats:
                record.also_sat_at += (seat,)
                change = "UPDATE games SET record = ? WHERE number = ?"
                self._rows(change, save_format.encode(record), number)
                self._rows("DELETE FROM notes WHERE game = ?", number)
        else:
            self.add_finished(record)

    def add_abandoned(self, record: Record) -> None:
        if record.game.moves and not record.game.end:
            table = len(record.seats), len(record.people), record.level
            add = "INSERT OR REPLACE INTO abandoned VALUES (?, ?, ?, ?, ?)"
            self._rows(add, record.id, *table, save_format.encode(record))

    def reclaim(self, record: Record) -> None:
        """This game is not abandoned after all."""
        self._rows("DELETE FROM abandoned WHERE id = ?", record.id)

    def abandoned(self, in_play: Record | None) -> dict[tuple[int, str], int]:
        """How many games against the computer were abandoned, by table size and level."""
        count = """SELECT players, level, count(*) FROM abandoned
            WHERE people = 1 AND id IS NOT ? GROUP BY 1, 2"""
        rows = self._rows(count, in_play and in_play.id)
        return {(players, level): games for players, level, games in rows}

    def numbers(self) -> list[int]:
        return sorted(number for (number,) in self._rows("SELECT number FROM games"))

    def numbers_of(self, game_id: str) -> list[int]:
        """A game has several if copies of its save were played to different ends."""
        return sorted(n for (n,) in self._rows("SELECT number FROM games WHERE id = ?", game_id))

    def game(self, number: int) -> Record:
        rows = self._rows("SELECT CAST(record AS BLOB) FROM games WHERE number = ?", number)
        if not rows:
            raise CribbageError(f"There is no game {number}. `cribbage stats --games` lists them.")
        try:
            record = save_format.decode(rows[0][0])
            if not record.game.end:
                raise CribbageError("it has no ending")
        except CribbageError as error:
            cause = str(error).rstrip(".")
            raise UnreadableGame(f"Game {number} in the history cannot be read: {cause}.") from None
        return record

    def latest(self) -> Iterator[Record]:
        """The games that can be read, newest first."""
        for number in reversed(self.numbers()):
            with suppress(UnreadableGame):
                yield self.game(number)

    def notes(self, kind: str) -> dict[int, bytes]:
        """Figures worked out from games, by number. They are a cache, so any may be missing."""
        with suppress(sqlite3.Error):
            find = "SELECT game, CAST(note AS BLOB) FROM notes WHERE kind = ?"
            return dict(self._rows(find, kind))
        return {}

    def add_note(self, kind: str, number: int, note: object) -> None:
        """Keep a note if the history allows it. One refusal is enough to stop asking."""
        if self._takes_notes:
            try:
                self._rows(_NOTES)
                add = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)"
                self._rows(add, kind, number, json_form.write(note))
            except sqlite3.Error:
                self._takes_notes = False


def _key(record: Record) -> tuple[str, str]:
    moves = json.dumps([json_form.stored_move(move) for move in record.game.moves])
    return record.id, sha256(moves.encode()).hexdigest()


def _database() -> database.Database:
    return database.Database("history", paths.history_file(), VERSION, _SCHEMA)


@contextmanager
def reading() -> Iterator[History]:
    with _database().reading() as connection:
        yield History(connection)


@contextmanager
def writing() -> Iterator[History]:
    """One transaction, which holds the history against everyone else from its start."""
    with _database().writing() as connection:
        yield History(connection)
