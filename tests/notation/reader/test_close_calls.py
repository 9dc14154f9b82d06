"""Texts in which one small clue decides the reading."""

import pytest

from cribbage.notation.reader.game_reader import read
from cribbage.notation.reading import read_scores
from tests.support.written import PLAY, PROSE, ranks, refusals


@pytest.mark.parametrize("text", ["114*-108", "*114-108", "114 * - 108"])
def test_a_star_on_either_side_of_a_score_marks_the_dealer(text):
    assert read_scores(text) == ((114, 108), 0)


def test_a_wrong_count_among_words_is_refused_and_not_passed_over():
    play = "I led the 4, he played an 8 for 13, I played the Q, he played a 7. Then 5, 8, 6, 3."
    assert "The count there is 12, not 13." in refusals(PROSE + play)[0]


def test_four_bare_cards_with_nothing_after_them_do_not_start_the_play():
    assert "does not fit your cards" in refusals(PROSE + "4 8 Q 7")[0]


def test_after_a_deals_heading_its_scores_may_follow_its_hand():
    later = "Deal 2\nI kept 2 3 4 5.\nMe 62, Dave 65.\n"
    second = read(PROSE + PLAY + later).deals[1]
    assert (second.scores, ranks(second.hands[0].kept)) == ((62, 65), "2 3 4 5")


def test_a_number_with_no_name_is_not_taken_for_all_that_someone_has_pegged():
    play = "Me 4, Dave 8, me Q, Dave 7. Me 5, Dave 8, me 6 (1), Dave 3."
    assert "pegs 0, not 1" in refusals(PROSE + play)[0]
