"""Trains a small neural network.

The method is SOAP (Vyas and others, 2024): Adam, in the directions along which a layer's slopes
vary independently. These networks learn several times faster with it than with plain Adam.

It is written out here because no library serves. SOAP's packages are built on PyTorch or JAX, which
the tests would then have to install. The light libraries, such as scikit-learn, do not have it.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.network import activations

_MEAN_STEP, _SQUARE_STEP = 0.1, 0.01
"""How quickly the running averages of the slope, and of its square, follow it."""
_TINY = 1e-12
"""Keeps idle weights clear of denormal numbers, which are slow."""
_TURN_EVERY = 40
"""Steps between fresh sets of directions, which are costly to find."""
_DECAY = 0.01
"""Draws the weights towards 0, so that they stay quick to learn."""


class _Descent:
    """How one layer is moving."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._mean, self._square = np.zeros((2, *shape), np.float32)
        self._spreads = [np.zeros((size, size), np.float32) for size in shape]
        self._rows, self._columns = (np.eye(size, dtype=np.float32) for size in shape)
        self._steps = 0

    def step(self, slope: Array) -> Array:
        for spread, side in zip(self._spreads, (slope, slope.T), strict=True):
            spread += _SQUARE_STEP * (side @ side.T + _TINY**2 - spread)
        if self._steps % _TURN_EVERY == 0:
            mean = self._rows @ self._mean @ self._columns.T
            self._rows, self._columns = (np.linalg.eigh(spread)[1] for spread in self._spreads)
            self._mean = self._rows.T @ mean @ self._columns
        self._steps += 1
        slope = self._rows.T @ slope @ self._columns
        self._mean += _MEAN_STEP * (slope + _TINY - self._mean)
        self._square += max(_SQUARE_STEP, 1 / self._steps) * (slope**2 + _TINY - self._square)
        return np.asarray(self._rows @ (self._mean / np.sqrt(self._square)) @ self._columns.T)


class Learner:
    def __init__(self, sizes: tuple[int, ...], random: np.random.Generator) -> None:
        self.layers = [
            random.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self._descents = [_Descent(layer.shape) for layer in self.layers]

    def descend(self, inputs: Array, error_of: Callable[[Array], Array], rate: float) -> None:
        """One step down a loss. `error_of` gives its slope for each of the network's outputs."""
        *outputs, scores = activations(self.layers, inputs)
        error = error_of(scores) / len(scores)
        for layer, output, descent in reversed(
            list(zip(self.layers, outputs, self._descents, strict=True))
        ):
            slope = np.vstack([output.T @ error, error.sum(axis=0)])
            if output is not inputs:
                error = error @ layer[:-1].T
                error *= output > 0
            layer -= rate * (descent.step(slope) + _DECAY * layer)
