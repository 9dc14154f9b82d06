"""Whether the review's luck averages zero.

python -m tests.benchmarks.luck OPPONENT GAMES SEED [PLAYERS]
"""

import sys
from math import sqrt
from multiprocessing import Pool
from statistics import fmean, stdev

from cribbage.coach.review.game_review import review_game
from tests.support.games import computer_game, record_of


def reviewed(job):
    """Play one game, and return its review's figures. The expert changes seats with each game."""
    opponent, seed, number, players = job
    seat = number % players
    levels = ["expert" if other == seat else opponent for other in range(players)]
    review = review_game(record_of(computer_game(f"{seed}/{number}", *levels)), seat)
    return {
        "result less start": review.result - review.start,
        "luck": sum(review.luck),
        **{f"  of the {source}": luck for source, luck in review.luck._asdict().items()},
        "the expert's errors": review.errors[seat],
        "the opponent's errors": sum(review.errors) - review.errors[seat],
    }


def main(opponent, games, seed, players=2):
    with Pool() as pool:
        jobs = [(opponent, seed, number, int(players)) for number in range(int(games))]
        results = pool.map(reviewed, jobs, chunksize=20)
    print(f"expert against {opponent}, {games} games, with 95% intervals")
    for name in results[0]:
        values = [figures[name] for figures in results]
        print(f"{name:24}{fmean(values):+7.1%} ± {1.96 * stdev(values) / sqrt(len(values)):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
