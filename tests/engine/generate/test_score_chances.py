"""Working back from the end, against a plain race."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.goals import SKUNK, SKUNKED, WIN
from cribbage.engine.expert.score_table import score_table
from cribbage.engine.generate.score_chances import Scored, block_of, stored, work_back

DEALS = {
    2: ((1, 0, 1), [(0, 9, 4), (2, 3, 14), (2, 16, 1), (7, 0, 0)]),
    3: ((2, 0, 1, 2), [(0, 5, 1, 3), (2, 1, 4, 0), (1, 0, 0, 6)]),
}
"""By sides: who scores at each moment, and the points of each deal. They are not independent."""


def scored(sides, bonus=0):
    order, deals = DEALS[sides]
    return [Scored(*moment) for moment in zip(order, np.array(deals).T + bonus, strict=True)]


@cache
def race(needs, side, by_skunk=False, bold_below=0):
    """Each moment brings a point more while side 0 begins the deal needing less than a line."""
    (order, deals), chance = DEALS[len(needs)], 0
    for deal in deals:
        left = list(needs)
        for scorer, points in zip(order, deal, strict=True):
            left[scorer] -= points + (needs[0] < bold_below)
            if left[scorer] <= 0:
                chance += scorer == side and (max(left) > 30 or not by_skunk)
                break
        else:
            chance += race((*left[1:], left[0]), (side - 1) % len(needs), by_skunk, bold_below)
    return chance / len(deals)


@pytest.mark.parametrize(("sides", "goal"), [(2, 50), (3, 14)])
def test_working_back_agrees_with_a_plain_race(sides, goal):
    chances = work_back([block_of([range(1, goal + 1)] * sides, scored(sides))])
    for needs, side in product(product(range(1, goal + 1, 3), repeat=sides), range(sides)):
        plain = [race(needs, side, by_skunk) for by_skunk in (False, True)[: len(chances)]]
        assert chances[(..., side, *np.subtract(needs, 1))] == pytest.approx(plain, abs=1e-5)


def test_each_block_of_scores_is_played_in_its_own_way():
    blocks = product([range(1, 4), range(4, 20), range(20, 46)], repeat=2)
    chances = work_back(block_of(block, scored(2, block[0].start < 20)) for block in blocks)
    for pone, dealer, by_skunk in product(range(1, 46, 2), range(1, 46, 3), (0, 1)):
        plain = race((pone, dealer), 1, by_skunk, bold_below=20)
        assert chances[by_skunk, 1, pone - 1, dealer - 1] == pytest.approx(plain, abs=1e-5)


@pytest.mark.parametrize(("sides", "goal"), [(2, 40), (3, 10)])
def test_the_stored_table_reads_as_the_whole_one_from_each_side(sides, goal, tmp_path):
    chances = work_back([block_of([range(1, goal + 1)] * sides, scored(sides))])
    np.savez(tmp_path / f"chances{sides}.npz", **stored(chances))
    needs = (8, 38) if sides == 2 else (8, 3, 10)
    for side in range(sides):
        own_first = np.roll(needs, -side)[:, None]
        expected = {WIN: race(needs, side)}
        if sides == 2:
            expected |= {SKUNK: race(needs, side, True), SKUNKED: race(needs, 1 - side, True)}
        for aim, chance in expected.items():
            table = score_table(ExpertData(tmp_path), sides, aim, side)
            assert table.at(own_first) == pytest.approx(chance, abs=1e-4)


def test_a_point_that_does_harm_is_evened_out():
    first = np.array([[0.6, 0.9], [0.5, 0.4]])
    wins = stored(np.array([[first, 1 - first]] * 2))["wins"]
    assert wins[0] == pytest.approx(np.array([[0.6, 0.9], [0.45, 0.45]]))
    assert wins.sum(axis=0) == pytest.approx(1)
