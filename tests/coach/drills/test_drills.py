from contextlib import nullcontext
from datetime import datetime, timedelta, timezone
from itertools import islice
from unittest.mock import patch

import pytest

from cribbage.coach.drills import own_mistakes, problems
from cribbage.coach.grading import WARNING_COST
from cribbage.rules.scoring import show_parts
from cribbage.store import history, progress
from tests.support.games import cards, random_game, record_of

NOW = datetime(2026, 1, 2, tzinfo=timezone.utc)


@pytest.mark.parametrize(
    ("claimed", "missed"),
    [
        (12, []),
        (11, ["nobs"]),
        (10, ["fifteen"]),
        (14, ["fifteen"]),
        (9, ["run"]),
        (8, ["fifteen", "flush"]),
        (3, ["fifteen", "run", "flush", "nobs"]),
    ],
)
def test_a_wrong_count_is_put_down_to_the_kinds_that_would_explain_it(claimed, missed):
    """Two fifteens, a run and a flush, with nobs thrown in as if the suit allowed it."""
    parts = [*show_parts(cards("4H 5H 6H KH"), *cards("8S"))]
    parts.append(show_parts(cards("JS 2H 4D 6C"), *cards("8S"))[-1])
    assert problems.kinds_missed(parts, claimed) == missed


def test_in_an_endgame_the_most_points_are_not_the_answer():
    found = list(islice(problems.endgames("test"), 4))
    assert [view.ask for view, _ in found] == ["discard", "play"] * 2
    for view, (best, *others) in found:
        richest = max(others, key=lambda rating: rating.points)
        assert richest.points > best.points
        rival = next(r for r in others if view.ask == "discard" or r.card.rank != best.card.rank)
        assert best.chances.win - rival.chances.win >= problems.CLEAR_MARGIN
        assert best.chances.win - richest.chances.win >= WARNING_COST
        assert min(view.scores) > 100


def due(days=0):
    return dict(own_mistakes.due(NOW + timedelta(days), lambda games, _: nullcontext(games)))


def stored(**more):
    record = record_of(random_game(2, target=61, scores=(35, 35)), **more)
    with history.writing() as games:
        games.add_finished(record)
    return record


def test_only_your_own_mistakes_come_back_and_a_first_choice_is_one():
    stored(seats=("Ann", "Bob"))
    assert due() == {}
    stored(seats=("Ann", "You"))
    name, (view, ratings) = next(each for each in due().items() if each[1].view.ask == "discard")
    assert {puzzle.view.seat for puzzle in due().values()} == {1}
    move = int(name.split()[-1])
    hinted = stored(seats=("Ann", "You"), helped={move})
    warned = stored(seats=("Ann", "You"), helped={move}, first_choices={move: ratings[-1].cards})
    assert f"{hinted.id} {move}" not in due()
    assert due()[f"{warned.id} {move}"].view == view


def test_a_card_is_asked_again_before_a_new_engine_has_graded_its_game():
    stored()
    name = next(iter(due()))
    own_mistakes.record_answer(name, False, NOW)
    own_mistakes.record_answer("a-game-that-is-gone 0", False, NOW)
    with patch("cribbage.coach.stats.cached_figures.CachedFigures.graded", return_value={}):
        assert list(due()) == [name]


@pytest.mark.parametrize(
    ("sound", "spoiled"),
    [("{", "["), ("+00:00", ""), ('"state": 1', '"state": 9'), ('"stability": ', '"stability": -')],
)
def test_a_damaged_card_is_counted_and_asked_as_new(sound, spoiled):
    stored()
    damaged, mended, *others = due()
    own_mistakes.record_answer(damaged, False, NOW)
    own_mistakes.record_answer(mended, True, NOW)
    progress.keep("mistake", damaged, progress.kept("mistake")[damaged].replace(sound, spoiled))
    assert list(due()) == [damaged, *others]
    own_mistakes.record_answer(damaged, True, NOW)
    assert (own_mistakes.count_damaged(NOW), list(due())) == (0, others)


def test_a_stored_mistake_that_is_no_longer_one_leaves_the_drill():
    stored()
    name = next(iter(due()))
    own_mistakes.record_answer(name, False, NOW)
    assert name in due()
    with patch("cribbage.coach.grading.ERROR_COST", 1):
        assert name not in due()
