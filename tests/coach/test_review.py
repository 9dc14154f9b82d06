import re

import pytest

from cribbage.coach.review import Review
from tests.support.commands import log, play_out, play_until, run
from tests.support.games import computer_game, positions, random_game


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("seed", range(6))
def test_the_books_balance(seed, seat):
    game = random_game(seed, target=(61, 121)[seed % 2], muggins=seed < 3, stinkhole=seed == 4)
    review = Review(game, seat).as_json()
    mine, theirs = review["errors"][seat], review["errors"][1 - seat]
    assert review["start"] + review["luck"] - mine + theirs == pytest.approx(review["result"])
    assert review["result"] == (game.end.winner == seat)
    for each in (0, 1):
        costs = [move["cost"] for move in review["moves"] if move["seat"] == each]
        assert min(costs) >= 0
        assert sum(costs) == pytest.approx(review["errors"][each])


def test_the_expert_makes_no_errors_and_the_easy_level_does():
    review = Review(computer_game("gap", "expert", "easy"), 0)
    assert review.errors[0] == 0
    assert review.errors[1] > 0.02


def test_both_sides_are_graded_alike():
    game = random_game(1, target=61)
    mine, theirs = Review(game, 0), Review(game, 1)
    assert mine.choices == theirs.choices
    assert mine.luck["deal"] == pytest.approx(-theirs.luck["deal"])


def test_forced_moves_are_not_graded():
    game = random_game(2, target=61)
    free = [
        set(move.cards)
        for before, move in positions(game)
        if len({card.rank for card in before.view(move.seat).playable}) > 1 and move.cards
    ]
    assert [set(choice.cards) for choice in Review(game, 0).choices] == free


def test_a_discard_is_judged_as_the_discard_command_judges_it_before_the_starter():
    play_out("--seed", "demo", "--to", 61)
    first = run("review", "--json").json["moves"][0]
    options = run("discard", *log(kind="deal")[0]["hands"][0], "--pone", "--to", 61, "--json").json[
        "options"
    ]
    made = next(option for option in options if option["discard"] == first["cards"])
    assert first["best"] == options[0]["discard"]
    assert first["cost"] == pytest.approx(options[0]["win"] - made["win"])


@pytest.mark.parametrize(("counting", "costly"), [("muggins", True), ("self", False)])
def test_points_lost_to_muggins_are_errors(counting, costly):
    play_out("--seed", "demo", "--to", 61, "--count", counting)
    moves = run("review", "--json").json["moves"]
    assert any(move["cost"] > 0.01 for move in moves if move["ask"] == "show") == costly


def test_the_report():
    play_out("--seed", "demo", "--level", "easy")
    report, moves = run("review").out, run("review", "--json").json["moves"]
    assert re.match(r"The cards (cost|gave) you \d+%, and your choices cost \d+%", report)
    assert report.count("Better:") == 5
    ledger = [float(figure) for figure in re.findall(r"([-+]?[\d.]+)%$", report, re.MULTILINE)][:7]
    assert sum(ledger[:6]) == pytest.approx(ledger[6], abs=1e-9)
    assert run("review", "--all").out.count(" held ") == len(moves)


def test_it_says_why_a_game_cannot_be_reviewed():
    def refusal(*args):
        result = run("review", *args)
        assert (result.code, result.out, len(result.err.splitlines())) == (1, "", 1)
        return result.err

    assert "no saved game" in refusal()
    play_until("Play a card")
    assert "not finished" in refusal()
    play_out("--players", 3, "--to", 61)
    assert "two players" in refusal()
    assert "no game 2" in refusal("--game", 2)


def test_an_earlier_game_opens_from_the_history():
    play_out("--to", 61)
    first = run("review", "--json").json
    play_out()
    assert run("review", "--game", 1, "--json").json == first != run("review", "--json").json
