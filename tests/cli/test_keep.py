"""`review FILE --keep`, and the commands that then see the game."""

import json

from cribbage.store import history, paths
from tests.support.commands import run
from tests.support.games import random_game, record_of
from tests.support.written import EXAMPLE, PROSE


def keep(text, *options):
    return run("review", "-", "--keep", *options, typed=text)


def test_a_game_is_kept_listed_opened_replaced_and_forgotten():
    assert keep(PROSE).words.endswith(
        "as game 1, and counts towards your rating and your practice."
    )
    assert "It is kept as game 2" in keep("Me 0, Bo 0*\nMe: A 2 3 7 8 J", "--json").err
    listing = run("stats", "--games").words
    assert "at 45-52 - written, 1 deal, with Dave" in listing
    assert "Kept from a real board: 2 games." in run("stats").words
    assert run("review", "--game", 1).out == run("review", "-", typed=PROSE).out
    assert "This replaces game 1, which had the same first deal." in keep(PROSE + "Play: 4").words
    assert run("log", "--game", 1, "--written").out == PROSE + "Play: 4\n"
    events = [json.loads(line) for line in run("log", "--game", 1, "--json").out.splitlines()]
    assert events[-1] == {"event": "play", "seat": 0, "card": "4H", "count": 4}
    assert "Game 1 is out of your history" in run("review", "--game", 1, "--forget").out
    assert run("review", "--game", 2, "--forget", "--json").json == {"forgotten": 2}
    assert run("stats", "--json").json["written"] == 0


def test_the_listing_has_the_same_keys_for_each_kind_of_game():
    keep(EXAMPLE, "--seat", "South")
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61)))
    written, played = run("stats", "--games", "--json").json["games"]
    assert written.keys() == played.keys()
    assert (written["written"], written["won"], written["winner"]) == (True, False, 0)
    assert "lost 118-121 - written, 2 deals, with North" in run("stats", "--games").words
    assert run("review", "--game", 1, "--json").json["seat"] == 1


def test_a_game_that_was_played_here_is_neither_kept_again_nor_forgotten():
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61)))
    text = run("log", "--game", 1, "--written").out.partition("Cut")[0]
    assert keep(text).words.endswith("not kept a second time. It is game 1 in your history.")
    refused = run("review", "--game", 1, "--forget")
    assert (refused.code, refused.err.startswith("Game 1 was played here.")) == (1, True)
    assert len(run("stats", "--games", "--json").json["games"]) == 1


def test_nothing_is_stored_by_a_command_that_fails():
    assert keep(PROSE + "Cut: 6").code == 2
    assert keep(PROSE, "--deal", 5).code == 1
    assert "There is no game 3" in run("review", "--game", 3, "--forget").err
    assert not paths.history_file().exists()
