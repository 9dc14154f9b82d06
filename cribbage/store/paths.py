"""Says where each file is kept, unless the player says otherwise."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("CRIBBAGE_DATA") or user_data_path("cribbage", appauthor=False))


def usual_save() -> Path:
    return data_folder() / "game.json"


def history_file() -> Path:
    return data_folder() / "history.sqlite3"


def practice_file() -> Path:
    return data_folder() / "practice.sqlite3"


def hosted_file() -> Path:
    """Return the file that holds the tables of `cribbage host`."""
    return data_folder() / "hosted.sqlite3"


def served_file() -> Path:
    """Return the file that holds the tables of `cribbage serve`."""
    return data_folder() / "served.sqlite3"


def seats_folder() -> Path:
    """Return the folder that holds the player's name, and a ticket for each private table."""
    return data_folder() / "seats"
