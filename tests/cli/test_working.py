"""The figures with which a player can check a verdict: `--json`, and a review's commands."""

import pytest

from cribbage.rules.match import Match
from cribbage.store import history, progress
from tests.support.commands import run
from tests.support.games import random_game, record_of
from tests.support.needs import slow

WHOLE = "--starter 6S --discarded 9C-KD"


def options(command):
    return run(*command.split(), "--json").json["options"]


@pytest.mark.parametrize(
    "command",
    [
        "discard 3-4-5-8-9-Q --scores 114*-108",
        "discard 3-4-5-9-Q --players 3 --scores 112-100*-118",
        "discard 3-4-5-9-Q --players 4 --place 2 --scores 110-112",
        f"peg 2S-5H-8D-JC --scores 118*-113 --played 4 {WHOLE}",
        f"peg 2S-5H-8D-JC --pone --match 7 --scores 80-110 {WHOLE}",
    ],
)
def test_the_ends_are_all_the_ways_and_the_parts_are_the_whole_gap(command):
    rated = options(command)
    for option in rated:
        ends = option["ends"]
        assert sum(ends.values()) == pytest.approx(1)
        now = ends["we_peg"] + ends["we_count"]
        assert now - 0.002 <= option["win"] <= now + ends["later"] + 0.002
        gap = rated[0]["win"] - option["win"]
        assert sum(option["parts"].values()) == pytest.approx(gap, abs=1e-4)
    assert rated[0]["ends"] != rated[-1]["ends"]


def test_the_replies_average_to_the_win():
    for option in options(f"peg 2S-5H-8D-KC --pone --played K-Q {WHOLE}"):
        chances = {reply["reply"]: reply["chance"] for reply in option["replies"]}
        assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
        assert "go" in chances
        assert "T" not in chances
        mean = sum(reply["chance"] * reply["win"] for reply in option["replies"])
        assert mean == pytest.approx(option["win"], abs=1e-4)


def test_nothing_replies_to_a_card_that_wins():
    winner, other, *_ = options(f"peg 4S-7H-8D-9H --scores 119*-113 --played 4 {WHOLE}")
    assert winner["replies"] == []
    assert winner["ends"]["we_peg"] == 1
    assert bool(other["replies"])


@slow
@pytest.mark.parametrize(
    ("players", "stinkhole", "match"),
    [(2, True, Match(7, number=4, points=(2, 5))), (3, False, None), (4, False, None)],
)
def test_each_move_of_a_review_is_rated_alike_by_its_command(players, stinkhole, match):
    game = random_game("again", players, 61, stinkhole=stinkhole)
    with history.writing() as games:
        games.add_finished(record_of(game, match=match))
    moves = run("review", "--game", 1, "--deal", game.deal_number - 1, "--json").json["moves"]
    assert {move["seat"] for move in moves} == set(range(players))
    for move in moves:
        rated = run(*move["command"], "--json").json["options"]
        (made,) = (
            o for o in rated if sorted(o.get("discard") or [o["card"]]) == sorted(move["cards"])
        )
        assert max(rated[0]["win"] - made["win"], 0) == pytest.approx(move["cost"], abs=2e-5)
        assert ("--stinkhole" in move["command"]) == stinkhole


def test_a_deal_that_the_game_did_not_have():
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61, scores=(55, 55))))
    result = run("review", "--game", 1, "--deal", 40)
    assert result.code == 1
    assert result.out == ""
    assert "There is no deal 40" in result.err


def test_stats_says_when_old_games_wait_to_be_graded(monkeypatch):
    monkeypatch.setattr("cribbage.coach.stats.cached_figures._NEWEST_GRADED", 1)
    with history.writing() as games:
        for seed in range(3):
            games.add_finished(record_of(random_game(seed, target=61, scores=(55, 55))))
    assert "not yet graded: 2." in run("stats").err
    assert "not yet graded" not in run("stats", "--all").err


def test_stats_lists_the_games_and_outlasts_a_damaged_record_of_practice(save):
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61, scores=(55, 55))))
    assert [game["game"] for game in run("stats", "--games", "--json").json["games"]] == [1]
    assert "review --game N" in run("stats", "--games").out
    save.with_name("practice.sqlite3").write_text("damaged" * 100)
    result = run("stats", "--json")
    assert result.json["games"] == 1
    assert "It is left out." in " ".join(result.err.split())


def test_stats_in_words_and_a_note_of_damaged_practice(save):
    with history.writing() as games:
        games.add_finished(record_of(random_game(1, target=61, scores=(55, 55))))
    progress.keep("daily", "2026-01-01", "junk")
    result = run("stats")
    assert "normal" in result.out
    assert "Damaged entries" in result.err


def test_a_drill_has_the_rounds_asked_for_and_its_seed_fixes_them():
    def asked(*options):
        return run("drill", "count", *options, typed="0\n" * 20).out

    assert asked("--rounds", 2, "--seed", "a").count("oints?") == 2
    first, again, other = (asked("--rounds", 1, "--seed", seed) for seed in "bbc")
    assert first == again != other
