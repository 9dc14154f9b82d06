"""What can be typed at the table. With the seed `demo`, the hand is 4H 6D 6C 8H 9H KD."""

import io
import re

import pytest
from msgspec.structs import replace

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.cards import in_order
from cribbage.ui.asking import answers
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.modes.prompting import new_prompter
from cribbage.ui.words.hand import what_to_type
from cribbage.ui.words.names import Names
from tests.support.commands import log, play_until, run
from tests.support.games import discard_view


def play(typed, *more):
    result = run("play", "--seed", "demo", *more, typed=typed)
    assert (result.code, result.err) == (0, "")
    return result


def thrown():
    return [event["cards"] for event in log(kind="discard") if event["seat"] == 0]


@pytest.mark.parametrize(
    "typed",
    [
        "1 4", "1,4", "14", "4 1", " 1 ,  4 ", "1\n4", "2\n2\n1\n4", "1\n1 4", "4h 8H", "4♥8♡",
        "4♥️, 8♥️", "4h\n4", "\ufeff1 4\r", "1\t4", "1\nh\n4",
    ],
)  # fmt: skip
def test_one_discard_however_it_is_typed(typed):
    play(typed + "\n")
    assert thrown() == [["4H", "8H"]]


@pytest.mark.parametrize(
    "junk",
    [
        "", "1 2 3", "123", "1 1", "0", "7", "1 7", "-1", "1-4", "1.4", "\uff11 \uff14", "²",
        "4h 5s", "j", "4 k", "4h x",
        "stats", "that", "r nonsense", "s slow", "\x1b[2J\x07", "\x00",
        pytest.param("1 4" + " " * 100_000 + "x", id="long"), b"\xff\xfe",
    ],
)  # fmt: skip
def test_junk_is_explained_and_changes_nothing(junk):
    junk = junk if isinstance(junk, bytes) else junk.encode()
    result = play(junk + b"\n2 3\n")
    assert thrown() == [["6D", "6C"]]
    _, refusal, _ = result.out.split("Discard 2 to")
    assert 2 < len(refusal.splitlines()) + 1 < 6
    assert result.out.replace("\n", "").isprintable()


def test_the_prompt_shows_the_card_chosen_so_far():
    result = play("1\n2 3\n")
    assert "Discard 4H and 1 more" in result.out
    assert "too many" in result.out
    assert thrown() == []


@pytest.mark.parametrize("word", ["hints", "stats"])
def test_a_word_is_never_read_as_a_card(word):
    assert (
        "10S" in run("play", "--seed", "demo", "--seats", "computer,You", typed=f"{word}\n1\n").out
    )
    assert log(kind="discard") == []


def test_a_card_over_31_is_marked_and_refused():
    marked = re.search(r"\((\w+)\) ", play_until("over 31", "--seed", "over").out)[1]
    before = log()
    assert "That card would take the count over 31." in run("resume", typed=marked).out
    assert log() == before


def test_enter_plays_only_a_forced_card():
    play("1 4\n\n")
    assert log(kind="play") == []
    play_until(r"Play \w+ \[Enter\]")
    played = len(log(kind="play"))
    play("\n")
    assert len(log(kind="play")) > played


@pytest.mark.parametrize("prompt", ["Discard", "Play a card", "to the score", "How many"])
def test_commands_work_at_any_prompt_and_change_no_game(prompt):
    options = ("--seed", "demo", "--count", "self" if prompt == "How many" else "confirm")
    play_until(prompt, *options)
    before = log()
    typed = "h\nHINT\nr\nrules show\nb\nboard\nl\nlog\ns\nspeed instant\n?\nhelp\nn\nno\nq\n1\n"
    words = play(typed).words
    for sign in (
        "IN SHORT",
        "THE SHOW",
        "deals first",
        "now fast",
        "now instant",
        "this list",
        "Saved",
    ):
        assert sign in words
    assert log() == before


def test_n_asks_and_then_starts_a_game_at_the_same_table(save):
    play("1\nn\ny\n", "--players", 3, "--to", 61)
    assert [(e["players"], e["target"]) for e in log(kind="start")] == [(3, 61)]
    assert log(kind="discard") == []
    assert save.with_name("game.json.previous").exists()


