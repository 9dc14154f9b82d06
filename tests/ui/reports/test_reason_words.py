"""Whole reasons, one of each kind. tests/coach checks that their facts are true.

Each case is a command, the choice explained, and the words, with # for what the engine measures.
"""

import re
import shlex

import pytest

from cribbage.coach import grading
from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.explaining import Reason
from cribbage.coach.reasons.later import Later
from cribbage.engine.working import Sources
from cribbage.ui.reports import reason_words
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names
from tests.support.commands import run
from tests.support.games import ROOT, cards, discard_view, stacked

CASES = [
    case.split("\n", 2)
    for case in (ROOT / "tests" / "cases" / "reasons.txt").read_text("utf-8").split("\n\n")
]


@pytest.mark.parametrize(("command", "choice", "words"), CASES, ids=[case[0] for case in CASES])
def test_a_reason_reads_as_it_should(command, choice, words):
    options = run(*shlex.split(command), "--json").json["options"]
    by_cards = {" ".join(option.get("discard") or [option["card"]]): option for option in options}
    why = (options[0] if choice == "best" else by_cards[choice])["why"]
    pattern = re.escape(" ".join(words.split())).replace(r"\#", r"[\w.%-]+")
    assert re.fullmatch(pattern, why), why
    if wins := re.search(r"wins? ([\d.]+)% against ([\d.]+)%", why):
        assert float(wins[1]) == pytest.approx(100 * options[0]["win"], abs=0.51)
        assert float(wins[1]) > float(wins[2])


@pytest.mark.parametrize(
    ("seats", "you", "crib"),
    [(("You", None), 0, "their crib"), (("Ann", "Bo"), None, "Bo's crib")],
)
def test_your_one_opponent_is_they_and_other_people_have_names(seats, you, crib):
    graded = grading.grade(discard_view("AD 2D 3H 5H QC KH"), cards("5H KH"))
    assert f"would give {crib} a five" in reason_words.why(Screen(), Names(seats, you), graded)


@pytest.mark.parametrize(
    ("more", "words"),
    [(0.5, "Over the rest of the play you peg 0.5 more"), (0.01, "It leaves 5H 9D KC")],
)
def test_a_gain_with_no_idea_behind_it_is_told_only_if_it_shows(more, words):
    view = stacked("3S 5H 9D KC", "2H 6D 9S QC").view(0)
    by_card = {option.rating.card: option for option in grading.work(view)}
    best = by_card["3S"]._replace(points=Sources(our_pegging=more))
    pair = Comparison(view, best, by_card["KC"]._replace(points=Sources()))
    reason = Reason(pair, [Later((), is_ours=True)], is_race=True)
    told = reason_words.told(Screen(), Names(("You", None), 0), reason)
    assert " ".join(told.split()).startswith(words)
