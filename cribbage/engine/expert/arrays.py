"""Small tools for arrays, which know nothing of cards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_NEWTON_STEPS = 12
_NEAR_ENOUGH = 1e-7
_STEEPEST_STEP = 2
_STEEPEST_TILT = 10
"""No weight is multiplied by more than e to this power, against another of its group."""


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


def tilted(weights: Array, values: Array, group: Array, means: Array) -> Array:
    """Return new weights for the rows, under which each group's `values` have the given mean.

    The values are from 0 to 1, and `group[row]` numbers the groups. Each weight is multiplied by
    e to the power of its value times its group's slope. That is exponential tilting, the least
    change that moves a mean. A mean that the values cannot reach is approached as nearly as can be.
    """
    slopes = np.zeros(len(means))
    for _ in range(_NEWTON_STEPS):
        new_weights = weights * np.exp(slopes[group] * values)
        new_weights /= np.bincount(group, new_weights)[group]
        reached = np.bincount(group, new_weights * values)
        if np.abs(means - reached).max() < _NEAR_ENOUGH:
            break
        # A mean rises with the slope at the rate of the values' variance.
        variances = np.bincount(group, new_weights * values**2) - reached**2
        steps = (means - reached) / np.maximum(variances, _NEAR_ENOUGH)
        slopes += steps.clip(-_STEEPEST_STEP, _STEEPEST_STEP)
        slopes = slopes.clip(-_STEEPEST_TILT, _STEEPEST_TILT)
    return np.asarray(new_weights)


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
