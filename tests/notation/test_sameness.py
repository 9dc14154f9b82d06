import pytest

from cribbage.notation import sameness
from cribbage.notation.reader.game_reader import read
from tests.support.games import cards
from tests.support.prose import in_prose, random_deal
from tests.support.written import DEAL, EXAMPLE, PLAY

RANKS_ONLY = "N 10, S 20*\nN: 4 5 6 Q (9 K)\nCut: 5\n"
SECOND = "N 26*, S 34\nN: 2 3 10 K (7 7)\nCut: 8\n"


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (DEAL, DEAL + PLAY + SECOND, True),
        (DEAL, DEAL.replace("QC", "JC").replace("20", "21").replace("5D", "5C"), True),
        (DEAL, "Seat: S\nS 20*, N 10\n" + DEAL.partition("\n")[2], True),
        (DEAL, RANKS_ONLY, True),
        (RANKS_ONLY, "N 10, S 20*\nN: 4 5 6 Q", True),
        (RANKS_ONLY + SECOND, RANKS_ONLY.replace("Q", "J").replace("10", "11") + SECOND, True),
        (RANKS_ONLY, RANKS_ONLY.replace("10", "11"), False),
        (RANKS_ONLY, RANKS_ONLY.replace("Q", "J"), False),
        (RANKS_ONLY + SECOND, RANKS_ONLY + SECOND.replace("2 3 10 K", "A 4 9 J"), False),
        (
            DEAL,
            "N 10, S 20*\n"
            + EXAMPLE.rpartition("110\n")[2]
            .replace("orth", "")
            .replace("outh", "")
            .partition("Play")[0],
            False,
        ),
        (DEAL, "N 10, S 20*, W 0\nN: 4H 5S 6D QC (9D)", False),
        ("N 10, S 20*", "N 10, S 20*", True),
    ],
    ids=range(12),
)
def test_a_game_is_the_same_though_it_is_corrected_or_continued(one, other, is_same):
    assert sameness.is_same_game(read(one), read(other)) == is_same
    assert sameness.is_same_game(read(other), read(one)) == is_same


def test_no_two_random_deals_are_taken_for_one():
    deals = [read(in_prose(random_deal(seed), seed)) for seed in range(40)]
    assert sum(sameness.is_same_game(one, other) for one in deals for other in deals) == len(deals)


def test_a_deal_was_played_here_only_if_many_cards_agree_and_none_differs():
    hands = [cards("3C 7D 8S 8H 2H 10C"), cards("4H 5S 6D QC 9D KS")]
    assert sameness.starts_with_hands(read(DEAL), hands)
    assert not sameness.starts_with_hands(read(DEAL.replace("3C", "3D")), hands)
    assert not sameness.starts_with_hands(read(RANKS_ONLY), hands)
