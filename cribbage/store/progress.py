"""Lessons and drills done so far, in SQLite. See docs/files.md."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from msgspec import Struct

from cribbage.store import paths
from cribbage.store.database import Database

VERSION = 1
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS answers (
    day TEXT NOT NULL, drill TEXT NOT NULL, correct INTEGER NOT NULL, missed TEXT NOT NULL)""",
    "CREATE TABLE IF NOT EXISTS kept (kind TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, name))",
)
_LATELY = 20
"""Answers."""


def _database() -> Database:
    return Database(
        "record of practice", paths.data_folder() / "practice.sqlite3", VERSION, _SCHEMA
    )


class _Answer(NamedTuple):
    drill: str
    correct: bool
    missed: list[str]


def _rows(query: str) -> list[tuple[str, ...] | None]:
    """As text. A row is None if any of it is missing, or is not text."""
    with _database().reading() as database:
        database.text_factory = bytes
        return [_as_text(row) for row in database.execute(query)]


def _as_text(row: tuple[object, ...]) -> tuple[str, ...] | None:
    try:
        cells = [cell.decode() for cell in row if isinstance(cell, bytes)]
    except UnicodeDecodeError:
        return None
    return tuple(cells) if len(cells) == len(row) else None


def _answers() -> list[_Answer | None]:
    """Oldest first, with None for each that is damaged."""
    answers: list[_Answer | None] = []
    for row in _rows("SELECT drill, CAST(correct AS TEXT), missed FROM answers ORDER BY rowid"):
        if row and row[0].isalpha() and row[1] in ("0", "1"):
            drill, correct, missed = row
            answers.append(_Answer(drill, correct == "1", missed.split()))
        else:
            answers.append(None)
    return answers


def _kept() -> list[tuple[str, ...] | None]:
    """Each is a kind, a name and a value, or None if it is damaged."""

    def is_sound(kind: str, _name: str, value: str) -> bool:
        return kind != "daily" or bool(re.fullmatch("[-+]+", value))

    rows = _rows("SELECT kind, name, value FROM kept")
    return [row if row and is_sound(*row) else None for row in rows]


def kept(kind: str) -> dict[str, str]:
    return {name: value for its_kind, name, value in filter(None, _kept()) if its_kind == kind}


def keep(kind: str, name: str, value: str) -> None:
    with _database().writing() as database:
        database.execute("REPLACE INTO kept VALUES (?, ?, ?)", (kind, name, value))


def add_answer(day: date, drill: str, correct: bool, missed: list[str]) -> None:
    with _database().writing() as database:
        row = day.isoformat(), drill, correct, " ".join(missed)
        database.execute("INSERT INTO answers VALUES (?, ?, ?, ?)", row)


class DrillRecord(Struct):
    asked: int
    right: int
    lately: float


class Drills(Struct):
    kinds: dict[str, DrillRecord] = {}
    streak: int = 0


class Practice:
    """The whole record, as it stood when it was read."""

    def __init__(self) -> None:
        answers, rows = _answers(), _kept()
        self.damaged = answers.count(None) + rows.count(None)
        """How many rows are passed over. They are left in the file."""
        self._answers = list(filter(None, answers))
        self._days = {row[1].partition(" ")[0] for row in rows if row and row[0] == "daily"}

    def recent_counts(self) -> list[tuple[bool, list[str]]]:
        """Whether each of the last hands was counted right, and the kinds of points missed."""
        return [(a.correct, a.missed) for a in self._answers if a.drill == "count"][-_LATELY:]

    def streak(self, today: date) -> int:
        """Days in a row with a daily drill. Today's may be still to come."""
        last, length = today if today.isoformat() in self._days else today - timedelta(1), 0
        while (last - timedelta(length)).isoformat() in self._days:
            length += 1
        return length

    def summary(self, today: date) -> Drills:
        by_drill: dict[str, list[bool]] = {}
        for answer in self._answers:
            by_drill.setdefault(answer.drill, []).append(answer.correct)
        kinds = {
            drill: DrillRecord(
                len(marks), sum(marks), sum(marks[-_LATELY:]) / len(marks[-_LATELY:])
            )
            for drill, marks in by_drill.items()
        }
        return Drills(kinds, self.streak(today))
