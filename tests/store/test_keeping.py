"""Written games in the history."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from cribbage.notation import writing
from cribbage.notation.reader.game_reader import read
from cribbage.store import history, keeping, paths
from cribbage.store.history import UnreadableGame
from cribbage.store.keeping import Outcome
from tests.support.commands import run
from tests.support.games import CASES, random_game, record_of
from tests.support.written import DEAL, EXAMPLE, PLAY

ANOTHER = "N 0, S 0*\nN: AH 2H 3H JD (7C 8C)\nCut: 9S\n"


def keep(text, seat=None, in_play=None):
    return keeping.keep(text, seat, read(text, seat), in_play)


def log_of(game):
    return writing.write(game, ["You", "Computer"], 0, None, sees=(0,))


def test_written_and_played_games_share_their_numbers_but_are_listed_apart():
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61)))
    assert keep(DEAL, "S") == (Outcome.ADDED, 2)
    with history.reading() as games:
        assert (games.numbers(), games.written_numbers()) == ([1], [2])
        assert (games.kept_game(2).text, games.parse_kept_game(2).seat) == (DEAL, 1)
        assert len(list(games.latest())) == 1


def test_the_same_first_deal_replaces_a_game_and_its_notes_but_keeps_its_number_and_id():
    keep(DEAL)
    keep(ANOTHER)
    with history.writing() as games:
        games.add_note("figures", 1, 0)
        games.add_note("figures", 2, 0)
        first_id = games.kept_game(1).id
    assert keep(DEAL.replace("QC", "QD") + PLAY) == (Outcome.REPLACED, 1)
    with history.reading() as games:
        assert (games.written_numbers(), list(games.notes("figures"))) == ([1, 2], [2])
        assert (games.kept_game(1).id, games.parse_kept_game(1).deals[0].has_whole_play) == (
            first_id,
            True,
        )


def test_a_game_that_was_played_here_is_not_kept_whether_finished_abandoned_or_in_play():
    finished = random_game(1, target=61)
    abandoned = random_game(2, moves=4)
    in_play = random_game(3, moves=4)
    with history.writing() as games:
        games.add_finished(record_of(finished))
        games.add_abandoned(record_of(abandoned))
    assert keep(log_of(finished)) == (Outcome.PLAYED_HERE, 1)
    assert keep(log_of(abandoned)) == (Outcome.PLAYED_HERE, None)
    assert keep(log_of(in_play), in_play=record_of(in_play)) == (Outcome.PLAYED_HERE, None)
    assert keep(log_of(in_play)) == (Outcome.ADDED, 2)


def test_a_forgotten_game_leaves_no_note_and_only_a_written_one_can_be_forgotten():
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61)))
    keep(DEAL)
    with history.writing() as games:
        games.add_note("figures", 2, 0)
        games.forget_written(1)
        games.forget_written(2)
        assert (games.numbers(), games.written_numbers(), games.notes("figures")) == ([1], [], {})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "a newer version"),
        ("Cut: 5D", "Cut: 5S", "5S is there twice"),
        ('"kept"', '"lost"', '"kept" is missing'),
    ],
)
def test_a_damaged_game_is_reported_and_does_not_stop_another_being_kept(old, new, cause):
    keep(DEAL)
    with closing(sqlite3.connect(paths.history_file())) as connection, connection:
        connection.execute("UPDATE games SET record = replace(record, ?, ?)", (old, new))
    with history.reading() as games, pytest.raises(UnreadableGame, match=cause):
        games.parse_kept_game(1)
    assert keep(ANOTHER) == (Outcome.ADDED, 2)


def test_a_history_from_the_last_release_takes_a_written_game_and_keeps_the_rest(save):
    shutil.copytree(CASES / "version-1", save.parent)
    before = run("stats", "--games", "--json").json["games"]
    assert keep(EXAMPLE) == (Outcome.ADDED, 5)
    assert run("stats", "--games", "--json").json["games"][:-1] == before


def test_a_real_history_with_written_games_opens_whole(save):
    shutil.copytree(CASES / "written-1", save.parent)
    games = run("stats", "--games", "--json").json["games"]
    assert [(game["written"], game["seats"], game["scores"]) for game in games] == [
        (True, ["North", "South"], [118, 121]),
        (True, ["Me", "Dave"], [61, 66]),
    ]
