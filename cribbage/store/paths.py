"""Where things are kept unless the player says otherwise."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("CRIBBAGE_DATA") or user_data_path("cribbage", appauthor=False))


def usual_save() -> Path:
    return data_folder() / "game.json"


def history_file() -> Path:
    return data_folder() / "history.sqlite3"


def hosted_file() -> Path:
    return data_folder() / "hosted.sqlite3"
