"""The small neural network that rates a card at a table of three or four."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.policy import ILLEGAL
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT


class Piles(NamedTuple):
    """The pile as a state machine. The empty pile is the last state."""

    step: Array
    points: Array
    counts: Array

    @property
    def empty(self) -> int:
        return len(self.step) - 1


def _one_of(values: Array, size: int) -> Array:
    return np.eye(size, dtype=np.float32)[values].reshape(len(values), -1)


def features(
    piles: Piles, pile: Array, rank: Array, hand: Array, unseen: Array, left: Array, gone: Array
) -> Array:
    """Describe each row as it stands once `rank` is played from `hand` to `pile`.

    `hand` and `unseen` count cards by rank. `left` and `gone` go round the other seats from the
    player's left: how many cards each holds, and whether it has said go.
    """
    after = piles.step[pile, rank]
    played = _one_of(rank, RANK_COUNT)
    rest = hand - played
    replies = piles.points[after] * np.float32(1 / 3)
    likely = unseen * np.float32(1 / 4)
    columns = [
        _one_of(piles.counts[after], MAX_COUNT + 1),
        played,
        rest,
        likely,
        replies * likely,
        replies * rest,
        rest * (piles.step[after] != ILLEGAL),
        _one_of(left, HAND_SIZE + 1),
        gone,
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def activations(layers: list[Array], inputs: Array) -> list[Array]:
    """Each layer's output. The last row of a layer is its bias; the last output is in points."""
    outputs = [inputs]
    for depth, layer in enumerate(layers, 1):
        summed = outputs[-1] @ layer[:-1] + layer[-1]
        outputs.append(np.maximum(summed, 0) if depth < len(layers) else summed[:, 0])
    return outputs
