"""Measures the standards of play and fits the rating, and rewrites standards.json.

python -m cribbage.coach.calibration
"""

from collections.abc import Sequence
from math import exp
from statistics import fmean, variance

import msgspec

from cribbage.coach import club, standards, trials
from cribbage.coach.standards import Lapses, Scale, Standards, Table
from cribbage.coach.trials import Trial
from cribbage.engine.levels import choose
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Level

GAMES = 80
"""Of each style against the expert, and of the expert at each table. Each level plays half that."""
_LEVELS: tuple[Level, ...] = ("easy", "normal")
_HAZES = (0.3, 0.6, 1.0, 1.5, 3.0)
"""In points. They span the ground from a strong player to one weaker than `easy`."""
_SLOPES = [step / 200 for step in range(1, 401)]


def lapses(players: int, level: Level, games: int) -> Lapses:
    played = [
        trials.play(trials.level(level), level, Setup(f"standard/{n}", players), n % players)
        for n in range(games)
    ]
    grades = [graded for trial in played for graded in trial.grades]
    return Lapses(
        round(fmean(graded.points for graded in grades), 4),
        round(sum(graded.is_costly for graded in grades) / games, 2),
    )


def expert_averages(players: int, games: int) -> dict[str, dict[str, float]]:
    cards = []
    for number in range(games):
        game = Game(Setup(f"averages/{number}", players))
        while not game.end:
            view = game.view(game.waiting[0])
            game.apply(Move(view.seat, view.ask, () if view.showing else choose("expert", view)))
        cards += [club.scorecard(game, seat) for seat in range(players)]
    figures = club.figures(cards)
    return {role: figures[role] for role in ("dealer", "pone")}


def best_slope(styles: Sequence[tuple[float, float]]) -> float:
    """By least squares, from each style's points given up a deal and its share of wins."""
    return min(
        _SLOPES,
        key=lambda slope: sum((1 / (1 + exp(slope * lost)) - won) ** 2 for lost, won in styles),
    )


def scale(games: int) -> Scale:
    styles = {str(level): trials.level(level) for level in _LEVELS}
    styles |= {f"hazy {points}": trials.hazy(points) for points in _HAZES}
    played: dict[str, list[Trial]] = {
        name: [trials.play(style, "expert", Setup(f"fit/{name}/{n}"), n % 2) for n in range(games)]
        for name, style in styles.items()
    }
    lost = {name: fmean(trial.points_a_deal for trial in each) for name, each in played.items()}
    won = {name: fmean(trial.without_luck for trial in each) for name, each in played.items()}
    variances = [
        variance(trial.points_a_deal for trial in each) * fmean(trial.deals for trial in each)
        for each in played.values()
    ]
    return Scale(
        best_slope([(lost[name], won[name]) for name in styles]),
        round(sum(variances) / sum(lost.values()), 2),
        {level: round(lost[level], 3) for level in _LEVELS},
    )


def measure(games: int) -> Standards:
    tables = {
        players: Table(
            easy=lapses(players, "easy", games // 2),
            normal=lapses(players, "normal", games // 2),
            expert=expert_averages(players, games),
        )
        for players in PLAYER_COUNTS
    }
    return Standards(tables, scale(games))


if __name__ == "__main__":
    standards.FILE.write_bytes(msgspec.json.format(msgspec.json.encode(measure(GAMES))) + b"\n")
