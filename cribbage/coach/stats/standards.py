"""Standards of play, as `python -m cribbage.coach.calibration` measured them."""

from functools import cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("standards.json")
_ABOUT = 1.4
"""Within this factor either way, one game cannot tell two standards apart."""


class Lapses(msgspec.Struct):
    """Of one level, against itself."""

    errors_a_deal: float
    warnings_a_game: float


class PoneAverages(msgspec.Struct):
    hand: float | None
    pegging: float | None


class DealerAverages(PoneAverages):
    crib: float | None


class Roles(msgspec.Struct):
    dealer: DealerAverages
    pone: PoneAverages


class Table(msgspec.Struct):
    easy: Lapses
    normal: Lapses
    expert: Roles
    """Its averages against itself."""


class Scale(msgspec.Struct):
    slope: float
    """The log odds of beating the expert that are lost with each point of errors a deal."""
    variance_a_point: float
    """The variance of the errors in one deal, over their mean."""
    levels: dict[str, float]
    """The errors of each a deal."""


class Standards(msgspec.Struct):
    tables: dict[int, Table]
    """By the number of players."""
    rating: Scale


@cache
def _measured() -> Standards:
    return msgspec.json.decode(FILE.read_bytes(), type=Standards)


def rating() -> Scale:
    return _measured().rating


def expert_averages(players: int) -> Roles:
    return _measured().tables[players].expert


def standard(players: int, errors_a_deal: float) -> str:
    """It completes "You played ..."."""
    table = _measured().tables[players]
    normal, easy = table.normal.errors_a_deal, table.easy.errors_a_deal
    bands = {
        normal / _ABOUT**4: "as well as the expert",
        normal / _ABOUT: "better than the normal level",
        normal * _ABOUT: "about as well as the normal level",
        easy / _ABOUT: "between the easy and normal levels",
        easy * _ABOUT: "about as well as the easy level",
    }
    found = (words for most, words in bands.items() if errors_a_deal <= most)
    return next(found, "less well than the easy level")
