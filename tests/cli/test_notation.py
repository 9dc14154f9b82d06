"""Hands, piles and scores as they are pasted from cribbage sites."""

import json

import pytest

from tests.support.commands import run
from tests.support.games import CASES

NOTATION = json.loads((CASES / "notation.json").read_text("utf-8"))


@pytest.mark.parametrize("case", NOTATION, ids=lambda case: " ".join(case["args"]))
def test_the_cases(case):
    result = run(*case["args"], "--json")
    if "total" in case:
        assert result.json["total"] == case["total"]
    elif "same_as" in case:
        assert result.json == run(*case["same_as"], "--json").json
    else:
        assert (result.code, result.out) == (2, "")
        assert " ".join(case["refused"].split()[:4]) in result.err.lower()


@pytest.mark.parametrize(
    "hand",
    [
        "JH 2C 4D 6S, starter: 8H",
        "Cut 8H; JH 2C 4D 6S", "8♥ cut, J♥ 2♣ 4♦ 6♠", "JH 2C 4D 6S 8H cut",
        "the jack of hearts, deuce of clubs, four diamonds and 6 spade with an 8H cut",
        "Hand: JH-2C-4D-6S. The cut card is 8H", "J H 2 C 4 D 6 S (8H)",
    ],
)  # fmt: skip
def test_a_marked_starter_is_the_starter_wherever_it_stands(hand):
    assert run("score", hand, "--json").json["parts"] == [
        {"kind": "nobs", "cards": ["JH"], "points": 1}
    ]


@pytest.mark.parametrize(
    ("hand", "total"), [("x-x-x-x-5", 8), ("J-Q-x-2-2", 2), ("A4xx8", 4), ("2-3-4-9 cut A", 8)]
)
def test_x_is_a_ten_card_that_makes_no_pair_or_run(hand, total):
    assert run("score", hand, "--json").json["total"] == total


def test_discard_takes_ten_cards_that_make_no_pair_or_run():
    assert (
        run("discard", "A-4-6-J-x-x", "--pone", "--json").json
        == run("discard", "A-4-6-J-10-K", "--pone", "--json").json
    )


@pytest.mark.parametrize(
    ("pile", "total"),
    [
        ("9 (9) 6 (15-2)", 2), ("K (10) 5 (15 for 2)!", 2), ("4 (9) 2 (15-2)", 2), ("7? 7! 7!!", 6),
        ("8 (8H)", 2), ("K Q J A (31-2) 7 8", 2), ("K Q 9 go 9", 0),
        ("K Q 9 (29-1) 9 [9-0]", 0),
        ("K Q 7 go 2 2", 4), ("x x", 0), ("x 5 |", 2), ("5 | 5", 0),
    ],
)  # fmt: skip
def test_piles(pile, total):
    assert run("score", "--pile", pile, "--json").json["total"] == total


@pytest.mark.parametrize(
    ("pile", "cause"),
    [
        ("2 8 4 (15-2)", "is 14, not 15"),
        ("4 (4) 5 (9)", "could be"),
        ("5S | 5S", "twice"),
        ("7 8 oops", "oops"),
    ],
)
def test_piles_that_are_refused(pile, cause):
    result = run("score", "--pile", pile)
    assert result.code == 2
    assert cause in result.err


@pytest.mark.parametrize(
    "scores",
    [
        ["95", "103*"],
        ["95-103*"],
        ["95 - *103"],
        ["95\u2013103*"],
        ["95", "to", "103*"],
        ["(95, 103 *)"],
    ],
)
def test_scores(scores):
    heading = run("discard", "--scores", *scores, "5", "6", "9", "Q", "Q", "K").out.splitlines()[0]
    assert heading == "Their crib, at 95-103 in a game to 121."


@pytest.mark.parametrize(
    "scores", ["95*-103*", "95", "1-2-3", "ahead", "9" * 5000 + "-1"], ids=range(5)
)
def test_scores_that_are_refused(scores):
    assert run("discard", "5-6-9-Q-Q-K", "--pone", "--scores", scores).code == 2


@pytest.mark.parametrize(
    "command",
    [
        ["score", "2 5s and J Q cut K"],
        ["discard", "2 5s and J Q K A", "--pone"],
        ["peg", "2 5s and J Q"],
    ],
)
def test_a_line_with_two_readings_is_refused_with_both(command):
    result = run(*command)
    assert (result.code, result.out) == (2, "")
    assert "could be 2 5S J Q" in result.err
    assert "or 5 5 J Q" in result.err


def test_peg_takes_the_starter_with_the_hand_but_nothing_twice():
    apart = ("--discarded", "two 7's", "--starter", "a 2", "--json")
    assert run("peg", "3-4-9-Q (7-7) cut 2", "--json").json == run("peg", "3-4-9-Q", *apart).json
    for hand in ("3-4-9-Q (7-7)", "3-4-9-Q cut 2", "3-4-9-Q plus 2", "3-4-9-Q with a 2"):
        assert "once each" in run("peg", hand, *apart).err
    assert "two cards, not 1" in run("peg", "3-4-9-Q (7)").err
    assert "3S is there twice" in run("score", "3S-4-9-Q (3S-K) cut 2").err
