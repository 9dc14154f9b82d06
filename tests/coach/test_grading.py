import pytest

from cribbage.coach.grading import Grade, grade
from cribbage.engine.ratings import Chances, DiscardRating, PlayRating
from tests.support.games import cards, discard_view, play, stacked


def discard(hand, crib, peg, win, own):
    return DiscardRating(
        (), (), 0, hand, 0, crib, peg, hand + peg + crib * (1 if own else -1), Chances(win, win)
    )


@pytest.mark.parametrize(
    ("own", "made", "kind"),
    [
        (True, (6, 4.5, 0.9), "hand"),
        (True, (7.5, 3, 0.9), "own-crib"),
        (False, (7.5, 7, 0.9), "their-crib"),
        (False, (6, 3.5, 0.9), "hand"),
        (True, (7.9, 4.8, 0), "keep"),
        (True, (7, 4.3, 0.2), "hand"),
        (False, (7, 5.7, 0.2), "hand"),
        (True, (9, 5, 1), "discard-score"),
        (True, (8, 5, 1), "discard-score"),
    ],
)
def test_a_discard_is_put_down_to_its_greatest_loss(own, made, kind):
    best, made = discard(8, 5, 1, 0.6, own), discard(*made, 0.5, own)
    graded = Grade(discard_view("", dealer=own), made, [best, made])
    assert (graded.kind, graded.cost) == (kind, 0.1)


@pytest.mark.parametrize(
    ("pile", "made", "best", "made_points", "kind"),
    [
        ("", "5S", "4H", 0, "opening"),
        ("", "4H", "5S", 0, "later"),
        ("", "5S", "4H", 1, "play-score"),
        ("KC AS", "9D", "4H", 0, "missed"),
    ],
)
def test_a_play_is_put_down_to_points_then_risk_then_later_cards(
    pile, made, best, made_points, kind
):
    view = play(stacked("5S 4H 9D KC", "AS AH 2S 2H"), pile).view(0)
    best, made = (
        PlayRating(*cards(best), 1, Chances(0.6, 0.6)),
        PlayRating(*cards(made), made_points, Chances(0.5, 0.5)),
    )
    assert Grade(view, made, [best, made]).kind == kind


def test_a_choice_is_graded_from_its_view_whatever_the_order_of_its_cards():
    view = discard_view("5S 5H JD KH 2C 9S")
    assert grade(view, cards("9S 2C")).cost == 0
    assert grade(view, cards("5H 5S")).cost > 0.1
