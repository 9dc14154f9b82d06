"""A bot's figures."""

import pytest

from cribbage.bots.results import BotFigures


def test_the_mean_time_is_over_every_move_and_is_nothing_with_no_moves():
    figures = BotFigures()
    assert figures.summary()["ms"]["mean"] == 0
    for seconds in (0.001, 0.002, 0.006):
        figures.add_move(seconds)
    assert figures.summary()["ms"]["mean"] == pytest.approx(3)
