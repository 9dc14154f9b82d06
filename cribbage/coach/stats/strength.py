"""A rating free of luck: how often a player would beat the expert, going by their errors.

The log of the odds falls in step with their errors a deal. docs/coach.md has the method.
"""

from collections.abc import Sequence
from math import hypot, log, sqrt, tanh

from msgspec import Struct

from cribbage.coach.stats import standards
from cribbage.coach.stats.skill import Sample

EXPERT_ELO = 2000
_ELO_SCALE = 400 / log(10)
"""Elo points to one unit of log odds: 400 points are odds of ten to one."""
LEAST_GAMES = 3
FADE = 0.5 ** (1 / 10)
"""A game counts for this much of the next, so for half after ten more."""
_USUAL_GAMES = 3
"""A few games say little of how unevenly someone plays, so this many usual ones are mixed in."""
_STYLE = 0.12
"""In log odds: how far the wins differ between styles whose errors amount to the same."""
_Z = 1.96
_TREND_STEPS = 30


class Step(Struct):
    games: int
    elo: int


class Rating(Struct):
    games: int
    win: float
    interval: tuple[float, float]
    elo: int
    elo_interval: tuple[int, int]
    errors_a_deal: float
    points_a_deal: float
    levels: dict[str, int]
    trend: list[Step]


def elo(errors_a_deal: float) -> int:
    return _elo(_log_odds(errors_a_deal))


def rating(games: Sequence[Sample]) -> Rating | None:
    """From two-player games, in the order played."""
    if len(games) < LEAST_GAMES:
        return None
    means = _running_means([(game.errors_a_deal, game.weight) for game in games])
    centre = _log_odds(means[-1])
    margin = _Z * hypot(standards.rating().slope * _error(games, means[-1]), _STYLE)
    low, high = centre - margin, centre + margin
    steps = min(len(games) - LEAST_GAMES, _TREND_STEPS - 1)
    counts = [
        LEAST_GAMES + (len(games) - LEAST_GAMES) * step // max(steps, 1)
        for step in range(steps + 1)
    ]
    levels = {name: elo(errors) for name, errors in standards.rating().levels.items()}
    return Rating(
        games=len(games),
        win=_share(centre),
        interval=(_share(low), _share(high)),
        elo=_elo(centre),
        elo_interval=(_elo(low), _elo(high)),
        errors_a_deal=round(means[-1], 3),
        points_a_deal=round(_running_means([(g.points_a_deal, g.deals) for g in games])[-1], 3),
        levels=levels | {"expert": EXPERT_ELO},
        trend=[Step(count, elo(means[count - 1])) for count in counts],
    )


def _running_means(weighed: Sequence[tuple[float, float]]) -> list[float]:
    """As they stood after each game."""
    means, total, whole = [], 0.0, 0.0
    for figure, weight in weighed:
        total, whole = FADE * total + figure * weight, FADE * whole + weight
        means.append(total / whole)
    return means


def _error(games: Sequence[Sample], mean: float) -> float:
    """The standard error of that mean, taking deals as independent."""
    weights = [FADE**age for age in reversed(range(len(games)))]
    weighed = list(zip(weights, games, strict=True))
    squares = sum(w * game.weight * (game.errors_a_deal - mean) ** 2 for w, game in weighed)
    freedom = sum(weights) - sum(w * w for w in weights) / sum(weights)
    usual = standards.rating().variance_a_point * mean
    variance = (squares + _USUAL_GAMES * usual) / (freedom + _USUAL_GAMES)
    deals = sum(w * game.weight for w, game in weighed)
    return sqrt(variance * sum(w * w * game.weight for w, game in weighed)) / deals


def _log_odds(errors_a_deal: float) -> float:
    return -standards.rating().slope * errors_a_deal


def _share(log_odds: float) -> float:
    return round((1 + tanh(log_odds / 2)) / 2, 4)


def _elo(log_odds: float) -> int:
    return round(EXPERT_ELO + _ELO_SCALE * log_odds)
