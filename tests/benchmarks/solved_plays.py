"""The expert's verdicts near the end of a game, against those of perfect play.

python -m tests.benchmarks.solved_plays FILE

Each line of the file has the arguments of a `peg` command and the true cost of each rank, as
`tests.benchmarks.solve_positions` writes them.
"""

import json
import shlex
import sys
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tests.support.commands import run

WARNING = 0.02
"""A card that costs this much is called an error."""
HARMLESS = 0.005


class Verdict(NamedTuple):
    """What the expert and the solution make of one card."""

    cost: float
    true_cost: float
    is_advised: bool


class Figures(NamedTuple):
    false_warnings: float
    """The share of the expert's warnings that are about a harmless card."""
    missed_errors: float
    """The share of the real errors that the expert calls harmless."""
    cost_is_off_by: float
    best_card_loses: float


def verdicts(case):
    plays = run("peg", *shlex.split(case["peg"]), "--json").json["options"]
    wins = {play["card"][0]: play["win"] for play in plays}
    advised = plays[0]["card"][0]
    return [
        Verdict(wins[advised] - win, case["costs"][rank], is_advised=rank == advised)
        for rank, win in wins.items()
    ]


def figures(cases):
    every = [verdict for case in cases for verdict in verdicts(case)]
    return Figures(
        false_warnings=fmean(v.true_cost < HARMLESS for v in every if v.cost >= WARNING),
        missed_errors=fmean(v.cost < HARMLESS for v in every if v.true_cost >= WARNING),
        cost_is_off_by=fmean(abs(v.cost - v.true_cost) for v in every),
        best_card_loses=fmean(v.true_cost for v in every if v.is_advised),
    )


def read(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


def main(file):
    cases = read(file)
    print(f"{len(cases)} positions")
    for name, figure in figures(cases)._asdict().items():
        print(f"{name.replace('_', ' ')}: {figure:.2%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
