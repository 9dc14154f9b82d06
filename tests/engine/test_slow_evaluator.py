"""The expert's figures against plain loops over the rules, on endgames small enough to count."""

from collections import defaultdict
from copy import deepcopy

import numpy as np
import pytest
from msgspec.structs import replace

from cribbage.engine.data_files import DATA
from cribbage.engine.expert import beliefs, plays
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.engine import Engine
from cribbage.engine.expert.holdings import HOLDINGS, holding_of, rank_sets
from cribbage.engine.expert.piles import Hands
from cribbage.rules.cards import SUITLESS, without
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import pile_parts, show_points, total
from cribbage.rules.setup import skunk
from tests.support.games import play, stacked

THROWS = rank_sets(2)
SEARCH_ALONE = Engine(ExpertData(DATA, has_solutions=False))
"""The solved chances come from a network, so they are checked against the solver instead."""


def pegged_out(view, card, their_card):
    """The scores after the play. With one card each left after `card`, nobody has a choice."""
    scores, pegging = list(view.scores), deepcopy(view.pegging())
    pegging.held[1 - view.seat] = [their_card]
    while pegging.turn is not None and max(scores) < view.target:
        seat = pegging.turn
        played = pegging.play(seat, card or pegging.held[seat][0])
        card = None
        scores[seat] += total(pile_parts(played.pile))
        if not (view.stinkhole and scores[seat] == view.target - 1) and scores[seat] < view.target:
            scores[seat] += played.last_card
    return scores


def shown(view, scores, hands, crib):
    """The chances of a win, a skunk given and a skunk taken."""
    pone, dealer, scores = 1 - view.dealer, view.dealer, list(scores)
    for seat, points in ((pone, hands[pone]), (dealer, hands[dealer]), (dealer, crib)):
        if max(scores) < view.target:
            scores[seat] += points
    if max(scores) >= view.target:
        won, skunked = scores[view.seat] >= view.target, skunk(min(scores), view.target) > 0
        return [won, won and skunked, skunked and not won]
    table, side = SEARCH_ALONE.data.file("chances2"), int(view.seat == pone)
    next_deal = view.target - 1 - scores[dealer], view.target - 1 - scores[pone]
    return [
        table["wins"][side][next_deal],
        *(table["skunks"][s][next_deal] for s in (side, 1 - side)),
    ]


def slow_chance(view, card):
    """Only the weights of the opponent's hidden cards are taken from the expert."""
    (belief,), chance = beliefs.infer(SEARCH_ALONE.data, view).by_place.values(), 0
    cribs = [
        show_points((*view.discarded, *(SUITLESS[r] for r in throw)), view.starter, crib=True)
        for throw in THROWS
    ]
    for held, weight in zip(belief.hands.held, belief.weight, strict=True):
        (theirs,) = (SUITLESS[rank] for rank in HOLDINGS[held])
        hands = [show_points((*view.played_by(1 - view.seat), theirs), view.starter)] * 2
        hands[view.seat] = show_points(view.kept, view.starter)
        scores = pegged_out(view, card, theirs)
        chance += weight * (
            belief.throws @ np.array([shown(view, scores, hands, c) for c in cribs])
        )
    return chance


SCORES = [
    (20, 30),
    (117, 86),
    (84, 112),
    (89, 120),
    (100, 95),
    (110, 108),
    (113, 116),
    (119, 119),
    (120, 118),
    (118, 120),
    (120, 120),
]


@pytest.mark.parametrize("stinkhole", [False, True])
@pytest.mark.parametrize("scores", SCORES)
@pytest.mark.parametrize(
    ("pone", "dealer", "played"),
    [
        ("4S 9D 7C 2H", "KH 8C 3S 6D", "4S KH 9D 8C 7C"),
        ("KS 9D 3C 8H", "QH 7C 6S 4D", "KS QH 9D 7C 8H"),
        ("KS QD 3C 8H", "7H 2C AS 9D", "KS 7H QD 2C AS"),
    ],
)
def test_a_play_is_rated_as_the_rules_would_have_it(pone, dealer, played, scores, stinkhole):
    """The starter is a jack and the suits are mixed, so no flush or nobs has to be guessed."""
    game = stacked(pone, dealer, starter="JC", throws=["5S 5H", "10S 10H"], stinkhole=stinkhole)
    play(game, played).scores[:] = scores
    view = game.view(game.waiting[0])
    assert (len(view.playable), len(view.played_by(1 - view.seat))) == (2, 3)
    for rating in SEARCH_ALONE.rate_plays(view, skunks=True):
        win, _, *skunks = rating.chances
        assert [win, *skunks] == pytest.approx(slow_chance(view, rating.card), abs=0.002)