def test_only_a_first_game_says_what_to_do():
    assert "r gives the rules" in play("").words
    assert "r gives the rules" not in play("", "--new").words


def test_a_discard_hint_gives_a_reason_and_the_best_few():
    words = play("h\n").words
    assert "Hint: discard 4H KD (type 1 6). Keep the cards that the starter will help." in words
    assert "They average 8.4" in words
    assert words.count("%") == 3


def test_a_play_hint_gives_the_points():
    assert "Hint: play" in play("1 4\nh\n").words
    assert (
        "The 6S makes fifteen for 2"
        in run("play", "--seed", "demo", "--seats", "A,B", typed="1 4\n1 2\n3\nh\n").words
    )


@pytest.mark.parametrize("players", [3, 4])
def test_hints_at_a_larger_table(players):
    assert play("h\n1\nh\n", "--players", players).words.count("Hint:") == 2


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("k\nfour", "4H KD"),
        ("King, 9h", "9H KD"),
        ("six six", "6D 6C"),
        ("6d six", "6D 6C"),
        ("six of clubs and k", "6C KD"),
    ],
)
def test_a_rank_is_enough_where_it_can_mean_only_one_card(typed, cards):
    play(typed + "\n")
    assert thrown() == [cards.split()]


@pytest.mark.parametrize("typed", ["two jacks", "a pair of j's"])
def test_a_pair_can_be_named(typed):
    view = discard_view("2S 5S 9H JD JC KD")
    assert answers.pick_cards(typed, view) == ("JD", "JC")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("8 j", "8H JC"), ("j,8", "8H JC"), ("8 10", "8H TD"), ("810", "8H TD"), ("9 9", "9S 9D"),
        ("3 j", "9S JC"), ("9", "9S"), ("8 of hearts", "8H"), ("2 s 8 ♥", "2S 8H"),
        ("1 8", "2S 8H"),
    ],
)  # fmt: skip
def test_a_number_that_cannot_be_a_position_is_a_rank(typed, cards):
    assert answers.read_discard(typed, discard_view("2S 8H 9S 9D 10D JC"), ()) == tuple(
        cards.split()
    )


def test_a_number_that_could_be_either_is_not_guessed_at():
    with pytest.raises(Illegal, match="2 could be 2S, or card number 2, the 8H"):
        answers.pick_cards("2 j", discard_view("2S 8H 9S 9D 10D JC"))


@pytest.mark.parametrize(
    ("hand", "rank"), [("2S 8S 9S 9D 10S KC", "9"), ("2S 8H JS JD 9D KC", "j")]
)
def test_it_asks_which_card_only_where_the_suit_could_matter(hand, rank, monkeypatch, capsys):
    view = discard_view(hand)
    first, second = (card for card in in_order(view.hand) if card[0] == rank.upper())
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{rank} k\n{what_to_type(view, second)}\n"))
    assert CardChooser(new_prompter(), Names(("You", None), 0), view).ask() == (second, "KC")
    assert f"{what_to_type(view, first)} for {first} or " in capsys.readouterr().out
    in_the_play = replace(view, ask="play")
    assert (
        answers.pick_cards(rank, in_the_play)
        == answers.pick_cards(rank, view, (second,))
        == (first,)
    )


def test_10_is_a_rank_and_q_still_leaves():
    view = discard_view("AS 10D QH QS JC 3D")
    assert answers.pick_cards("10", view) + answers.pick_cards("aj", view) == ("TD", "AS", "JC")
    with pytest.raises(Unreadable):
        answers.pick_cards("q", discard_view("AS QH"))


def test_help_says_how_to_choose_a_card_and_a_wrong_number_gives_the_range():
    words = run("play", "--seed", "demo", typed="?\n0\n").words
    assert "Choose a card by the number above it" in words
    assert "number (1 to 6)" in words


@pytest.mark.parametrize(
    ("line", "cause"),
    [("2 k", "2 could be 2S, or card number 2, the AH"), ("4 1 1", "the same card twice")],
)
def test_numbers_that_are_unclear_or_repeated_are_refused(line, cause):
    with pytest.raises(Illegal, match=cause):
        answers.pick_cards(line, discard_view("AS AH 2S 9D QC KS"))
