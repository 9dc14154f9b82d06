"""The parts of a gap, beside deals played out through the rules."""

from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.engine.expert.engine import expert
from cribbage.engine.levels import choose
from cribbage.rules import autoplay, events
from tests.benchmarks.played_out import dealt_round
from tests.support.games import cards, discard_view

DEALS = 250


def deal(view, seed, discard, lead=()):
    """The game after one deal, with every other choice the `normal` level's."""
    given = {"discard": discard, "play": lead}

    def player(own):
        if own.seat == view.seat and given.get(own.ask):
            return given.pop(own.ask)
        return choose("normal", own)

    game = dealt_round(view, Random(seed))
    return autoplay.play_to_end(game, player, until=lambda game: game.deal_number > 1)


def scored(game, source, seat):
    if source == "reply":
        plays = [at for at, event in enumerate(game.events) if isinstance(event, events.Play)]
        after = game.events[plays[1] + 1]
        return after.points if isinstance(after, events.Score) else 0
    found = (event for event in game.events if isinstance(event, events.Score))
    return sum(event.points for event in found if (event.source, event.seat) == (source, seat))


def part(deals, source, seat):
    """What the first deal of each pair would lose, had that source scored as in the other."""
    lost = []
    for game, other in deals:
        view = game.view(0)
        scores = list(game.scores)
        scores[seat] += scored(other, source, seat) - scored(game, source, seat)
        lost.append(expert().before_deal(view) - expert().before_deal(replace(view, scores=scores)))
    return fmean(lost)


@pytest.mark.parametrize(
    ("hand", "dealer", "thrown"),
    [("2S 2H 5D 7C 8H JC", True, "7C JC"), ("AD 2D 3H 5H QC KH", False, "5H KH")],
)
def test_the_hand_and_the_crib(hand, dealer, thrown):
    view = discard_view(hand, dealer, scores=(40, 42))
    graded = grading.grade(view, cards(thrown))
    deals = [[deal(view, n, r.cards) for r in (graded.best, graded.made)] for n in range(DEALS)]
    assert graded.parts.hand == pytest.approx(part(deals, "hand", 0), rel=0.2, abs=0.004)
    assert graded.parts.crib == pytest.approx(part(deals, "crib", view.dealer), rel=0.25)
    assert graded.parts.crib > 0.04 > 0 > graded.parts.hand


def test_the_reply_to_a_lead():
    view = discard_view("3S 5H 8D KC 9S QH", scores=(40, 42))
    thrown = cards("9S QH")
    keep = cards("3S 5H 8D KC")
    lead = replace(view, ask="play", hand=keep, discarded=thrown, starter=cards("AC")[0])
    ratings = sorted(grading.rate(lead), key=lambda rating: rating.card != "3S")
    parts = grading.grade_among(lead, ratings, cards("5H")).parts
    deals = [[deal(view, n, thrown, cards(c)) for c in ("3S", "5H")] for n in range(DEALS)]
    assert parts.reply == pytest.approx(part(deals, "reply", 1), rel=0.3)
    assert parts.reply > 0.015