def after(view, pegging, seat, card):
    """The view and the play once a card is down, by the rules."""
    pegging, scores = deepcopy(pegging), list(view.scores)
    played = pegging.play(seat, card)
    scores[seat] += total(pile_parts(played.pile)) + played.last_card
    hand = without(view.hand, [card]) if seat == view.seat else view.hand
    plays_now = (*view.plays, (seat, card))
    return replace(
        view, hand=hand, plays=plays_now, pile=pegging.pile, scores=tuple(scores)
    ), pegging


def their_chances(view, pegging, points):
    """The policy's, for the hand that they really hold in this world."""
    tables, them = SEARCH_ALONE.data, 1 - view.seat
    held = tuple(pegging.held[them])
    public = beliefs.play_so_far(tables, replace(view, seat=them, hand=held))[1][-1]
    hands = Hands(np.array([holding_of(held)]), np.array([points]))
    actions, chances = tables.pegging_policy(2).chances(public, np.array([0]), hands)
    return [(SUITLESS[a], c) for a, c in zip(actions[:, 0], chances[:, 0], strict=True) if c]


def searched(worlds, cribs):
    """A world is a view, the play with their true hand, its count, and its weight. The seat's best
    card is taken over all the worlds that give it one view."""
    worth, mine = 0, defaultdict(list)
    while worlds:
        view, pegging, points, weight = worlds.pop()
        if pegging.turn is None or max(view.scores) >= view.target:
            hands = {view.seat: show_points(view.kept, view.starter), 1 - view.seat: points}
            worth += weight * sum(
                p * shown(view, view.scores, hands, c)[0] for c, p in cribs.items()
            )
        elif pegging.turn == view.seat:
            mine[view].append((pegging, points, weight))
        else:
            for card, chance in their_chances(view, pegging, points):
                worlds.append((*after(view, pegging, pegging.turn, card), points, weight * chance))
    for view, alike in mine.items():
        worth += max(tried(view, alike, card, cribs) for card in view.playable)
    return worth


def tried(view, worlds, card, cribs):
    return searched([(*after(view, p, view.seat, card), *rest) for p, *rest in worlds], cribs)


@pytest.mark.parametrize("scores", [(115, 116), (118, 113)])
def test_the_search_takes_the_best_later_card_that_a_seat_could_know(scores, monkeypatch):
    """The dealer has two more choices, and pone two cards. By rows it would see them, and gain."""
    monkeypatch.setattr(plays, "_FINE", 1e-6)
    game = stacked("4S 9D 7C 2H", "KH 8C 3S 6D", starter="JC", throws=["5S 5H", "10S 10H"])
    play(game, "4S KH 9D").scores[:] = scores
    view = game.view(1)
    belief, cribs, worlds = (
        beliefs.infer(SEARCH_ALONE.data, view).by_place[0],
        defaultdict(float),
        [],
    )
    for throw, chance in zip(THROWS, belief.throws, strict=True):
        crib = (*view.discarded, *(SUITLESS[rank] for rank in throw))
        cribs[show_points(crib, view.starter, crib=True)] += chance
    for held, points, weight in zip(*belief.hands, belief.weight, strict=True):
        theirs = (*view.played_by(0), *(SUITLESS[rank] for rank in HOLDINGS[held]))
        pegging = Pegging([theirs, view.kept], view.dealer)
        for seat, card in view.plays:
            pegging.play(seat, card)
        worlds.append((pegging, int(points), weight))
    ratings = SEARCH_ALONE.rate_plays(view)
    for rating in ratings:
        assert rating.chances.win == pytest.approx(
            tried(view, worlds, rating.card, cribs), abs=3e-4
        )
    best = ratings[0]
    seeing = sum(tried(view, [world], best.card, cribs) for world in worlds)
    assert seeing > best.chances.win + 0.0008
