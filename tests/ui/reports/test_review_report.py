"""The review's words for a game that was played here, or written down."""

import re
from dataclasses import replace

import pytest

from cribbage.coach.grading import COST_EXPLAINED
from cribbage.coach.review.game_review import Luck
from cribbage.coach.review.written_review import review_written
from cribbage.notation.reader import game_reader
from cribbage.store import history
from cribbage.ui.reports import review_report, study
from cribbage.ui.terminal.screen import Screen
from tests.support.commands import run
from tests.support.games import CASES, random_game, record_of

EXAMPLE = (CASES / "written_game.txt").read_text()
FIRST = EXAMPLE.partition("North 108")[0]


def written(text, *options):
    return run("review", "-", *options, typed=text)


def test_a_text_that_stops_short_gives_the_chance_there():
    chance = written(FIRST, "--json").json["result"]
    assert written(FIRST).words.startswith(
        f"The text stops at You 108, South 110. Your chance of winning is {chance:.0%}."
    )


def test_a_board_that_differs_is_remarked_on_and_has_its_own_row():
    words = written(EXAMPLE.replace("South 110", "South 112")).words
    assert "Line 10 gives South 112" in words
    assert "Changes on the board" in words
    assert "Changes on the board" not in written(EXAMPLE).words


def test_a_deal_whose_scores_are_not_known_says_so():
    text = EXAMPLE.replace(" (2H 10C)", "").replace("North 108*, South 110", "")
    assert "scores before deal 2 are not known" in written(text, "--deal", 2).words


@pytest.mark.parametrize(("helped", "is_said"), [(range(99), True), ((), False)])
def test_a_game_played_on_hints_is_not_judged(helped, is_said):
    with history.writing() as games:
        game = random_game(1, target=61, scores=(50, 50))
        games.add_finished(record_of(game, helped=set(helped)))
    assert ("Too few choices were made without help" in run("review", "--game", 1).words) == is_said


def test_a_card_that_has_no_rival_has_no_working():
    words = run("peg", "5S 5H 5D 5C", "--starter", "K", "--discarded", "2 3", "--why").words
    assert "There is no other choice to compare it with." in words


@pytest.mark.parametrize(("chose", "has_unit"), [("5H", True), ("3S", False)])
def test_a_cost_comes_with_its_unit(chose, has_unit):
    lead = "peg", "3S 5H 9D QC", "--starter", "8C", "--discarded", "7H KS", "--chose", chose
    assert ("one fewer win in 100" in run(*lead, "--why").words) == has_unit
    assert "one fewer win in 100" not in run(*lead).words


def test_the_report_gives_the_result_the_chart_the_costliest_choices_and_the_sums():
    figures = written(EXAMPLE, "--json").json
    out = written(EXAMPLE).out
    assert " ".join(out.split()).startswith(
        f"You won, 121 to 118. The cards were strongly with you. Your choices cost "
        f"{figures['errors'][0]:.1%} in all. {COST_EXPLAINED} You are North, in a game to 121. "
        "It starts at you 92, South 96, with South's crib. Your chance of winning 100% |"
    )
    own, theirs = out.split("Your costliest choices\n")[1].split("South's costliest choice\n")
    for seat, (part, name, few) in enumerate([(own, "You", 3), (theirs, "South", 1)]):
        costs = sorted((m["cost"] for m in figures["moves"] if m["seat"] == seat), reverse=True)
        assert re.findall(r"cost (\S+)\n", part) == [f"{cost:.1%}" for cost in costs[:few]]
        assert part.count(f"{name} held") == part.count("Better:") == few
    assert (own.count("Advice for"), theirs.count("Advice for South:")) == (0, 1)
    assert re.search(r"\n\nHow your chance got.*At the end +100.0%\n", out, re.S)
    totals = re.findall(r"[-+]([\d.]+)%", out.partition("How your chance got")[2])
    assert ("Luck can hand" in out) == (max(map(float, totals)) > 100)


