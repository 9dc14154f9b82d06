import os
from contextlib import ExitStack
from functools import lru_cache

import pytest

from cribbage.engine.expert.engine import Engine
from cribbage.store import paths
from tests.support.games import ROOT
from tests.support.needs import skipped_in_one_line
from tests.support.tables import Client, Player, served

REMEMBERED = {
    name: lru_cache(maxsize=2000)(getattr(Engine, name))
    for name in ("rate_discards", "rate_plays", "working", "after_starter", "in_show")
}


def pytest_terminal_summary(terminalreporter):
    if "skipped" in terminalreporter.stats:
        terminalreporter.write_line(skipped_in_one_line(terminalreporter.stats["skipped"]))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches a real player's games, or depends on their terminal."""
    monkeypatch.setenv("CRIBBAGE_DATA", str(tmp_path / "data" / "cribbage"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("CRIBBAGE_SAVE", "CRIBBAGE_KEY", "CRIBBAGE_SPOKEN", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    assert paths.usual_save().is_relative_to(tmp_path)


@pytest.fixture(autouse=True)
def remembered_ratings(request, monkeypatch):
    """Many tests review the same game. The engine's own show that a view gives the same figures."""
    if "engine" not in request.path.relative_to(ROOT).parts:
        for name, method in REMEMBERED.items():
            monkeypatch.setattr(Engine, name, method)


@pytest.fixture
def save(tmp_path):
    """The usual save file."""
    return tmp_path / "data" / "cribbage" / "game.json"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack, tmp_path):
    return lambda **how: stack.enter_context(served(tmp_path / "tables.sqlite3", **how))


@pytest.fixture
def url(serve):
    return serve()


@pytest.fixture
def client(stack):
    def connected(url, token=None, **how):
        made = Client(url, token, **how)
        stack.callback(made.close)
        return made

    return connected


@pytest.fixture
def table(client):
    """Every person of a new table, seated, with the host first."""

    def seated(url, seats="person,open", **terms):
        people = [client(url).open(seats, **terms)]
        code = people[0].next("lobby")["code"]
        for name in ("Bob", "Cy", "Di")[: seats.count("open")]:
            people.append(client(url).hello(code, name))
            people[-1].next("lobby")
        for person in people:
            person.sync()
        return people

    return seated


@pytest.fixture
def player(stack, tmp_path):
    def started(who, *args, **how):
        made = Player(tmp_path / who, *args, **how)
        stack.callback(made.kill)
        return made

    return started
