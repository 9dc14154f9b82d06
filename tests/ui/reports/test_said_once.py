"""What needs explaining is explained once, and one figure has one name."""

import re

import pytest
from msgspec.structs import replace

from cribbage.coach.chances import clamped, percent
from cribbage.coach.grading import COST_EXPLAINED, Grade
from cribbage.engine.ratings import Chances, PlayRating
from cribbage.notation.reading import read_cards
from cribbage.ui.reports import advice, position_words
from cribbage.ui.terminal.screen import Screen
from tests.support.commands import run, usual_answer
from tests.support.games import discard_view

LEGEND = "Win is your chance of winning the game."


def test_a_hints_legend_comes_once_and_is_then_a_key_away():
    first, second, asked_for, _ = run("play", "--seed", "demo", typed="h\nh\ni\n").words.split(">")[
        1:
    ]
    assert LEGEND in first
    assert LEGEND not in second
    assert "i for what the columns mean" in second
    assert LEGEND in asked_for
    assert COST_EXPLAINED in asked_for


def test_a_drill_explains_a_cost_once():
    words = run("drill", "discard", "--seed", "x", "--rounds", 4, typed="3 4\n" * 4).words
    assert words.count(" costs ") > 1
    assert words.count(COST_EXPLAINED) == 1


def test_the_review_opens_with_the_total_that_is_in_its_balance():
    def with_a_hint_before_each_discard(screen):
        since_last_prompt = screen.rstrip("> ").rsplit(">", 1)[-1]
        wants_hint = "Discard 2" in since_last_prompt and "Hint:" not in since_last_prompt
        return "h" if wants_hint else usual_answer(screen)

    run("play", "--seed", "demo", "--to", 61, typed=with_a_hint_before_each_discard)
    words = run("review").words
    total = re.search(
        r"Your choices cost ([\d.]+%) in all. Of that, [\d.]+% was in choices made", words
    )
    assert f"Your choices -{total[1]}" in words


@pytest.mark.parametrize(
    ("best", "other", "head"),
    [
        (Chances(0.55, 0.55, 0.14, 0.05), Chances(0.52, 0.52, 0.125, 0.06), None),
        (Chances(0.98, 0.98, 0.45, 0.0), Chances(0.97, 0.97, 0.35, 0.0), "Skunk"),
        (Chances(0.02, 0.02, 0.0, 0.5), Chances(0.01, 0.01, 0.0, 0.4), "Skunked"),
        (Chances(0.01, 0.01, 0.0, 0.99), Chances(0.01, 0.01, 0.0, 0.99), None),
    ],
)
def test_a_skunk_is_shown_only_where_it_bears_on_the_choice(best, other, head, capsys):
    cards = read_cards("3S 5H")
    view = replace(discard_view("3S 5H"), ask="play")
    advice.ranking(Screen(), view, [PlayRating(cards[0], 0, best), PlayRating(cards[1], 0, other)])
    assert capsys.readouterr().out.splitlines()[0].split()[-1] == (head or "Win")


def test_an_opening_lead_says_nothing_of_skunks():
    lead = run("peg", "5-5-6-J", "--pone", "--starter", "4", "--discarded", "9-K")
    assert "Best: play" in lead.words
    assert "skunk" not in lead.words.lower()


def test_a_chance_that_strays_outside_0_to_1_is_reported_inside():
    assert [percent(-1e-17), percent(-0.0), str(clamped(1 + 4e-16))] == ["0.0%", "0.0%", "1.0"]
    best = PlayRating("3S", 0, Chances(0.5, 0.5))
    as_good = PlayRating("5H", 0, Chances(0.5 + 1e-12, 0.5 + 1e-12))
    graded = Grade(discard_view("3S 5H"), as_good, [best, as_good])
    assert [str(graded.cost), str(graded.match_cost)] == ["0.0", "0.0"]


@pytest.mark.parametrize(
    ("seat", "scores", "standing"),
    [(1, (10, 20), "You 20, Opponent 10"), (2, (10, 20, 30), "You 30, West 10, East 20")],
)
def test_a_puzzle_gives_your_score_first_from_any_seat(seat, scores, standing):
    view = replace(discard_view("3S 5H"), seat=seat, scores=scores)
    assert " ".join(position_words.names_for(view).standing(scores).split()) == standing
