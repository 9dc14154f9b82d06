"""How well each of the computer's levels plays, so that a person can be set beside them.

`python -m cribbage.coach.calibration` measures these figures. The Structs give its file's keys.
A player's error cost per deal is the chance of winning that they lose in a deal, in points.
"""

from functools import cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("standards.json")
_MARGIN = 1.4
"""Within this factor either way, one game cannot tell two standards of play apart."""


class LevelErrors(msgspec.Struct):
    """How much one level gets wrong when it plays itself."""

    error_cost_per_deal: float = msgspec.field(name="errors_a_deal")
    warnings_a_game: float
    """How often the tutor would speak."""


class PoneAverages(msgspec.Struct):
    """A player's mean points when another deals. Each is None if there was nothing to average."""

    hand: float | None
    pegging: float | None


class DealerAverages(PoneAverages):
    """A player's mean points as the dealer, who has the crib too."""

    crib: float | None


class RoleAverages(msgspec.Struct):
    """A player's mean points as dealer and as pone."""

    dealer: DealerAverages
    pone: PoneAverages


class TableStandards(msgspec.Struct):
    """The figures of each level against itself, at one size of table."""

    easy: LevelErrors
    normal: LevelErrors
    expert: RoleAverages


class RatingScale(msgspec.Struct):
    """The fitted figures that turn a player's errors into a rating."""

    slope: float
    """The log odds of beating the expert that are lost with each point of errors a deal."""
    variance_a_point: float
    """The variance of the errors in one deal, divided by their mean."""
    levels: dict[str, float]
    """The errors a deal of each level but the expert, which has none."""


class Standards(msgspec.Struct):
    """All that standards.json holds."""

    tables: dict[int, TableStandards]
    """The levels' figures, by the number of players."""
    rating: RatingScale


@cache
def _measured() -> Standards:
    return msgspec.json.decode(FILE.read_bytes(), type=Standards)


def rating_scale() -> RatingScale:
    return _measured().rating


def expert_averages(players: int) -> RoleAverages:
    return _measured().tables[players].expert


def compare_with_levels(players: int, error_cost_per_deal: float) -> str:
    """Return the words that complete "You played ...", for a game with this error cost."""
    table = _measured().tables[players]
    normal = table.normal.error_cost_per_deal
    easy = table.easy.error_cost_per_deal
    # The expert makes no errors by its own lights, so about a quarter of normal's stands for it.
    if error_cost_per_deal <= normal / _MARGIN**4:
        return "as well as the expert"
    if error_cost_per_deal <= normal / _MARGIN:
        return "better than the normal level"
    if error_cost_per_deal <= normal * _MARGIN:
        return "about as well as the normal level"
    if error_cost_per_deal <= easy / _MARGIN:
        return "between the easy and normal levels"
    if error_cost_per_deal <= easy * _MARGIN:
        return "about as well as the easy level"
    return "less well than the easy level"
