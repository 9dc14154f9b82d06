"""Chances by score for any table, worked back from the end over a sample of deals.

Given the starter's rank, the sides' points are taken as independent. That makes a step back one
matrix product for each side, which is what makes 121 x 121 x 121 scores possible.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.rules.setup import SKUNK_NEED

_DEALS = 24
"""Hardly a game is longer."""
_TERMS = 48


class Scored(NamedTuple):
    """One moment of every deal at which a side may score."""

    side: int
    points: Array


def work_back(starters: Array, scored: Sequence[Scored], sides: int) -> tuple[Array, Array]:
    """[side, need of each side - 1...]: its chance of winning, and of winning by a skunk.

    Side 0 is on the dealer's left. Three sides have no skunks here.
    """
    wins, skunks = np.zeros((2, sides, *[GOAL] * sides), np.float32)
    steps = []
    for rank in range(RANK_COUNT):
        these = starters == rank
        totals, short = np.zeros((sides, these.sum()), int), np.ones((sides, GOAL))
        for side, points in scored:
            totals[side] += points[these]
            factors, short = short.copy(), short.copy()
            short[side] = _spread(totals[side]).cumsum()
            factors[side] -= short[side]
            wins[side] += these.mean() * reduce(np.multiply.outer, factors)
            if sides == 2:
                factors[1 - side] = np.concatenate(
                    [np.zeros(SKUNK_NEED), short[1 - side, :-SKUNK_NEED]]
                )
                skunks[side] += these.mean() * np.multiply.outer(*factors)
        steps.append((these.mean(), [_step(_spread(total)) for total in totals]))
    return _with_later_deals(wins, steps), _with_later_deals(
        skunks, steps
    ) if sides == 2 else skunks[:0]


def _spread(points: Array) -> Array:
    return np.asarray(np.bincount(points, minlength=GOAL)[:GOAL] / len(points))


def _step(spread: Array) -> Array:
    """[need before, need after]"""
    gained = np.subtract.outer(np.arange(GOAL), np.arange(GOAL))
    return np.asarray(spread[gained] * (gained >= 0), np.float32)


def _with_later_deals(now: Array, steps: list[tuple[float, list[Array]]]) -> Array:
    """Add to the chances of this deal those of the next, where each side is one place earlier."""
    chances = now
    for _ in range(_DEALS):
        later = np.moveaxis(np.roll(chances, 1, axis=0), -1, 1)
        chances = now.copy()
        for share, matrices in steps:
            chances += np.float32(share) * _along_each_side(later, matrices)
    return chances


def _along_each_side(tables: Array, matrices: Sequence[Array]) -> Array:
    for matrix in matrices:  # Each product moves its axis to the end, so all come round in turn.
        tables = np.tensordot(tables, matrix, axes=(1, 1))
    return tables


def compressed(wins: Array, skunks: Array) -> dict[str, Array]:
    """As `three_or_four.outlook.ScoreTable` reads them."""
    sides, whole = len(wins), np.concatenate([wins, skunks]).astype(float)
    by_need = [np.moveaxis(whole, 1 + side, 0).reshape(GOAL, -1) for side in range(sides)]
    basis = np.linalg.eigh(sum(rows @ rows.T for rows in by_need))[1][:, ::-1][:, :_TERMS]
    cores = _along_each_side(whole, [basis.T] * sides).astype(np.float32)
    return {"basis": basis.astype(np.float32), "wins": cores[:sides], "skunks": cores[sides:]}
