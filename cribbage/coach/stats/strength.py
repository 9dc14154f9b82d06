"""A rating free of luck: how often a player would beat the expert, going by their errors.

A player's error cost per deal is the chance of winning that they lose in a deal, in points. The log
of their odds of winning falls in step with it. In its average, older games count for less, and a
game's `weight` is how many deals of an even game it is worth. docs/coach.md has the method.
"""

from collections.abc import Sequence
from math import hypot, log, sqrt, tanh

from msgspec import Struct, field

from cribbage.coach.stats import recency, standards
from cribbage.coach.stats.skill import Sample

EXPERT_ELO = 2000
_ELO_SCALE = 400 / log(10)
"""One unit of log odds is this many Elo points, since 400 points are odds of ten to one."""
LEAST_GAMES = 3
_PRIOR_GAMES = 3
"""A few games say little of how unevenly someone plays, so this many usual ones are mixed in."""
STYLE_DEVIATION = 0.12
"""Styles with equal errors still win more or less often, by about this much in log odds."""
_Z_95 = 1.96
_MOST_TREND_POINTS = 30


class TrendPoint(Struct):
    """The rating as it stood after so many games."""

    games: int
    elo: int


class PlayerRating(Struct):
    """A player's strength, as `stats --json` gives it. Both intervals are of 95%."""

    games: int
    win: float
    """The share of games that the player would win against the expert."""
    interval: tuple[float, float]
    elo: int
    elo_interval: tuple[int, int]
    error_cost_per_deal: float = field(name="errors_a_deal")
    points_lost_per_deal: float = field(name="points_a_deal")
    levels: dict[str, int]
    """The Elo of each of the computer's levels, on the same scale."""
    trend: list[TrendPoint]


def rating(games: Sequence[Sample]) -> PlayerRating | None:
    """Rate a player from their two-player games, oldest first. Too few games give None."""
    if len(games) < LEAST_GAMES:
        return None
    scale = standards.rating_scale()
    error_cost_per_deal = _mean_error_cost(games)
    log_odds = _log_odds(error_cost_per_deal)
    sampling_error = scale.slope * _standard_error(games, error_cost_per_deal)  # It is in log odds.
    # That and the effect of the player's style are independent, so their variances add.
    deviation = hypot(sampling_error, STYLE_DEVIATION)
    low = log_odds - _Z_95 * deviation
    high = log_odds + _Z_95 * deviation
    levels = {level: _elo(_log_odds(errors)) for level, errors in scale.levels.items()}
    return PlayerRating(
        games=len(games),
        win=_share_of_wins(log_odds),
        interval=(_share_of_wins(low), _share_of_wins(high)),
        elo=_elo(log_odds),
        elo_interval=(_elo(low), _elo(high)),
        error_cost_per_deal=round(error_cost_per_deal, 3),
        points_lost_per_deal=round(_mean_points_lost(games), 3),
        levels=levels | {"expert": EXPERT_ELO},
        trend=_trend(games),
    )


def _trend(games: Sequence[Sample]) -> list[TrendPoint]:
    """Return the rating at evenly spaced moments, from when it first appeared until now."""
    games_since_first = len(games) - LEAST_GAMES
    steps = min(games_since_first, _MOST_TREND_POINTS - 1)
    trend = []
    for step in range(steps + 1):
        # If the rating has only just appeared, there are no steps, and the trend is one point.
        played = LEAST_GAMES + games_since_first * step // max(steps, 1)
        errors_then = _mean_error_cost(games[:played])
        trend.append(TrendPoint(games=played, elo=_elo(_log_odds(errors_then))))
    return trend


def _with_recency(games: Sequence[Sample]) -> list[tuple[float, Sample]]:
    """Pair each game that still counts with the weight that its age gives it."""
    recent = games[-recency.MOST_GAMES :]
    return list(zip(recency.weights(len(recent)), recent, strict=True))


def _mean_error_cost(games: Sequence[Sample]) -> float:
    """Return the error cost per deal, with each game counting by its recency and its weight."""
    weighted = _with_recency(games)
    errors = sum(
        age_weight * game.weight * game.error_cost_per_deal for age_weight, game in weighted
    )
    return errors / sum(age_weight * game.weight for age_weight, game in weighted)


def _mean_points_lost(games: Sequence[Sample]) -> float:
    """Return the points given up a deal, with each game counting by its recency and its deals."""
    weighted = _with_recency(games)
    points = sum(
        age_weight * game.deals * game.points_lost_per_deal for age_weight, game in weighted
    )
    return points / sum(age_weight * game.deals for age_weight, game in weighted)


def _standard_error(games: Sequence[Sample], mean: float) -> float:
    """Return the standard error of `_mean_error_cost`, taking deals to be independent.

    That mean weighs each deal by its recency r, so its variance is a deal's times Σr² / (Σr)².
    """
    weighted = _with_recency(games)
    sum_over_deals = sum(age_weight * game.weight for age_weight, game in weighted)
    sum_of_squares = sum(age_weight**2 * game.weight for age_weight, game in weighted)
    return sqrt(_variance_of_one_deal(games, mean) * sum_of_squares) / sum_over_deals


def _variance_of_one_deal(games: Sequence[Sample], mean: float) -> float:
    """Estimate how much this player's errors vary from deal to deal, about their `mean`."""
    weighted = _with_recency(games)
    # A game of n deals varies an nth as much as one deal, so its square is multiplied by n.
    squares = sum(
        age_weight * game.weight * (game.error_cost_per_deal - mean) ** 2
        for age_weight, game in weighted
    )
    # This is the "n - 1" of a sample's variance, in the form that it takes with unequal weights.
    total_weight = sum(age_weight for age_weight, _ in weighted)
    squared_weights = sum(age_weight**2 for age_weight, _ in weighted)
    degrees_of_freedom = total_weight - squared_weights / total_weight
    usual_variance = standards.rating_scale().variance_a_point * mean
    # A few games say little, so their variance is blended with that of some usual games.
    return (squares + _PRIOR_GAMES * usual_variance) / (degrees_of_freedom + _PRIOR_GAMES)


def _log_odds(error_cost_per_deal: float) -> float:
    """Return the log of the odds of beating the expert, for a player with these errors."""
    return -standards.rating_scale().slope * error_cost_per_deal


def _share_of_wins(log_odds: float) -> float:
    """Turn log odds into a chance. This form of the logistic function cannot overflow."""
    return round((1 + tanh(log_odds / 2)) / 2, 4)


def _elo(log_odds: float) -> int:
    return round(EXPERT_ELO + _ELO_SCALE * log_odds)
