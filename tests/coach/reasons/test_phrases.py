import pytest

from cribbage.coach.reasons import counting, discard_principles, phrases
from tests.support.games import cards


@pytest.mark.parametrize(
    ("ranks", "words", "groups"),
    [
        ("A", "an ace", 1),
        ("9 6", "a 6 or 9", 2),
        ("8 J", "an 8 or jack", 2),
        ("5 10 J Q K", "a 5 or any ten-card", 2),
    ],
)
def test_ranks_in_words(ranks, words, groups):
    assert phrases.ranks(cards(ranks)) == words
    assert phrases.rank_groups(cards(ranks)) == groups


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (0, "no card scores"),
        (1, "one card scores"),
        (19, "nineteen cards score"),
        (20, "twenty cards score"),
        (46, "forty-six cards score"),
    ],
)
def test_a_number_of_cards_is_in_words(count, words):
    assert f"{phrases.so_many_cards(count)} {phrases.verb_for(count, 'score')}" == words


def test_figures_take_the_digits_that_tell_them_apart():
    assert phrases.chances(0.541, 0.18) == ("54%", "18%")
    assert phrases.chances(0.541, 0.535) == ("54.1%", "53.5%")
    assert phrases.chances(0.998, 1) == ("99.8%", "100%")
    assert phrases.points(1.23, 1.18) == ("1.23", "1.18")
    assert phrases.points(2, 1) == ("2.0", "1.0")


@pytest.mark.parametrize(
    ("pile", "call"),
    [("4 6 5", "a run and fifteen"), ("K 9 6 6", "a pair and 31"), ("2 2 2", "three of a kind")],
)
def test_what_a_card_makes(pile, call):
    assert counting.call(cards(pile)[:-1], cards(pile)[-1]) == call


@pytest.mark.parametrize(
    ("thrown", "gifts"),
    [
        ("7S 7H", ["a pair"]),
        ("5S KH", ["a five", "a fifteen"]),
        ("6S 9H", ["a fifteen"]),
        ("AS 4H", ["two cards that add to five"]),
        ("QS KH", ["two cards side by side"]),
        ("2S 4H", ["the start of a run"]),
        ("2S JH", ["a jack, for nobs"]),
        ("7S", ["a card that fits many runs"]),
        ("2S KH", []),
    ],
)
def test_what_a_throw_gives_a_crib(thrown, gifts):
    assert discard_principles.gifts(cards(thrown)) == gifts
