from itertools import islice

import pytest

from cribbage.coach.drills.piles import PileToCall, piles_to_call
from cribbage.notation.reading import read_cards
from cribbage.rules.cards import count_of
from tests.support.commands import run


@pytest.mark.parametrize(
    ("cards", "is_go", "points", "out_of_order", "broken"),
    [
        ("4S 6H 5D", False, 5, True, ""),
        ("7S 6H 5D", False, 3, False, ""),
        ("3S 4H 4D 5C", False, 0, False, "3S 4H 5C"),
        ("3S 4H 9D 5C", False, 0, False, "3S 4H 5C"),
        ("3S 4H 5D 5C", False, 2, False, "3S 4H 5C"),
        ("KS 9H 9D", True, 3, False, ""),
        ("KS QH 9D 2C", False, 2, False, ""),
    ],
)
def test_what_a_pile_pegs_and_why_it_is_hard(cards, is_go, points, out_of_order, broken):
    pile = PileToCall(read_cards(cards), is_go)
    assert pile.points == points
    assert pile.has_run_out_of_order == out_of_order
    assert pile.broken_run == read_cards(broken)


@pytest.mark.parametrize("seed", "abcdefghij")
def test_one_sitting_has_each_hard_case_and_only_piles_that_could_be_played(seed):
    piles = list(islice(piles_to_call(seed), 10))
    assert any(pile.has_run_out_of_order for pile in piles)
    assert any(pile.broken_run for pile in piles)
    assert any(pile.is_go for pile in piles)
    for pile in piles:
        assert len(set(pile.cards)) == len(pile.cards)
        assert count_of(pile.cards) in (range(22, 31) if pile.is_go else range(32))


def test_the_drill_wants_both_the_count_and_the_points_and_is_recorded():
    first, second, third = islice(piles_to_call("x"), 3)
    answers = ["fish", count_of(first.cards), first.points]
    answers += [count_of(second.cards) + 1, second.points]
    answers += [count_of(third.cards), third.points + 1]
    typed = "".join(f"{answer}\n" for answer in answers)
    words = run("drill", "pile", "--seed", "x", "--rounds", 3, typed=typed).words
    assert f"make {count_of(second.cards)}." in words
    assert f"Not quite. It is {third.points}." in words
    assert "You got 1 of 3 right." in words
    assert run("stats", "--json").json["drills"]["kinds"]["pile"]["asked"] == 3
