"""The review's words for a game that was played here, or written down."""

import re
from dataclasses import replace

import pytest

from cribbage.coach.grading import COST_EXPLAINED
from cribbage.coach.review.game_review import Luck
from cribbage.coach.review.written_review import review_written
from cribbage.notation import written_game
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
        f"The text stops at North 108, South 110. North's chance of winning is {chance:.0%}."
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
    assert ("Too few choices were made alone" in run("review", "--game", 1).words) == is_said


def test_a_card_that_has_no_rival_has_no_working():
    words = run("peg", "5S 5H 5D 5C", "--starter", "K", "--discarded", "2 3", "--why").words
    assert "There is no other choice to compare it with." in words


@pytest.mark.parametrize(("chose", "has_unit"), [("5H", True), ("3S", False)])
def test_a_cost_comes_with_its_unit(chose, has_unit):
    lead = "peg", "3S 5H 9D QC", "--starter", "8C", "--discarded", "7H KS", "--chose", chose
    assert ("one fewer win in 100" in run(*lead).words) == has_unit


def test_the_report_gives_the_result_the_chart_the_costliest_choices_and_the_sums():
    figures = written(EXAMPLE, "--json").json
    out = written(EXAMPLE).out
    assert " ".join(out.split()).startswith(
        f"North won, 121 to 118. The cards were strongly with North. North's choices cost "
        f"{figures['errors'][0]:.1%} in all. {COST_EXPLAINED} North's chance of winning 100% |"
    )
    own, theirs = out.split("North's costliest choices\n")[1].split("South's costliest choice\n")
    for seat, (part, name, few) in enumerate([(own, "North", 3), (theirs, "South", 1)]):
        costs = sorted((m["cost"] for m in figures["moves"] if m["seat"] == seat), reverse=True)
        assert re.findall(r"cost (\S+)\n", part) == [f"{cost:.1%}" for cost in costs[:few]]
        assert part.count(f"{name} held") == part.count(f"Advice for {name}:") == few
    assert re.search(r"\n\nHow North's chance got.*At the end +100.0%\nLuck can hand", out, re.S)


@pytest.mark.parametrize(
    ("luck", "words"), [(0.1, "about even"), (0.3, "with North"), (-0.6, "strongly against North")]
)
def test_luck_in_words(luck, words, capsys):
    review = review_written(written_game.read(EXAMPLE))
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
    assert re.search(r"You played [a-z ]+ level. That leaves out the 1 of \d+ choices", words)
    assert "Miscounts" not in words
    assert "Advice for You" not in words
    every = run("review", "--game", 1, "--all").out
    assert every.count("?") == 2
    assert "? marks a choice made with help" in every


@pytest.mark.parametrize(("columns", "name"), [(80, "North"), (40, "Nort")])
def test_every_choice_has_a_row_with_as_much_of_the_name_as_fits(columns, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    rows = re.findall(r"^[12] +(\w+) ", written(EXAMPLE, "--all").out.split("Chose")[1], re.M)
    assert (rows[0], len(rows)) == (name, len(written(EXAMPLE, "--json").json["moves"]))


def test_a_deal_is_told_from_its_own_scores_and_ends_with_the_unit():
    out = written(EXAMPLE, "--deal", 2).out
    assert re.search(r"North's crib. +North 108, South 110\n", out)
    assert f"\n\n{COST_EXPLAINED}" in out


def test_only_the_errors_of_the_person_and_the_deal_are_stepped_through():
    review = review_written(written_game.read(EXAMPLE))
    found = study.errors(review, deal=2)
    assert {(made.view.seat, made.deal, made.grade.is_error) for made in found} == {(0, 2, True)}


def test_the_options_say_which_was_chosen_and_the_words_say_which_is_best():
    lead = "peg", "3S 5H 9D QC", "--starter", "8C", "--discarded", "7H KS"
    assert "Best: play 3S." in run(*lead).words
    assert not any(option["chose"] for option in run(*lead, "--json").json["options"])
    options = run(*lead, "--chose", "5H", "--json").json["options"]
    assert [option["card"] for option in options if option["chose"]] == ["5H"]
    assert options[0]["why"].startswith("Don't lead a five.")
