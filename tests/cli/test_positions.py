"""`discard` and `peg` at every table, and the commands that a review gives for them."""

import pytest

from cribbage.coach import grading
from cribbage.coach.review import position_commands
from cribbage.rules.match import Match
from tests.support.commands import run
from tests.support.games import positions, random_game, record_of


@pytest.mark.parametrize(
    ("players", "setup", "match"),
    [
        (2, {"scores": (35, 58), "target": 61}, Match(5, 2, (3, 0))),
        (2, {"scores": (112, 113), "stinkhole": True}, None),
        (3, {"scores": (100, 90, 105)}, None),
        (4, {"scores": (84, 108, 84, 108)}, Match(7, 3, (2, 3))),
    ],
)
def test_the_command_for_a_choice_gets_the_same_figures(players, setup, match):
    asked = 0
    for game, move in positions(random_game(3, players, **setup)):
        view = record_of(game, match=match).view(move.seat)
        if game.deal_number == 1 and move.cards:
            options = run(*position_commands.arguments_for(view), "--json").json["options"]
            assert [(o.get("discard") or [o["card"]], o["win"]) for o in options] == [
                (list(rating.cards), rating.chances.win) for rating in grading.rate(view)
            ]
            asked += 1
    assert asked > players + 2


def best(command):
    return run(*command.split(), "--json").json["options"][0]


def test_the_stinkhole_and_a_match_change_the_answer():
    last_hole = "peg 2-9-10-K --dealer --scores 120-117 --starter 6 --discarded 3-7 --played Q"
    assert best(f"{last_hole} --stinkhole")["win"] < best(last_hole)["win"] - 0.1
    assert "In a match to 7: You 2, Opponent 3." in (
        run("peg", "2-9-10-K", "--match", 7, "--match-points", "2-3").words
    )


@pytest.mark.parametrize(
    ("table", "heading"),
    [
        ("--players 3 --scores 1-2*-3", "West's crib, in a game to 121: You 1, West 2, East 3."),
        ("--players 3 --place 2", "West's crib"),
        ("--players 3 --pone", "East's crib"),
        ("--players 4 --place 2 --scores 5*-9", "North's crib"),
        ("--players 4 --scores 5*-9", "Your crib"),
    ],
)
def test_the_seat_is_told_by_its_place_or_by_the_star(table, heading):
    assert run("discard", "A-4-5-9-K", *table.split()).words.startswith(heading)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players 3", "give --place"),
        ("--players 3 --place 4", "from 1 to 3"),
        ("--players 3 --place 2 --dealer", "whose crib"),
        ("--players 3 --pone --scores 1-2", "three scores"),
        ("--players 3 --pone --match 5", "two sides"),
        ("--players 4 --scores 1-2*", "Either opponent"),
        ("--players 4 --place 2 --scores 1-2*", "they deal, but --place"),
        ("--players 4 --pone --match-points 1-2", "needs --match"),
        ("--players 4 --pone --match 5 --match-points 5-2", "from 0 to 4"),
        ("--players 4 --pone --match 5 --match-points lots", "match points as 2-3"),
        ("--pone", "six cards that were dealt, not 5"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_its_cause(options, cause):
    result = run("discard", "A-4-5-9-K", *options.split())
    assert result.code == 2, result.err
    assert result.out == "", result.err
    assert cause in result.err, result.err


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("discard A 4 5 6 9 K --pone --chose A 9", "discard A-4-5-6-9-K --pone --chose A-9"),
        ("discard --pone --chose=A 9 A 4 5 6 9 K", "discard A-4-5-6-9-K --pone --chose A-9"),
        ("discard --pone --chose A-9 A 4 5 6 9 K", "discard A-4-5-6-9-K --pone --chose A-9"),
        ("discard --chose 9 4 5 6 9 K --pone --players 3",
         "discard 4569K --pone --players 3 --chose 9"),
        (
            "peg 5 6 9 Q --discarded 2 Q --played 4 Q 7 --starter K --dealer",
            "peg 5-6-9-Q --discarded 2-Q --played 4-Q-7 --starter K --dealer",
        ),
    ],
)  # fmt: skip
def test_an_options_cards_may_have_spaces_between_them(typed, same_as):
    assert run(*typed.split(), "--json").json == run(*same_as.split(), "--json").json


def test_cards_that_could_belong_to_the_hand_or_to_an_option_are_not_guessed_at():
    result = run("peg", "--discarded", "2", "Q", "5", "6", "--played", "4", "9", "Q", "--dealer")
    assert result.code == 2
    assert "as in A-9" in result.err
