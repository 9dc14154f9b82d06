"""What every step of a walk over the tree shares. `cfr` explains the method.

A *walk* works out one player's values, which are always pone's chance of winning. An action's
*regret* is how much better it would have done than the policy in the rounds so far.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.generate.solver.compiling import compiled_inner
from cribbage.engine.generate.solver.hands import PONE

# Each constant has 32 bits, since numba would otherwise widen the sums to 64, at half the speed.
ZERO = np.float32(0)
LEAST_WEIGHT = np.float32(1e-30)
"""Every action has this much weight, so that those with none at all are played equally often."""
_NEGATIVE_DISCOUNT = np.float32(0.5)


class ByAction(NamedTuple):
    """One figure for each action of each hand, everywhere in the tree."""

    at_nodes: Array
    """Laid out as `Nodes.start` says."""
    at_last_choices: Array
    """[leaf, option and hand]"""


class Walk(NamedTuple):
    """What one walk over the tree is for."""

    player: int
    """The one whose values are worked out."""
    is_learning: bool
    """If so, the player's regrets and the opponent's average policy are brought up to date. If
    not, the player makes a best response, and the value of each action is recorded."""
    discount: np.float32
    """The share of each positive regret that is kept from the last round."""
    weight: np.float32
    """What this round counts for in the average policy."""


@compiled_inner
def new_regret(walk: Walk, regret: np.float32, gain_for_pone: np.float32) -> np.float32:
    """Return a regret, discounted, with what the action gained in this round added.

    What pone gains the dealer loses, so the sign is turned for the dealer.
    """
    kept = regret * (walk.discount if regret > 0 else _NEGATIVE_DISCOUNT)
    return kept + gain_for_pone if walk.player == PONE else kept - gain_for_pone
