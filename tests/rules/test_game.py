import pytest

from cribbage.errors import Illegal
from cribbage.rules import autoplay, events, json_form
from cribbage.rules.game import Game
from cribbage.rules.match import Match, next_dealer
from cribbage.rules.moves import Move
from cribbage.rules.scoring import pile_parts
from cribbage.rules.setup import Setup, skunk
from tests.support.games import cards, goes, play, scored, show, stacked

QUIET = "KS QH 9D 2C 7S 4H 3D AS"
"""An order of play for `quiet`."""


def quiet(**how):
    """Seat 0 shows 2."""
    return stacked("KS 9D 7S 3D", "QH 2C 4H AS", starter="KC", **how)


def test_a_last_card_that_makes_31_earns_no_point_for_last():
    game = play(stacked("8S 4H KS 6C", "QH 7S 9D 6H", starter="2C"), "8S QH 4H 7S KS 9D 6C 6H")
    assert scored(game)[-1] == (1, "play", 4)
    assert game.ask == "show"


def test_when_nobody_can_play_the_last_player_pegs_and_the_other_leads():
    game = play(stacked("KS 9D 8H 7H", "QH JC 6S 5S"), "KS QH 9D")
    assert (scored(game), goes(game), game.waiting) == ([(0, "go", 1)], [1], [1])


def test_a_player_left_alone_plays_on_and_never_says_go():
    game = play(stacked("KS 2S AS KH", "QD JD 10C QC"), "KS QD 2S AS JD KH 10C QC")
    assert scored(game) == [(0, "go", 1), (1, "go", 1), (1, "go", 1)]
    assert goes(game) == [1]


def test_go_is_announced_once():
    game = play(stacked("KS 2S AS 3H", "QD JD 10C QC"), "KS QD 3H AS 2S")
    assert goes(game) == [1]
    assert scored(game) == [(0, "play", 3), (0, "go", 1)]


def test_nothing_carries_across_a_restart():
    game = play(stacked("KS 9D 8H 7H", "QH 9C 6S 5S"), "KS QH 9D 9C")
    assert scored(game) == [(0, "go", 1)]


def test_a_go_passes_round_several_seats():
    game = stacked("KS 9S 8S 7S", "QH 9H 8H 7H", "6D 2D AD KD", "JC 9C 7C 6C")
    play(game, "KS QH 6D")
    assert (goes(game), game.waiting) == ([3, 0, 1], [2])
    play(game, "2D AD")
    assert (goes(game), scored(game), game.waiting) == ([3, 0, 1], [(2, "go", 1)], [3])
    assert game.scores == [1, 0, 1, 0]


def test_heels_can_win_before_a_card_is_played():
    game = stacked("KS 9D 7S 3D", "QH 2C 4H AS", starter="JC", scores=[100, 119])
    assert (game.end.winner, game.end.scores, game.waiting) == (1, (100, 121), [])


def test_pone_counts_out_first():
    game = play(stacked("KS 5D 5S 9H", "QH 7C 4H 8S", starter="2C"), "KS QH 9H 7C 5D 4H 5S 8S")
    game.scores[:] = [117, 120]
    show(game, 1)
    assert game.end.scores == (121, 120)
    assert scored(game)[-1] == (0, "hand", 6)


def three_hands_at_the_show():
    game = stacked("KS QS 9H 7H", "5D 5S KH 9C", "QH 7C 4H 8S", starter="2C")
    return autoplay.play_to_end(
        game, lambda view: view.playable[:1], until=lambda game: game.ask == "show"
    )


def test_a_win_in_the_middle_of_a_three_handed_show_stops_it():
    game = three_hands_at_the_show()
    game.scores[:] = [100, 118, 120]
    show(game, 2)
    assert (game.end.winner, game.end.scores) == (1, (100, 121, 120))


@pytest.mark.parametrize(
    ("loser", "target", "margin"),
    [
        (60, 121, 2),
        (61, 121, 1),
        (90, 121, 1),
        (91, 121, 0),
        (0, 61, 2),
        (1, 61, 1),
        (30, 61, 1),
        (31, 61, 0),
    ],
)
def test_skunks(loser, target, margin):
    assert skunk(loser, target) == margin


@pytest.mark.parametrize(
    ("claim", "muggins", "pegged"),
    [
        (2, True, [(0, "hand", 2)]),
        (0, True, [(0, "hand", 0), (1, "muggins", 2)]),
        (29, True, [(0, "hand", 2), (1, "muggins", 27)]),
        (0, False, [(0, "hand", 2)]),
        (29, False, [(0, "hand", 2)]),
    ],
)
def test_claims(claim, muggins, pegged):
    game = play(quiet(), QUIET)
    before = len(scored(game))
    assert scored(show(game, 1, claim=claim, muggins=muggins))[before:] == pegged


def test_muggins_can_win_the_game():
    game = play(quiet(), QUIET)
    game.scores[:] = [119, 120]
    assert show(game, 1, claim=1, muggins=True).end.scores == (120, 121)


