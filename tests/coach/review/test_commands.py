from msgspec.structs import replace

from cribbage.coach.review import position_commands
from cribbage.rules.match import Match
from tests.support.games import cards, discard_view, play, stacked


def test_scores_run_from_the_seat_round_to_its_left():
    view = replace(discard_view("2S 3H 4D 9C JD", scores=(10, 20, 30)), seat=1, dealer=2)
    assert " ".join(position_commands.arguments_for(view)) == (
        "discard 2S 3H 4D 9C JD --place 2 --scores 20-30-10 --players 3"
    )


def test_match_points_are_the_seats_own_first():
    view = discard_view("2S 3H 4D 9C JD KH", target=61)
    view = replace(view, seat=1, match=Match(7, points=(2, 5)), stinkhole=True)
    assert " ".join(position_commands.arguments_for(view)[7:]) == (
        "--dealer --to 61 --match 7 --match-points 5-2 --stinkhole"
    )


def test_a_play_gives_the_kept_hand_the_cards_so_far_the_starter_and_the_discard():
    game = play(stacked("KS 5S AS 2H", "QD JD 9S 9C", throws=["3C 4C", ""]), "KS QD")
    assert position_commands.arguments_for(game.view(0), cards("5S")) == [
        *("peg", "AS", "2H", "5S", "KS", "--played", "KS QD", "--starter", "8C"),
        *("--discarded", "3C-4C", "--pone", "--chose", "5S"),
    ]
