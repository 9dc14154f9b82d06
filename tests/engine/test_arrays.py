"""The tools for arrays."""

import numpy as np
import pytest

from cribbage.engine.expert.arrays import tilted

VALUES = np.array([0, 0.5, 1, 0.2, 0.8])
GROUP = np.array([0, 0, 0, 1, 1])
WEIGHTS = np.array([0.25, 0.5, 0.25, 0.5, 0.5])


def test_tilting_moves_each_groups_mean_and_keeps_its_total():
    weights = tilted(WEIGHTS, VALUES, GROUP, means=np.array([0.7, 0.5]))
    assert np.bincount(GROUP, weights) == pytest.approx([1, 1])
    assert np.bincount(GROUP, weights * VALUES) == pytest.approx([0.7, 0.5], abs=1e-5)
    assert weights[3:] == pytest.approx(WEIGHTS[3:])


def test_a_mean_that_the_values_cannot_reach_is_approached():
    weights = tilted(WEIGHTS, VALUES, GROUP, means=np.array([0.5, 0.95]))
    assert np.bincount(GROUP, weights * VALUES) == pytest.approx([0.5, 0.8], abs=0.01)
