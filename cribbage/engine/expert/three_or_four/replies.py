"""A rough look at the next few cards of the play. The pegging network starts from it."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.piles import Piles

_GREED = np.float32(1.5)
"""A card's appeal grows e times with each 1/1.5 of a point that it pegs."""
_CARDS_AHEAD = 3
_USUAL_HAND = np.float32(0.2)
"""About the chance that a hand holds a given rank."""


def reply_chances(appeal: Array, held: Array) -> Array:
    """[..., rank]: the chance that it is played by a hand that has `held` of each on average."""
    holds = np.minimum(held, 1)
    rivals = np.einsum("...r,...r->...", holds, appeal)[..., None] - holds * appeal
    return np.asarray(holds * appeal / (appeal + rivals + np.float32(1e-9)))


class Offers(NamedTuple):
    """What each pile holds out to each rank."""

    appeal: Array
    """[pile, rank]: how gladly it is played. A rank that does not fit has 0."""
    ahead: Array
    """[pile, kind, rank]: whether it fits; then its mean points now, one card later, and so on."""
    usual: Array
    """[pile, rank]: the chance that a usual hand plays it."""
    usual_go: Array
    """[pile]: the chance that a usual hand has nothing that fits."""

    @classmethod
    def of(cls, piles: Piles) -> "Offers":
        fits, points = piles.fitting(np.arange(len(piles.step))), piles.points.astype(np.float32)
        appeal = fits * np.exp(_GREED * points)
        usual = reply_chances(appeal, np.full_like(appeal, _USUAL_HAND))
        ahead = [fits, points]
        for _ in range(_CARDS_AHEAD - 1):
            ahead.append((usual[:, None] @ ahead[-1].take(piles.step, axis=0))[:, 0])
        return cls(appeal, np.stack(ahead, axis=1), usual, (1 - _USUAL_HAND) ** fits.sum(axis=1))

    def after_reply(self, steps: Array, chances: Array) -> Array:
        """[row, kind, rank]: `ahead`, averaged over replies that lead to `steps[row, rank]`."""
        after = self.ahead.take(steps, axis=0).reshape(*steps.shape, -1)
        return np.asarray(chances[:, None] @ after).reshape(len(steps), *self.ahead.shape[1:])
