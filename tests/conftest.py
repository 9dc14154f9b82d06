import os

import pytest

from cribbage.store import paths
from tests.support.games import ROOT


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches a real player's games, or depends on their terminal."""
    monkeypatch.setenv("CRIBBAGE_DATA", str(tmp_path / "data" / "cribbage"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("CRIBBAGE_SAVE", "CRIBBAGE_KEY", "CRIBBAGE_SPOKEN", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    assert paths.usual_save().is_relative_to(tmp_path)


@pytest.fixture
def save(tmp_path):
    """The usual save file."""
    return tmp_path / "data" / "cribbage" / "game.json"
