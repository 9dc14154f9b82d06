"""Trains a small neural network."""

from itertools import pairwise

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.three_or_four.pegging_model import activations

_MEAN_STEP, _SQUARE_STEP = 0.1, 0.005
"""How quickly Adam's two running averages follow the slope."""
_TINY = 1e-12
"""Keeps idle weights clear of denormal numbers, which are slow."""


class Learner:
    def __init__(self, sizes: tuple[int, ...], random: np.random.Generator) -> None:
        self.layers = [
            random.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self._moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.layers]

    def descend(self, inputs: Array, targets: Array, rate: float) -> None:
        """One step of Adam on the cross-entropy, for targets that are chances."""
        *outputs, guess = activations(self.layers, inputs)
        error = (guess - targets) / len(targets)
        steps = zip(self.layers, outputs, self._moments, strict=True)
        for layer, output, (mean, square) in reversed(list(steps)):
            slope = np.vstack([output.T @ error, error.sum(axis=0)])
            if output is not inputs:
                error = (error @ layer[:-1].T) * (output > 0)
            mean += _MEAN_STEP * (slope + _TINY - mean)
            square += _SQUARE_STEP * (slope**2 + _TINY - square)
            layer -= rate * mean / np.sqrt(square)
