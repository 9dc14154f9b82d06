import json

import pytest

from tests.support.commands import run
from tests.support.games import CASES

TYPINGS = json.loads((CASES / "typing.json").read_text("utf-8"))
CAUSES = {
    "5S is there twice": "5S is there twice",
    "the starter is also in the hand": "also in the hand",
    "X is not a suit": "X is not a suit",
    "a hand has four cards": "has four cards",
    "a deck has four fives": "only four cards of rank 5",
    "the count would be 32": "would be 32",
}


@pytest.mark.parametrize("case", TYPINGS, ids=lambda case: " ".join(case["args"]))
def test_typing(case):
    result = run("score", *case["args"], "--json")
    if "total" in case:
        assert result.json["total"] == case["total"]
        assert f"Total: {case['total']}" in run("score", *case["args"]).out
    else:
        assert (result.code, result.out) == (2, "")
        assert CAUSES[case["refused"]] in result.err


def test_the_json_of_a_pile():
    assert run("score", "--pile", "4S", "6H", "5D", "--json").json == {
        "total": 5,
        "parts": [
            {"kind": "fifteen", "cards": ["4S", "6H", "5D"], "points": 2},
            {"kind": "run", "cards": ["4S", "5D", "6H"], "points": 3},
        ],
    }


def test_a_crib_needs_five_for_a_flush():
    assert [
        run("score", "2H 4H 8H KH 6S", *crib, "--json").json["total"] for crib in ([], ["--crib"])
    ] == [4, 0]


def test_it_says_when_suits_are_left_out():
    assert "No flush or nobs" in run("score", "2-4-8-J-6").err
    assert run("score", "2H 4H 8H JH 6H").err == ""


@pytest.mark.parametrize(
    "args", ["", "5S", "--pile", "--pile 5S --crib", "2S 3S 4S 5S --starter 6S7S"]
)
def test_wrong_usage(args):
    result = run("score", *args.split())
    assert (result.code, result.out) == (2, "")
