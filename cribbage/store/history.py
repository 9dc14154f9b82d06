"""Keeps every finished, abandoned or kept game, whole, in SQLite. See docs/files.md."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from cribbage.errors import CribbageError
from cribbage.rules import json_form
from cribbage.rules.setup import Setup
from cribbage.store import database, kept_game, paths, save_format
from cribbage.store.kept_game import KeptGame
from cribbage.store.record import Record

if TYPE_CHECKING:
    from cribbage.notation.written_game import WrittenGame

VERSION = 1
_WRITTEN = "written"
"""This stands in the `ending` column of a kept written game, which need not be finished."""
_CREATE_NOTES = """CREATE TABLE IF NOT EXISTS notes (
    kind TEXT NOT NULL, game INTEGER NOT NULL, note TEXT NOT NULL,
    PRIMARY KEY (kind, game)) WITHOUT ROWID"""
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, ending TEXT NOT NULL,
    players INTEGER NOT NULL, record TEXT NOT NULL, UNIQUE (id, ending))""",
    """CREATE TABLE IF NOT EXISTS abandoned (
    id TEXT PRIMARY KEY, players INTEGER NOT NULL, people INTEGER NOT NULL,
    level TEXT NOT NULL, record TEXT NOT NULL)""",
    _CREATE_NOTES,
)


class UnreadableGame(CribbageError):
    """One game in the history is damaged. The others can still be read."""


