"""Whether the review's luck averages zero, and whether the expert's chances are calibrated.

python -m tests.benchmarks.luck OPPONENT GAMES SEED [PLAYERS]
"""

import sys
from collections import defaultdict
from math import sqrt
from multiprocessing import Pool
from statistics import fmean, stdev

from cribbage.coach.review import Review
from tests.support.games import computer_game, record_of


def reviewed(job):
    """The expert's side of one game. It changes seats from game to game."""
    opponent, seed, number, players = job
    seat = number % players
    levels = ["expert" if other == seat else opponent for other in range(players)]
    review = Review(record_of(computer_game(f"{seed}/{number}", *levels)), seat)
    figures = {
        "result less start": review.result - review.start,
        "luck": sum(review.luck.values()),
        **{f"  of the {source}": luck for source, luck in review.luck.items()},
        "the expert's errors": review.errors[seat],
        "the opponent's errors": sum(review.errors) - review.errors[seat],
    }
    rated = [c.grade.made.chances.win for c in review.choices if c.view.seat == seat]
    return figures, rated, review.result


def calibration(games):
    """Positions of one game share a result, so the interval is taken over games."""
    bands = defaultdict(lambda: defaultdict(list))
    for number, (_, rated, result) in enumerate(games):
        for chance in rated:
            bands[min(int(5 * chance), 4)][number].append((chance, result))
    for _, by_game in sorted(bands.items()):
        every = [position for positions in by_game.values() for position in positions]
        rated, won = map(fmean, zip(*every, strict=True))
        surprises = (
            sum(r - c - won + rated for c, r in positions) for positions in by_game.values()
        )
        margin = 1.96 * sqrt(sum(surprise**2 for surprise in surprises)) / len(every)
        print(f"rated {rated:6.1%}, won {won:6.1%} ± {margin:.1%} ({len(every)} positions)")


def main(opponent, games, seed, players=2):
    with Pool() as pool:
        results = pool.map(
            reviewed, [(opponent, seed, n, int(players)) for n in range(int(games))], 20
        )
    print(f"expert against {opponent}, {games} games, with 95% intervals")
    for name in results[0][0]:
        values = [figures[name] for figures, _, _ in results]
        print(f"{name:24}{fmean(values):+7.1%} ± {1.96 * stdev(values) / sqrt(len(values)):.1%}")
    if opponent == "expert":
        calibration(results)


if __name__ == "__main__":
    main(*sys.argv[1:])
