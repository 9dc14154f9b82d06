import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribbage.errors import Unreadable
from cribbage.notation.reading import read_cards
from cribbage.rules.cards import DECK, could_mean, unseen_cards

SYMBOLS = {"S": "Ss♠♤", "H": "Hh♥♡", "D": "Dd♦♢", "C": "Cc♣♧"}
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@st.composite
def typings(draw):
    hand = draw(st.lists(st.sampled_from(DECK), min_size=1, max_size=6))
    text = ""
    for card in hand:
        text += draw(st.sampled_from([card[0], card[0].lower(), card.label[:-1]]))
        text += draw(st.sampled_from(SYMBOLS[card.suit])) + draw(st.sampled_from(["", "\ufe0f"]))
        text += draw(st.sampled_from(["", " ", ",", ", ", "-", " | ", "\t", "\u00a0", ";"]))
    return text, tuple(hand)


@quick
@given(typings())
def test_cards_are_read_however_they_are_typed(typing):
    text, hand = typing
    assert read_cards(text) == hand


@quick
@given(st.text(max_size=30))
def test_any_text_is_cards_or_a_printable_refusal(text):
    try:
        assert all(card in DECK or not card.suit for card in read_cards(text))
    except Unreadable as refusal:
        assert str(refusal).isprintable()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5X", "X is not a suit"),
        ("1S", "an ace is A"),
        ("ZS", "ZS is not a card"),
        ("5 of harts", "^harts is not a card"),
        ("5 S H", "^H is not a card"),
        ("0 5", "^0 is not"),
        ("5S" * 200, "too long"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_cards(text)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("K x", True),
        ("10 K", True),
        ("KS 10H", True),
        ("KH 10", False),
        ("K", False),
        ("x 9", False),
    ],
)
def test_cards_may_be_meant_in_any_order_without_suits_or_as_any_ten_card(written, meant):
    assert could_mean(read_cards(written), read_cards("10H KS")) == meant


def test_a_card_without_a_suit_takes_one_of_its_rank_from_the_deck():
    left = unseen_cards(read_cards("5 5S 5"))
    assert len(left) == 49
    assert [card[0] for card in left].count("5") == 1
