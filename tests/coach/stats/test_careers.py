"""Club figures, errors and ratings, for each person who plays on this machine."""

from contextlib import nullcontext
from unittest.mock import patch

import pytest

from cribbage.coach.stats import cached_figures, careers, summary
from cribbage.coach.stats.cached_figures import CachedFigures
from cribbage.coach.stats.report import build_report
from cribbage.coach.stats.summary import Totals
from cribbage.rules import json_form
from cribbage.store import history
from cribbage.store.progress import Drills
from tests.support.games import play, random_game, record_of, show, stacked


def short_game(seed, players=2):
    return random_game(seed, players, 61, scores=(45,) * players)


def store(*records):
    with history.writing() as games:
        for record in records:
            games.add_finished(record)


def figures(everything=False, passes=None):
    def progress(numbers, label):
        if passes is not None:
            passes[label] = numbers
        return nullcontext(numbers)

    with history.reading() as games:
        report = build_report(CachedFigures(games, progress).notes(everything), {}, Drills())
    keys = (*careers.Career.__struct_fields__, "people", "ungraded")
    return {key: json_form.plain(report)[key] for key in keys}


def test_a_scorecard_keeps_the_roles_apart_and_the_true_worth_of_a_miscounted_hand():
    game = stacked(
        "KS 9D 7S 3D", "QH 2C 4H AS", starter="KC", scores=[80, 111], throws=["5S 5H", "5D JC"]
    )
    show(play(game, "KS QH 9D 2C 7S 4H 3D AS"), 2, claim=0)
    show(game, 1)
    pone = summary.scorecard(game, 0)
    dealer = summary.scorecard(game, 1)
    assert (dealer.dealer, dealer.pone) == (Totals(1, 5, 1, 4, 1, 21), Totals())
    assert (pone.pone, pone.dealer) == (Totals(1, 0, 1, 2), Totals())
    assert [(card.game_points, card.score - card.rival_score) for card in (pone, dealer)] == [
        (0, -39),
        (3, 39),
    ]
    games = careers.PlayerGames("You")
    games.scorecards[2] = [dealer, dealer, pone]
    assert json_form.plain(games.career().club[0]) | {"expert": None} == {
        "players": 2,
        "expert": None,
        "games": 3,
        "won": 2,
        "game_points": 6,
        "spread": 39,
        "dealer": {"hand": 4, "crib": 21, "pegging": 5},
        "pone": {"hand": 2, "pegging": 0},
    }


@pytest.mark.parametrize("players", [3, 4])
def test_at_a_larger_table_the_spread_is_to_the_nearest_rival(players):
    game = short_game(1, players)
    winner = summary.scorecard(game, game.end.winner)
    assert winner.game_points == 2
    assert winner.score - winner.rival_score == 61 - sorted(set(game.scores))[-2]


def test_each_name_at_the_keyboard_has_the_figures_that_it_would_have_alone(monkeypatch, tmp_path):
    games = [short_game(seed) for seed in range(3)]
    names = [("Ann", "You"), ("ANN", "you"), ("ann", "You")]
    store(*(record_of(game, seats=seats) for game, seats in zip(games, names, strict=True)))
    shared = figures()
    (ann,) = shared.pop("people")
    monkeypatch.setenv("CRIBBAGE_DATA", str(tmp_path / "ann"))
    store(*(record_of(game, seats=("Ann", None)) for game in games))
    assert figures() | {"name": "Ann"} == ann | {"people": [], "ungraded": 0}
    monkeypatch.setenv("CRIBBAGE_DATA", str(tmp_path / "guest"))
    store(*(record_of(game, seats=("Host", "Guest"), sat_at=1) for game in games))
    assert figures() == shared | {"people": []}
    assert shared["rating"]["games"] == 3
    assert shared["rating"] != ann["rating"]
    assert shared["club"][0]["spread"] == -ann["club"][0]["spread"]


def test_only_two_player_games_are_rated():
    store(*(record_of(short_game(seed, players)) for seed, players in enumerate((2, 3, 2))))
    found = figures()
    assert (found["rating"], found["errors"]["games"]) == (None, 3)
    assert [(table["players"], table["games"]) for table in found["club"]] == [(2, 2), (3, 1)]


def test_the_newest_games_are_graded_first_and_the_rest_wait_until_asked_for(monkeypatch):
    monkeypatch.setattr(cached_figures, "_NEWEST_GRADED", 3)
    store(*(record_of(short_game(seed, 3 if seed == 5 else 2)) for seed in range(6)))
    passes = {}
    first = figures(passes=passes)
    assert (passes["Grading games"], first["ungraded"]) == ([6, 5, 4, 3], 2)
    assert first["rating"]["games"] == 3
    with patch("cribbage.store.history.History.game", side_effect=AssertionError):
        assert figures() == first
    assert figures(everything=True, passes=passes)["rating"]["games"] == 5
    assert (passes["Grading games"], figures()["ungraded"]) == ([2, 1], 0)


def test_the_trend_and_the_costliest_mistake():
    games = [{"hand": 0.2, "opening": 0.04}] * 8 + [{"opening": 0.04}] * 8
    errors = json_form.plain(careers.error_figures(games))
    assert [span["discard"] for span in errors["trend"]] == [0.2] * 4 + [0] * 4
    assert (errors["play"], errors["costliest"]) == (0.04, {"kind": "hand", "cost": 0.1})
    assert careers.error_figures([{}]).costliest is None


def test_what_to_practise_goes_by_recent_games():
    cured = [{"hand": 0.1}] * 10 + [{"play-score": 0.06}] * 10
    assert json_form.plain(careers.habit_to_practise(cured)) == {
        "kind": "play-score",
        "cost": 0.04,
        "command": ("drill", "endgame"),
    }
    assert careers.habit_to_practise([{}]) is careers.habit_to_practise([]) is None
