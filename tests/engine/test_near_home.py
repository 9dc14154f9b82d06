"""Near home, where a wrong figure costs most. The benchmark of the same name has more of each."""

from itertools import islice
from math import sqrt
from statistics import fmean

from cribbage.engine.expert.engine import expert
from tests.benchmarks import near_home
from tests.support.games import play, stacked


def worked(mine, theirs, throw, starter, played, scores):
    """The seat deals if there has been a lead."""
    keeps, throws = ([theirs, mine], ["", throw]) if played else ([mine, theirs], [throw, ""])
    game = play(stacked(*keeps, starter=starter, throws=throws), played)
    game.scores[:] = scores[::-1] if played else scores
    return {each.rating.card: each for each in expert().working(game.view(game.waiting[0]))}


def test_a_high_lead_is_not_written_off_when_two_points_are_enough():
    """Played out by the expert in both seats, the 3 and the king each win about 90%."""
    leads = worked("2C 3D 9H KS", "4S 4H 8D JC", "6C QD", "7S", "", (119, 116))
    low, high = (leads[card].rating.chances.win for card in ("3D", "KS"))
    assert 0.8 < high < 0.97 and 0.85 < low < 0.97


def test_a_card_that_loses_to_an_unlikely_hand_is_not_ranked_first():
    options = worked("6C 6S 7H 8D", "TS 9D 3H KC", "4C TD", "AC", "TS 6C 9D 6S 3H", (107, 115))
    assert options["8D"].rating.chances.win > options["7H"].rating.chances.win


def test_a_hand_that_cannot_be_a_flush_is_not_counted_as_one():
    options = worked("6C 6H 7H 8D", "TS 9S 3S KC", "4D TH", "AC", "TS 6C 9S 6H 3S", (107, 115))
    for option in options.values():
        assert {reply.card: reply.win for reply in option.replies}["3"] > 0.9


def test_what_is_promised_after_a_reply_is_what_the_expert_then_finds():
    games = islice(near_home.leads("test", 105), 8)
    gaps = [abs(gap) for game in games for gap in near_home.reply_gaps(game.view(0))]
    assert len(gaps) > 30 and fmean(gaps) < 0.01 and max(gaps) < 0.06


def test_leads_win_about_as_often_as_they_are_rated():
    games = islice(near_home.leads("test", 117), 3)
    errors = [error for game in games for error in near_home.squared_errors(game, 20)]
    assert sqrt(max(fmean(errors), 0)) < 0.08
