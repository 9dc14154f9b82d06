"""Real files of each format version. They must open in every later release: never edit them."""

import json
import shutil

import pytest

from cribbage.store.save_file import SaveFile
from tests.support.commands import play_out, run, usual_answer
from tests.support.games import CASES
from tests.support.tables import KEY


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


def test_a_hosted_table_opens_with_its_seat(save):
    ticket = next(save.parent.glob("seats/*.host.json"))
    kept = json.loads(ticket.read_text())
    kept["serving"]["port"] = 0  # Its own may be taken on this machine.
    ticket.write_text(json.dumps(kept))
    result = run("host", typed=usual_answer)
    assert result.code == 0
    assert kept["code"] in result.out
    assert "You put 4H 6D in the crib" in result.words
    assert "The seed was demo" in result.words


def test_practice_opens_whole():
    assert run("stats", "--json").json["drills"]["kinds"]["discard"]["asked"] == 2
    assert "Lesson 2 " in run("learn").out


def test_a_save_with_the_optional_keys_opens(save):
    record = SaveFile(save.with_name("tutored.json")).read()
    assert (record.tutor, record.helped) == ("asked", {0})


def test_seats_that_were_stored_as_reopened_need_a_pass_or_the_key(tmp_path, serve, client):
    shutil.copy(CASES / "reopened-seats" / "served.sqlite3", tmp_path / "tables.sqlite3")
    url = serve()
    hosts_is_reopened = "NNZ6-TA55"
    bobs_is_reopened = "7VYK-KDKY"
    for code in (hosts_is_reopened, bobs_is_reopened):
        assert client(url).hello(code).next()["reason"] == "full"
    ann = client(url).hello(hosts_is_reopened, None, key=KEY)
    assert ann.next("update")["turn"] == 1
    assert ann.lobby["chairs"][0]["is_host"] is True
    for code in (hosts_is_reopened, bobs_is_reopened):
        assert client(url).hello(code, None, key=KEY).next()["reason"] == "key"
    ann = client(url, "a" * 32).hello(bobs_is_reopened, None).send("ask_pass", seat=1)
    bob = client(url).hello(bobs_is_reopened, None, **{"pass": ann.next("pass")["pass"]})
    assert bob.next("update")["view"]["seat"] == 1
