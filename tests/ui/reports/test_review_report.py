"""The review's words for a game that was written down, or played with help."""

import pytest

from cribbage.store import history
from tests.support.commands import run
from tests.support.games import CASES, random_game, record_of

EXAMPLE = (CASES / "written_game.txt").read_text()
FIRST = EXAMPLE.partition("North 108")[0]


def written(text, *options):
    return run("review", "-", *options, typed=text)


def test_a_text_that_stops_short_gives_the_chance_there():
    chance = written(FIRST, "--json").json["result"]
    assert written(FIRST).words.startswith(
        f"The text stops at North 108, South 110. North's chance of winning is {chance:.0%}."
    )


def test_a_board_that_differs_is_remarked_on_and_has_its_own_row():
    words = written(EXAMPLE.replace("South 110", "South 112")).words
    assert "Line 10 gives South 112" in words and "Changes on the board" in words
    assert "Changes on the board" not in written(EXAMPLE).words


def test_a_deal_whose_scores_are_not_known_says_so():
    text = EXAMPLE.replace(" (2H 10C)", "").replace("North 108*, South 110", "")
    assert "scores before deal 2 are not known" in written(text, "--deal", 2).words


@pytest.mark.parametrize(("helped", "is_said"), [(range(99), True), ((), False)])
def test_a_game_played_on_hints_is_not_judged(helped, is_said):
    with history.writing() as games:
        game = random_game(1, target=61, scores=(50, 50))
        games.add_finished(record_of(game, helped=set(helped)))
    assert ("Too few choices were made alone" in run("review", "--game", 1).words) == is_said


def test_a_card_that_has_no_rival_has_no_working():
    words = run("peg", "5S 5H 5D 5C", "--starter", "K", "--discarded", "2 3", "--why").words
    assert "There is no other choice to compare it with." in words


@pytest.mark.parametrize(("chose", "has_unit"), [("5H", True), ("3S", False)])
def test_a_cost_comes_with_its_unit(chose, has_unit):
    lead = "peg", "3S 5H 9D QC", "--starter", "8C", "--discarded", "7H KS", "--chose", chose
    assert ("one fewer win in 100" in run(*lead).words) == has_unit
