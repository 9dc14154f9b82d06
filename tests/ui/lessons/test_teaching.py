"""The tutor, practice, lessons, drills and the spoken form."""

import re
from datetime import date, datetime, timedelta, timezone
from itertools import islice
from statistics import median
from unittest.mock import patch

import pytest

from cribbage.cli import options
from cribbage.coach.drills import own_mistakes, problems
from cribbage.rules.scoring import total
from cribbage.store import progress
from tests.support.commands import log, play_out, run, usual_answer
from tests.support.terminal import Terminal

DEMO = ("play", "--seed", "demo")
"""The hand is 4H 6D 6C 8H 9H KD: 1 6 is best, and 2 3 is costly."""


def thrown():
    return [event["cards"] for event in log(kind="discard") if event["seat"] == 0]


def pupil(screen):
    prompt = screen.rsplit("\n", 1)[-1]
    if "p play it" in prompt:
        return "p"
    if "[y/n]" in prompt:
        return "y"
    return "6" if "?" in prompt[-4:] else usual_answer(screen)


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("2 3\np\n", ["6D", "6C"]),
        ("2 3\nwhy\n\n1 6\n", ["4H", "KD"]),
        ("2 3\nt\n3 2\n", ["6D", "6C"]),
    ],
)
def test_the_tutor_asks_once_before_a_costly_move_and_marks_what_follows(typed, made, save):
    words = run(*DEMO, "--tutor", typed=typed).words
    assert words.count("Tutor:") == 1
    assert ("Better: 4H KD" in words) == ("why" in typed)
    assert thrown() == [made]
    assert '"helped": [0]' in save.read_text()


def test_the_tutor_is_silent_on_a_good_move_and_a_warning_alone_makes_no_move(save):
    assert "Tutor" not in run(*DEMO, "--tutor", typed="1 6\n").out
    assert "helped" not in save.read_text()
    run(*DEMO, "--new", "--tutor", typed="2 3\n")
    assert thrown() == []


def test_in_a_pipe_the_tutor_stays_with_its_own_game_and_on_a_terminal_it_carries_over():
    run(*DEMO, "--tutor")
    assert "Tutor" in run("resume", typed="2 3\n").out
    assert "Tutor" not in run(*DEMO, "--new", typed="2 3\n").out
    run(*DEMO, "--new")
    with Terminal("resume") as terminal:
        terminal.type("2 3")
        assert "Tutor" in terminal.text
    run("play", "--no-tutor")
    assert "Tutor" not in run("resume", typed="2 3\n").out


@pytest.mark.parametrize(
    ("scores", "heading"),
    [
        (["95-103*"], "Computer's crib. You 95, Computer 103"),
        (["110*", "100", "--players", 4], "Your crib. You & North 110, West & East 100"),
        (["100-110-115*"], "East's crib. You 100, West 110, East 115"),
    ],
)
def test_practice_starts_from_its_scores_and_touches_nothing(scores, heading, save):
    run(*DEMO, typed="1 2\n")
    before = {file.name: file.read_bytes() for file in save.parent.iterdir()}
    words = play_out("--scores", *scores).words
    assert heading in words
    assert " the game!" in words
    assert {file.name: file.read_bytes() for file in save.parent.iterdir()} == before


@pytest.mark.parametrize("words", ["121-0", "95-103 --to 61", "1-2 --match 5", "1-2 --players 3"])
def test_practice_from_no_real_position_is_refused(words):
    assert run("play", "--scores", *words.split()).code == 2


def test_the_lessons_remember_their_place_fit_40_columns_and_end_in_a_game(monkeypatch, save):
    monkeypatch.setenv("COLUMNS", "40")
    first = run("learn", typed="17\nlots\n15\nq\n")
    assert (first.out.count("Right."), first.out.count("Not quite")) == (1, 1)
    rest = run("learn", typed=pupil)
    assert re.findall(r"Lesson (\d+) of", rest.out) == [str(n) for n in range(2, 15)]
    assert " the game!" in rest.words
    assert not save.exists()
    assert max(map(len, (first.out + rest.out).splitlines())) <= 40
    assert "Lesson 1 " in run("learn").out


def test_only_the_very_first_bare_command_on_a_terminal_offers_the_lessons():
    with Terminal() as terminal:
        assert "New to cribbage?" in terminal.prompt
        terminal.type("y")
        assert "Lesson 1" in terminal.text
    with Terminal() as terminal:
        assert "Discard 2" in terminal.prompt


