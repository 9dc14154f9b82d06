import json
from itertools import combinations

import pytest

from cribbage.rules.cards import DECK, JACK, SUITS
from cribbage.rules.scoring import pile_parts, show_parts, show_points, total
from tests.support.games import CASES, cards


def kind_of(hand):
    """Hands of one kind differ only in which suit is which, as far as any score can tell."""
    flush = len({card.suit for card in hand}) == 1
    jacks = {card.suit for card in hand if card.rank == JACK}
    return flush, *sorted((card.rank, card.suit in jacks) for card in hand)


def test_every_hand_and_starter_matches_the_published_counts():
    examples = {}
    for hand in combinations(DECK, 4):
        examples.setdefault(kind_of(hand), [hand, 0])[1] += 1
    counts = {"hand": [0] * 30, "crib": [0] * 30}
    for hand, times in examples.values():
        for starter in set(DECK) - set(hand):
            counts["hand"][show_points(hand, starter)] += times
            counts["crib"][show_points(hand, starter, crib=True)] += times
    published = json.loads((CASES / "show_counts.json").read_text())
    assert counts == {"hand": published["hand"], "crib": published["crib"]}


@pytest.mark.parametrize(
    ("five", "hand", "crib"),
    [
        ("5S 5H 5D JC 5C", 29, 29),
        ("7S 7H 8D 8C 9S", 24, 24),
        ("2H 4H 8H KH 6H", 5, 5),
        ("2H 4H 8H KH 6S", 4, 0),
        ("5H 5D 6S 4C 5S", 23, 23),
        ("2C 4D 6S 8H JH", 0, 0),
        ("2H 4H 6H 8S KH", 0, 0),
        ("4D 5C 6H 6S KD", 14, 14),
        ("QS KH AD 2C 7S", 0, 0),
        ("10S JH 2D 4C 8S", 0, 0),
    ],
)
def test_show(five, hand, crib):
    *four, starter = cards(five)
    for as_crib, points in ((False, hand), (True, crib)):
        assert total(show_parts(four, starter, as_crib)) == points
        assert show_points(four, starter, as_crib) == points


def test_nobs_is_only_the_jack_of_the_starters_suit():
    hand = cards("JS 2H 4D 8C")
    assert [show_points(hand, cards(f"K{suit}")[0]) for suit in SUITS] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("pile", "each"),
    [
        ("6D 5S 6C 5C", [0, 0, 0, 0]),
        ("KS 9D 4C 5S 3H", [0, 0, 0, 0, 5]),
        ("2S 2H 3D 4C", [0, 2, 0, 3]),
        ("4S 6H 5D", [0, 0, 5]),
        ("5S 7H 6D 4C", [0, 0, 3, 4]),
        ("5S 6H 6D 7C", [0, 0, 2, 0]),
        ("5S 5H 5D 5C", [0, 2, 8, 12]),
        ("QS KH AD", [0, 0, 0]),
        ("10S JS", [0, 0]),
        ("AS 7S 3S 5S 2S 6S 4S", [0, 0, 0, 0, 0, 0, 7]),
    ],
)
def test_what_each_card_of_a_pile_pegs(pile, each):
    pile = cards(pile)
    assert [total(pile_parts(pile[:size])) for size in range(1, len(pile) + 1)] == each
