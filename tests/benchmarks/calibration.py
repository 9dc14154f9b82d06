"""Whether the chances that the expert gives its choices come true, in games against itself.

python -m tests.benchmarks.calibration PLAYERS GAMES SEED [PROCESSES]
"""

import sys
from collections import defaultdict
from math import sqrt
from multiprocessing import Pool
from statistics import fmean
from typing import NamedTuple

from cribbage.engine.expert.engine import expert
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup

BANDS = 5
NEAR_THE_END = 16


class Choice(NamedTuple):
    groups: tuple[str, ...]
    chance: float
    won: bool


def groups_of(view, chance):
    band = min(int(BANDS * chance), BANDS - 1) + 1
    stage = "near the end" if view.target - max(view.scores) <= NEAR_THE_END else "earlier"
    return "all", f"band {band}", f"kind {view.ask}", f"place {view.place + 1}", f"stage {stage}"


def rated_choices(setup):
    """Every choice of every seat."""
    game, rated = Game(setup), []
    while not game.end:
        view = game.view(game.waiting[0])
        cards = view.playable[:1] if view.ask == "play" else ()
        if view.ask == "discard" or view.has_choice:
            best = expert().rate_choices(view)[0]
            cards = best.cards
            rated.append((view, best.chances.win))
        game.apply(Move(view.seat, view.ask, cards))
    winner = game.end.winner
    return [Choice(groups_of(view, chance), chance, view.is_ally(winner)) for view, chance in rated]


def report_group(name, by_game):
    """The choices of one game share a result, so the interval is taken over games."""
    every = [choice for choices in by_game for choice in choices]
    rated, won = fmean(choice.chance for choice in every), fmean(choice.won for choice in every)
    surprises = (sum(c.won - c.chance - won + rated for c in choices) for choices in by_game)
    margin = 1.96 * sqrt(sum(surprise**2 for surprise in surprises)) / len(every)
    print(f"{name}: rated {rated:6.2%}, won {won:6.2%} ± {margin:.2%} ({len(every)} choices)")


def report(played):
    groups = defaultdict(lambda: defaultdict(list))
    for number, choices in enumerate(played):
        for choice in choices:
            for name in choice.groups:
                groups[name][number].append(choice)
    print(f"{len(played)} games, with 95% intervals")
    for name, by_game in sorted(groups.items()):
        report_group(name, by_game.values())


def main(players, games, seed, processes="1"):
    with Pool(int(processes)) as pool:
        setups = [Setup(f"{seed}/{number}", int(players)) for number in range(int(games))]
        report(pool.map(rated_choices, setups, 20))


if __name__ == "__main__":
    main(*sys.argv[1:])