@pytest.mark.parametrize(
    ("luck", "words"), [(0.1, "about even"), (0.3, "with you"), (-0.6, "strongly against you")]
)
def test_luck_in_words(luck, words, capsys):
    review = review_written(game_reader.read(EXAMPLE))
    review = replace(review, luck=Luck(deal=luck, starter=0, hidden=0))
    review_report.brief(Screen(), review)
    assert f"The cards were {words}." in " ".join(capsys.readouterr().out.split())


def test_at_three_the_result_is_against_the_nearer_rival():
    game = random_game(1, 3, scores=(120, 100, 70))
    with history.writing() as games:
        games.add_finished(record_of(game))
    assert run("review", "--game", 1).words.startswith(f"You won, 121 to {game.scores[1]}.")


def test_a_choice_made_with_help_is_marked_and_left_out_of_the_judgement():
    game = random_game(1, target=61, muggins=True)
    first = next(at for at, move in enumerate(game.moves) if move.seat == 0)
    shows = {at for at, move in enumerate(game.moves) if move.kind == "show"}
    with history.writing() as games:
        games.add_finished(record_of(game, helped={first, *shows}))
    words = run("review", "--game", 1).words
    assert re.search(r"You played [a-z ]+ level. That leaves out 1 choice of \d+, made", words)
    assert "Miscounts" not in words
    assert "Advice for You" not in words
    every = run("review", "--game", 1, "--all").out
    assert every.count("?") == 2
    assert "? marks a choice made with help" in every


@pytest.mark.parametrize(("columns", "name"), [(80, "South"), (40, "Sout")])
def test_every_choice_has_a_row_with_as_much_of_the_name_as_fits(columns, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    rows = re.findall(r"^[12] +(\w+) ", written(EXAMPLE, "--all").out.split("Chose")[1], re.M)
    assert (rows[1], len(rows)) == (name, len(written(EXAMPLE, "--json").json["moves"]))


def test_a_deal_is_told_from_its_own_scores_and_ends_with_the_unit():
    out = written(EXAMPLE, "--deal", 2).out
    assert re.search(r"Your crib. +You 108, South 110\n", out)
    assert f"South's crib. {COST_EXPLAINED}" in " ".join(out.split())


def test_only_the_errors_of_the_person_and_the_deal_are_stepped_through():
    review = review_written(game_reader.read(EXAMPLE))
    found = study.errors(review, deal=2)
    assert {(made.view.seat, made.deal, made.grade.is_error) for made in found} == {(0, 2, True)}


def test_the_options_say_which_was_chosen_and_the_words_say_which_is_best():
    lead = "peg", "3S 5H 9D QC", "--starter", "8C", "--discarded", "7H KS"
    assert "Best: play 3S." in run(*lead).words
    assert not any(option["chose"] for option in run(*lead, "--json").json["options"])
    options = run(*lead, "--chose", "5H", "--json").json["options"]
    assert [option["card"] for option in options if option["chose"]] == ["5H"]
    assert options[0]["why"].startswith("Don't lead a five.")


@pytest.mark.parametrize("name", ["You", "Me", "I"])
def test_nobody_is_called_yous_or_mes(name):
    text = FIRST.replace("South", name)
    assert "your hand counts 8" in written(text).words
    words = written(text, "--seat", "North").words
    assert "your opponent's hand counts 8" in words
    assert f"{name}'s" not in words


def test_one_deal_has_no_chart():
    assert "100% |" in written(EXAMPLE).out
    assert "100% |" not in written(FIRST + "North 108, South 110").out


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Me: 5 5 5 J (2 9)", "Your discard had no real mistake."),
        ("Me: 5 5 5 J (2 9)\nMe 30, Bo 9\nMe: 5 5 5 J (2 9)", "Your 2 graded choices had no real"),
    ],
)
def test_no_verdict_is_given_on_a_play_that_was_not_graded(text, verdict):
    words = written(f"Me 0*, Bo 0\n{text}").words
    assert verdict in words
    assert "play had no" not in words


def test_a_play_with_no_starter_is_explained_without_one():
    text = "Me 0, Bo 0*\nMe: 5 9 2 K\nPlay: 5"
    words = written(text, "--deal", 1).words
    assert "You held 2 5 9 K and led 5. Better:" in words
    assert "cribbage peg 2 5 9 K --pone --chose 5" in words
