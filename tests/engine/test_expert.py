import numpy as np
import pytest
from msgspec.structs import replace

from cribbage.engine.expert import discards
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.goals import WIN, as_chances
from cribbage.engine.expert.model import PEGGED_POINTS, PeggingOutcome, first_rival
from cribbage.engine.levels import choose
from cribbage.rules.cards import unseen_cards
from cribbage.rules.match import Match
from cribbage.rules.moves import Move
from tests.support.games import cards, discard_view, play, show, stacked


def for_points(ratings):
    return max(ratings, key=lambda rating: rating.points)


def test_pone_keeps_a_sure_hand_over_a_richer_choice_that_may_fall_short():
    """Pone needs 6 and counts first, so the dealer's crib does not matter."""
    view = discard_view("5S 5H 8D 9H 9D KC", scores=(115, 108))
    ratings = expert().rate_discards(view)
    best, richest = ratings[0], next(r for r in ratings if r.discard == cards("8D KC"))
    assert best.least >= 6 > richest.least
    assert best.chances.win > 0.99 > 0.85 > richest.chances.win


def test_a_dealer_who_must_peg_out_gives_up_the_hand_to_keep_low_cards():
    ratings = expert().rate_discards(discard_view("AS 2H 4D JC JS QH", True, scores=(118, 117)))
    assert (
        set(cards("AS 2H")) <= set(ratings[0].keep) and ratings[0].hand < for_points(ratings).hand
    )
    assert ratings[0].chances.win > for_points(ratings).chances.win + 0.05


@pytest.mark.parametrize(("level", "winner"), [("normal", 1), ("expert", 0)])
def test_taking_a_pair_loses_a_game_that_declining_it_wins(level, winner):
    """Pone's hand is sure to go out, unless the dealer first pegs 6 for three of a kind."""
    game = play(stacked("2S 4H 5D 6C", "4S 4D 9C KH", starter="5C", scores=[112, 115]), "2S 4S")
    while not game.end:
        view = game.view(game.waiting[0])
        chosen = choose((level, "normal")[view.seat], view) if view.ask == "play" else ()
        game.apply(Move(view.seat, view.ask, chosen))
    assert game.end.winner == winner


@pytest.mark.parametrize("rank", "A5JK")
def test_it_can_play_after_throwing_a_pair_that_the_starter_matches(rank):
    game = stacked(
        "2S 4H 7D 9C", "3S 6D 8H QH", starter=f"{rank}C", throws=[f"{rank}S {rank}H", ""]
    )
    assert all(0 < rating.chances.win < 1 for rating in expert().rate_plays(game.view(0)))


def test_the_first_dealer_wins_about_56_percent():
    assert expert().before_deal(discard_view("", dealer=True)) == pytest.approx(0.56, abs=0.01)


@pytest.mark.parametrize("players", [2, 4])
def test_a_point_never_hurts(players):
    by_need = expert().data.file(f"chances{players}")["wins"][0]
    assert (by_need[1:] - by_need[:-1]).max() <= 0
    assert (by_need[:, 1:] - by_need[:, :-1]).min() >= 0


def test_heels_win_for_the_dealer_before_anyone_can_peg_out(monkeypatch):
    """The play is taken always to peg this seat out, so only a jack can come first."""

    def we_peg_out(_data, _view, _splits, _needs, starts):
        ends = np.zeros((len(starts.cut), 4))
        ends[:, 0] = 1
        pegs = np.zeros((len(starts.cut), 4, 3, PEGGED_POINTS))
        pegs[:, :, 0, 1] = 1
        pegs[:, :, 1:, 0] = 1
        return PeggingOutcome(ends, pegs)

    monkeypatch.setattr(discards, "_pegging_outcome", we_peg_out)
    ends = expert().working(discard_view("AS 2H 3D 4C 5S", scores=(120, 100, 119)))[0].ends
    assert (ends.they_peg, ends.we_peg) == pytest.approx((4 / 47, 43 / 47), abs=1e-6)


def test_a_game_to_61_is_the_second_half_of_a_game_to_121():
    short = discard_view("2C 5S 5H 9S JD KH", scores=(50, 47), target=61)
    long = replace(short, scores=(110, 107), target=121)
    assert expert().rate_discards(short) == expert().rate_discards(long)


@pytest.mark.parametrize("scores", [(0, 0, 0), (100, 80, 110), (119, 120, 115), (90, 101, 90, 101)])
def test_the_sides_chances_add_up_to_one(scores):
    view = discard_view("", scores=scores)
    chances = [
        expert().before_deal(replace(view, seat=s)) for s in range(3 if len(scores) == 3 else 2)
    ]
    assert sum(chances) == pytest.approx(1, abs=0.003)


def test_three_handed_it_matters_which_rival_is_about_to_go_out():
    """Seat 1 deals. Points in its crib are harmless while it is the one far behind."""

    def crib_matters(scores):
        view = replace(discard_view("5S 7H 8D 9C KS", scores=scores), dealer=1)
        ratings = {r.cards[0]: r for r in expert().rate_discards(view)}
        return ratings["KS"].chances.win / ratings["5S"].chances.win

    assert crib_matters((95, 100, 60)) > crib_matters((95, 60, 100)) + 0.1


