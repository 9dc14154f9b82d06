"""Lessons and drills done so far, in SQLite. See docs/files.md."""

from datetime import date, timedelta
from typing import Any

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


def kept(kind: str) -> dict[str, str]:
    with _database().reading() as database:
        return dict(database.execute("SELECT name, value FROM kept WHERE kind = ?", (kind,)))


def keep(kind: str, name: str, value: str) -> None:
    with _database().writing() as database:
        database.execute("REPLACE INTO kept VALUES (?, ?, ?)", (kind, name, value))


def add_answer(day: date, drill: str, correct: bool, missed: list[str]) -> None:
    with _database().writing() as database:
        row = day.isoformat(), drill, correct, " ".join(missed)
        database.execute("INSERT INTO answers VALUES (?, ?, ?, ?)", row)


def recent_counts() -> list[tuple[bool, list[str]]]:
    """Whether each of the last hands was counted right, and the kinds of points missed in it."""
    with _database().reading() as database:
        find = (
            "SELECT correct, missed FROM answers WHERE drill = 'count' ORDER BY rowid DESC LIMIT ?"
        )
        return [
            (bool(ok), str(missed).split()) for ok, missed in database.execute(find, (_LATELY,))
        ]


def streak(today: date) -> int:
    """Days in a row with a daily drill. Today's may be still to come."""
    days = {name.partition(" ")[0] for name in kept("daily")}
    last, length = today if today.isoformat() in days else today - timedelta(1), 0
    while (last - timedelta(length)).isoformat() in days:
        length += 1
    return length


def summary(today: date) -> dict[str, Any]:
    answers: dict[str, list[bool]] = {}
    with _database().reading() as database:
        for drill, correct in database.execute("SELECT drill, correct FROM answers ORDER BY rowid"):
            answers.setdefault(drill, []).append(bool(correct))
    kinds = {
        drill: {
            "asked": len(all_),
            "right": sum(all_),
            "lately": sum(all_[-_LATELY:]) / len(all_[-_LATELY:]),
        }
        for drill, all_ in answers.items()
    }
    return {"kinds": kinds, "streak": streak(today)}
