"""The two courses of `cribbage learn`."""

import io
import re

import pytest

from cribbage.coach import grading
from cribbage.coach.reasons import explaining
from cribbage.coach.reasons.comparison import compare
from cribbage.coach.reasons.tempting import against_the_tempting
from cribbage.notation.reading import read_cards
from cribbage.store import progress
from cribbage.ui.lessons import course, exercises
from cribbage.ui.modes.prompting import new_prompter
from tests.support.commands import run, usual_answer
from tests.support.terminal import Terminal

RIGHT = [
    "18", "2", "8", "2", "6", "4", "6", "8", "y", "1 2", "5 6", "0", "n", "5", "2", "2", "1", "3",
    "6", "7", "6", "0", "no",
]  # fmt: skip
"""To the first try of each exercise, worked out by hand."""
FIRST_EXPLAINED = {
    "pair": "Pairs", "run": "Runs", "peg": "Keeping score", "dealer": "The deal",
    "pone": "The deal", "starter": "The deal", "hand": "The deal", "crib": "The crib",
    "heels": "The starter", "lead": "Pegging", "flush": "Flushes and nobs",
    "nobs": "Flushes and nobs", "suit": "Flushes and nobs", "skunk": "Keeping score",
}  # fmt: skip


def guess(screen, yes_or_no):
    prompt = screen.rpartition("\n")[2]
    if "A short game" in screen:
        return None
    if "[y/n]" in prompt:
        return yes_or_no
    if "Discard" in prompt:
        return "3 4"
    return usual_answer(screen) if "Play" in prompt else "13"


def tries(name):
    steps = [step for lesson in course.lessons(name) for step in lesson.steps]
    return [step.tries for step in steps if isinstance(step, course.Exercise)]


def test_right_answers_are_all_taken_and_hands_are_counted_aloud():
    words = run("learn", typed="".join(f"{line}\n" for line in RIGHT)).words
    assert words.count("Right.") == len(RIGHT)
    assert "Try another" not in words
    assert 'Aloud: "fifteen two, fifteen four, and a pair is six".' in words
    assert "A short game" in words


def test_a_wrong_answer_gets_the_cards_that_were_missed_and_another_of_its_kind():
    progress.keep("lesson", "next", "The show")
    words = run("learn", typed="6\n4\n").words
    assert re.search(
        "It is 7.*missed a run: look at 4D 5C 6H.*Try another. Your hand: 3S 4H 5D QC", words
    )
    for first, second in tries("course") + tries("tactics"):
        assert first.split()[0] == second.split()[0]


@pytest.mark.parametrize("yes_or_no", ["y", "n"])
def test_no_word_is_used_before_its_lesson_even_after_wrong_answers(yes_or_no):
    out = run("learn", typed=lambda screen: guess(screen, yes_or_no)).out
    for word, title in FIRST_EXPLAINED.items():
        before, after = re.split(rf"Lesson \d+ of \d+: {title}\n", out)
        assert not re.search(rf"\b{word}(s|ging|es)?\b", before, re.IGNORECASE), word
        assert word in after.partition("\nLesson ")[0].lower(), word


@pytest.mark.parametrize(
    "written",
    [
        written
        for both in tries("course") + tries("tactics")
        for written in both
        if written.startswith(("discard", "peg"))
    ],
)
def test_the_expert_agrees_with_each_lessons_choice(written):
    position, chosen = written.partition(" ")[2].split(" = ")
    best = grading.rate(exercises.position(position))[0].cards
    assert [card.rank for card in best] == [card.rank for card in read_cards(chosen)]


def tactics_with_their_rules():
    """Each choice of cards in the tactics course, with the rules that its lesson quotes."""
    for lesson in course.lessons("tactics"):
        lines = [step for step in lesson.steps if isinstance(step, str)]
        rules = set(re.findall("<(.*?)>", " ".join(lines)))
        for step in lesson.steps:
            if isinstance(step, course.Exercise) and not step.tries[0].startswith("ask"):
                yield from ((written, rules) for written in step.tries)


@pytest.mark.parametrize(("written", "rules"), list(tactics_with_their_rules()))
def test_the_reason_for_each_tactic_is_its_lessons_rule(written, rules):
    view = exercises.position(written.partition(" ")[2].partition(" = ")[0])
    ratings = grading.rate(view)
    tempting = against_the_tempting(view, ratings)
    assert explaining.find_reason(compare(tempting)).principle.name() in rules
    for rating in ratings:
        graded = grading.Grade(view, rating, ratings)
        assert not graded.is_error or explaining.find_reason(compare(graded)).principle


