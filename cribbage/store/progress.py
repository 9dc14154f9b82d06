"""Keeps a player's progress in lessons and drills, in SQLite. See docs/files.md.

The `answers` table has a row for each drill question. The `kept` table holds named values of
five kinds: a "lesson" bookmark, a "daily" drill's result, a "mistake" that is being learned, how
a player likes to "choose" cards, and that a player types q for the "queen". A damaged row is passed
over and left in the file.
"""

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
_RECENT_ANSWERS = 20
"""How many of the latest answers to a drill count as recent."""
_DAILY_MARKS = re.compile("[-+]+")
"""A daily drill's result has a plus for each right answer, and a minus for each wrong one."""


class _Answer(NamedTuple):
    """One row of the `answers` table."""

    drill: str
    correct: bool
    missed: list[str]
    """The kinds of points that the player overlooked, such as "run"."""


class _KeptValue(NamedTuple):
    """One row of the `kept` table."""

    kind: str
    name: str
    value: str


class DrillRecord(Struct):
    """A player's results in one kind of drill."""

    asked: int
    right: int
    lately: float
    """The share of the recent answers that were right."""


class Drills(Struct):
    """A player's results in every kind of drill, as `stats` gives them."""

    kinds: dict[str, DrillRecord] = {}
    streak: int = 0


def kept(kind: str) -> dict[str, str]:
    """Return the stored values of one kind, by name."""
    return {row.name: row.value for row in _read_kept_values() if row and row.kind == kind}


def keep(kind: str, name: str, value: str) -> None:
    """Store a value, in place of any other of that kind and name."""
    with _database().writing() as database:
        database.execute("REPLACE INTO kept VALUES (?, ?, ?)", (kind, name, value))


def add_answer(day: date, drill: str, correct: bool, missed: list[str]) -> None:
    with _database().writing() as database:
        row = (day.isoformat(), drill, correct, " ".join(missed))
        database.execute("INSERT INTO answers VALUES (?, ?, ?, ?)", row)


class PracticeHistory:
    """Reads the whole record of practice once, and answers questions about it."""

    def __init__(self) -> None:
        answers = _read_answers()
        kept_values = _read_kept_values()
        self.damaged = answers.count(None) + kept_values.count(None)
        """The number of rows that could not be read."""
        self._answers = [answer for answer in answers if answer]
        # A daily result's name is its date, which a space and the kind of drill may follow.
        daily_names = [row.name for row in kept_values if row and row.kind == "daily"]
        self._daily_dates = {name.partition(" ")[0] for name in daily_names}

    def recent_counts(self) -> list[tuple[bool, list[str]]]:
        """Return, for each hand counted lately, whether it was right and the points missed."""
        counts = [answer for answer in self._answers if answer.drill == "count"]
        return [(answer.correct, answer.missed) for answer in counts[-_RECENT_ANSWERS:]]

    def streak(self, today: date) -> int:
        """Return the number of days in a row on which the daily drill has been done."""
        day = today
        if day.isoformat() not in self._daily_dates:
            day -= timedelta(days=1)  # Today's may be still to come, so it breaks no streak.
        length = 0
        while day.isoformat() in self._daily_dates:
            length += 1
            day -= timedelta(days=1)
        return length

    def summary(self, today: date) -> Drills:
        """Return the results in each kind of drill, and the daily streak."""
        # A mark is True for a right answer.
        marks_by_drill: dict[str, list[bool]] = {}
        for answer in self._answers:
            marks_by_drill.setdefault(answer.drill, []).append(answer.correct)
        kinds = {}
        for drill, marks in marks_by_drill.items():
            recent = marks[-_RECENT_ANSWERS:]
            kinds[drill] = DrillRecord(
                asked=len(marks), right=marks.count(True), lately=recent.count(True) / len(recent)
            )
        return Drills(kinds, self.streak(today))


def _database() -> Database:
    return Database("record of practice", paths.practice_file(), VERSION, _SCHEMA)


def _read_answers() -> list[_Answer | None]:
    """Return every answer, oldest first, with None for each row that is damaged."""
    rows = _read_rows("SELECT drill, CAST(correct AS TEXT), missed FROM answers ORDER BY rowid")
    return [_checked_answer(*row) if row else None for row in rows]


def _checked_answer(drill: str, correct: str, missed: str) -> _Answer | None:
    """Return the answer in a row's cells, or None if they are damaged."""
    if drill.isalpha() and correct in ("0", "1"):
        return _Answer(drill, correct=correct == "1", missed=missed.split())
    return None


def _read_kept_values() -> list[_KeptValue | None]:
    """Return every kept value, with None for each row that is damaged."""
    rows = _read_rows("SELECT kind, name, value FROM kept")
    return [_checked_value(*row) if row else None for row in rows]


def _checked_value(kind: str, name: str, value: str) -> _KeptValue | None:
    """Return the value in a row's cells, or None if it is a daily result that is damaged."""
    if kind == "daily" and not _DAILY_MARKS.fullmatch(value):
        return None
    return _KeptValue(kind, name, value)


def _read_rows(query: str) -> list[tuple[str, ...] | None]:
    """Return the rows of a query as text, with None for a row that has any other kind of cell."""
    with _database().reading() as database:
        # If SQLite decoded the text itself, one bad cell would fail the whole query.
        database.text_factory = bytes
        return [_decoded(row) for row in database.execute(query)]


def _decoded(row: tuple[object, ...]) -> tuple[str, ...] | None:
    """Return a row's cells as text, or None if any is null, a number, or not UTF-8."""
    cells = []
    for cell in row:
        if not isinstance(cell, bytes):
            return None
        try:
            cells.append(cell.decode())
        except UnicodeDecodeError:
            return None
    return tuple(cells)
