"""Each principle on its own example, and every reason against its verdict and the rules."""

import re
from collections import Counter
from itertools import count, islice
from statistics import median

import pytest
from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.reasons import aims, explaining
from cribbage.coach.reasons.comparison import compare
from cribbage.coach.reasons.explaining import LESSONS
from cribbage.coach.reasons.tempting import against_the_tempting
from cribbage.notation.reading import read_cards
from cribbage.rules.match import Match
from tests.support import approved_reasons, recounts
from tests.support.games import positions, random_game
from tests.support.needs import slow

APPROVED = approved_reasons.read()
WORDING = dict(
    line.split(": ", 1) for line in approved_reasons.WORDING_FILE.read_text().splitlines()
)


@pytest.mark.parametrize("name", LESSONS)
def test_a_principle_or_aim_is_the_reason_for_its_own_example(name):
    example = LESSONS[name].example
    pair = compare(approved_reasons.grade_explained(example))
    (found,) = [part for part in explaining.find_reason(pair) if part and part.name() == name]
    getattr(recounts, name)(found, pair)
    assert approved_reasons.said(example) == WORDING[name]


@pytest.mark.parametrize("command", APPROVED)
def test_a_reason_has_the_facts_that_were_read_and_approved(command):
    assert approved_reasons.facts(command) == APPROVED[command]


def graded_positions():
    """One deal a seed. Every other choice is an error made at random, and the rest are hints."""
    starts = ((20, 25, 30), (84, 108, 90), (113, 110, 115), (60, 50, 55), (117, 118, 116))
    for seed in count():
        players = {7: 3, 15: 4}.get(seed % 16, 2)
        scores = starts[seed // 2 % len(starts)]
        by_seat = scores if players == 3 else scores[:2] * (players // 2)
        for game, move in positions(random_game(seed, players, moves=5 * players, scores=by_seat)):
            view = replace(game.view(move.seat), match=Match(7) if seed % 16 == 2 else None)
            if move.cards and view.has_choice:
                ratings = [option.rating for option in grading.workings(view)]
                graded = grading.grade_among(view, ratings, move.cards)
                if seed % 2 or not graded.match_cost:
                    graded = against_the_tempting(view, ratings)
                yield graded


@pytest.fixture(scope="module")
def reasons():
    """Each is made while its grade's working is still in the cache."""
    found = islice(graded_positions(), 400)
    return [(compare(graded), explaining.reason(graded)) for graded in found]


def is_for(lesson, pair):
    """Whether the reasons would try that principle or aim on this choice."""
    if issubclass(lesson, aims.Aim):
        return pair.gap > 0 and pair.may_end == (lesson in aims.NEAR_THE_END)
    return any(lesson in principles for principles in explaining.principles_for(pair))


@slow
def test_every_fact_that_a_principle_finds_is_borne_out_by_a_recount(reasons):
    """It holds whether or not that principle is the one given."""
    checked = Counter()
    for pair, _ in reasons:
        for name, lesson in LESSONS.items():
            if is_for(lesson, pair) and (found := lesson.find(pair)):
                getattr(recounts, name)(found, pair)
                checked[name] += 1
    assert len(checked) > 0.85 * len(LESSONS)
    assert checked.total() > 1000


@slow
def test_reasons_are_short_and_most_have_a_principle(reasons):
    lengths = [len(reason.split()) for _, reason in reasons]
    assert median(lengths) <= 30
    assert max(lengths) <= 60
    errors = [pair for pair, _ in reasons if pair.graded.is_error]
    assert sum(not explaining.find_reason(pair).principle for pair in errors) < len(errors) / 10


@slow
def test_a_reason_agrees_with_its_verdict(reasons):
    mild = "It is close|no real difference|is decided|should win|No choice is|either card|unlikely"
    for pair, reason in reasons:
        assert bool(re.search(mild, reason)) != pair.graded.is_error, reason


@slow
def test_a_reason_names_only_cards_that_its_player_holds(reasons):
    for pair, reason in reasons:
        assert set(read_cards(" ".join(re.findall("{(.*?)}", reason)))) <= set(pair.view.hand)


@slow
def test_each_pair_of_figures_favours_the_best(reasons):
    """The first figure is the larger, unless it is what the best gives away."""
    given_away = r"they (peg|go) out|they peg [\d.]+ on|crib averages [\d.]+ with|are skunked"
    checked = 0
    for _, reason in reasons:
        if found := re.search(r"([\d.]+)%?[a-z ]*, against ([\d.]+)", reason):
            first = float(found[1])
            second = float(found[2].rstrip("."))
            is_given_away = bool(re.search(given_away, reason))
            assert first == second or (first < second) == is_given_away, reason
            checked += 1
    assert checked > 100


@pytest.mark.parametrize(
    ("command", "says", "does_not_say"),
    [
        ("discard 2H 3C 4C 6H 9H QS --dealer --scores 114-116", "need 5 and count first", "46 st"),
        (
            "peg 6S 9S 9H TH --played 2H --starter KH --discarded 4D-7S --dealer "
            "--scores 105-108 --chose TH",
            "Play from a pair",
            "makes fifteen",
        ),
        (
            "discard 4D 7H 7C 9S QH KS --dealer --scores 113-119 --chose 7H-7C",
            "no real difference",
            "on average",
        ),
        (
            'peg 5D 5C QC KC --played "QC 5S 5D 7D go 2S |" --starter 4C --discarded AS-7H --pone '
            "--scores 117-120",
            "need 1",
            "as good as won",
        ),
        ("peg 3-5-5-K --discarded 7-K --scores 115-119*", "They need 2. Sixteen", "fall short"),
        (
            "peg AH AD 4H QS --played 8D --starter 7C --discarded 6S-6H --dealer --scores 33-9",
            "a 3 makes fifteen",
            "eeping the 4",
        ),
    ],
)
def test_the_example_given_is_the_cause(command, says, does_not_say):
    said = approved_reasons.said(command)
    assert says in said
    assert does_not_say not in said
