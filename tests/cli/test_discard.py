import pytest

from tests.support.commands import run

HAND = "5S 5H JD KH 2C 9S"


def test_all_fifteen_best_first():
    options = run("discard", HAND, "--dealer", "--json").json["options"]
    assert len({tuple(option["discard"]) for option in options}) == 15
    assert (options[0]["discard"], options[0]["keep"]) == (["2C", "9S"], ["5S", "5H", "JD", "KH"])
    assert round(options[0]["hand"], 3) == 12.435
    wins = [option["win"] for option in options]
    assert wins == sorted(wins, reverse=True)
    assert 0 < wins[-1] < 0.56 < wins[0] < 1


@pytest.mark.parametrize("columns", [40, 80])
def test_the_table_marks_the_best_and_fits(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = run("discard", "10S 10H 10D 5C 5S 5H", "--dealer", "--scores", 100, 0).out.splitlines()
    rows = [line for line in lines if line.endswith("%")]
    assert [row[0] for row in rows] == ["*", *" " * 14]
    assert max(map(len, lines)) <= columns


def test_it_says_when_the_score_changes_the_choice():
    hand = ("discard", "5S 5H 8D 9H 9D KC", "--pone")
    assert "count first" not in run(*hand).words
    assert "if you throw 8D KC" in run(*hand, "--scores", 115, 108).words


def test_without_suits():
    result = run("discard", "5-6-9-Q-Q-K", "--pone", "--json")
    assert len(result.json["options"]) == 15
    assert "No flush or nobs" in result.err


@pytest.mark.parametrize(
    "args",
    [
        [HAND],
        [HAND, "--dealer", "--pone"],
        ["5S 5H JD KH 2C", "--pone"],
        ["5S 5S JD KH 2C 9S", "--pone"],
        ["5 5 5 5 5 K", "--pone"],
        [HAND, "--pone", "--scores", 121, 0],
        [HAND, "--pone", "--scores", 0, 61, "--to", 61],
        [HAND, "--pone", "--scores", -1, 0],
    ],
)
def test_wrong_usage(args):
    result = run("discard", *args)
    assert (result.code, result.out) == (2, "")


def test_identical_rows_are_merged_on_the_screen_and_each_has_its_net_points():
    hand = ("discard", "5-5-5-Q-Q-K", "--dealer")
    rows = [line.split() for line in run(*hand).out.splitlines() if line.endswith("%")]
    assert len(rows) == 5
    assert f"{run(*hand, '--json').json['options'][0]['points']:+.1f}" in rows[0]


@pytest.mark.parametrize(
    "asked", [["5-5-J-9-2-K", "--chose", "5-2"], ["5-J-9-K (2-5)"], ["(5) 5 J 9 (2) K"]]
)
def test_a_players_own_choice_is_marked_and_is_what_the_reason_is_about(asked):
    best, *others = options = run("discard", *asked, "--pone", "--json").json["options"]
    (chosen,) = [option for option in options if option["chose"]]
    assert chosen in others
    assert (chosen["discard"], chosen["why"]) == (["2", "5"], best["why"])
    words = run("discard", *asked, "--pone").words
    assert f"2 5 costs {best['win'] - chosen['win']:.1%}. Better: " in words
    assert best["why"] in words


def test_the_best_choice_is_called_right_and_one_that_is_not_held_is_refused():
    assert "Right. Keep" in run("discard", "5-5-J-K (2-9)", "--pone").words
    for command in ("discard 5S-5H-J-9-2-K --chose 5D-2", "peg 5-9-J-K --chose 2"):
        result = run(*command.split(), "--pone")
        assert result.code == 2
        assert "could not have chosen" in result.err
