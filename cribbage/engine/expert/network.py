"""The small neural networks that the expert uses, and their inputs."""

import numpy as np

from cribbage.engine.expert.holdings import Array

SCALE = np.float32(1 / 3)
"""Brings points, and cards held, to about the size of the other inputs."""


def one_of(values: Array, size: int) -> Array:
    """A row of zeros with a 1 at each value's place. Values past the end have no 1."""
    rows = np.eye(size + 1, size, dtype=np.float32).take(values, axis=0, mode="clip")
    return rows.reshape(len(values), -1)


def side_by_side(parts: list[Array]) -> Array:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], 1, dtype=np.float32)


def activations(layers: list[Array], inputs: Array) -> list[Array]:
    """The inputs, and each layer's output. The last row of a layer is its bias."""
    outputs = [inputs]
    for depth, layer in enumerate(layers, 1):
        summed = outputs[-1] @ layer[:-1]
        summed += layer[-1]
        outputs.append(np.maximum(summed, 0, out=summed) if depth < len(layers) else summed)
    return outputs


def logistic(scores: Array) -> Array:
    """Turns any number into a chance. Written with tanh, it cannot overflow."""
    return np.asarray((1 + np.tanh(scores / 2)) / 2)
