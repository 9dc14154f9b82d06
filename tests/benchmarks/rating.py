"""The rating after ten games, beside how some styles really fare against the expert.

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

GAMES_RATED = 10
DRAWS = 400
"""So many random sets of games are rated for each style."""
GAMES_AGAINST_EASY = 20
"""These are played to 61, to show that the rating hardly depends on the opponent or the length."""


def play_trials(name, opponent, target, games, seed):
    """Play a style against a level, with each deal from both seats to even out some luck."""
    played = []
    for number in range(games):
        setup = Setup(f"{seed}/{name}/{opponent}/{number // 2}", target=target)
        played.append(trials.play(STYLES[name], opponent, setup, seat=number % 2))
    return played


def with_interval(values):
    """Return the mean and its 95% margin, taking the two games on each deal as one result."""
    pairs = [fmean(values[at : at + 2]) for at in range(0, len(values), 2)]
    return f"{fmean(pairs):.1%} ± {1.96 * stdev(pairs) / sqrt(len(pairs)):.1%}"


def draw_ratings(played):
    """Return the ratings of many random sets of these games."""
    random = Random(0)
    samples = [trial.sample for trial in played]
    return [strength.rating(random.choices(samples, k=GAMES_RATED)) for _ in range(DRAWS)]


def root_mean_square(errors):
    return sqrt(fmean(error**2 for error in errors))


def main(games, seed):
    misses = []
    raw_misses = []
    held = []
    luck = []
    print("style | won | less luck | rated | RMS | held | rated v easy, to 61")
    for name in STYLES:
        played = play_trials(name, "expert", 121, int(games), seed)
        won = [trial.won for trial in played]
        without_luck = [trial.without_luck for trial in played]
        luck += [trial.won - trial.without_luck for trial in played]
        truth = fmean(without_luck)
        rated = draw_ratings(played)
        misses.append(root_mean_square(rating.win - truth for rating in rated))
        raw_misses.append(root_mean_square(rating.win - fmean(won) for rating in rated))
        held.append(fmean(rating.interval[0] <= truth <= rating.interval[1] for rating in rated))
        against_easy = draw_ratings(play_trials(name, "easy", 61, GAMES_AGAINST_EASY, seed))
        row = [
            name,
            with_interval(won),
            with_interval(without_luck),
            f"{fmean(rating.win for rating in rated):.1%}",
            f"{misses[-1]:.1%}",
            f"{held[-1]:.1%}",
            f"{fmean(rating.win for rating in against_easy):.1%}",
        ]
        print(" | ".join(row), flush=True)
    print(f"RMS from the wins less luck: {root_mean_square(misses):.1%}")
    print(f"RMS from the wins as they fell: {root_mean_square(raw_misses):.1%}")
    print(f"the interval held {fmean(held):.1%}; luck averaged {with_interval(luck)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