def test_a_true_score_that_goes_out_wins_despite_an_overclaim():
    game = play(quiet(), QUIET)
    game.scores[:] = [119, 120]
    assert show(game, 1, claim=9, muggins=True).end.scores == (121, 120)


@pytest.mark.parametrize(
    ("stinkhole", "score", "after"), [(True, 120, 120), (True, 119, 121), (False, 120, 121)]
)
def test_the_stinkhole_and_heels(stinkhole, score, after):
    game = stacked(
        "KS 9D 7S 3D", "QH 2C 4H AS", starter="JC", scores=[0, score], stinkhole=stinkhole
    )
    assert game.scores[1] == after


def test_the_stinkhole_stops_a_go_but_not_a_pair():
    game = stacked("KS 9D 8H 7H", "QH 8S 6S 5S", scores=[120, 0], stinkhole=True)
    play(game, "KS QH 9D")
    assert (game.end, game.events[-1]) == (None, events.Stinkhole(0, "go"))
    assert play(game, "8S 8H").end.winner == 0


@pytest.mark.parametrize(
    "move",
    [
        Move(1, "play", cards("KS")),
        Move(0, "play", cards("JC")),
        Move(0, "play", cards("9D")),
        Move(0, "play", cards("AS 9D")),
        Move(0, "discard", cards("AS 9D")),
        Move(0, "show"),
    ],
)
def test_an_illegal_move_changes_nothing(move):
    game = play(stacked("KS 9D AS 2H", "QH JC 6S 5S"), "KS QH 2H 6S")
    before = game.view(0), list(game.events), list(game.moves)
    with pytest.raises(Illegal):
        game.apply(move)
    assert (game.view(0), game.events, game.moves) == before


def test_a_move_returns_the_events_that_it_brings_about():
    game = play(stacked("KS 9D AS 2H", "QH JC 6S 5S"), "KS")
    played, pegged = game.apply(Move(1, "play", cards("5S")))
    assert game.events[-2:] == [played, pegged]
    assert (played.count, pegged.points) == (15, 2)


def test_a_card_cannot_be_discarded_twice():
    game = Game(Setup("demo"))
    with pytest.raises(Illegal):
        game.apply(Move(0, "discard", cards("4H 4H")))


def test_match_points():
    match = Match(5).after(events.End(2, (121, 95, 121, 95), 0, ""))
    assert (match.points, match.winner) == ((2, 0), None)
    match = match.after(events.End(0, (121, 50, 121, 50), 2, ""))
    assert (match.points, match.winner, match.number) == ((5, 0), 0, 3)


def test_the_loser_deals_next():
    assert [next_dealer(events.End(0, (121, 95), 0, ""), last) for last in (0, 1)] == [1, 1]
    end = events.End(1, (95, 121, 95, 121), 0, "")
    assert [next_dealer(end, last) for last in range(4)] == [2, 2, 0, 0]


def test_a_crib_of_one_suit_is_no_flush_without_the_starter():
    game = play(quiet(throws=["2H 6H", "8H 10H"]), QUIET)
    assert scored(show(game, 3))[-1] == (1, "crib", 0)


def test_muggins_goes_to_the_opponent_on_the_left():
    game = three_hands_at_the_show()
    assert scored(show(game, 1, claim=9, muggins=True))[-1][:2] == (1, "muggins")


def test_the_parts_of_a_play_are_named_with_their_own_cards():
    parts = pile_parts(cards("KS 9D 6C 6H"))
    assert [(part.kind, len(part.cards)) for part in parts] == [("thirty-one", 4), ("pair", 2)]
    assert pile_parts(cards("2S 6C 6H"))[0].cards == cards("6C 6H")


@pytest.mark.parametrize(
    ("players", "places", "allies"), [(3, [1, 2, 0], [2]), (4, [2, 3, 0, 1], [0, 2])]
)
def test_a_view_knows_the_order_of_play_its_allies_and_the_house_rule(players, places, allies):
    view = Game(Setup("s", players, stinkhole=True, dealer=1)).view(2)
    assert [view.place_of(seat) for seat in range(players)] == places
    assert [seat for seat in range(players) if view.is_ally(seat)] == allies
    assert view.stinkhole


def test_a_seat_sees_its_own_discard_in_its_log():
    game = quiet(throws=["2H 6H", "8H 10H"])
    assert game.log(0)[1].number == 1
    assert game.log(0)[2:4] == [events.Discard(0, cards("2H 6H")), events.Discard(1, None)]


def test_a_stored_move_keeps_the_form_that_the_history_hashes():
    assert json_form.stored_move(Move(0, "show")) == {"seat": 0, "kind": "show"}
    assert list(json_form.stored_move(Move(0, "show", claim=4))) == [
        "seat",
        "kind",
        "claim",
        "muggins",
    ]


def test_a_view_knows_its_rivals_and_how_many_cards_each_seat_has_left():
    keeps = "KS AS 2S 4S", "KH QC JD 10D", "3D AH 2D 7H", "2H JC 9C 8S"
    view = play(stacked(*keeps), "KS KH").view(2)
    assert (view.rivals, [view.cards_left(seat) for seat in range(4)]) == ([1, 3], [3, 3, 4, 4])
