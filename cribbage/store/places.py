"""Where things are kept unless the player says otherwise."""

from pathlib import Path

from platformdirs import user_data_path


def usual_save() -> Path:
    return user_data_path("cribbage", appauthor=False) / "game.json"


def history_file() -> Path:
    return usual_save().with_name("history.sqlite3")
