import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from cribbage.errors import CribbageError
from cribbage.store.database import Database
from cribbage.store.history import writing
from tests.support.commands import play_out, play_until, run
from tests.support.evening import Evening
from tests.support.needs import slow

SHORT = ("--to", 61, "--count", "auto")


@pytest.fixture
def history(save):
    return save.with_name("history.sqlite3")


def sql(history, script):
    with closing(sqlite3.connect(history)) as database:
        database.executescript(script)


def test_looking_at_a_friends_game_writes_nothing(save, history, tmp_path):
    play_out(*SHORT)
    friend = save.rename(tmp_path / "friend.json")
    history.unlink()
    assert run("review", "--save", friend).code == run("log", "--save", friend).code == 0
    assert run("stats", "--json", "--save", friend).json["games"] == 0
    assert not history.exists()


def test_a_read_only_history_can_be_looked_at(history):
    play_out(*SHORT)
    before = history.read_bytes()
    connect = sqlite3.connect

    def read_only(path, **how):
        return connect(path if path == ":memory:" else f"{path.as_uri()}?mode=ro", uri=True, **how)

    with patch("sqlite3.connect", read_only):
        assert run("stats", "--json").json["errors"]["games"] == 1
        assert run("review").code == run("review", "--game", 1).code == 0
    assert history.read_bytes() == before


@slow
@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE notes",
        *(f"UPDATE notes SET note = {junk}" for junk in ("'{'", "'[1]'", "'null'", "x'ff'", "7")),
        """UPDATE notes SET note = '{"hand": "x"}'""",
    ],
)
def test_damaged_notes_are_worked_out_again(damage, history):
    play_out(*SHORT)
    figures = run("stats", "--json").json
    sql(history, damage)
    assert run("stats", "--json").json == figures
    sql(history, damage)
    play_out(*SHORT)


def test_a_deleted_games_notes_do_not_pass_to_the_next(save, history):
    play_out(*SHORT)
    run("stats")
    save.unlink()
    sql(history, "DELETE FROM games")
    play_out("--players", 3, *SHORT)
    assert [game["players"] for game in run("stats", "--games", "--json").json["games"]] == [3]


@pytest.mark.parametrize("junk", ["'{'", "x'fffe00'", "CAST(x'ff' AS TEXT)"])
def test_one_unreadable_game_is_named_and_left_out(junk, history):
    play_out(*SHORT)
    play_out(*SHORT)
    sql(history, f"UPDATE games SET record = {junk} WHERE number = 1")
    result = run("stats", "--json")
    assert result.json["games"] == 1
    assert "Game 1 " in result.err
    assert run("review", "--game", 1).code == 1


def test_a_locked_history_is_called_locked(history, monkeypatch):
    monkeypatch.setattr("cribbage.store.database._LOCK_WAIT_SECONDS", 0)
    play_out(*SHORT)
    with closing(sqlite3.connect(history)) as other:
        other.execute("BEGIN EXCLUSIVE")
        result = run("stats")
    assert result.code == 1
    assert "another program" in result.err
    assert "damaged" not in result.err


@pytest.mark.parametrize(("number", "points"), [(5, [0, 0]), (1, [2, 0]), (2, [2, 2]), (0, [0, 0])])
def test_a_match_whose_points_do_not_fit_its_games_is_refused(number, points, save):
    run("play", "--match", 5)
    saved = json.loads(save.read_text())
    saved["match"] |= {"number": number, "points": points}
    save.write_text(json.dumps(saved))
    assert '"match"' in run("resume").err


def test_in_a_match_review_takes_the_last_finished_game():
    play_until("Game 2", "--seed", "m", "--match", 5, *SHORT)
    result = run("review", "--json")
    assert "game 1 of the match" in result.err
    assert result.json == run("review", "--game", 1, "--json").json


def test_a_game_among_people_is_listed_with_its_winner():
    winner = play_out("--seats", "Ann,Bob", *SHORT).words.split(" wins the game")[0].split()[-1]
    listing = run("stats", "--games").words
    assert f"{winner} won" in listing
    assert "lost" not in listing


def test_a_damaged_record_of_practice_does_not_block_stats(save):
    play_out(*SHORT)
    save.with_name("practice.sqlite3").write_text("junk" * 100)
    result = run("stats", "--json")
    assert result.json["games"] == 1
    assert "practice" in result.err


def test_a_game_from_a_table_is_kept_once_for_all_who_played_it_here():
    evening, *people = Evening.full("person,open,open")
    evening.play(*people)
    ann, _, cy = (person.session.endings[1] for person in people)
    with writing() as games:
        games.add_from_table(cy)
        games.add_from_table(cy)
        games.add_note("figures", 1, "for one")
        assert (games.game(1).you, games.game(1).kept_seats) == (2, [2])
        for record in (ann, ann, cy):
            games.add_from_table(record)
        assert (games.numbers(), games.notes("figures")) == ([1], {})
        assert (games.game(1).you, games.game(1).kept_seats) == (None, [0, 2])


def test_a_write_that_sqlite_calls_read_only_names_the_file_at_fault(history):
    play_out(*SHORT)
    with (
        patch("os.access", lambda path, _mode: path != history),
        pytest.raises(CribbageError, match="this is read-only") as refusal,
        Database("history", history, 1, ()).explaining_failures(),
    ):
        raise sqlite3.OperationalError("attempt to write a readonly database")
    assert str(history) in map(str, refusal.value.args)
