"""What the later play is said to bring, and what a player's cards are said to show."""

from itertools import permutations

import pytest

from cribbage.coach import grading
from cribbage.coach.reasons import later, lines, scorings, tells
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.scorings import Step
from cribbage.engine.working import Sources
from cribbage.rules.cards import SUITLESS
from cribbage.rules.moves import Move
from tests.support.games import cards, play, scored, stacked


def line_of(game, played):
    """The steps of these cards, which the rules then play."""
    steps = []
    for card in cards(played):
        steps.append(Step(game.waiting[0], SUITLESS[card.rank], pegs=True))
        game.apply(Move(game.waiting[0], "play", (card,)))
    return tuple(steps)


def points_of(view, ways):
    found = scorings.tallies(view, ways)
    return {key: tally.points for key, tally in found.items()}


def test_a_line_is_scored_as_the_rules_score_it_but_for_the_card_and_its_reply():
    game = stacked("7S 9H 6C 4D", "8H 7D 5S 4C", starter="KC")
    view = game.view(0)
    line = line_of(game, "7S 8H 9H 7D 6C 5S 4D 4C")
    assert sum(points for _, _, points in scored(game)) == 2 + 3 + 5 + 5 + 3
    assert points_of(view, {line: 0.5}) == {
        (0, "run"): 4,
        (1, "run"): 2.5,
        (1, "go"): 0,
        (1, "pair"): 1,
        (1, "later go"): 0.5,
    }
    runs = scorings.tallies(view, {line: 0.5})[0, "run"]
    assert runs.chance == 0.5


def test_a_line_stops_when_a_side_is_out():
    game = stacked("KS QH 2C 2D", "9H 9D 8S 8C", starter="3C", scores=[119, 100])
    view = game.view(0)
    assert points_of(view, {line_of(game, "KS 9H QH 2C"): 1}) == {(0, "go"): 2}


def test_the_example_is_of_the_card_that_makes_the_difference():
    view = stacked("4S 6H 9C KD", "2H 6D 9S QC").view(0)

    def pairs(**chances):
        ways = {}
        for name, chance in chances.items():
            card = cards(name)[0]
            steps = zip((0, 1, 0), (SUITLESS[3], card, card), strict=True)
            ways[tuple(Step(seat, each, True) for seat, each in steps)] = chance
        return scorings.tallies(view, ways)[0, "pair"]

    assert scorings.example(pairs(K=0.5, Q=0.2), pairs(K=0.45)).pile == cards("4 Q Q")


@pytest.mark.parametrize(
    ("keeps", "played"),
    [
        (("2S 3H 4C KD", "5H 6D 9S QC"), ""),
        (("2S 3H 9C KD", "5H 6D 9S QC"), "9C 6D"),
        (("AS 3H 9C KD", "5H 6D 9S QC", "2H 7D 7S JC"), ""),
        (("AS 3H 9C KD", "5H 6D 9S QC", "2H 7D 7S JC", "4H 4D 8S 10C"), ""),
    ],
)
def test_the_lines_bring_about_what_the_expert_expects(keeps, played):
    view = play(stacked(*keeps), played).view(0)
    for option in grading.work(view):
        ways = lines.after(view, option)
        assert sum(ways.values()) == pytest.approx(1)
        for line in ways:
            own = [step.card.rank for step in line if step.seat == 0]
            assert own[0] == option.rating.card.rank
            assert sorted(own) == sorted(card.rank for card in view.hand)
            assert len(line) == 4 * view.players - len(view.plays)
        ours = sum(points for (side, _), points in points_of(view, ways).items() if side == 0)
        assert ours == pytest.approx(option.points.our_pegging, abs=0.15 if len(keeps) == 2 else 1)


def test_a_seat_that_said_go_is_dealt_nothing_that_would_have_fitted():
    game = stacked("KS 4H 9C 8D", "QH 6D 9S QC", "2H 7D 7S JC", starter="3C")
    view = play(game, "KS QH 2H 4H").view(game.waiting[0])
    assert [tells.lowest_value(view, seat) for seat in range(3)] == [6, 6, 6]
    ways = lines.after(view, grading.work(view)[0])
    assert min(step.card.value for line in ways for step in line) == 6


def test_a_go_and_points_passed_up_tell_what_a_player_lacks():
    game = play(stacked("9S 7H 2C 3D", "KH QD JS 10C", starter="4C"), "9S KH 7H 2C 3D QD")
    view = game.view(0)
    told = tells.of(view, 1, cards("5 6 8 9"))
    assert told == (cards("5"), cards("6 9"))
    companions = [tells.companion(view, 1, rank) for rank in cards("5 J 8")]
    assert companions == [*cards("KH QD"), None]


@pytest.mark.parametrize(
    ("dangerous", "harmless", "seat"), [("their", "third", 1), ("third", "their", 2)]
)
def test_of_two_rivals_the_one_whose_points_matter_is_named(dangerous, harmless, seat):
    game = stacked("KS 4H 9C 5D", "7H 6D 9S QC", "2H 7D 7S JC", starter="3C")
    view = game.view(0)
    worth = Sources(**{f"{dangerous}_pegging": -0.1, f"{harmless}_pegging": -0.0001})
    options = {o.rating.card: o._replace(point_worth=worth) for o in grading.work(view)}
    pairs = (Comparison(view, *two) for two in permutations([options["KS"], options["9C"]]))
    first_ideas = (idea for pair in pairs for idea in later.later(pair, attacks=False).ideas[:1])
    assert {idea.example.seat for idea in first_ideas} == {seat}
