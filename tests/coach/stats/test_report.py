from unittest.mock import patch

import pytest
from msgspec.structs import replace

from cribbage.coach.stats.cached_figures import Notes
from cribbage.coach.stats.report import build_report, game_listing
from cribbage.coach.stats.summary import scorecard, summary
from cribbage.engine import deal_quality
from cribbage.rules import events, json_form
from cribbage.rules.match import Match
from cribbage.store import history
from cribbage.store.progress import Drills
from tests.support.commands import log, play_out, run
from tests.support.games import cards, play, random_game, record_of, show, stacked


def stats():
    return run("stats", "--json").json


def folded(games, abandoned=()):
    notes = Notes(dict(enumerate(games)), {}, 0)
    return json_form.plain(build_report(notes, dict(abandoned), Drills()))


def with_card(game, **changes):
    return replace(game, scorecards=[replace(game.own_scorecard, **changes)])


def test_an_empty_history():
    assert stats().items() >= {"games": 0, "won": 0, "lost": 0}.items()
    assert "not finished a game" in run("stats").out


def test_the_figures_agree_with_the_log():
    play_out("--seed", "demo", "--count", "self")
    mine = [score for score in log(kind="score") if score["seat"] == 0]
    hands, cribs, pegs = (
        [score["points"] for score in mine if score["for"] in kinds]
        for kinds in (["hand"], ["crib"], ["play", "go"])
    )
    (table,) = stats()["tables"]
    expected = sum(hands) / len(hands), sum(cribs) / len(cribs), sum(pegs) / len(log(kind="deal"))
    assert (table["hand"], table["crib"], table["pegging"]) == pytest.approx(expected, abs=1e-3)
    assert table["best_hand"]["points"] == max(hands + cribs)
    assert (table["lost"], table["skunked"], table["skunks"]) == (1, 1, 0)
    assert stats()["counting"] == {"claims": len(hands + cribs), "right": (hands + cribs).count(6)}
    assert "Counting accuracy" in run("stats", "--details").out


def test_streaks():
    game = summary(record_of(random_game(1)))
    games = [with_card(game, won=result == "W") for result in "WWWLWWLL"]
    (table,) = folded(games)["tables"]
    assert (table["won"], table["streak"], table["best_streak"]) == (5, -2, 3)


def test_levels_and_table_sizes_are_apart_and_games_among_people_are_left_out():
    for options in (
        "--level easy",
        "--level normal",
        "--players 4",
        "--seats A,computer,B,computer",
    ):
        play_out("--to", 61, *options.split())
    figures = stats()
    tables = [(table["players"], table["level"], table["games"]) for table in figures["tables"]]
    assert tables == [(2, "easy", 1), (2, "normal", 1), (4, "normal", 1)]
    assert (figures["games"], figures["among_people"], figures["errors"]["games"]) == (3, 1, 3)


def test_known_cards_are_left_out_of_the_fairness_figures():
    play_out("--seed", "known", "--to", 61)
    assert stats()["fairness"] is None
    play_out()
    deals = log(kind="deal")
    play_out("--swap")
    fairness = stats()["fairness"]
    assert (fairness["games"], fairness["deals"]) == (1, len(deals))
    for seat, who in enumerate(("you", "computer")):
        fives = sum(card[0] == "5" for deal in deals for card in deal["hands"][seat])
        assert fairness["fives"][who] == pytest.approx(fives / len(deals), abs=1e-3)


def test_what_a_deal_offers():
    ranks = [card.rank for card in cards("5 5 J K 2 9")]
    assert deal_quality.measure(ranks, cards("Q")[0].rank) == (10, 2, 7)


def test_a_fair_shuffle_stays_in_range_and_a_stacked_one_does_not():
    games = [summary(record_of(random_game(seed))) for seed in range(60)]
    fairness = folded(games)["fairness"]
    for name in deal_quality.DealQuality._fields:
        low, high = fairness[name]["range"]
        assert low < fairness[name]["you"] < high
        assert low < fairness[name]["computer"] < high
    stacked = [replace(g, quality=[g.quality[0], [n + 9 for n in g.quality[1]]]) for g in games]
    best = folded(stacked)["fairness"]["best"]
    assert best["computer"] > best["range"][1]


def test_play_grades_nothing_and_stats_catches_up_once_with_progress():
    with patch("cribbage.coach.grading.rate", side_effect=AssertionError):
        play_out("--to", 61)
    with history.writing() as games:
        for seed in range(3):
            games.add_finished(record_of(random_game(seed, target=61, scores=(55, 55))))
    first = run("stats", "--json")
    assert "Grading games" in first.err
    assert first.json["errors"]["games"] == 4
    with patch("cribbage.store.history.History.game", side_effect=AssertionError):
        assert run("stats", "--json") == first._replace(err="")


