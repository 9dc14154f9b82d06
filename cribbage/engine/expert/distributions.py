"""Distributions of points: arrays whose last axis gives the chance of 0, 1, 2 and so on."""

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.rules.scoring import MAX_SHOW

POINTS = MAX_SHOW + 1
"""The length of the distribution of a hand or a crib."""
NEARLY_ZERO = 1e-300
"""It stands in for a total weight of 0, so that dividing by it gives 0 and no error."""
_CERTAINTIES = np.eye(POINTS)


def exactly(points: Array | int) -> Array:
    """Return the distribution of a count that is certain to be so many points."""
    return np.asarray(_CERTAINTIES[points])


def distribution_of(points: Array, weights: Array) -> Array:
    """Return the distribution of `points[..., case]`, where each case has its weight.

    The weights need not sum to 1. Any axes before the last are separate groups, each with a
    distribution of its own.
    """
    groups = points.shape[:-1]
    group_count = np.prod(groups, dtype=int)
    # Each group gets bins of its own, so that one count serves them all.
    bins = points + POINTS * np.arange(group_count).reshape(*groups, 1)
    weights = np.broadcast_to(weights, bins.shape)
    totals = np.bincount(bins.ravel(), weights=weights.ravel(), minlength=POINTS * group_count)
    totals = totals.reshape(*groups, POINTS)
    return np.asarray(totals / np.maximum(totals.sum(axis=-1, keepdims=True), NEARLY_ZERO))


def with_bonus(distribution: Array, points: int, chance: Array | float) -> Array:
    """Return a distribution that has so many more `points` with that `chance`, as for nobs.

    A count that would pass the end of the distribution is left where it is.
    """
    moved = distribution[..., :-points] * np.asarray(chance)[..., None]
    result = distribution.copy()
    result[..., :-points] -= moved
    result[..., points:] += moved
    return result


def shifted(distribution: Array, row_count: int) -> Array:
    """Return [row, points], where row n is the distribution with n points added."""
    padded = np.zeros((row_count, len(distribution) + row_count))
    padded[:, : len(distribution)] = distribution
    # Read back in rows that are one shorter, each row starts one place further to the right.
    return padded.ravel()[:-row_count].reshape(row_count, -1)


def summed(first: Array, second: Array) -> Array:
    """Return the distribution of the sum of two independent counts, which is their convolution."""
    size = first.shape[-1] + second.shape[-1] - 1
    # Multiplying Fourier transforms convolves. They are padded so that no sum wraps round.
    power_of_two = 1 << size.bit_length()
    spectrum = np.fft.rfft(first, power_of_two) * np.fft.rfft(second, power_of_two)
    return np.fft.irfft(spectrum)[..., :size]
