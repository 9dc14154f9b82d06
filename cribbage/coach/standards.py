"""Standards of play, as `python -m cribbage.coach.calibration` measured them."""

from functools import cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("standards.json")
_ABOUT = 1.4
"""Within this factor either way, one game cannot tell two standards apart."""


class Lapses(msgspec.Struct):
    """Of one level, against itself."""

    points_a_choice: float
    warnings_a_game: float


class Table(msgspec.Struct):
    easy: Lapses
    normal: Lapses
    expert: dict[str, dict[str, float]]
    """Its averages against itself, as dealer and as pone."""


class Scale(msgspec.Struct):
    slope: float
    """The log odds of beating the expert that are lost with each point a deal."""
    variance_a_point: float
    """The variance of the points given up in one deal, over their mean."""
    levels: dict[str, float]
    """The points that each gives up a deal."""


class Standards(msgspec.Struct):
    tables: dict[int, Table]
    """By the number of players."""
    rating: Scale


@cache
def _measured() -> Standards:
    return msgspec.json.decode(FILE.read_bytes(), type=Standards)


def rating() -> Scale:
    return _measured().rating


def expert_averages(players: int) -> dict[str, dict[str, float]]:
    return _measured().tables[players].expert


def standard(players: int, points_a_choice: float) -> str:
    """It completes "You played ..."."""
    table = _measured().tables[players]
    normal, easy = table.normal.points_a_choice, table.easy.points_a_choice
    bands = {
        normal / _ABOUT**4: "as well as the expert",
        normal / _ABOUT: "better than the normal level",
        normal * _ABOUT: "about as well as the normal level",
        easy / _ABOUT: "between the easy and normal levels",
        easy * _ABOUT: "about as well as the easy level",
    }
    found = (words for most, words in bands.items() if points_a_choice <= most)
    return next(found, "less well than the easy level")
