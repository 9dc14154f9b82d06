"""Whole games through pipes."""

import re
from itertools import count

import pytest
from wcwidth import width

from cribbage.rules.game import Game
from cribbage.store.record import Settings
from cribbage.store.save_file import SaveFile
from cribbage.store.saved_games import SavedGames
from tests.support.commands import log, play_out, play_until, run, usual_answer
from tests.support.games import random_game, record_of
from tests.support.needs import slow

TABLES = [
    "--count confirm",
    "--count auto --level easy",
    "--count muggins --level expert --stinkhole",
    "--players 3 --count self",
    "--players 4 --level expert",
    "--seats South,computer,North,computer --match 3",
    f"--seats {'東' * 20},{'W' * 20},Zoë --count muggins",
    f"--seats computer,{'東' * 20}",
]


@slow
@pytest.mark.parametrize("columns", [40, 80])
@pytest.mark.parametrize("table", TABLES)
def test_a_whole_game_and_its_reports_fit_the_screen(table, columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    asked = set()

    def curious(screen):
        prompt = screen.rsplit("\n", 1)[-1][:6]
        if prompt in asked:
            return usual_answer(screen)
        asked.add(prompt)
        return "h"

    screen = run("play", "--seed", "fit", "--to", 61, *table.split(), typed=curious).out
    assert re.search(r"wins?\s+the\s+game", screen)
    for command in ("log", "stats", "stats --games", "review", "review --all"):
        screen += run(*command.split()).out
    assert [line for line in screen.splitlines() if width(line) > columns] == []
    assert "\x1b" not in screen
    assert not re.search(r"\bT[SHDC]\b", screen)


def answering_once():
    """Return a player who gives the usual answer to one prompt, and leaves at the next."""
    prompts = count()
    return lambda screen: usual_answer(screen) if next(prompts) == 0 else None


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_leaving_after_every_answer_gives_the_unbroken_game(level, tmp_path):
    options = ("--seed", "broken", "--to", 61, "--level", level)
    play_out(*options, "--save", tmp_path / "unbroken")
    while not log(kind="end"):
        run("play", *options, typed=answering_once())
    assert log() == log("--save", tmp_path / "unbroken")


def test_a_game_saved_before_the_crib_resumes_at_the_crib():
    play_until("crib:", "--seed", "demo")
    assert run("resume").out.count("Add ") == 1
    run("resume", typed="\n")
    shows = [event["for"] for event in log(kind="score") if event["for"] in ("hand", "crib")]
    assert shows == ["hand", "hand", "crib"]


def test_both_pegs_stand_where_they_stood_after_a_resume():
    play_until("Deal 2", "--seed", "demo")
    rear, front = [event["total"] for event in log(kind="score") if event["seat"] == 1][-2:]
    lane = next(line for line in run("resume").out.splitlines() if line.startswith("Cpu"))
    holes = lane.removeprefix("Cpu").replace(" ", "")
    assert (holes.index("o") + 1, holes.index("O") + 1) == (rear, front)


def test_the_show_goes_hand_by_hand_and_says_whose_it_is():
    screen = play_out("--seed", "demo").out
    shows = [event for event in log(kind="score") if event["for"] in ("hand", "crib")]
    stops = re.findall(r"^(?:Add (\d+) to the score|No points: continue)", screen, re.MULTILINE)
    assert [int(points or 0) for points in stops] == [event["points"] for event in shows]
    assert (
        screen.count("Your crib:") == sum((e["for"], e["seat"]) == ("crib", 0) for e in shows) > 0
    )


def test_auto_does_not_stop_and_a_blank_hand_scores_0():
    screen = play_out("--seed", "d", "--count", "auto").out
    assert "to the score" not in screen
    assert "Computer scores 0." in screen


def test_the_end_names_a_skunk_and_offers_nothing_in_a_pipe():
    words = play_out("--seed", "demo").words
    assert re.search(r"skunk: \d+ is short of \d+\.$", words)
    assert "fingerprint" not in words
    assert re.search("fingerprint 2a97516c354b6884.* The seed was demo$", run("log").words)


def test_a_win_on_heels_is_told_and_recorded(save):
    game = random_game(87, target=61)
    save.parent.mkdir(parents=True)
    SaveFile(save).write(record_of(Game(game.setup, game.moves[:-2])))
    assert re.search(r"for his heels.* wins? the game", play_out().words)
    assert len(run("stats", "--games", "--json").json["games"]) == 1


def test_a_seed_stays_text():
    play_out("--seed", "\x1b[2J'; DROP TABLE games; --", "--to", 61)
    assert "\\x1b[2J'; DROP" in run("log").out
    assert run("stats", "--json").json["games"] == 1


def test_nothing_gives_the_total_away_before_the_claim():
    screen = play_until(
        "How many", "--seed", "demo", "--count", "muggins", then=["h", "b", "l"]
    ).out
    assert "Fifteens" not in screen + run("log").out + run("resume").out
    assert {event["for"] for event in log(kind="score")} <= {"play", "go"}


@pytest.mark.parametrize(
    ("counting", "claim", "pegged", "said"),
    [
        ("self", "0", [(0, 2)], "2 missed"),
        ("muggins", "2 points", [(0, 2)], "which is right"),
        ("muggins", "19", [(0, 0), (1, 2)], "2 missed"),
        ("muggins", "29", [(0, 2), (1, 27)], "27 too many"),
    ],
)
def test_a_claim_is_a_saved_move(counting, claim, pegged, said):
    """The hand is 6C 8H 9H KD with 2D: one fifteen."""
    play_until("How many", "--seed", "demo", "--count", counting, then=["30", "-1", "lots"])
    before = len(log(kind="score"))
    assert said in run("resume", typed=f"{claim}\n").words
    assert [(e["seat"], e["points"]) for e in log(kind="score")][before:][: len(pegged)] == pegged
    assert len(log(kind="claim")) == 1


def test_counting_changes_from_the_next_deal():
    play_until("Play a card", "--seed", "demo")
    first_deal, second = play_until("How many", "--count", "self").out.split("Deal 2.")
    assert first_deal.count("[Enter] > \nYou score") == 1
    assert "to the score" not in second


def test_the_record_names_the_weakest_level_that_moved():
    run("play", "--level", "easy", "--to", 61)
    play_until("Play", "--level", "normal")
    play_out("--level", "expert")
    assert [game["level"] for game in run("stats", "--games", "--json").json["games"]] == ["normal"]


def test_length_and_settings_carry_over_but_the_table_does_not(save):
    options = "--to 61 --level easy --speed fast --count auto --players 3 --stinkhole"
    play_out(*options.split())
    run("play")
    record = SaveFile(save).read()
    assert record.settings == Settings("fast", "easy", "auto")
    assert record.game.setup.target == 61
    assert len(record.seats) == 2
    assert not record.game.setup.stinkhole


def test_a_match_runs_to_its_points_and_survives_a_restart():
    first = play_until("Game 2", "--seed", "m", "--match", 5, "--to", 61, "--count", "auto").words
    standing = re.search(r"After game 1 of the match to 5: (You (\d), Computer (\d))", first)
    assert {standing[2], standing[3]} in ({"0", "2"}, {"0", "3"})
    assert (log(kind="start")[0]["dealer"], log(kind="cut")) == (int(standing[2] != "0"), [])
    rest = play_out("--seed", "m", "--match", 5).words
    assert f"Game 2 of a match to 5: {standing[1]}" in rest
    assert "The seed was m/2" in run("log", "--game", 2).words
    games = run("stats", "--games", "--json").json["games"]
    points = [sum(2 + bool(g["skunk"]) for g in games if g["won"] == won) for won in (True, False)]
    assert min(points) < 5 <= max(points)
    assert f"the match to 5: You {points[0]}, Computer {points[1]}" in rest


def test_a_new_game_after_a_swap_puts_the_player_back_in_seat_0():
    play_out("--to", 61)
    run("play", "--swap", typed="n\ny\n")
    assert log(kind="deal")[0]["hands"][1] is None


def test_swap_deals_the_same_cards_to_the_other_seat():
    assert run("play", "--swap").code == 1
    play_out("--to", 61)
    start = log(kind="start")
    deal = log(kind="deal")[0]
    end = log(kind="end")[0]
    run("play", typed="1 2\n")
    assert "--previous" in run("play", "--swap", typed="1 2\n").out
    assert log(kind="deal")[0] == deal | {"hands": [None, deal["hands"][1]]}
    assert run("play", "--swap", "--to", 121).code == 2
    words = play_out("--swap").words
    assert "Carrying on" in words
    assert log(kind="start") == start
    assert "Before You {}, Computer {} Now You".format(*end["scores"]) in words
    assert [game["known_cards"] for game in run("stats", "--games", "--json").json["games"]] == [
        False,
        True,
    ]


def test_a_hint_or_a_warning_is_not_forgotten_by_leaving(tmp_path):
    def first_move(save, before, after):
        terms = ["--seed", "demo", "--tutor", "--save", tmp_path / save]
        assert "Tutor: " in run("play", *terms, typed=before).out or before == "h\n"
        run("play", *terms, typed=after)
        record = SavedGames(tmp_path / save).read_if_possible()
        assert not record.advised
        return record.helped, {move: len(cards) for move, cards in record.first_choices.items()}

    assert first_move("hinted", "h\n", "3 4\np\n") == ({0}, {})
    assert first_move("warned", "3 4\n", "h\n1 2\np\n") == ({0}, {0: 2})
