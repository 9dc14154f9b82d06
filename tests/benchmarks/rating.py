"""The rating after ten games, beside how eight styles really fare against the expert.

python -m tests.benchmarks.rating GAMES SEED

Each style's share of wins is measured twice: by its results, and by its results less the luck that
the review finds, which is several times as exact. The last line checks the one against the other.
"""

import sys
from math import sqrt
from random import Random
from statistics import fmean, stdev

from cribbage.coach import trials
from cribbage.coach.stats import strength
from cribbage.rules.setup import Setup
from tests.benchmarks.styles import STYLES

RATED, DRAWS = 10, 400
ELSEWHERE = {"v easy, to 61": ("easy", 61)}
GAMES_ELSEWHERE = 20


def played(name, opponent, target, games, seed):
    """Each deal is played from both seats, which evens out some of the luck."""
    found = []
    for number in range(games):
        setup = Setup(f"{seed}/{name}/{opponent}/{number // 2}", target=target)
        trial = trials.play(STYLES[name], opponent, setup, number % 2)
        found.append((trial.won, trial.without_luck, trial.sample))
    return tuple(zip(*found, strict=True))


def with_interval(values):
    pairs = [fmean(values[at : at + 2]) for at in range(0, len(values), 2)]
    return f"{fmean(pairs):.1%} ± {1.96 * stdev(pairs) / sqrt(len(pairs)):.1%}"


def ratings(samples):
    random = Random(0)
    return [strength.rating(random.choices(samples, k=RATED)) for _ in range(DRAWS)]


def miss(rated, truth):
    return sqrt(fmean((each.win - truth) ** 2 for each in rated))


def main(games, seed):
    misses, raw_misses, held, gaps = [], [], [], []
    print("style | won | less luck | rated | RMS | held | rated", " | ".join(ELSEWHERE))
    for name in STYLES:
        won, without_luck, samples = played(name, "expert", 121, int(games), seed)
        truth, rated = fmean(without_luck), ratings(samples)
        misses.append(miss(rated, truth))
        raw_misses.append(miss(rated, fmean(won)))
        held.append(fmean(each.interval[0] <= truth <= each.interval[1] for each in rated))
        gaps += [result - share for result, share in zip(won, without_luck, strict=True)]
        others = [played(name, *terms, GAMES_ELSEWHERE, seed)[2] for terms in ELSEWHERE.values()]
        means = [fmean(each.win for each in ratings(some)) for some in (samples, *others)]
        figures = (f"{figure:.1%}" for figure in (means[0], misses[-1], held[-1], *means[1:]))
        print(
            name, with_interval(won), with_interval(without_luck), *figures, sep=" | ", flush=True
        )
    for label, each in (("less luck", misses), ("as they fell", raw_misses)):
        print(f"RMS from the wins {label}: {sqrt(fmean(error**2 for error in each)):.1%}")
    print(f"the interval held {fmean(held):.1%}; luck averaged {with_interval(gaps)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
