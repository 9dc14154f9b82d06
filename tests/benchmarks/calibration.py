"""Whether the chances that the expert gives its choices come true, in games against itself.

python -m tests.benchmarks.calibration PLAYERS GAMES SEED
"""

import sys
from collections import defaultdict
from math import sqrt
from multiprocessing import Pool
from statistics import fmean

from cribbage.engine.expert.engine import expert
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup

BANDS = 5


def rated_choices(setup):
    """For every choice of every seat: its place, the chance given, and whether its side won."""
    game, rated = Game(setup), []
    while not game.end:
        view = game.view(game.waiting[0])
        cards = view.playable[:1] if view.ask == "play" else ()
        if view.ask == "discard" or view.has_choice:
            best = expert().rate_choices(view)[0]
            cards = best.cards
            rated.append((view, best.chances.win))
        game.apply(Move(view.seat, view.ask, cards))
    return [(view.place, chance, view.is_ally(game.end.winner)) for view, chance in rated]


def report(name, by_game):
    """The choices of one game share a result, so the interval is taken over games."""
    every = [choice for choices in by_game.values() for choice in choices]
    rated, won = map(fmean, zip(*every, strict=True))
    surprises = (sum(r - c - won + rated for c, r in choices) for choices in by_game.values())
    margin = 1.96 * sqrt(sum(surprise**2 for surprise in surprises)) / len(every)
    print(f"{name}: rated {rated:6.1%}, won {won:6.1%} ± {margin:.1%} ({len(every)} choices)")


def main(players, games, seed):
    with Pool() as pool:
        setups = [Setup(f"{seed}/{number}", int(players)) for number in range(int(games))]
        played = pool.map(rated_choices, setups, 20)
    groups = defaultdict(lambda: defaultdict(list))
    for number, choices in enumerate(played):
        for place, chance, won in choices:
            for name in (f"band {min(int(BANDS * chance), BANDS - 1) + 1}", f"place {place + 1}"):
                groups[name][number].append((chance, won))
    print(f"{players} players, {games} games, with 95% intervals")
    for name, by_game in sorted(groups.items()):
        report(name, by_game)


if __name__ == "__main__":
    main(*sys.argv[1:])
