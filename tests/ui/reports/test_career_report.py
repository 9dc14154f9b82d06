"""The rating, the averages and the advice in `stats`, beside the same from `--json`."""

import re
from datetime import date
from itertools import product

import pytest

from cribbage.rules.match import Match
from cribbage.rules.terms import LEVELS
from cribbage.store import history, progress
from cribbage.ui.reports import charts
from cribbage.ui.terminal.screen import Screen
from tests.support.commands import run
from tests.support.games import random_game, record_of


def store(games, seats=None):
    with history.writing() as stored:
        for seed in range(games):
            game = random_game(f"{seats}{seed}", target=61, scores=(30, 30))
            stored.add_finished(record_of(game, seats=seats))


def test_the_rating_waits_for_three_games():
    store(2)
    assert "Your rating will appear after 3" in run("stats").words
    assert "What the choices cost" in run("stats", "--details").words


def test_with_no_games_it_offers_a_drill_and_among_others_it_advises_only_them():
    assert "No costly habit shows yet. To practise: cribbage drill" in run("stats").words
    store(1, seats=("Ann", "Bo"))
    words = run("stats", "--details").words
    assert "Bo's costliest bad habit" in words
    assert "No costly habit" not in words


@pytest.mark.parametrize("spoken", [[], ["--spoken"]])
def test_it_says_how_good_you_are_and_what_to_practise(spoken, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    store(4)
    store(1, seats=("Ann", "Bo"))
    figures = run("stats", "--json").json
    shown = run(*spoken, "stats", "--details")
    rated = figures["rating"]
    (club,) = figures["club"]
    words = shown.words
    assert (
        "Your rating is {}, and very likely between {} and {}.".format(
            rated["elo"], *rated["elo_interval"]
        )
        in words
    )
    assert f"about {round(100 * rated['win'])} times in 100" in words
    assert f"normal {rated['levels']['normal']}" in words
    assert f"{club['won']} won of 4, and a spread of {club['spread']:+}" in words
    own, expert = (f"{each['dealer']['crib']:.1f}" for each in (club, club["expert"]))
    assert re.search(f"Dealer's crib:? (You )?{own};? (Expert )?{expert}", words)
    assert words.count("Ann's costliest bad habit") == words.count("Bo's rating will appear") == 1
    assert words.count("A win is 2 game points") == 1
    assert f"cribbage {' '.join(figures['practise']['command'])}" in words
    assert max(map(len, shown.out.splitlines())) <= 40


def test_the_first_screen_has_the_rating_then_the_advice_then_the_record_whatever_was_played():
    with history.writing() as stored:
        for players, level in product((2, 3, 4), LEVELS):
            game = random_game(level, players, 61, scores=(50,) * players)
            match = None if players == 3 else Match(1)
            stored.add_finished(record_of(game, level, match=match))
        for name in ("Alexandra Montgomery", "Bartholomew Richards", "Christopher Williams"):
            stored.add_finished(
                record_of(random_game(name, 2, 61, scores=(50, 50)), seats=("You", name))
            )
    shown = run("stats").out
    assert len(shown.splitlines()) <= 23
    marks = (
        "Your rating is",
        "Your costliest bad habit",
        "To 61",
        "Matches won: ",
        "Among friends",
        "--details",
    )
    assert sorted(marks, key=shown.index) == list(marks)
    assert shown.count("Won") == 1


def test_the_chart_puts_each_rating_beside_the_levels(capsys):
    charts.ratings(Screen(), [(3, 1500), (4, 1750), (5, 2000)], {"easy": 1750, "expert": 2000})
    rows = capsys.readouterr().out.splitlines()
    assert [rows[0], rows[5], rows[10], rows[11]] == [
        "expert 2000 |.........***",
        "  easy 1750 |...******...",
        "       1500 |***",
        "      Games  3          5",
    ]
    assert "".join(rows).count("*") == 12


def test_the_list_of_games_notes_a_short_game_and_each_kind_of_skunk():
    with history.writing() as stored:
        for target, theirs in ((61, 50), (121, 70), (121, 20)):
            stored.add_finished(record_of(random_game(1, 2, target, scores=(target - 1, theirs))))
    notes = re.findall(r"to \d+|(?:double )?skunk", run("stats", "--games").out)
    assert notes == ["to 61", "skunk", "double skunk"]


def test_with_no_games_it_says_so_and_gives_a_streak_of_daily_drills():
    progress.add_answer(date.today(), "count", True, [])
    progress.keep("daily", str(date.today()), "+-+++")
    assert "You have not finished a game" in run("stats").words
    assert "Your daily streak is 1 day." in run("stats", "--details").words