@pytest.mark.parametrize("kind", ["count", "discard", "peg"])
def test_a_drill_asks_grades_and_shows_in_stats(kind, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    first, second = (
        run("drill", kind, "--rounds", 4, "--seed", "s", typed=usual_answer) for _ in range(2)
    )
    assert first == second
    assert max(map(len, first.out.splitlines())) <= 40
    right = int(re.search(r"You got (\d) of 4", first.out)[1])
    assert right == first.words.count("which is right") + first.out.count("Right")
    assert run("stats", "--json").json["drills"]["kinds"] == {
        kind: {"asked": 8, "right": 2 * right, "lately": right / 4}
    }


@pytest.mark.parametrize("stage", ["discard", "play"])
def test_a_position_has_one_clearly_best_answer(stage):
    for view, (best, *others) in islice(problems.puzzles("clear", stage), 10):
        rivals = [r for r in others if stage == "discard" or r.card.rank != best.card.rank]
        assert view.ask == stage
        assert round(best.chances.win - rivals[0].chances.win, 5) >= problems.CLEAR_MARGIN


def test_counting_starts_easy_and_turns_to_the_kinds_that_are_missed():
    def hands(recent):
        return [problems.hand_to_count(str(seed), recent).parts for seed in range(20)]

    assert median(map(total, hands([]))) <= 4 < median(map(total, hands([(True, [])] * 9)))
    flushes = [
        any(part.kind == "flush" for part in parts) for parts in hands([(False, ["flush"])] * 5)
    ]
    assert sum(flushes) > 10
    assert problems.kinds_missed(hands([(False, ["nobs"])] * 20)[0], 99) != []


def test_the_daily_drill_is_the_same_for_all_keeps_its_first_try_and_gives_nothing_away():
    today = date.today()
    for days in (1, 2, 4):
        progress.keep("daily", str(today - timedelta(days)), "+++++")
    first = run("drill", "--daily", typed=usual_answer)
    assert re.search(rf"streak is 3 days. To share: Cribbage {today} \d/5 [-+]{{5}}$", first.words)
    assert run("drill", "--daily", typed=usual_answer) == first
    progress.keep("daily", str(today), "-----")
    assert run("drill", "--daily", typed=usual_answer).words.endswith("0/5 -----")


def test_a_mistake_still_made_returns_sooner_than_one_put_right():
    def due(days=0):
        now = datetime.now(timezone.utc) + timedelta(days)
        return [name for name, _ in own_mistakes.due(now, options.progress_bar)]

    assert "No mistake" in run("drill", "mistakes").out
    play_out("--seed", "demo", "--to", 61)
    wrong, right, *others = due()
    assert "Better" in run("drill", "mistakes", "--rounds", 1, typed=usual_answer).out
    own_mistakes.record_answer(right, True, datetime.now(timezone.utc))
    assert (due(), due(30)) == ([wrong, *others], [wrong, right, *others])
    with patch("cribbage.coach.review.game_review.review_game", side_effect=AssertionError):
        assert run("drill", "mistakes").code == 0


def test_spoken_gives_words_in_every_command(monkeypatch):
    heard = run("--spoken", *DEMO, "--to", 61, typed="h\nm\n1 6\nc\nb\n").out
    assert heard.count("1, four of hearts.") == 2
    assert "The count is 0. The starter is two of diamonds." in heard
    monkeypatch.setenv("CRIBBAGE_SPOKEN", "1")
    heard += (
        play_out().out + run("learn", typed=pupil).out + run("drill", "--daily", typed=pupil).out
    )
    for command in (
        "log", "review", "review --all", "stats", "stats --games", "rules", "score 5S5H5DJC5C",
        "discard 5S5HJDKH2C9S --pone", "peg 5S5HJDKH --pone", "arena easy easy --games 2 --jobs 1",
    ):  # fmt: skip
        heard += run(*command.split()).out
    assert (
        re.findall(r".*(?:\.\.\.|\*\*|##|--- |\S   +\S|\b(?:10|[2-9AJQK])[SHDC]\b).*", heard) == []
    )


def test_the_tutor_gives_the_unit_of_a_cost_once_and_the_working_when_asked():
    words = run(*DEMO, "--tutor", typed="2 3\nwhy\nt\n2 4\n").words
    assert words.count("Tutor:") == 2
    assert words.count("one fewer win") == 1
    assert "Gain" in words
    assert words.index("one fewer win") < words.index("Gain")


def test_a_drill_gives_the_unit_of_a_cost_at_its_first_error_alone():
    words = run("drill", "discard", "--seed", "x", "--rounds", 3, typed="1 6\n" * 3).words
    assert words.count(" costs ") > 1
    assert words.count("one fewer win") == 1
