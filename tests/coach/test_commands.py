from msgspec.structs import replace

from cribbage.coach import commands
from cribbage.rules.match import Match
from tests.support.games import discard_view


def test_scores_run_from_the_seat_round_to_its_left():
    view = replace(discard_view("2S 3H 4D 9C JD", scores=(10, 20, 30)), seat=1, dealer=2)
    assert " ".join(commands.asking(view)) == (
        "discard 2S 3H 4D 9C JD --place 2 --scores 20-30-10 --players 3"
    )


def test_match_points_are_the_seats_own_first():
    view = discard_view("2S 3H 4D 9C JD KH", target=61)
    view = replace(view, seat=1, match=Match(7, points=(2, 5)), stinkhole=True)
    assert " ".join(commands.asking(view)[7:]) == (
        "--dealer --to 61 --match 7 --match-points 5-2 --stinkhole"
    )
