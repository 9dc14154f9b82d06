"""Near the end, where a wrong figure costs most. The benchmarks have more of each."""

import shlex
from itertools import islice, pairwise
from random import Random
from statistics import fmean

import numpy as np
import pytest
from msgspec.structs import replace

from cribbage.engine.expert import endgame, priors
from cribbage.engine.expert.engine import expert
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from tests.benchmarks import near_the_end, solved_plays
from tests.support.commands import run
from tests.support.games import CASES, play, stacked
from tests.support.needs import slow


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


@slow
def test_what_is_promised_after_a_reply_is_what_the_expert_then_finds():
    leads = islice(near_the_end.leads("test"), 8)
    gaps = [abs(gap) for view in leads for gap in near_the_end.reply_gaps(view)]
    assert len(gaps) > 30
    assert fmean(gaps) < 0.03


def wins(arguments):
    options = run("peg", *shlex.split(arguments), "--json").json["options"]
    return {option["card"][0]: option["win"] for option in options}


@pytest.mark.parametrize(
    ("arguments", "equally_good", "solved_win"),
    [
        ("AC 5C 5S 6H --discarded KH-KC --starter 7D --scores 116*-119 --played TC", "56", 0.30),
        ("5D TC QC KS --discarded 6H-8S --starter 7D --scores 119-116*", "5TQK", 0.76),
        ("3-5-7-K --discarded 5-K --starter 9 --scores 115-119*", "37K", 0.08),
    ],
)
def test_cards_that_a_perfect_player_mixes_are_rated_nearly_alike(
    arguments, equally_good, solved_win
):
    rated = wins(arguments)
    best = max(rated.values())
    # The search alone, against the model, puts them 6 to 8 points apart.
    assert all(best - rated[rank] < 0.03 for rank in equally_good)
    assert best == pytest.approx(solved_win, abs=0.1)


@slow
def test_verdicts_agree_with_a_share_of_the_positions_from_an_independent_solver():
    """Without the solutions, these figures are about 25%, 6%, 4.3% and 0.7%."""
    cases = Random("share").sample(solved_plays.read(CASES / "solved_plays.jsonl"), 80)
    figures = solved_plays.figures(cases)
    assert figures.false_warnings < 0.15
    assert figures.missed_errors < 0.15
    assert figures.cost_is_off_by < 0.04
    assert figures.best_card_loses < 0.005


@slow
def test_a_keep_is_rated_alike_before_the_discard_and_at_the_lead():
    games = (Game(setup) for setup in islice(near_the_end.setups("test"), 2))
    assert all(abs(near_the_end.discard_gap(game.view(0))) < 0.04 for game in games)


def lead_with_needs(own, theirs, **changes):
    view = stacked("3S 5H 7D KC", "2S 6H 8D JC", starter="9C").view(0)
    return replace(view, scores=(121 - own, 121 - theirs), **changes)


def share(view):
    return endgame.solved_share(expert().data, view, priors.needs_by_side(view))


def test_the_solutions_fade_out_by_small_steps():
    shares = [share(lead_with_needs(5, need)) for need in range(1, 40)]
    assert (shares[0], shares[-1]) == (1, 0)
    assert all(0 <= nearer - further < 0.15 for nearer, further in pairwise(shares))


def test_a_match_uses_the_solutions_and_the_stinkhole_rule_does_not():
    assert share(lead_with_needs(5, 3, match=Match(7))) == 1
    assert share(lead_with_needs(5, 3, stinkhole=True)) == 0
    alone = expert().rate_plays(lead_with_needs(5, 3))
    in_a_match = expert().rate_plays(lead_with_needs(5, 3, match=Match(7)))
    assert [each.chances.win for each in in_a_match] == pytest.approx(
        [each.chances.win for each in alone], abs=1e-4
    )


def test_a_corrected_win_is_still_the_sum_of_its_ends_and_of_its_replies():
    for option in expert().working(lead_with_needs(2, 5)):
        win = option.rating.chances.win
        assert sum(each.chance * each.win for each in option.replies) == pytest.approx(
            win, abs=1e-3
        )
        assert sum(option.ends) == pytest.approx(1, abs=1e-3)
        certain = option.ends.we_peg + option.ends.we_count
        assert certain - 1e-3 <= win <= certain + option.ends.later + 1e-3


def test_a_card_on_which_the_search_and_the_network_disagree_gets_the_benefit_of_the_doubt():
    agreed = endgame.verdict(np.array([0.5, 0.4]), np.array([0.5, 0.4]), cards_held=4)
    doubted = endgame.verdict(np.array([0.5, 0.5]), np.array([0.5, 0.4]), cards_held=4)
    assert agreed == pytest.approx([0.5, 0.4], abs=0.001)
    assert 0 < doubted[0] - doubted[1] < 0.02


def test_of_equally_good_cards_the_one_that_punishes_an_error_comes_first():
    first, second = endgame.verdict(np.array([0.5, 0.5]), np.array([0.5, 0.505]), cards_held=4)
    assert 0 < second - first < 0.0005
