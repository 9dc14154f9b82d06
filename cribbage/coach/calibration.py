"""Measures the standards of play and fits the rating, and rewrites standards.json.

python -m cribbage.coach.calibration
"""

from collections.abc import Sequence
from math import exp
from statistics import fmean

import msgspec

from cribbage.coach import trials
from cribbage.coach.stats import careers, standards, summary
from cribbage.coach.stats.standards import Lapses, Roles, Scale, Standards, Table
from cribbage.coach.trials import Trial
from cribbage.engine.levels import choose
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Level

GAMES = 60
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
    warnings = sum(graded.is_costly for trial in played for graded in trial.grades)
    return Lapses(round(_errors_a_deal(played), 3), round(warnings / games, 2))


def _errors_a_deal(played: Sequence[Trial]) -> float:
    samples = [trial.sample for trial in played]
    return sum(s.errors_a_deal * s.weight for s in samples) / sum(s.weight for s in samples)


def expert_averages(players: int, games: int) -> Roles:
    cards = []
    for number in range(games):
        game = Game(Setup(f"averages/{number}", players))
        while not game.end:
            view = game.view(game.waiting[0])
            game.apply(Move(view.seat, view.ask, () if view.showing else choose("expert", view)))
        cards += [summary.scorecard(game, seat) for seat in range(players)]
    return careers.averages(cards)


def best_slope(styles: Sequence[tuple[float, float]]) -> float:
    """By least squares, from each style's errors a deal and its share of wins."""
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
    lost = {name: _errors_a_deal(each) for name, each in played.items()}
    won = {name: fmean(trial.without_luck for trial in each) for name, each in played.items()}
    variances = [
        fmean(t.sample.weight * (t.sample.errors_a_deal - lost[name]) ** 2 for t in each)
        for name, each in played.items()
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
