"""A rating free of luck: how often a player would beat the expert, going by their errors.

The log of the odds falls in step with the points given up a deal. docs/coach.md has the method.
"""

from collections.abc import Sequence
from math import exp, hypot, log, sqrt
from typing import Any, NamedTuple

from cribbage.coach import standards

EXPERT_ELO = 2000
_ELO_SCALE = 400 / log(10)
"""Elo points to one unit of log odds: 400 points are odds of ten to one."""
LEAST_GAMES = 3
FADE = 0.5 ** (1 / 10)
"""A game counts for this much of the next, so for half after ten more."""
_USUAL_GAMES = 3
"""A few games say little of how unevenly someone plays, so this many usual ones are mixed in."""
_STYLE = 0.12
"""In log odds: how far styles that give up the same points differ, as by playing to the score."""
_Z = 1.96
_TREND_STEPS = 30


class Sample(NamedTuple):
    """One two-player game."""

    points_a_deal: float
    deals: int


def win_share(points_a_deal: float) -> float:
    return _share(_log_odds(points_a_deal))


def elo(points_a_deal: float) -> int:
    return _elo(_log_odds(points_a_deal))


def rating(games: Sequence[Sample]) -> dict[str, Any] | None:
    """From the games in the order played, in the shape that `stats --json` prints."""
    if len(games) < LEAST_GAMES:
        return None
    means = _running_means(games)
    centre = _log_odds(means[-1])
    margin = _Z * hypot(standards.rating().slope * _error(games, means[-1]), _STYLE)
    ends = centre - margin, centre + margin
    steps = min(len(games) - LEAST_GAMES, _TREND_STEPS - 1)
    counts = [
        LEAST_GAMES + (len(games) - LEAST_GAMES) * step // max(steps, 1)
        for step in range(steps + 1)
    ]
    return {
        "games": len(games),
        "win": round(_share(centre), 4),
        "interval": [round(_share(end), 4) for end in ends],
        "elo": _elo(centre),
        "elo_interval": [_elo(end) for end in ends],
        "points_a_deal": round(means[-1], 3),
        "levels": {name: elo(lost) for name, lost in standards.rating().levels.items()}
        | {"expert": EXPERT_ELO},
        "trend": [{"games": count, "elo": elo(means[count - 1])} for count in counts],
    }


def _running_means(games: Sequence[Sample]) -> list[float]:
    """The points given up a deal, as they stood after each game."""
    means, points, deals = [], 0.0, 0.0
    for game in games:
        points = FADE * points + game.points_a_deal * game.deals
        deals = FADE * deals + game.deals
        means.append(points / deals)
    return means


def _error(games: Sequence[Sample], mean: float) -> float:
    """The standard error of that mean, taking deals as independent."""
    weights = [FADE**age for age in reversed(range(len(games)))]
    weighed = list(zip(weights, games, strict=True))
    squares = sum(w * game.deals * (game.points_a_deal - mean) ** 2 for w, game in weighed)
    freedom = sum(weights) - sum(w * w for w in weights) / sum(weights)
    usual = standards.rating().variance_a_point * mean
    variance = (squares + _USUAL_GAMES * usual) / (freedom + _USUAL_GAMES)
    deals = sum(w * game.deals for w, game in weighed)
    return sqrt(variance * sum(w * w * game.deals for w, game in weighed)) / deals


def _log_odds(points_a_deal: float) -> float:
    return -standards.rating().slope * points_a_deal


def _share(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _elo(log_odds: float) -> int:
    return round(EXPERT_ELO + _ELO_SCALE * log_odds)
