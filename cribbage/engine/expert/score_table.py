"""The worth of every score before a deal, such as the chance of winning from it.

A side's *need* is the points that it lacks to win. Many scores are looked up at once, one to a
*row*. A *place* counts the seats from 0 on the dealer's left.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import distributions
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.goals import Goal
from cribbage.rules.seats import side_count


class ScoreTable(NamedTuple):
    """The worth of a deal to side 0, by what each side needs before it.

    For three sides, 121 x 121 x 121 figures would be too many to ship. So the table is stored as a
    Tucker decomposition: a small core, and a factor matrix for each side that turns its need into
    weights along one axis of the core. For two sides the core is the whole table, and each factor
    matrix is the identity.
    """

    factors: list[Array]
    """For each side, its matrix by [need - 1, term]."""
    core: Array
    """It has an axis of terms for each side."""

    def at(self, needs: Array) -> Array:
        """Return the worth of each row of `needs[side, row]`."""
        least = needs.min(axis=1)
        most = needs.max(axis=1)
        # Only the block of the table that holds those needs is multiplied out. Each product takes
        # the first axis of terms, and puts an axis of needs at the end.
        block = self.core
        for factor, low, high in zip(self.factors, least, most, strict=True):
            block = np.tensordot(block, factor[low - 1 : high], axes=(0, 1))
        return np.asarray(block[tuple(needs - least[:, None])])

    def expected_worth(self, needs: Array, points: Sequence[Array]) -> Array:
        """Return the worth of the next deal, averaged over what each side may score before it.

        `points[side][row, n]` is the chance that the side scores exactly n. A side that goes out
        adds nothing here, because the caller counts those wins.
        """
        # [row, the terms of the sides that are still to be summed]. At first, all rows share one.
        remaining: Array = self.core.reshape(1, -1)
        for factor, need, distribution in zip(self.factors, needs, points, strict=True):
            # Scoring n points leaves a need of `need - n`, so the factor's rows are read backwards.
            terms_by_points = factor[need - 1 :: -1][: distribution.shape[-1]]
            terms = (distribution @ terms_by_points).astype(np.float32)
            # This side's terms are the leading axis of what remains, and are summed out.
            remaining = remaining.reshape(len(remaining), terms.shape[-1], -1)
            if len(remaining) == 1:
                remaining = terms @ remaining[0]
            else:
                remaining = (terms[:, None] @ remaining)[:, 0]
        return remaining[:, 0]

    def before_scoring(self, side: int, points: Array) -> "ScoreTable":
        """Return the table as it stands before that side scores a distribution of points.

        If the side goes out with them, that adds nothing here.
        """
        factors = self.factors.copy()
        need_count = len(factors[side])
        # [need before, need after]: the chance of scoring just the difference.
        transitions = distributions.shifted(points, need_count)[:, :need_count].T.astype("f4")
        factors[side] = transitions @ factors[side]
        return self._replace(factors=factors)


@lru_cache(maxsize=64)
def score_table(data: ExpertData, players: int, goal: Goal, place: int) -> ScoreTable:
    """Return the table for the side that sits in that place, and plays for that goal."""
    stored = data.file(f"chances{players}")
    sides = side_count(players)
    side = place % sides
    core = goal.win * stored["wins"][side]
    if goal.skunk or goal.skunked:
        # Skunks count only between two sides, so `1 - side` is the rival.
        skunks = stored["skunks"]
        core = core + goal.skunk * skunks[side] + goal.skunked * skunks[1 - side]
    # The stored axes begin with the dealer's left, and this side's must come first.
    own_side_first = np.ascontiguousarray(core.transpose(np.roll(range(sides), -side)))
    return ScoreTable([stored["factors"]] * sides, own_side_first)
