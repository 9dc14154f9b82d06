from unittest.mock import patch

import pytest
from msgspec.structs import replace

from cribbage.coach.grading import Grade, grade, point_worth
from cribbage.engine.expert.engine import expert
from cribbage.engine.ratings import Chances, PlayRating
from cribbage.engine.working import Parts
from cribbage.rules.match import Match
from tests.support.games import cards, discard_view, play, stacked

LEAD = play(stacked("5S 4H 9D KC", "AS AH 2S 2H"), "").view(0)


def graded(view, best, made):
    """Each is a chance of winning, and a worth in the match."""
    ratings = [PlayRating(*cards("5S"), 0, Chances(*chances)) for chances in (best, made)]
    return Grade(view, ratings[1], ratings)


@pytest.mark.parametrize(
    ("view", "parts", "shares"),
    [
        (discard_view("", dealer=True), Parts(0.03, 0.07), {"hand": 0.03, "own-crib": 0.07}),
        (discard_view(""), Parts(-0.05, 0.12, pegging=0.03), {"their-crib": 0.08, "keep": 0.02}),
        (discard_view(""), Parts(-0.1, position=0.2), {"discard-score": 0.1}),
        (LEAD, Parts(now=0.15, reply=-0.1, pegging=0.05), {"missed": 0.075, "later": 0.025}),
        (LEAD, Parts(reply=0.06, position=0.04), {"opening": 0.06, "play-score": 0.04}),
    ],
)
def test_a_cost_is_shared_among_the_parts_that_lost(view, parts, shares):
    error = graded(view, (0.6, 0.6), (0.5, 0.5))
    with patch.object(Grade, "parts", parts):
        assert {k: v for k, v in error.shares.items() if v > 1e-9} == pytest.approx(shares)
        assert error.kind == max(shares, key=shares.get)


def test_in_a_match_the_cost_is_of_this_game_and_the_rest_goes_to_the_score():
    error = graded(LEAD, (0.6, 0.7), (0.58, 0.6))
    with patch.object(Grade, "parts", Parts(now=0.02)):
        assert error.shares == pytest.approx({"missed": 0.02, "play-score": 0.08})
    assert (error.cost, error.match_cost) == (0.02, 0.1)
    for_the_skunk = graded(LEAD, (0.5, 0.7), (0.58, 0.6))
    assert for_the_skunk.cost == 0
    assert for_the_skunk.is_costly
    assert for_the_skunk.is_error


@pytest.mark.parametrize(
    ("hand", "dealer", "thrown", "kind"),
    [
        ("7S 8D 8H 9C 2D KH", False, "9C KH", "hand"),
        ("5S 5H 2D 9C 9D KH", False, "2D KH", None),
        ("2H 4S 4D 5H 7C KS", False, "2H KS", "keep"),
        ("5S 7H 8D 9C 2D KH", False, "5S KH", "their-crib"),
    ],
)
def test_real_errors_are_put_down_to_their_kind(hand, dealer, thrown, kind):
    view = discard_view(hand, dealer)
    error = grade(view, cards(thrown) if kind else grade(view, cards(thrown)).best.cards)
    assert error.kind == kind
    assert sum(error.shares.values()) == pytest.approx(error.cost)


def test_a_choice_is_graded_from_its_view_whatever_the_order_of_its_cards():
    view = discard_view("5S 5H JD KH 2C 9S")
    assert grade(view, cards("9S 2C")).cost == 0
    assert grade(view, cards("5H 5S")).cost > 0.1


def test_a_lost_game_of_a_match_is_still_played_for_the_skunk():
    view = replace(discard_view("5S 5H JD KH 2C 9S", scores=(80, 116)), match=Match(7))
    error = grade(view, cards("5H 5S"))
    assert error.cost < 0.001
    assert error.match_cost > 0.1
    assert error.kind == "discard-score"


@pytest.mark.parametrize("scores", [(60, 118), (118, 60)])
def test_a_choice_in_a_decided_game_is_no_error_however_many_points_it_gives_up(scores):
    blunder = grade(discard_view("5S 5H JD KH 2C 9S", scores=scores), cards("5H 5S"))
    assert blunder.points > 8
    assert blunder.is_decided
    assert not blunder.is_error
    assert not blunder.is_costly
    assert blunder.kind is None


def test_a_point_is_worth_most_in_a_close_finish_and_nothing_in_a_decided_game():
    early, late, over = (
        point_worth(discard_view("", scores=s)) for s in ((0, 0), (108, 112), (60, 118))
    )
    assert over < 0.001
    assert early == pytest.approx(0.022, abs=0.005)
    assert late > 1.25 * early


def test_a_points_worth_is_taken_over_two_holes_each_way():
    def chance(*scores):
        return expert().before_deal(discard_view("", scores=scores))

    slopes = chance(110, 112) - chance(106, 112), chance(108, 110) - chance(108, 114)
    assert point_worth(discard_view("", scores=(108, 112))) == pytest.approx(sum(slopes) / 8)


def test_a_small_loss_in_a_decided_game_is_of_no_kind():
    assert graded(LEAD, (0.003, 0.003), (0.001, 0.001)).shares == {}
