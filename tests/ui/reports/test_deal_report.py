"""One deal of a review, and the step through its errors."""

import re
import shlex

import pytest

from cribbage.coach.grading import ERROR_COST
from cribbage.store import history
from tests.support.commands import run
from tests.support.games import random_game, record_of
from tests.support.terminal import Terminal

REVIEW = ("review", "--game", 1)


@pytest.fixture
def game():
    played = random_game("study", target=61)
    with history.writing() as games:
        games.add_finished(record_of(played))
    return played


def labels(cards):
    return " ".join(cards).replace("T", "10")


def errors(moves):
    return [move for move in moves if move["cost"] >= ERROR_COST]


def test_a_deal_has_every_hand_and_each_choice_marked_in_its_place(game):
    shown = run(*REVIEW, "--deal", 2)
    moves = run(*REVIEW, "--deal", 2, "--json").json["moves"]
    assert re.findall(r"^Deal (\d)\. ", shown.out, re.MULTILINE) == ["2"]
    assert "You get " in shown.out
    assert "Computer gets " in shown.out
    marks = re.findall(r"^(.*)\n  \((.*)\)$", shown.out, re.MULTILINE)
    if not marks[0][0].startswith("You"):  # The JSON has the discards by seat.
        moves[:2] = moves[1::-1]
    for (deed, mark), move in zip(marks, moves, strict=True):
        assert set(labels(move["cards"]).split()) <= set(deed.split())
        if move in errors(moves):
            assert mark.startswith(f"{labels(move['best'])} was better: cost")
        else:
            assert mark in ("the best", f"as good as {labels(move['best'])}")
    assert 0 < len(errors(moves)) < len(moves)
    assert "Never counted" not in shown.out


def test_a_command_folded_to_40_columns_can_still_be_pasted(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    out = run(*REVIEW, "--deal", 2).out
    assert max(map(len, out.splitlines())) <= 40
    pasted = re.findall(r"^  cribbage (.*)", out.replace("\\\n", ""), re.MULTILINE)
    moves = run(*REVIEW, "--deal", 2, "--json").json["moves"]
    assert sorted(map(shlex.split, pasted)) == sorted(move["command"] for move in errors(moves))


def test_the_last_deal_shows_the_cards_that_were_never_counted(game):
    told, _, left = run(*REVIEW, "--deal", game.deal_number).words.partition("Never counted: ")
    never = re.findall(r"(?:hand|crib), (?:\w+ ?){4}", left.partition(".")[0])
    assert len(never) == 3 - len(re.findall(r"(?:hand|crib): ", told)) > 0


def test_on_a_terminal_each_error_can_be_seen_and_tried_again(game):
    own = [move for move in errors(run(*REVIEW, "--json").json["moves"]) if move["seat"] == 0]
    with Terminal(*REVIEW, PYTHONIOENCODING="latin-1") as terminal:

        def answer_to(line):
            before = len(terminal.text)
            terminal.type(line)
            return " ".join(terminal.text[before:].split())

        assert terminal.prompt.startswith(f"Step through {len(own)} errors?")
        first = answer_to("y")
        assert f"You chose {labels(own[0]['cards'])}, which cost" in first
        assert "Better" not in first
        answer_to("t")
        assert "Right." in answer_to(labels(own[0]["best"]))
        assert re.search(f"Better: {labels(own[0]['best'])}.*Gain", answer_to("w"))
        assert "To " in answer_to("t")  # This starts the line of scores.
        assert "Better: " in answer_to(labels(own[0]["cards"]))
        assert f"Better: {labels(own[0]['best'])}. Points " in answer_to("w")
        assert f"cribbage {' '.join(own[0]['command'])}" in answer_to("c")
        assert "Error 2 of" in answer_to("")
        assert "Error 1 of" in answer_to("b")
        assert "Error 1 of" in answer_to("b")
        assert "Enter goes on" in answer_to("what")
        terminal.type("q")
        assert terminal.exit_code() == 0