def test_each_course_keeps_its_own_place_and_fits_40_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    run("learn", typed="18\nq\n")
    first = run("learn", "--tactics", typed="5 6\n1 2\nq\n")
    assert "`cribbage learn --tactics` carries on" in first.words
    own, their = map(float, re.findall(r"5 and 5: ([\d.]+)", first.words))
    assert 8 < own < their < 10
    rest = run("learn", "--tactics", typed=lambda screen: guess(screen, "y"))
    assert re.findall(r"Lesson (\d+) of 11", rest.out) == [str(n) for n in range(2, 12)]
    assert "drill endgame" in rest.out
    assert max(map(len, (first.out + rest.out).splitlines())) <= 40
    assert "Lesson 2 of" in run("learn").out
    assert "Lesson 1 of" in run("learn", "--restart").out


@pytest.mark.parametrize(
    ("stored", "resumed"),
    [("Flush and nobs", "Keeping score"), ("The board", "Keeping score")]
    + [(title, title) for title in ("Runs", "The crib", "Pegging", "Go", "A short game")],
)
def test_a_place_kept_by_the_first_release_is_taken_up(stored, resumed):
    progress.keep("lesson", "next", stored)
    assert re.search(r"Lesson \d+ of \d+: (.*)", run("learn").out)[1] == resumed


@pytest.mark.parametrize(
    "typed",
    ["Six", "6 points.", "6 (2 fifteens, 1 pair)", "15 2, 15 4, and a pair is 6", "15-2 15-4 15-6",
     "fifteen two, fifteen four and a pair is six"],
)  # fmt: skip
def test_a_total_is_taken_as_people_type_it(typed):
    progress.keep("lesson", "next", "The show")
    assert "Right." in run("learn", typed=f"{typed}\n").out


def test_two_cards_can_be_joined_by_and():
    progress.keep("lesson", "next", "The crib")
    assert "Right." in run("learn", typed="1 and 2\n").out


def test_a_terminal_waits_between_lessons_and_a_finished_one_is_not_set_again():
    with Terminal("learn") as terminal:
        terminal.type("eighteen")
        assert "Next lesson" in terminal.prompt
        assert "Lesson 2" not in terminal.text
        terminal.type("q")
    assert "Lesson 2 of" in run("learn").out


@pytest.mark.parametrize(
    ("written", "typed", "said"),
    [
        ("sum AD QH", "13", "The cards are AD QH. What do they add up to? > Not quite. It is 11. "
         "They count 1 and 10."),
        ("sum AD QH", "11", "The cards are AD QH. What do they add up to? > Right."),
        ("fifteen 7S 8H 8D", "2", "The cards are 7S 8H 8D. How many points in fifteens alone? > "
         "Not quite. It is 4. Fifteens 7S 8H, 7S 8D 4"),
        ("pile 8S 6H 7D", "5", "After 8S 6H, you play 7D. How many points does it peg? > "
         "Not quite. It is 3. The count is 21. Run 6H 7D 8S 3"),
        ("crib 2D 4D 8D KD 6S", "4", "Your crib: 2D 4D 8D KD, starter 6S How many points in all? > "
         "Not quite. It is 0. Four cards of a suit are no flush in the crib."),
        ("hand 2H 4H 8H JH 6H", "5", "Your hand: 2H 4H 8H JH, starter 6H How many points in all? > "
         "Not quite. It is 6. Flush 2H 4H 6H 8H JH 5 Nobs JH 1 You may have missed nobs: look at "
         'JH. Aloud: "a flush is five, and nobs is six".'),
        ("play 9S / 2H 6D", "1", "So far: 9S. Find the card that pegs, and type its number. 1 2 2H "
         '6D Play a card (count 9) > Not quite. Play 6D, and call "fifteen two".'),
        ("ask You hold {AS}. Is it low? = yes = It is.", "\nn", "You hold AS. Is it low? [y/n] > "
         "Type y for yes, or n for no. Is it low? [y/n] > Not quite. It is."),
    ],
)  # fmt: skip
def test_each_kind_of_exercise_shows_its_cards_and_explains_its_answer(
    written, typed, said, monkeypatch, capsys
):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
    is_right = exercises.ask(new_prompter(), written)
    assert (" ".join(capsys.readouterr().out.split()), is_right) == (said, "Right" in said)
