import json

import pytest

from cribbage.bots import protocol
from cribbage.engine.levels import choose
from cribbage.rules import json_form
from cribbage.rules.terms import LEVELS
from tests.support.commands import run
from tests.support.games import positions, random_game
from tests.support.needs import slow

DISCARD = {
    "ask": "discard", "seat": 0, "dealer": 1, "players": 2, "scores": [10, 14], "target": 121,
    "hand": ["5S", "5H", "JD", "2C", "9S", "KH"],
}  # fmt: skip
PLAY = DISCARD | {
    "ask": "play", "hand": ["5S", "JD", "KH"], "discarded": ["2C", "9S"], "starter": "7D",
    "plays": [[0, "5H"], [1, "TC"]], "pile": ["5H", "TC"], "count": 15,
}  # fmt: skip


def replies(requests, level="normal"):
    lines = [r if isinstance(r, bytes) else json.dumps(r).encode() for r in requests]
    result = run("bot", "--level", level, typed=b"\n".join(lines))
    assert (result.code, result.err) == (0, "")
    return [json.loads(line) for line in result.out.splitlines()]


def test_the_examples_of_the_manual():
    discard, play = replies([DISCARD, PLAY])
    assert discard == {"cards": ["2C", "9S"]}
    assert play["cards"][0] in PLAY["hand"]


@slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bot_plays_as_the_level_does(level, players):
    views = [
        game.view(move.seat) for game, move in positions(random_game(3, players, 61)) if move.cards
    ]
    expected = [{"cards": list(choose(level, view))} for view in views]
    assert replies(map(json_form.bot_request, views), level) == expected


@pytest.mark.parametrize(
    "bad",
    [
        b"",
        b"not json",
        b"\xff\xfe\x00",
        b"[1, 2]",
        pytest.param(b"[" * 50_000, id="deep"),
        pytest.param(b" " * 200_000, id="long"),
        {},
        DISCARD | {"ask": "show"},
        DISCARD | {"seat": 2},
        DISCARD | {"seat": True},
        DISCARD | {"scores": [10]},
        DISCARD | {"scores": [121, 0]},
        DISCARD | {"scores": [-1, 0]},
        DISCARD | {"target": 100},
        DISCARD | {"hand": DISCARD["hand"][:5]},
        DISCARD | {"hand": ["5S"] * 6},
        DISCARD | {"hand": ["5S", "5H", "JD", "2C", "9S", "KX"]},
        DISCARD | {"match": {"length": 5, "points": [5, 0]}},
        DISCARD | {"stinkhole": "yes"},
        PLAY | {"discarded": ["2C"]},
        PLAY | {"hand": ["5S", "JD"]},
        PLAY | {"count": 14},
        PLAY | {"pile": []},
        PLAY | {"starter": "5S"},
        PLAY | {"dealer": 0},
        PLAY | {"hand": []},
        PLAY | {"plays": [[0, "5H"], [1]]},
        PLAY | {"plays": [[0, "5H"]], "pile": ["5H"], "count": 5},
    ],
)
def test_a_bad_request_gets_an_error_and_the_bot_goes_on(bad):
    first, second = replies([bad, DISCARD], "expert")
    assert list(first) == ["error"]
    assert len(second["cards"]) == 2


def test_the_match_and_the_stinkhole_are_optional_keys():
    lost = DISCARD | {"scores": [80, 118], "hand": ["5S", "5H", "8D", "9H", "9D", "KC"]}
    match = {"match": {"length": 7, "points": [0, 0]}, "stinkhole": True}
    view = protocol.read_request(json.dumps(lost | match).encode())
    assert view.match.length == 7
    assert view.stinkhole
    assert json_form.bot_request(view).keys() == (lost | match).keys()
    assert (
        json_form.bot_request(protocol.read_request(json.dumps(lost).encode())).keys()
        == lost.keys()
    )