class History:
    """An open connection to the history. Get one from `reading` or `writing`.

    Finished games are numbered from 1, and written games that are kept share those numbers.
    Abandoned games, which were put aside unfinished, are listed apart from them. A note is a cached
    figure that was worked out from a numbered game.

    A written game is one that a player typed in, and a `KeptGame` holds its text. In the `games`
    table, `ending` is a hash of a finished game's moves, or `_WRITTEN` for a written game.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._can_write_notes = True

    def _execute(self, statement: str, *values: object) -> list[Any]:
        return self._connection.execute(statement, values).fetchall()

    # Finished games.

    def number_of(self, record: Record) -> int | None:
        """Return the number under which this finished game is stored, or None."""
        rows = self._execute(
            "SELECT number FROM games WHERE id = ? AND ending = ?", record.id, _moves_hash(record)
        )
        return int(rows[0][0]) if rows else None

    def add_finished(self, record: Record) -> None:
        """Store a finished game, unless it is there already."""
        self.unmark_abandoned(record)
        if self.number_of(record) is not None:
            return
        self._execute(
            "INSERT INTO games (id, ending, players, record) VALUES (?, ?, ?, ?)",
            record.id,
            _moves_hash(record),
            len(record.seats),
            save_format.encode(record),
        )
        # SQLite gives out a deleted game's number again, so old notes may be filed under it.
        self._execute("DELETE FROM notes WHERE game = last_insert_rowid()")

    def add_from_table(self, record: Record) -> None:
        """Store a finished game from a private table.

        Two people who share a data folder may each bring a copy of the same game. It is stored
        once, with both of their seats.
        """
        number = self._number_of_any_copy(record)
        if number is None:
            self.add_finished(record)
            return
        try:
            stored = self.game(number)
        except UnreadableGame:
            return  # A damaged game is left untouched.
        if record.own_seat not in stored.kept_seats:
            stored.also_sat_at += (record.own_seat,)
            self._execute(
                "UPDATE games SET record = ? WHERE number = ?", save_format.encode(stored), number
            )
            # The notes were worked out for one seat only.
            self._execute("DELETE FROM notes WHERE game = ?", number)

    def _number_of_any_copy(self, record: Record) -> int | None:
        """Return the number of a private table's game, whichever seat's copy is stored."""
        # A seat's copy has the server's id for the game, a hyphen, and the seat.
        servers_id = record.id.rpartition("-")[0]
        for seat in (record.own_seat, *record.people):
            number = self.number_of(replace(record, id=f"{servers_id}-{seat}"))
            if number is not None:
                return number
        return None

    def numbers(self) -> list[int]:
        """Return the numbers of all the finished games, oldest first."""
        rows = self._execute("SELECT number FROM games WHERE ending != ?", _WRITTEN)
        return sorted(number for (number,) in rows)

    def numbers_of(self, game_id: str) -> list[int]:
        """Return the numbers of the games that have this id.

        There are several if copies of one save were played to different ends.
        """
        rows = self._execute("SELECT number FROM games WHERE id = ?", game_id)
        return sorted(number for (number,) in rows)

    def game(self, number: int) -> Record:
        """Return the finished game with this number. Raise `UnreadableGame` if it is damaged."""
        stored = self._stored_json(number)
        with _explaining_damage(number):
            record = save_format.decode(stored)
            if not record.game.end:
                raise CribbageError("it has no ending")
        return record

    def _stored_json(self, number: int) -> bytes:
        """Return the JSON of the game with this number."""
        # It is read as bytes, so that text that is not UTF-8 counts as damage to this game alone.
        rows = self._execute("SELECT CAST(record AS BLOB) FROM games WHERE number = ?", number)
        if not rows:
            raise CribbageError(f"There is no game {number}. `cribbage stats --games` lists them.")
        return bytes(rows[0][0])

    def latest(self) -> Iterator[Record]:
        """Yield the finished games that can be read, newest first."""
        for number in reversed(self.numbers()):
            with suppress(UnreadableGame):
                yield self.game(number)

    def setups(self) -> Iterator[tuple[int | None, Setup]]:
        """Yield the number and setup of each game played here. An abandoned one has no number."""
        rows = self._execute(
            """SELECT number, CAST(record AS BLOB) FROM games WHERE ending != ?
            UNION ALL SELECT NULL, CAST(record AS BLOB) FROM abandoned""",
            _WRITTEN,
        )
        for number, stored in rows:
            with suppress(CribbageError):
                yield number, save_format.decode_setup(stored)

    # Written games.

    def written_numbers(self) -> list[int]:
        """Return the numbers of the written games that are kept, oldest first."""
        rows = self._execute("SELECT number FROM games WHERE ending = ?", _WRITTEN)
        return sorted(number for (number,) in rows)

    def kept_game(self, number: int) -> KeptGame:
        """Return the kept game with this number. Raise `UnreadableGame` if it is damaged."""
        stored = self._stored_json(number)
        with _explaining_damage(number):
            return kept_game.decode(stored)

    def parse_kept_game(self, number: int) -> "WrittenGame":
        """Return the game that a kept text describes. Raise `UnreadableGame` if it is damaged."""
        from cribbage.notation import replaying  # It is not loaded at start-up.

        kept = self.kept_game(number)
        with _explaining_damage(number):
            game = kept.read()
            replaying.replayed(game)  # Some damage shows only here.
        return game

    def add_written(self, kept: KeptGame) -> int:
        """Store a written game, and return its number."""
        self._execute(
            "INSERT INTO games (id, ending, players, record) VALUES (?, ?, ?, ?)",
            kept.id,
            _WRITTEN,
            len(kept.read().names),
            kept_game.encode(kept),
        )
        (number,) = self.numbers_of(kept.id)
        # SQLite gives out a deleted game's number again, so old notes may be filed under it.
        self._execute("DELETE FROM notes WHERE game = ?", number)
        return number

    def replace_written(self, number: int, kept: KeptGame) -> None:
        self._execute(
            "UPDATE games SET record = ? WHERE number = ?", kept_game.encode(kept), number
        )
        self._execute("DELETE FROM notes WHERE game = ?", number)

    def forget_written(self, number: int) -> None:
        self._execute("DELETE FROM games WHERE number = ? AND ending = ?", number, _WRITTEN)
        self._execute("DELETE FROM notes WHERE game = ?", number)

    # Abandoned games.

    def add_abandoned(self, record: Record) -> None:
        """List a game as abandoned, unless it is over or nobody has moved in it."""
        if record.game.end or not record.game.moves:
            return
        self._execute(
            "INSERT OR REPLACE INTO abandoned VALUES (?, ?, ?, ?, ?)",
            record.id,
            len(record.seats),
            len(record.people),
            record.level,
            save_format.encode(record),
        )

    def unmark_abandoned(self, record: Record) -> None:
        """Take a game off the abandoned list, because it is being played again or is finished."""
        self._execute("DELETE FROM abandoned WHERE id = ?", record.id)

    def abandoned(self, in_play: Record | None) -> dict[tuple[int, str], int]:
        """Count the abandoned games against the computer, by number of players and level.

        The game that is `in_play` is not counted, even if it is still listed.
        """
        rows = self._execute(
            """SELECT players, level, count(*) FROM abandoned
            WHERE people = 1 AND id IS NOT ? GROUP BY players, level""",
            in_play.id if in_play else None,
        )
        return {(players, level): games for players, level, games in rows}

    # Notes.

    def notes(self, kind: str) -> dict[int, bytes]:
        """Return the notes of one kind as JSON, by game number. Any of them may be missing."""
        try:
            rows = self._execute("SELECT game, CAST(note AS BLOB) FROM notes WHERE kind = ?", kind)
        except sqlite3.Error:
            return {}  # Notes are only a cache, so their table may have been deleted.
        return dict(rows)

    def add_note(self, kind: str, number: int, note: object) -> None:
        """Store a note on a game, or do nothing if the history is locked or read-only."""
        if not self._can_write_notes:
            return
        try:
            self._execute(_CREATE_NOTES)
            self._execute(
                "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", kind, number, json_form.write(note)
            )
        except sqlite3.Error:
            # Each further try could wait for the same lock again.
            self._can_write_notes = False


@contextmanager
def _explaining_damage(number: int) -> Iterator[None]:
    """Turn an error in the block into an `UnreadableGame` that names the game."""
    try:
        yield
    except CribbageError as error:
        cause = str(error).rstrip(".")
        raise UnreadableGame(f"Game {number} in the history cannot be read: {cause}.") from None


def _moves_hash(record: Record) -> str:
    """Return a game's `ending` column, which tells apart two finishes of the same save."""
    moves = json.dumps([json_form.stored_move(move) for move in record.game.moves])
    return sha256(moves.encode()).hexdigest()


def _database() -> database.Database:
    return database.Database("history", paths.history_file(), VERSION, _SCHEMA)


@contextmanager
def reading() -> Iterator[History]:
    """Open the history to read it. If there is no file yet, it reads as empty."""
    with _database().reading() as connection:
        yield History(connection)


@contextmanager
def writing() -> Iterator[History]:
    """Open the history for one transaction, and lock out every other program until it ends."""
    with _database().writing() as connection:
        yield History(connection)
