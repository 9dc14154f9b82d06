from unittest.mock import patch

import pytest


@pytest.fixture(autouse=True)
def no_flushing(monkeypatch):
    """A ticket is flushed to the disk at every move, which is slow. tests/store checks that."""
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


@pytest.fixture
def ungraded_stats():
    """Keep `stats` from grading every choice, for a test that wants only who played and won."""
    with patch("cribbage.coach.stats.cached_figures.CachedFigures.graded", return_value={}):
        yield
