"""Measures the standards of play and fits the rating, and rewrites standards.json.

python -m cribbage.coach.calibration
"""

from collections.abc import Sequence
from functools import partial
from math import exp
from statistics import fmean
from typing import NamedTuple

import msgspec

from cribbage.coach import trials
from cribbage.coach.stats import careers, standards, summary
from cribbage.coach.stats.standards import (
    LevelErrors,
    RatingScale,
    RoleAverages,
    Standards,
    TableStandards,
)
from cribbage.coach.trials import Style, Trial
from cribbage.engine.levels import choose
from cribbage.rules import autoplay
from cribbage.rules.game import Game
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Level

GAMES = 60
"""Each style plays the expert this many times, and so does the expert at each size of table."""
_LEVELS: tuple[Level, ...] = ("easy", "normal")
_NOISE_POINTS = (0.3, 0.6, 1.0, 1.5, 3.0)
"""These noisy experts span the ground from a strong player to one weaker than `easy`."""
_SLOPES = [step / 200 for step in range(1, 401)]
"""The fit tries every slope from 0.005 to 2."""


class StyleResult(NamedTuple):
    """How one style of play fared against the expert: one point of the rating's fit."""

    error_cost_per_deal: float
    share_of_wins: float


def measure(games: int) -> Standards:
    """Play all the games that the standards come from. A level plays itself half of `games`."""
    tables = {
        players: TableStandards(
            easy=level_errors(players, "easy", games // 2),
            normal=level_errors(players, "normal", games // 2),
            expert=expert_averages(players, games),
        )
        for players in PLAYER_COUNTS
    }
    return Standards(tables=tables, rating=fit_scale(games))


def level_errors(players: int, level: Level, games: int) -> LevelErrors:
    """Measure the errors of one level against itself, from each seat in turn."""
    style = trials.level_style(level)
    played = [
        trials.play(style, level, Setup(f"standard/{number}", players), seat=number % players)
        for number in range(games)
    ]
    warnings = [graded for trial in played for graded in trial.grades if graded.is_costly]
    return LevelErrors(
        error_cost_per_deal=round(_mean_errors(played), 3),
        warnings_a_game=round(len(warnings) / games, 2),
    )


def expert_averages(players: int, games: int) -> RoleAverages:
    """Measure the expert's average hand, crib and pegging, with the expert in every seat."""
    scorecards = []
    for number in range(games):
        game = Game(Setup(f"averages/{number}", players))
        autoplay.play_to_end(game, partial(choose, "expert"))
        scorecards += [summary.scorecard(game, seat) for seat in range(players)]
    return careers.averages(scorecards)


def fit_scale(games: int) -> RatingScale:
    """Fit the rating to styles from strong to weak, which each play the expert `games` times."""
    styles = {str(level): trials.level_style(level) for level in _LEVELS}
    for points in _NOISE_POINTS:
        # The name is part of each game's seed, so another name would give other figures.
        styles[f"hazy {points}"] = trials.noisy_expert(points)

    results = {}
    variances = []
    for name, style in styles.items():
        played = _play_the_expert(name, style, games)
        results[name] = StyleResult(
            error_cost_per_deal=_mean_errors(played),
            share_of_wins=fmean(trial.without_luck for trial in played),
        )
        variances.append(_variance_of_one_deal(played))

    total_errors = sum(result.error_cost_per_deal for result in results.values())
    return RatingScale(
        slope=best_slope(list(results.values())),
        variance_a_point=round(sum(variances) / total_errors, 2),
        levels={level: round(results[level].error_cost_per_deal, 3) for level in _LEVELS},
    )


def best_slope(results: Sequence[StyleResult]) -> float:
    """Fit a logistic curve of wins against errors by least squares, and return its slope."""

    def squared_error(slope: float) -> float:
        total = 0.0
        for error_cost_per_deal, share_of_wins in results:
            predicted = 1 / (1 + exp(slope * error_cost_per_deal))
            total += (predicted - share_of_wins) ** 2
        return total

    return min(_SLOPES, key=squared_error)


def _play_the_expert(name: str, style: Style, games: int) -> list[Trial]:
    return [
        trials.play(style, "expert", Setup(f"fit/{name}/{number}"), seat=number % 2)
        for number in range(games)
    ]


def _mean_errors(played: Sequence[Trial]) -> float:
    """Return the errors a deal over these games, with each game counting by its weight."""
    samples = [trial.sample for trial in played]
    weighted_errors = sum(sample.error_cost_per_deal * sample.weight for sample in samples)
    return weighted_errors / sum(sample.weight for sample in samples)


def _variance_of_one_deal(played: Sequence[Trial]) -> float:
    """Estimate the variance of one deal's errors. A game of n deals has an nth of it."""
    mean = _mean_errors(played)
    samples = [trial.sample for trial in played]
    return fmean(sample.weight * (sample.error_cost_per_deal - mean) ** 2 for sample in samples)


if __name__ == "__main__":
    standards.FILE.write_bytes(msgspec.json.format(msgspec.json.encode(measure(GAMES))) + b"\n")
