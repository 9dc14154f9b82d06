"""Small tools for arrays, which know nothing of cards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def array_module(array: Array) -> Any:
    """Return the library that an array belongs to: numpy in a game, and JAX in training.

    Code that both of them run calls it `xp`, as is the custom.
    """
    return array.__array_namespace__()


def normalized(weights: Array) -> Array:
    """Return the weights scaled so that they sum to 1 along their last axis."""
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def softmax(log_odds: Array) -> Array:
    """Return the chances that have those log odds along the last axis."""
    highest = log_odds.max(axis=-1, keepdims=True)
    return normalized(np.exp(log_odds - highest, dtype=float))


def downsample(weights: Array, resolution: float) -> tuple[Array, Array]:
    """Return fewer rows that stand for all of them: the rows to keep, and their new weights.

    A row that weighs `resolution` or more is kept as it is. Of the lighter ones, one is kept each
    time that their running total passes another `resolution`, and is given that weight. This is
    systematic sampling, which uses no randomness and favours no kind of row.
    """
    running_total = np.cumsum(np.minimum(weights / resolution, 1), dtype=float)
    steps = np.floor(running_total + 0.5)
    kept = np.flatnonzero(np.diff(steps, prepend=0))
    return kept, np.maximum(weights.take(kept), resolution)


def distinct_keys(keys: Array) -> tuple[Array, Array]:
    """Return the distinct keys in order, and the position of each key among them.

    `np.unique` gives the same, but it sorts, which is slower when the keys are small numbers.
    """
    is_used = np.zeros(keys.max() + 1, bool)
    is_used[keys] = True
    distinct = np.flatnonzero(is_used)
    positions = np.empty(len(is_used), int)
    positions[distinct] = np.arange(len(distinct))
    return distinct, positions.take(keys)
