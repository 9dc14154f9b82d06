import pytest

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import written_hands
from cribbage.notation.reading import read_cards, read_plays
from tests.support.games import cards


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("two 9's and two 3's cut K", "9 9 3 3 K"),
        ("2 9\u2019s, 2 3\u2019s, K", "9 9 3 3 K"),
        ("three 5s and the jack, cut a 5", "5 5 5 J 5"),
        ("3 10s J cut K", "10 10 10 J K"),
        ("A pair of aces and two sixes with an 8 cut", "A A 6 6 8"),
        ("pair of Js, a 4, a 7, starter 2", "J J 4 7 2"),
        ("trip nines, one queen, cut deuce", "9 9 9 Q 2"),
        ("four threes cut 9", "3 3 3 3 9"),
        ("two x's A 4 cut 5", "x x A 4 5"),
        ("A 4, a 5, a 6 and an ace, cut a 10", "4 5 6 A 10"),
        ("A, A 2 and a 3 cut 4", "A A 2 3 4"),
        ("two spades, four hearts, 6 clubs, 8 diamonds, K", "2S 4H 6C 8D K"),
        ("a 2 3 4 5", "A 2 3 4 5"),
        ("3 4 9 (Q 7)", "3 4 9 Q 7"),
        ("3 4 9 Q (7)", "3 4 9 Q 7"),
        ("two 5s J Q cut K", "5 5 J Q K"),
        ("2 5s J Q cut K", "2 5S J Q K"),
        ("two 9's and two 3s plus a K", "9 9 3 3 K"),
    ],
)
def test_a_hand_with_one_reading(text, read):
    assert written_hands.read_hand(text, 5) == (cards(read), ())


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("3 5s and a jack, cut a 5", "3 5S A J 5, or 5 5 5 J 5"),
        ("two 9's, 2 3s, cut K", "9 9 2 3S K, or 9 9 3 3 K"),
        ("2 5s and 2 6s cut K", "2 5S 2 6S K, or 5 5 6 6 K"),
    ],
)
def test_a_hand_with_two_readings_is_refused_with_both(text, both):
    with pytest.raises(Unreadable, match=both):
        written_hands.read_hand(text, 5)


@pytest.mark.parametrize(
    ("text", "discard"),
    [
        ("3-4-9-Q (7-K) cut 2", "7 K"),
        ("3-4-9-Q [7] 2", "7"),
        ("cut 2: 3 4 9 Q (two kings)", "K K"),
    ],
)
def test_brackets_after_four_cards_hold_the_discard(text, discard):
    assert written_hands.read_hand(text, 5) == (cards("3 4 9 Q 2"), cards(discard))


def test_six_cards_keep_what_is_in_brackets():
    assert written_hands.read_plain_cards("3-4-9-Q (7-K)", 6).cards == cards("3 4 9 Q 7 K")


@pytest.mark.parametrize("text", ["a 2 3 4 5 6", "A 2 3 4 5 cut 6", "3 4 9 Q (7 K A) 2"])
def test_a_card_too_many_is_not_explained_away(text):
    assert len(written_hands.read_hand(text, 5).cards) > 5


def test_a_plural_without_its_number_is_refused_and_so_are_two_starters():
    with pytest.raises(Unreadable, match="5's needs a number"):
        written_hands.read_hand("5's J Q K cut 2", 5)
    with pytest.raises(Illegal, match="starter is one card"):
        written_hands.read_hand("5 J Q cut two 2's", 5)


def test_counts_are_read_in_the_play_too():
    assert read_plays("K three 5's") == read_cards("K 5 5 5")


@pytest.mark.parametrize(
    ("play", "ends"),
    [
        ("K Q 10 (30-1)", True),
        ("K 9 9 (28-3)", True),
        ("K 9 9 (28-2)", False),
        ("K Q 9 2 (31-2)", False),
    ],
)
def test_a_note_whose_points_include_the_go_ends_the_count(play, ends):
    assert (read_plays(play)[-1] == "|") == ends


@pytest.mark.parametrize(
    ("text", "is_marked"),
    [
        ("2 3 4 5 cut K", True),
        ("2 3 4 5 plus K", True),
        ("2 3 4 with a 5", False),
        ("2345K", False),
    ],
)
def test_with_and_plus_mark_a_starter_only_before_a_fifth_card(text, is_marked):
    assert written_hands.marks_a_starter(text) == is_marked
