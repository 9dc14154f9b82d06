"""What the points of the play are worth to a player who knows its own hand and no more."""

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.network import side_by_side
from cribbage.engine.expert.shows import POINTS

TIE_BREAK = 1e-4
"""The least that a point is worth, so that a decided game is played for points."""
STEPS = 5
"""So many further points are looked at."""
_HOW_OFTEN = 0.6 ** np.arange(STEPS) / (2 * (0.6 ** np.arange(STEPS)).sum())
"""Roughly how often one card decides each further point, for either side."""
_FAR = 128
"""More than any need."""


class Stakes:
    def __init__(self, wins: Array, hands: Array, crib: Array) -> None:
        """From `Tables.wins`, and the usual `hands[role, points]` and `crib[points]`."""
        before_deal = np.zeros((len(wins) + 1,) * 2)
        before_deal[1:, 1:] = 1 - wins[::-1, ::-1].T
        before_deal[0] = 1
        self.after_hands = _less(before_deal.T, crib).T
        """[pone's need, dealer's]: pone's chance once both hands are counted. 0 is out."""
        self._after_own = np.array(
            [_less(self.after_hands.T, hands[1]).T, 1 - _less(self.after_hands, hands[0]).T]
        )
        """[role, its need after its hand, the other's before theirs]"""

    def at(self, role: int, need: Array, their_need: Array, hand: Array) -> tuple[Array, Array]:
        """[row, figure] for a network to read, and [row]: about what a point is worth.

        The first figures are what each further point would gain, and then what each one conceded
        would lose, in such points.
        """
        distinct, row = np.unique((need * _FAR + their_need) * _FAR + hand, return_inverse=True)
        need, their_need, hand = np.unravel_index(distinct[:, None], (_FAR,) * 3)
        mine, theirs = need - np.arange(STEPS + 1), their_need - np.arange(STEPS + 1)
        table, short = self._after_own[role], np.maximum(mine - hand, 0)
        gains = np.diff(np.where(mine > 0, table[short, their_need], 1)) + TIE_BREAK
        left = np.where(theirs > 0, table[short[:, :1], np.maximum(theirs, 0)], 0)
        losses = TIE_BREAK - np.diff(left)
        point = (np.abs(gains) + np.abs(losses)) @ _HOW_OFTEN
        figures = [
            gains / point[:, None],
            losses / point[:, None],
            mine[:, 1:] <= 0,
            theirs[:, 1:] <= 0,
            np.full(len(need), role),
            left[:, 0],
        ]
        return side_by_side(figures).take(row, axis=0), point.astype(np.float32).take(row)


def _less(by_need: Array, points: Array) -> Array:
    """The mean of a table once so many `points[...]` come off the need on its first axis."""
    needs = np.maximum(np.arange(len(by_need)) - np.arange(POINTS)[:, None], 0)
    return np.tensordot(points, by_need[needs], 1)
