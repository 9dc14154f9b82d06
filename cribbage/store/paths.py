"""Says where each file is kept, unless the player says otherwise."""

import os
from contextlib import suppress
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


def files_with_secrets() -> list[Path]:
    """Return the files in the data folder that may hold a game's seed or a seat's token."""
    main_files = (usual_save(), history_file(), hosted_file(), served_file())
    # Others go with each, and have longer names: `game.json.previous`, `hosted.sqlite3-wal`.
    beginnings = tuple(file.name for file in main_files)
    found: list[Path] = []
    with suppress(OSError):  # A folder may be missing, or unreadable.
        found += [file for file in data_folder().iterdir() if file.name.startswith(beginnings)]
        found += seats_folder().iterdir()
    return found