def test_skunks_losses_the_best_hand_and_a_table_with_only_an_abandoned_game():
    game = summary(record_of(random_game(1)))
    ends = [(True, 0), (True, 1), (True, 2), (False, 0), (False, 0), (False, 1)]
    games = [with_card(game, won=won, skunk=skunk) for won, skunk in ends]
    games[1] = with_card(games[1], best_points=28, best=["5S"])
    empty, table = folded(games, {(2, "easy"): 3})["tables"]
    assert [table[key] for key in ("lost", "skunks", "skunked", "abandoned")] == [3, 2, 1, 0]
    assert table["best_hand"] == {"points": 28, "cards": ["5S"]}
    assert [empty[key] for key in ("abandoned", "streak", "best_streak", "best_hand")] == [
        3,
        0,
        0,
        None,
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_game_is_listed_from_its_players_side(players):
    for seed in range(4):
        game = random_game(seed, players)
        listed = game_listing(7, summary(record_of(game, started="2026-01-02")))
        rival = max(game.scores[1:] if players == 3 else game.scores[1::2])
        loser = min(game.scores) if listed["won"] else game.scores[0]
        assert (listed["game"], listed["started"]) == (7, "2026-01-02")
        assert listed["scores"] == [game.scores[0], rival]
        assert listed["skunk"] == (loser < 91) + (loser < 61)


def test_a_hand_counts_at_its_true_worth_whatever_was_claimed_under_muggins():
    game = stacked(
        "KS 9D 7S 3D", "QH 2C 4H AS", starter="KC", scores=[80, 113], throws=["5S 5H", "5D JC"]
    )
    show(play(game, "KS QH 9D 2C 7S 4H 3D AS"), 2, claim=2, muggins=True)
    counted = summary(
        record_of(show(game, 1, claim=8, muggins=True), seats=(None, "You"))
    ).own_scorecard
    assert counted.dealer.hand_points == 4
    assert counted.dealer.crib_points == 21
    assert counted.best_points == 21
    assert (counted.claims, counted.right_claims) == (2, 0)


def test_only_finished_matches_are_counted_and_short_games_are_told_apart():
    games = [random_game(seed, target=(61, 121)[seed % 2]) for seed in range(6)]
    last = Match(5, 4, (4, 4))
    first = Match(5)
    figures = folded([summary(record_of(g, match=m)) for g in games for m in (last, first, None)])
    won = sum(game.end.winner == 0 for game in games)
    assert 0 < won < 6
    assert figures["matches"] == {"played": 6, "won": won}
    assert (figures["games"], figures["tables"][0]["to_61"]) == (18, 9)


def test_games_with_known_cards_or_among_people_are_counted_where_they_belong():
    game = summary(record_of(random_game(1, target=61)))
    others = {"known_cards": True, "target": 121}, {"players": 3}, {"people": 2, "you": 0}
    figures = folded([game, *(replace(game, **changes) for changes in others)])
    assert (figures["games"], figures["among_people"], figures["fairness"]["games"]) == (3, 1, 1)
    assert [(table["games"], table["to_61"]) for table in figures["tables"]] == [(2, 1), (1, 1)]
    assert folded([game, game, replace(game, target=121)])["tables"][0]["to_61"] == 2


def test_the_range_of_a_fair_deck_is_even_about_its_mean():
    best = folded([summary(record_of(random_game(1)))])["fairness"]["best"]
    low, high = best["range"]
    assert 0 < low < best["fair"]
    assert best["fair"] - low == pytest.approx(high - best["fair"], 1e-3)


def test_the_record_against_a_friend_is_from_your_side():
    game = summary(record_of(random_game(1), seats=("Ann", "Bob")))
    games = [replace(game, you=1, winner=winner) for winner in (1, 0, 1, 1)]
    (friend,) = folded(games)["friends"]
    assert [friend[key] for key in ("name", "games", "won", "lost")] == ["Ann", 4, 3, 1]


@pytest.mark.parametrize(("you", "people", "seat"), [(None, 1, 0), (None, 2, None), (1, 1, 1)])
def test_your_seat_is_the_one_named_or_else_the_only_persons(you, people, seat):
    game = summary(record_of(random_game(1)))
    assert replace(game, you=you, people=people).your_seat == seat


def test_a_win_at_three_is_a_skunk_if_either_rival_is_short_of_the_line():
    game = random_game(1, 3, scores=(120, 100, 70))
    assert (game.end.winner, scorecard(game, 0).skunk, scorecard(game, 1).skunk) == (0, 1, 0)


def test_the_cards_of_a_game_for_two_are_measured_for_each_seat():
    game = random_game(1)
    deals = [event.hands for event in game.events if isinstance(event, events.Deal)]
    fives = [sum(card[0] == "5" for hands in deals for card in hands[seat]) for seat in (0, 1)]
    assert [sums[1] for sums in summary(record_of(game)).quality] == fives
