"""Nothing is lost when one game takes another's place, or when the process dies."""

import shlex
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from cribbage.store.history import History
from cribbage.store.save_file import SaveFile
from tests.support.commands import log, play_out, play_until, run, usual_answer


class Killed(BaseException):
    pass


def seed_in(path):
    return SaveFile(path).read().game.setup.seed


def start(seed, *more):
    return run("play", "--seed", seed, *more, typed="1 2\n")


def stats():
    return run("stats", "--json").json


@pytest.mark.parametrize(
    "option",
    ["--new", "--to 61", "--seed b", "--players 3", "--seats A,B", "--stinkhole", "--match 5"],
)
def test_other_terms_put_the_game_aside_and_the_printed_command_brings_it_back(option, tmp_path):
    where = ("--save", tmp_path / "my game's.json")
    start("a", *where)
    before = log(*where)
    result = run("play", *option.split(), *where)
    assert log(*where) != before
    assert seed_in(tmp_path / "my game's.json.previous") == "a"
    assert stats()["abandoned"] == 1
    command = next(line for line in result.out.splitlines() if "--previous" in line)
    assert run(*shlex.split(command)[1:]).code == 0
    assert log(*where) == before
    assert stats()["abandoned"] == 0


@pytest.mark.parametrize(
    "option", ["", "--to 121", "--seed a", "--players 2", "--level easy --speed fast"]
)
def test_the_same_terms_carry_on(option):
    start("a")
    before = log()
    run("play", *option.split())
    assert log() == before


def test_a_game_with_no_move_never_displaces_the_one_put_aside(save):
    start("a")
    for seed in "bc":
        run("play", "--seed", seed)
    assert seed_in(save.with_name("game.json.previous")) == "a"
    assert stats()["abandoned"] == 1


@pytest.mark.parametrize("next_command", ["stats", "play", "resume"])
def test_a_game_is_recorded_once_though_the_process_dies_before_the_history(next_command):
    with patch.object(History, "add_finished", side_effect=Killed), pytest.raises(Killed):
        run("play", "--to", 61, typed=usual_answer)
    for _ in range(2):
        run(next_command)
    assert len(run("stats", "--games", "--json", "--save", "none").json["games"]) == 1


def test_an_abandoned_game_that_is_finished_after_all_counts_only_as_finished(save):
    start("a", "--to", 61)
    start("b")
    play_out("--save", save.with_name("game.json.previous"))
    assert (stats()["games"], stats()["abandoned"]) == (1, 0)


def test_the_same_seed_played_twice_is_two_games():
    for _ in range(2):
        play_out("--seed", "a", "--to", 61)
    assert stats()["games"] == 2


def test_a_finished_game_stays_for_the_log_and_cannot_be_resumed():
    assert run("resume").code == run("log").code == run("resume", "--previous").code == 1
    play_out("--to", 61)
    result = run("resume")
    assert result.code == 1
    assert "no unfinished game" in result.err
    assert log(kind="end")


@pytest.mark.parametrize(
    ("spoil", "cause"), [("junk", "cannot be used"), ("newer", "newer version")]
)
def test_a_bad_history_is_reported_and_costs_no_game(save, spoil, cause):
    play_until("Play a card", "--to", 61)
    history = save.with_name("history.sqlite3")
    if spoil == "junk":
        history.write_text("not a database" * 100)
    else:
        with closing(sqlite3.connect(history)) as database:
            database.execute("PRAGMA user_version = 2")
    before = history.read_bytes()
    for command in ("play", "play", "stats"):
        result = run(command, typed=usual_answer)
        assert result.code == 1
        assert cause in result.err
        assert str(history) in result.err
    assert history.read_bytes() == before
    history.unlink()
    assert stats()["games"] == 1
