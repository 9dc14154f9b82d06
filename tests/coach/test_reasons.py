"""Each reason is checked against the figures and the rules, over 2,000 seeded positions."""

import re
from collections import Counter
from itertools import count, islice

import pytest
from msgspec.structs import replace

from cribbage.coach import grading, reasons
from cribbage.engine import odds
from cribbage.rules.cards import DECK, count_of
from cribbage.rules.match import Match
from cribbage.rules.scoring import pile_parts, show_parts, show_points, total
from cribbage.ui.lessons.quiz import names_for
from cribbage.ui.reports import reason_words
from cribbage.ui.terminal.screen import Screen
from tests.support.commands import run
from tests.support.games import cards, positions, random_game


def graded_positions():
    for seed in count():
        players = (2, 2, 2, 3, 2, 2, 2, 4)[seed % 8]
        scores = ((0, 0, 0), (95, 98, 90), (108, 104, 110))[seed % 3]
        by_seat = scores if players == 3 else scores[:2] * (players // 2)
        for game, move in positions(random_game(seed, players, scores=by_seat)):
            view = replace(game.view(move.seat), match=Match(7) if seed % 16 == 0 else None)
            if view.ask == "discard" or view.has_choice:
                graded = grading.grade(view, move.cards)
                yield graded if graded.cost else reasons.against_the_obvious(view, graded.ratings)


def holds(what, held):
    """Whether some cards have a combination, counted by the scorer with a blank starter."""
    kinds = Counter(part.kind for part in show_parts(held, cards("x")[0]) if "X" not in part.cards)
    ranks = sorted(card.rank for card in held)
    return {
        "double run": kinds["run"] > 1,
        "run of four": ranks == list(range(ranks[0], ranks[0] + 4)),
        "three of a kind": kinds["pair"] >= 3,
        "two fifteens": kinds["fifteen"] >= 2,
        "five": 4 in ranks,
        "touching": ranks[-1] - ranks[0] == 1,
        "eleven": any(a.value + b.value == 11 for a in held for b in held),
    }.get(what, kinds[what] > 0)


def check(reason, graded):
    view, best, other, (kind, figures, what, named) = graded.view, graded.best, graded.made, reason
    me, rival, side = view.seat, reasons.nearest_rival(view), 1 if view.own_crib else -1

    def pegs(*played):
        return total(pile_parts((*view.pile, *played)))

    match kind:
        case "toss-up":
            assert graded.cost < 0.003 and best.points - other.points < 0.25
        case "decided":
            assert abs(best.chances.win - 0.5) >= 0.48
        case "keeps" | "hand":
            starters = [card for card in DECK if card not in view.hand]
            means = [
                sum(show_points(r.keep, s) for s in starters) / len(starters) for r in (best, other)
            ]
            assert figures == pytest.approx(means) and means[0] > means[1]
            assert kind == "hand" or (
                set(named) <= set(best.keep) and holds(what, best.keep) > holds(what, other.keep)
            )
        case "gives-crib" | "spares-crib" | "crib":
            assert figures == (best.crib, other.crib) and side * (best.crib - other.crib) > 0
            richer, poorer = (best, other)[::side]
            assert kind == "crib" or (kind == "gives-crib") == view.own_crib
            assert kind == "crib" or holds(what, richer.discard) > holds(what, poorer.discard)
        case "pegs-well" | "pegging":
            assert figures[0] == best.peg - other.peg > 0 and set(named) <= set(best.keep)
            if what.endswith("low"):
                assert len(named) > sum(card.value <= 4 for card in other.keep)
            elif what:
                assert holds(what, best.keep) > holds(what, other.keep)
        case "costs-hand":
            assert figures[0] == other.hand - best.hand > 0
        case "costs-crib":
            assert side * (other.crib - best.crib) >= figures[0] > 0
        case "costs-pegging":
            assert figures[0] == other.peg - best.peg > 0
        case "wins":
            assert pegs(best.card) >= view.needs(me) and best.chances.win == 1
        case "pegs-now":
            assert figures == (pegs(best.card), pegs(other.card)) and figures[0] > figures[1]
        case "passes-up":
            assert figures[0] == pegs(other.card) > pegs(best.card)
        case "pegs-but-risks" | "risk" | "partner":
            card = best.card if kind == "partner" else other.card
            assert kind != "pegs-but-risks" or figures[0] == pegs(other.card) > pegs(best.card)
            assert named and not set(named) & set(view.seen)
            assert all(pegs(card, reply) >= int(what.split()[1]) for reply in named)
            assert view.is_ally(odds.next_player(view)) == (kind == "partner")
        case "trap":
            assert figures == (pegs(best.card, *named), pegs(best.card, named[0]))
            assert named[1] in view.hand and count_of((*view.pile, best.card, *named)) <= 31
        case "go":
            assert figures[0] == view.count + best.card.value > view.count + other.card.value
        case "eleven":
            assert count_of(named) == 11 and best.card not in named and other.card in named
        case "low-card":
            assert named == (other.card,) and other.card.value < best.card.value
        case "later":
            assert figures[0] == best.points - other.points > 0
        case _:
            assert figures[:2] == (best.chances.win, other.chances.win) and graded.cost > 0
            assert kind == "skunk" or figures[0] > figures[1]
            check_the_score(kind, figures, view, best, rival)


def check_the_score(kind, figures, view, best, rival):
    need, first = view.needs(view.seat), view.place < view.place_of(rival)
    if kind == "count-out":
        assert (
            figures[2]
            == sum(show_points(best.keep, s) >= need for s in odds.unseen(view.hand))
            > figures[3]
        )
    elif kind == "hold-off":
        assert (
            first and (show_points(view.kept, view.starter) if view.starter else best.least) >= need
        )
    elif kind == "peg-out":
        assert not first and need <= 8
    elif kind == "skunk":
        assert view.match
    elif kind != "score":
        assert (figures[0] > (1 / 3 if view.players == 3 else 1 / 2)) == (kind == "play-off")


def test_every_reason_is_true_of_its_position():
    kinds = Counter()
    for graded in islice(graded_positions(), 2000):
        for reason in reasons.explain(graded):
            check(reason, graded)
            kinds[reason.kind] += 1
        words = reason_words.why(Screen(), names_for(graded.view), graded)
        assert re.fullmatch(r"[A-Z][^{}]*\.", words) and "  " not in words, words
    assert len(kinds) >= 25, kinds


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("discard 7S-8D-8H-9C-JD-JH --pone", "keeps the double run 7S 8H 8D 9C"),
        ("discard 5S-5H-8D-9H-9D-KC --pone --scores 115-108", "You count first. You need 6"),
        ("discard AS-2H-4D-JC-JS-QH --scores 118*-117", "peg 3 before the show"),
        ("peg 4H-5D-6C-2S --pone --starter 5C --played 2S-4S --scores 112-115", "play off"),
        ("peg 5S-4H-9D-KC --dealer --played 6H", "pegs fifteen for 2 at once"),
    ],
)
def test_it_names_what_decides(command, words):
    assert words in run(*command.split()).words
