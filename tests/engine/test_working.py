"""The figures behind a rating, against each other and against deals played by the rules."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from cribbage.engine.expert import averaging
from cribbage.engine.expert.engine import expert
from cribbage.engine.working import Scoring, parts
from cribbage.rules.cards import unseen_cards
from cribbage.rules.match import Match
from tests.benchmarks.played_out import played_out
from tests.support.games import cards, discard_view, play, positions, random_game, stacked
from tests.support.needs import slow


def by_cards(view):
    return {" ".join(working.rating.cards): working for working in expert().working(view)}


def replies(view, card):
    return {reply.card or "go": reply for reply in by_cards(view)[card].replies}


def choices(players, scores, **rules):
    game = random_game(players, players, moves=5 * players, scores=scores, **rules)
    views = [before.view(move.seat) for before, move in positions(game)]
    return [view for view in views if view.ask == "discard" or view.has_choice]


@pytest.mark.parametrize(
    "scores", [(40, 50), (112, 116), (108, 113, 115), (109, 114, 109, 114)], ids=str
)
def test_the_working_adds_up_to_the_rating(scores):
    for view in choices(len(scores), scores, stinkhole=True):
        view = replace(view, match=None if len(scores) == 3 else Match(7))
        worked = expert().working(view, skunks=True)
        assert [working.rating for working in worked] == expert().rate_choices(view, skunks=True)
        for working in worked:
            win, ends, points = working.rating.chances.win, working.ends, working.points
            assert sum(ends) == pytest.approx(1) and min(ends) >= 0
            assert -0.001 < win - ends.we_peg - ends.we_count < ends.later + 0.001
            assert sum(parts(worked[0], working)) == pytest.approx(
                worked[0].rating.chances.win - win
            )
            if working.replies:
                assert sum(reply.chance for reply in working.replies) == pytest.approx(1)
                mean = sum(reply.chance * reply.win for reply in working.replies)
                assert mean == pytest.approx(win, abs=1e-5)
            if len(scores) == 2:
                net = points.now + points.our_pegging - points.reply - points.their_pegging
                pegs = working.rating.peg if view.ask == "discard" else working.rating.points
                assert net == pytest.approx(pegs, abs=1e-4)


@pytest.mark.parametrize("scores", [(40, 50), (40, 50, 45), (40, 50, 40, 50)], ids=str)
def test_far_from_home_points_explain_nearly_all_of_a_gap(scores):
    gaps, unexplained = 0, 0
    for view in choices(len(scores), scores):
        best, *others = expert().working(view)
        gaps += sum(abs(sum(parts(best, other))) for other in others)
        unexplained += sum(abs(parts(best, other).position) for other in others)
        assert best.ends.later > 0.999
    assert unexplained < gaps / 10


def test_a_hand_point_is_worth_nothing_to_a_dealer_who_will_never_count():
    view = discard_view("AS 2H 4D JC JS QH", dealer=True, scores=(117, 120))
    worth = expert().working(view)[0].point_worth
    assert worth.our_pegging > 0.05 > 0.01 > abs(worth.hand)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_card_that_wins_the_game_has_no_replies_and_is_the_whole_gap(players):
    keeps = ["7S 2H 3D KC", "7H 9S 4D QC", "AS AH 6S 6H", "JS JH QS QH"][:players]
    worked = by_cards(play(stacked(*keeps, scores=[119] * players), "7S").view(1))
    pair, other = worked["7H"], worked["QC"]
    assert (pair.ends.we_peg, pair.replies) == (1, ())
    assert parts(pair, other).now == 1 - other.rating.chances.win > 0.1


def test_a_reply_says_what_it_pegs():
    after = replies(stacked("2S 2H 6D 9C", "3S 6H 8H QH", scores=[100, 119]).view(0), "6D")
    assert (after["9"].points, after["9"].win, after["7"].points) == (2, 0, 0)


def test_an_opponent_who_has_said_go_replies_go_and_one_without_cards_does_not_reply():
    gone = play(stacked("KS 7S 4S 2H", "QD JD 10C 9C"), "KS QD 7S").view(0)
    assert [list(replies(gone, card)) for card in ("4S", "2H")] == [["go"], ["go"]]
    assert replies(replace(gone, scores=(120, 0)), "2H") == {}
    assert list(replies(replace(gone, scores=(120, 0), stinkhole=True), "2H")) == ["go"]
    empty = play(stacked("AS AH 2S KH", "10D QD 9C 8D"), "KH 10D AS 9C AH QD 2S").view(1)
    assert by_cards(empty)["8D"].replies == ()


def test_after_31_the_reply_is_the_next_lead():
    view = play(stacked("KS 5S 4S 2H", "QD 6D 10C 9C"), "KS QD 5S").view(1)
    assert {reply.points for reply in replies(view, "6D").values()} == {0}
    assert "go" not in replies(view, "6D")


@pytest.mark.parametrize("players", [2, 3])
def test_averaged_working_is_the_mean_over_starters_in_any_order_of_cards(players):
    keeps = ["2S 2H 6D 9C", "3S 6H 8H QH", "4S 4H KD KH"][:players]
    view = replace(stacked(*keeps, scores=[110] * players).view(0), starter=None)
    worked = averaging.working(expert(), view)
    turned = replace(view, hand=view.hand[::-1], discarded=view.discarded[::-1])
    assert averaging.working(expert(), turned) == worked
    ranks, hand = Counter(card[0] for card in unseen_cards(view.seen)), 0
    for rank, copies in ranks.items():
        hand += copies * by_cards(replace(view, starter=cards(rank)[0]))["6D"].points.hand
    assert worked[0].points.hand == pytest.approx(hand / ranks.total())
    for working in worked:
        mean = sum(reply.chance * reply.win for reply in working.replies)
        assert mean == pytest.approx(working.rating.chances.win * (players == 2), abs=1e-4)


@slow
@pytest.mark.parametrize(
    ("hand", "scores"),
    [
        ("2S 4H 6D 7C KH", (116, 113, 117)),
        ("2S 4H 6D 7C KH", (113, 115, 113, 115)),
    ],
)
def test_the_ends_are_those_of_deals_played_by_the_rules(hand, scores):
    """The normal level plays them, for speed. 250 deals leave a standard error of 0.03."""
    view = discard_view(hand, scores=scores)
    best = expert().working(view)[0]
    slow = played_out(view, best.rating.cards, "normal", 250, Random(1))
    assert best.ends == pytest.approx([slow[end] for end in best.ends._fields], abs=0.09)


@slow
def test_at_two_seats_the_ends_are_roughly_those_of_deals_played_by_the_expert():
    """The normal level is no stand-in for a model that plays to the score. 60 deals leave a
    standard error of 0.065."""
    view = discard_view("2S 4H 6D 7C 9S KH", scores=(114, 116))
    best = expert().working(view)[0]
    slow = played_out(view, best.rating.cards, "expert", 60, Random(1))
    assert best.ends == pytest.approx([slow[end] for end in best.ends._fields], abs=0.17)


@slow
@pytest.mark.parametrize("scores", [(0, 0), (0, 0, 0), (0, 0, 0, 0)], ids=str)
def test_the_points_are_those_of_deals_played_by_the_rules(scores):
    hand = "5S 5H 2D 3C KH" if len(scores) > 2 else "5S 5H 2D 3C KH 9S"
    view = discard_view(hand, dealer=True, scores=scores)
    worst = expert().working(view)[-1]
    slow = played_out(view, worst.rating.cards, "normal", 200, Random(1), discarder="expert")
    assert worst.points == pytest.approx([slow[name] for name in worst.points._fields], abs=0.7)


@pytest.mark.parametrize("scores", [(40, 50), (112, 116)], ids=str)
def test_the_scorings_are_the_points_of_the_verdict(scores):
    for view in choices(2, scores)[2:]:
        for working in expert().working(view):
            sums = Counter()
            for each, chance in working.scorings.items():
                later = ("our_pegging", "their_pegging")[each.side]
                sums[each.when if each.when in ("now", "reply") else later] += chance * each.points
            for source in ("now", "reply", "our_pegging", "their_pegging"):
                assert sums[source] == pytest.approx(getattr(working.points, source), abs=0.002)


def test_a_scoring_says_who_pegs_when_and_how():
    """They have said go, so both cards are sure to be played in a row."""
    view = play(stacked("KS AS 2H 3D", "QD JD 10C 10H", starter="7C"), "KS QD 3D").view(0)
    scorings, (ace, two) = by_cards(view)["AS"].scorings, cards("A 2")
    assert {each for each, chance in scorings.items() if chance > 0.999} == {
        Scoring("answer", 0, "run", two, ace, 3),
        Scoring("soon", 0, "go", two, two, 1),
    }
    assert not any(each.when == "reply" for each in scorings)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_replies_that_peg_on_a_lead_are_its_pair_and_its_fifteens(players):
    others = ["QD JD 10C 10H", "9D 9S KD KH", "8D 8S JS JH"][: players - 1]
    scorings = by_cards(stacked("KS AS 2H 5D", *others, starter="7C").view(0))["5D"].scorings
    found = {(each.side, each.way, each.card, each.on) for each in scorings if each.when == "reply"}
    assert found == {(1, "pair", "5", "5"), *((1, "fifteen", rank, "5") for rank in "TJQK")}
