import pytest

from cribbage.ui.words.names import Names


@pytest.mark.parametrize(
    ("seats", "seat", "words"),
    [
        (("Ann", "Bob"), 0, "You need"),
        (("Ann", "Bob"), 1, "Bob needs"),
        (("Ann", "Bob", "Cy", "Di"), 1, "Bob & Di need"),
    ],
)
def test_a_verb_agrees_with_its_side(seats, seat, words):
    assert Names(seats, 0).team_does(seat, "need") == words
