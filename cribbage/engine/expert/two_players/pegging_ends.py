"""How the pegging ends for a keep at a given score: a network that has watched the policy play.

A player whose hand is enough pegs for safety, and one just short of it pegs boldly. So the answer
also depends on the footing that each hand leaves its player on.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import KEEP_COUNTS, Array
from cribbage.engine.expert.network import activations, one_of, side_by_side
from cribbage.engine.expert.two_players.stakes import Stakes

PEGS = 16
"""From 0 to 15 points pegged are told apart. More is too rare to matter."""
ENOUGH, JUST_SHORT, SHORT, UNKNOWN = range(4)
_A_FEW = 4
_BIG_HAND = 16
"""Bigger ones are too rare to need a footing of their own."""
_NEEDS = np.arange(1, 24)
_KEEP = np.hstack([copies < KEEP_COUNTS for copies in range(3)]).astype(np.float32)
_WIDEST_SCORE = 40
"""In log odds, lest they overflow."""
INPUTS = 113


def footing(need: Array | int, points: Array) -> Array:
    return np.digitize(need - np.minimum(points, _BIG_HAND), [1, 1 + _A_FEW])


class PeggingEnds(NamedTuple):
    stakes: Stakes
    layers: list[Array]

    def of(
        self, role: int, keeps: Array, needs: tuple[int, int], footings: tuple[int, int]
    ) -> Array:
        """[keep, my points, theirs]: a distribution. Each pair is mine, and then theirs."""
        one_needs, one_footings = np.array([needs]).T, np.array([footings]).T
        inputs = self.inputs(role, keeps, one_needs, one_footings)
        return chances(activations(self.layers, inputs)[-1], one_needs)

    def inputs(self, role: int, keeps: Array, needs: Array, footings: Array) -> Array:
        """`needs` and `footings` are by [mine or theirs, row], or have one row for all."""
        short = np.choose(footings[0], [0, _A_FEW // 2, needs[0] // 2 + _A_FEW])
        hand = np.clip(needs[0] - short, 0, _BIG_HAND)
        score = side_by_side(
            [
                needs.T[:, :, None] <= _NEEDS,
                one_of(footings.T, UNKNOWN),
                self.stakes.at(role, needs[0], needs[1], hand)[0],
            ]
        )
        return np.hstack([_KEEP[keeps], np.broadcast_to(score, (len(keeps), score.shape[1]))])


def chances(scores: Array, needs: Array) -> Array:
    """[row, my points, theirs], from the network's scores. A side pegs no more than it needs."""
    left = needs[:, :, None] - np.arange(PEGS)
    mine, theirs = left[0][:, :, None], left[1][:, None]
    odds = np.exp(np.minimum(scores, _WIDEST_SCORE)).reshape(-1, PEGS, PEGS)
    odds *= ((mine >= 0) & (theirs >= 0) & (mine + theirs > 0)).astype(np.float32)
    odds /= odds.sum(axis=(1, 2), keepdims=True)
    return odds
