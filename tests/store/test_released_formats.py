"""Real files of each format version. They must open in every later release: never edit them."""

import shutil

import pytest

from tests.support.commands import play_out, run
from tests.support.games import CASES


@pytest.fixture(autouse=True)
def version_1(save):
    shutil.copytree(CASES / "version-1", save.parent)


def test_a_saved_match_opens_where_it_stood_and_can_be_finished():
    screen = run("resume").words
    assert "Game 2 of a match to 5: Zoë & North 0, West & East 2" in screen
    assert "Muggins: West takes 2. Zoë & North 16, West & East 33" in screen
    assert "Zoë's crib: AD 7H 10D JC, starter 10H How many points?" in screen
    assert "Counting changes to self from the next deal." in screen
    assert "the match to 5" in play_out().words


def test_the_game_put_aside_comes_back():
    assert "Deal 2." in run("resume", "--previous").out


def test_the_history_opens_whole():
    games = run("stats", "--games", "--json").json["games"]
    assert [(game["players"], game["level"], game["scores"]) for game in games] == [
        (2, "easy", [61, 59]),
        (2, "easy", [51, 61]),
        (3, "normal", [61, 39]),
        (4, "normal", [33, 61]),
    ]
    assert run("stats", "--json").json["abandoned"] == 1
    assert run("review", "--game", 2, "--json").json["seat"] == 1
