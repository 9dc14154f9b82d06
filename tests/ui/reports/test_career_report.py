"""The rating, the averages and the advice in `stats`, beside the same from `--json`."""

import re

import pytest

from cribbage.store import history
from cribbage.ui.reports import charts
from cribbage.ui.terminal.screen import Screen
from tests.support.commands import run
from tests.support.games import random_game, record_of


def store(games, seats=None):
    with history.writing() as stored:
        for seed in range(games):
            stored.add_finished(record_of(random_game(f"{seats}{seed}", target=61), seats=seats))


def test_the_rating_waits_for_three_games():
    store(2)
    words = run("stats").words
    assert "Your rating will appear after 3" in words
    assert "Your choices gave up" in words


def test_with_no_games_it_offers_a_drill_and_among_others_it_advises_only_them():
    assert run("stats").words.endswith("For practice of every kind: cribbage drill")
    store(1, seats=("Ann", "Bo"))
    words = run("stats").words
    assert "Bo should work first" in words and "every kind" not in words


@pytest.mark.parametrize("spoken", [[], ["--spoken"]])
def test_it_says_how_good_you_are_and_ends_with_what_to_practise(spoken, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    store(4)
    store(1, seats=("Ann", "Bo"))
    figures, shown = run("stats", "--json").json, run(*spoken, "stats")
    rated, (club,), words = figures["rating"], figures["club"], shown.words
    assert "Your rating is {} ({} to {})".format(rated["elo"], *rated["elo_interval"]) in words
    assert f"about {round(100 * rated['win'])} times in 100" in words
    assert f"normal {rated['levels']['normal']}" in words
    assert f"{club['won']} won of 4, and a spread of {club['spread']:+}" in words
    own, expert = (f"{each['dealer']['crib']:.1f}" for each in (club, club["expert"]))
    assert re.search(f"Dealer's crib:? (You )?{own};? (Expert )?{expert}", words)
    assert words.count("Ann should work") == words.count("Bo's rating will appear") == 1
    assert words.count("Luck plays no part") == words.count("A win is 2 game points") == 1
    assert words.endswith(f"cribbage {' '.join(figures['practise']['command'])}")
    assert max(map(len, shown.out.splitlines())) <= 40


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
