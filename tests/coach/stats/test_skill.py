"""Which choices count as a player's own, and how they are scaled to a whole game."""

import pytest
from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.review import choices
from cribbage.coach.review.choices import Choice, Miscount
from cribbage.coach.stats import skill
from cribbage.engine.ratings import Chances, PlayRating
from tests.support.games import cards, random_game, record_of

GAME = random_game(2, target=61, muggins=True)


@pytest.fixture(scope="module")
def found():
    return list(choices.grade_moves(record_of(GAME), lambda view: view.seat == 0))


@pytest.fixture
def made(found):
    return [each for each in found if isinstance(each, Choice)]


def helped(made, numbers):
    return [each._replace(helped=each.number in numbers) for each in made]


def test_unaided_play_counts_as_it_stands_and_miscounts_stay_out_of_the_points(found, made):
    miscounts = [each for each in found if isinstance(each, Miscount)]
    own = skill.of_seat(0, made, miscounts)
    miscounted = sum(wrong.cost for wrong in miscounts)
    assert own.costs["count"] == pytest.approx(miscounted, abs=1e-4)
    assert miscounted > 0.01
    assert sum(own.costs.values()) - miscounted == pytest.approx(
        sum(each.grade.cost for each in made if not each.grade.is_decided), abs=1e-3
    )
    assert own.sample.deals == GAME.deal_number
    assert own.sample.points_lost_per_deal == pytest.approx(
        sum(each.grade.points for each in made) / own.sample.deals, abs=1e-4
    )
    lost = own.sample.error_cost_per_deal * own.sample.weight * skill.POINT_WORTH
    assert lost == pytest.approx(sum(each.grade.match_cost for each in made), abs=1e-3)
    costs = {each.number: each.grade.cost for each in made if each.grade.is_costly}
    assert [costs[number] for number in own.mistakes] == sorted(costs.values(), reverse=True)


def test_unaided_choices_stand_for_the_helped_ones_stage_by_stage(made):
    plays = [each for each in made if each.view.ask == "play"]
    hinted = {each.number for each in plays[:3]}
    own = skill.of_seat(0, helped(made, hinted), [])
    left = [each.grade for each in made if each.number not in hinted]
    assert sum(own.costs.values()) == pytest.approx(
        sum(graded.cost for graded in left if not graded.is_decided) * len(made) / len(left),
        abs=1e-3,
    )
    discarding = sum(graded.points for graded in left if graded.view.ask == "discard")
    pegging = sum(each.grade.points for each in plays[3:]) * len(plays) / (len(plays) - 3)
    assert own.sample.points_lost_per_deal * own.sample.deals == pytest.approx(
        discarding + pegging, abs=1e-3
    )
    assert not hinted & set(own.mistakes)


def test_a_game_with_too_much_help_shows_no_skill(made):
    discards = {each.number for each in made if each.view.ask == "discard"}
    own = skill.of_seat(0, helped(made, discards), [])
    assert own.sample is None
    assert own.costs is not None
    most = {each.number for each in made[: len(made) // 2 + 1]}
    assert skill.of_seat(0, helped(made, most), []).costs is None


def test_a_first_choice_counts_in_place_of_the_move_that_followed_it(made):
    first = made[0]
    worst = first.grade.ratings[-1].cards
    record = record_of(GAME, helped={first.number}, first_choices={first.number: worst})
    warned = next(choices.grade_moves(record, lambda view: view.seat == 0))
    assert (warned.grade.made, warned.unaided.made.cards) == (first.grade.made, worst)
    before, after = (skill.of_seat(0, [each, *made[1:]], []) for each in (first, warned))
    extra = warned.unaided.points - first.grade.points
    assert (
        after.sample.points_lost_per_deal - before.sample.points_lost_per_deal
    ) * after.sample.deals == pytest.approx(extra, abs=1e-3)
    assert extra > 0
    assert first.number in after.mistakes


def test_only_a_seats_own_unaided_miscounts_are_charged_to_it(found, made):
    wrong = next(each for each in found if isinstance(each, Miscount) and each.cost)
    assert "count" not in skill.of_seat(0, made, [wrong._replace(helped=True)]).costs
    anothers = wrong._replace(view=replace(wrong.view, seat=1))
    assert "count" not in skill.of_seat(0, made, [anothers]).costs


def test_a_deal_weighs_what_a_point_was_worth_in_it(made):
    worth = sum(grading.point_worth(each.view) for each in made if each.view.ask == "discard")
    assert skill.rating_sample(made).weight == pytest.approx(worth / skill.POINT_WORTH, abs=1e-4)


@pytest.mark.parametrize(("win", "points", "shown"), [(0.5, 1, 1), (0.4, 1, 0), (0.5, 0, 0)])
def test_the_choice_made_is_shown_as_the_best_only_if_it_is_as_good(made, win, points, shown):
    best, other = cards("5S 5H")
    ratings = [PlayRating(best, 1, Chances(0.5, 0.5)), PlayRating(other, points, Chances(win, win))]
    choice = made[0]._replace(grade=grading.Grade(made[0].view, ratings[1], ratings))
    assert choice.best_cards == ratings[shown].cards
