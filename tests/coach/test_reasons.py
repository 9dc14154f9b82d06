"""Each principle on its own example, and every reason against its verdict and the rules."""

import re
from itertools import count, islice
from statistics import median

import pytest
from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.reasons import comparison, discard_principles, explaining, phrases
from cribbage.coach.reasons.explaining import PRINCIPLES
from cribbage.notation.reading import read_cards
from cribbage.rules.match import Match
from cribbage.rules.scoring import pile_parts
from tests.support import approved_reasons
from tests.support.commands import run
from tests.support.games import CASES, cards, positions, random_game

EVIDENCE = dict(line.split(": ", 1) for line in (CASES / "evidence.txt").read_text().splitlines())
APPROVED = approved_reasons.read()
MAKES = {"fifteen": "fifteen", "31": "thirty-one", "a run": "run", "a pair": "pair"}


@pytest.mark.parametrize("name", PRINCIPLES)
def test_a_principle_is_the_reason_for_its_own_example(name):
    said = approved_reasons.said(PRINCIPLES[name].example)
    assert said == f"{PRINCIPLES[name].rule} {EVIDENCE[name]}"


@pytest.mark.parametrize("command", APPROVED)
def test_a_reason_is_the_one_that_was_read_and_approved(command):
    assert approved_reasons.said(command) == APPROVED[command]


def graded_positions(first_seed=0):
    """One deal a seed. Every other choice is an error made at random, and the rest are hints."""
    for seed in count(first_seed):
        players = {7: 3, 15: 4}.get(seed % 16, 2)
        scores = ((20, 25, 30), (84, 108, 90), (113, 110, 115), (60, 50, 55))[seed // 2 % 4]
        by_seat = scores if players == 3 else scores[:2] * (players // 2)
        for game, move in positions(random_game(seed, players, moves=5 * players, scores=by_seat)):
            view = replace(game.view(move.seat), match=Match(7) if seed % 16 == 2 else None)
            if move.cards and view.has_choice:
                ratings = [option.rating for option in grading.workings(view)]
                graded = grading.grade_among(view, ratings, move.cards)
                if seed % 2 or not graded.match_cost:
                    graded = comparison.against_the_tempting(view, ratings)
                yield graded


@pytest.fixture(scope="module")
def reasons():
    return [(graded, explaining.reason(graded)) for graded in islice(graded_positions(), 500)]


def test_reasons_are_short_and_most_are_a_principle(reasons):
    lengths = [len(reason.split()) for _, reason in reasons]
    assert median(lengths) <= 30
    assert max(lengths) <= 50
    errors = [reason for graded, reason in reasons if graded.is_error]
    assert sum("No rule of thumb" in reason for reason in errors) < len(errors) / 12


def test_a_reason_agrees_with_its_verdict(reasons):
    for graded, reason in reasons:
        is_mild = reason.startswith(("It is close", "It makes no real", "The game is "))
        assert is_mild != graded.is_error, reason
        assert reason.count("against") <= 1


def test_a_reason_names_only_cards_that_its_player_holds(reasons):
    for graded, reason in reasons:
        assert set(read_cards(" ".join(re.findall("{(.*?)}", reason)))) <= set(graded.view.hand)


def test_what_is_said_to_peg_on_a_card_does_so_by_the_rules(reasons):
    checked = 0
    for graded, reason in reasons:
        if found := re.search(r"On the {(..)}, (.*?) makes (fifteen|31|a run|a pair)", reason):
            for rank in cards(re.sub(r"\ban? |,| or", " ", found[2]).replace("any ten-card", "K")):
                parts = pile_parts((*graded.view.pile, *cards(found[1]), rank))
                assert MAKES[found[3]] in [part.kind for part in parts], reason
                checked += 1
    assert checked > 30


def test_each_pair_of_figures_favours_the_best(reasons):
    """The first figure is the larger, unless it is what the best gives away."""
    checked = 0
    for _, reason in reasons:
        if found := re.search(r"([\d.]+)%?[a-z ]*, against ([\d.]+)", reason):
            is_given_away = re.search(
                r"they (peg|go) out|they peg [\d.]+ on|Their crib av|are skunked|They peg on it",
                reason,
            )
            first = float(found[1])
            second = float(found[2].rstrip("."))
            assert first == second or (first < second) == bool(is_given_away), reason
            checked += 1
    assert checked > 250


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("discard 3S 4D 5H 6D 7C 9C --pone --scores 116-113", "hand is enough"),
        ("peg 4H 5D KH KC --played 4S --starter AC --discarded 7D-7C --scores 19*-39", "4H"),
    ],
)
def test_the_question_that_a_player_has_is_the_one_answered(command, says):
    said = approved_reasons.said(command)
    assert says in said
    assert "5D" not in said


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        ("A", "an ace"),
        ("9 6", "a 6 or 9"),
        ("8 J", "an 8 or jack"),
        ("5 10 J Q K", "a 5 or any ten-card"),
    ],
)
def test_ranks_in_words(ranks, words):
    assert phrases.ranks(cards(ranks)) == words


def test_figures_take_the_digits_that_tell_them_apart():
    assert phrases.chances(0.541, 0.18) == ("54%", "18%")
    assert phrases.chances(0.541, 0.535) == ("54.1%", "53.5%")
    assert phrases.chances(0.998, 1) == ("99.8%", "100%")
    assert phrases.points(1.23, 1.18) == ("1.23", "1.18")
    assert phrases.points(2, 1) == ("2.0", "1.0")


@pytest.mark.parametrize(
    ("thrown", "gift"),
    [
        ("7S 7H", "a pair"),
        ("5S KH", "a five"),
        ("6S 9H", "a fifteen"),
        ("AS 4H", "two cards that add to five"),
        ("QS KH", "two cards side by side"),
        ("2S 4H", "the start of a run"),
        ("2S JH", "a jack, for nobs"),
        ("7S", "a card that makes runs easily"),
        ("2S KH", None),
    ],
)
def test_what_a_throw_gives_a_crib(thrown, gift):
    assert discard_principles._gift(cards(thrown), cards("AD KD")) == gift


def test_when_only_pegging_can_beat_you_a_discard_is_explained_by_that_chance():
    asked = "discard 4H 5H 5D TS KS KH --pone --scores 116-118 --chose 4H-TS --json"
    options = run(*asked.split()).json["options"]
    other = next(each for each in options if each["discard"] == ["4H", "TS"])
    lost = [f"{1 - each['win']:.0%}" for each in (options[0], other)]
    assert "they peg out {} of the time, against {}".format(*lost) in options[0]["why"]


def test_at_three_seats_what_they_peg_is_both_rivals_points():
    graded = next(graded_positions(first_seed=7))
    assert (graded.view.players, graded.view.ask) == (3, "discard")
    pair = comparison.Comparison(graded)
    points = pair.best.worked.points
    both = points.their_pegging + points.third_pegging
    assert points.third_pegging > 1
    assert float(discard_principles._pegs(pair, attacks=False).split()[2]) == pytest.approx(
        both, abs=0.06
    )
