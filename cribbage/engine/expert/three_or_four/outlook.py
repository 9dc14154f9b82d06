"""Turns the counts still to come at a table of three or four into what they are worth.

Sides are counted from the player's own. Given the starter, their points are taken as independent.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.holdings import Array
from cribbage.rules.setup import SKUNK_NEED


class Count(NamedTuple):
    side: int
    points: Array
    """A distribution. Its leading axes are broadcast with those of the other counts."""


class ScoreTable(NamedTuple):
    """The worth before a deal, by what each side needs.

    All 121 x 121 x 121 would be too many to ship. So each need is spelled as a short row of
    `basis`, and `core` has an axis of that length for each side: a Tucker decomposition.
    """

    basis: Array
    """[need - 1, term]"""
    core: Array

    @classmethod
    def of(cls, stored: dict[str, Array], goal: Goal, side: int) -> "ScoreTable":
        """For the side in that place of the deal's order."""
        sides = len(stored["wins"])
        core = goal.win * stored["wins"][side]
        if goal.skunk or goal.skunked:
            core = (
                core
                + goal.skunk * stored["skunks"][side]
                + goal.skunked * stored["skunks"][1 - side]
            )
        return cls(
            stored["basis"], np.ascontiguousarray(core.transpose(np.roll(range(sides), -side)))
        )

    def at(self, needs: Array) -> Array:
        """[row], from `needs[side, row]`. Only the block that holds them is spelled out."""
        block, least = self.core, needs.min(axis=1)
        for low, high in zip(least, needs.max(axis=1), strict=True):
            block = np.tensordot(block, self.basis[low - 1 : high], axes=(0, 1))
        return np.asarray(block[tuple(needs - least[:, None])])

    def mean(self, needs: Sequence[int], points: Sequence[Array]) -> Array:
        """Over each side's distribution of `points`. A side that goes out adds nothing."""
        rows = []
        for need, spread in zip(needs, points, strict=True):
            short = min(need, spread.shape[-1])
            rows.append(
                (spread[..., :short] @ self.basis[need - 1 :: -1][:short]).astype(np.float32)
            )
        first, *others = (row.reshape(-1, row.shape[-1]) for row in np.broadcast_arrays(*rows))
        partial = first @ self.core.reshape(len(self.core), -1)
        for row in others:
            partial = (row[:, None] @ partial.reshape(len(row), len(self.core), -1))[:, 0]
        return np.asarray(partial.reshape(np.broadcast_shapes(*(r.shape[:-1] for r in rows))))


def worth(table: ScoreTable, goal: Goal, needs: Sequence[int], counts: Sequence[Count]) -> Array:
    """Take the counts in order. The first side to get there wins, or else `table` takes over."""
    points, total = [np.ones(1)] * len(needs), np.zeros(1)

    def short_by(side: int, holes: int) -> Array:
        """The chance that a side still needs more than so many."""
        return np.asarray(points[side][..., : max(needs[side] - holes, 0)].sum(axis=-1))

    for side, spread in counts:
        before = short_by(side, 0)
        points[side] = shows.summed(points[side], spread) if points[side].size > 1 else spread
        goes_out = before - short_by(side, 0)
        if side == 0:
            plain, by_skunk = goal.won(0, "we_count"), goal.skunk * short_by(1, SKUNK_NEED)
        else:
            plain, by_skunk = goal.lost(0, "they_count"), goal.skunked * short_by(0, SKUNK_NEED)
        for other in range(len(needs)):
            if other != side:
                plain = plain * short_by(other, 0)
        total = total + goes_out * (plain + by_skunk)
    return np.asarray(total + table.mean(needs, points))