@pytest.mark.parametrize("players", [3, 4])
def test_at_a_larger_table_it_keeps_a_sure_count_out(players):
    scores = (113, 105, 113, 105) if players == 4 else (113, 105, 105)
    view = replace(discard_view("5S 5H 6D 7C KS", scores=scores), dealer=players - 1)
    best = expert().rate_discards(view)[0]
    assert best.chances.win > 0.9


@pytest.mark.parametrize(
    ("needs", "stinkhole", "heels"), [(1, True, 0), (2, True, 2), (1, False, 2)]
)
@pytest.mark.parametrize("players", [2, 3])
def test_a_dealer_in_the_stinkhole_cannot_win_by_heels(players, needs, stinkhole, heels):
    scores = (120,) * (players - 1) + (121 - needs,)
    view = replace(discard_view("", scores=scores), stinkhole=stinkhole)
    assert view.heels == heels


def test_the_last_counts_of_a_partnership_go_in_order():
    keeps = ["2S 4S 8H QD", "5S 5H KD JC", "7S 8S 7H 8D", "3H 9C KH AS"]
    game = stacked(*keeps, starter="6C")
    while game.ask == "play":
        play(game, game.view(game.waiting[0]).playable[0])
    assert expert().in_show(game.view(0), (120, 110, 120, 110)) == pytest.approx(0, abs=1e-6)
    assert expert().in_show(game.view(0), (120, 109, 120, 109)) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize(
    ("points", "gives", "takes"),
    [((0, 0), True, True), ((5, 0), False, True), ((4, 5), True, False)],
)
def test_a_skunk_matters_only_while_it_can_change_the_match(points, gives, takes):
    goal = expert().goal(replace(discard_view(""), match=Match(7, points=points)))
    assert (goal.skunk > 0.01, goal.skunked < -0.01) == (gives, takes)


def test_in_a_match_a_lost_game_is_played_to_escape_the_skunk():
    view = discard_view("AC 5C 7C JD JS QC", scores=(82, 118))
    in_match = expert().rate_discards(replace(view, match=Match(7)), skunks=True)
    risks = [rating.chances.skunked for rating in in_match]
    assert risks[0] == min(risks) < for_points(in_match).chances.skunked - 0.03


def test_a_discards_rating_is_the_mean_of_those_after_each_starter():
    gaps = []
    for hand in (
        "5S 5H 8D 9H 9D KC",
        "AS 3H 4D 7C 10S QH",
        "2S 6H 7D JC JS KH",
        "4S 6S 8D 8H 9C QD",
    ):
        view = discard_view(hand, scores=(30, 30))
        best = expert().rate_discards(view)[0]
        after = replace(view, ask="play", hand=best.keep, discarded=best.discard)
        chances = [
            expert().after_starter(replace(after, starter=s, scores=(30, 30 + 2 * (s[0] == "J"))))
            for s in unseen_cards(view.hand)
        ]
        gaps.append(sum(chances) / len(chances) - best.chances.win)
    assert abs(sum(gaps) / len(gaps)) < 0.002


@pytest.mark.parametrize("players", [3, 4])
def test_the_deal_passes_on_after_the_show(players):
    """From the last card to the crib, the chance moves only as the crib comes to light."""
    keeps = ["KS QD 9C 8H", "KH QC 9D 7S", "KD 10S 8D 6H", "KC 10H 6S 2D"][:players]
    game = stacked(*keeps, starter="AC", scores=[90] * players)
    while game.ask == "play":
        last = game.view(game.waiting[0])
        play(game, last.playable[0])
    last_hand = show(game, players - 1).view(last.seat)
    crib = show(game, 1).view(last.seat)
    before_the_crib = expert().in_show(last_hand, crib.scores)
    assert expert().rate_plays(last)[0].chances.win == pytest.approx(before_the_crib, abs=0.005)
    next_deal = show(game, 1).view(last.seat)
    assert expert().in_show(crib, next_deal.scores) == pytest.approx(
        expert().before_deal(next_deal), abs=1e-5
    )


def test_the_dealers_hand_is_still_to_come_only_while_pone_shows():
    """It counts 14, and the dealer needs 14."""
    game = stacked("AS 2H 6D 10C", "7S 7H 8D 8H", starter="AC", throws=["KS QH", ""])
    game = play(game, "10C 8D 6D 7S AS 7H 2H 8H")
    assert expert().in_show(game.view(0), (110, 107)) == pytest.approx(0, abs=1e-6)
    assert expert().in_show(show(game, 1).view(0), (110, 107)) > 0.2


@pytest.mark.parametrize(("sides", "rivals"), [(2, [1, 0]), (3, [1, 0, 0]), (2, [1, 0, 1, 0])])
def test_the_first_rival_is_the_first_to_count_of_another_side(sides, rivals):
    assert [first_rival(place, sides) for place in range(len(rivals))] == rivals


@pytest.mark.parametrize(
    ("players", "wins", "are_equal"),
    [
        (3, [0.0012, 0.0014], True),
        (3, [0.9982, 0.9984], True),
        (3, [0.3012, 0.3014], False),
        (2, [0.0012, 0.0014], False),
    ],
)
def test_tiny_gaps_are_dropped_only_in_a_decided_game_of_three(players, wins, are_equal):
    first, second = as_chances([WIN], np.array([wins]), players)
    assert (first == second) == are_equal
