import pytest
from msgspec.structs import replace

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.positions import in_the_play, steps_to
from cribbage.notation.reading import read_plays
from cribbage.rules.view import View
from tests.support.games import cards, discard_view, play, positions, random_game, stacked


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_play_of_a_real_game_is_read_back_as_it_stood(players):
    for seed in range(6):
        for game, move in positions(random_game(seed, players)):
            if move.kind == "play":
                view = game.view(move.seat)
                start = replace(view, hand=view.kept, plays=(), pile=())
                read = in_the_play(start, read_plays(" ".join(steps_to(view))))
                assert (read.plays, read.pile) == (view.plays, view.pile)


def at_three(played):
    """Seat 0 leads."""
    return in_the_play(View("play", 0, 2, (0, 0, 0), 121, cards("K Q 9 8")), read_plays(played))


@pytest.mark.parametrize(
    ("played", "seats", "pile"),
    [
        ("K 10 7 go 2 2", [0, 1, 2, 1, 2], ""),
        ("K 10 7 2 2", [0, 1, 2, 1, 2], ""),
        ("K 10 7 go go go", [0, 1, 2], ""),
        ("K 10 7 go 3 | 5", [0, 1, 2, 1, 2], "5"),
        ("K 10 7 go go A A go", [0, 1, 2, 2, 2], ""),
    ],
)
def test_each_go_at_a_larger_table_is_the_next_players(played, seats, pile):
    view = at_three(played)
    assert ([seat for seat, _ in view.plays], view.pile) == (seats, cards(pile))


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("K 5", "their turn"),
        ("K go", "any card fits"),
        ("K 10 2 go", "you could still play"),
        ("K 10 7 | Q 3 5", "They said go when their 3 would have fitted"),
        ("K 5 4 7", "did not hold 7"),
    ],
)
def test_an_impossible_play_at_a_larger_table_is_refused(played, cause):
    with pytest.raises(Illegal, match=cause):
        at_three(played)


@pytest.mark.parametrize("chosen", ["AS", "AS AS", "AS KD", "AS 2S 3S"])
def test_a_choice_is_of_the_right_number_of_cards_held(chosen):
    view = discard_view("AS 2S 3S 4S 5S 6S")
    view.check_choice(cards("6S AS"))
    with pytest.raises(Illegal):
        view.check_choice(cards(chosen))


@pytest.mark.parametrize(
    ("played", "lowest"), [("KS QD", 1), ("KS QD 5S", 7), ("KS QD 5S AS 2H", 7), ("AS QD KS 9C", 2)]
)
def test_a_go_or_a_count_that_ends_shows_the_lowest_card_that_a_seat_may_hold(played, lowest):
    game = play(stacked("KS 5S AS 2H", "QD JD 10C 9C"), played)
    assert game.view(0).lowest_value(1) == lowest


def test_a_card_of_yours_on_their_turn_is_taken_for_a_missing_go():
    start = View("play", 0, 1, (0, 0), 121, cards("KS QS 9S 8S"))
    with pytest.raises(Illegal, match="QS is yours, but it was their turn"):
        in_the_play(start, read_plays("KS QS"))


def test_a_card_that_does_not_fit_is_refused():
    start = View("play", 0, 1, (0, 0), 121, cards("KS QS 9S 8S"))
    with pytest.raises(Illegal, match="31"):
        in_the_play(start, cards("KS 10D QS 5D"))


def test_a_play_restarts_by_itself_only_at_31():
    assert read_plays("K Q J A 5") == (*cards("K Q J A"), "|", *cards("5"))
    with pytest.raises(Illegal, match="The count would be 35"):
        read_plays("K Q J 5")


def test_a_bracket_that_may_be_the_count_or_a_card_is_refused():
    with pytest.raises(Unreadable, match="could be the running count or another card"):
        read_plays("4 (4)")
