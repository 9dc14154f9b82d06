"""The expert's figures against plain loops over the rules, on endgames small enough to count."""

from copy import deepcopy

import numpy as np
import pytest

from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import HOLDINGS, THROWS
from cribbage.engine.expert.two_players import beliefs, outlook
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.rules.cards import SUITLESS
from cribbage.rules.scoring import pile_parts, show_points, total
from cribbage.rules.setup import skunk
from tests.support.games import play, stacked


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
    tables, next_deal = expert().tables, (scores[dealer], scores[pone])
    wins, skunks = tables.wins[next_deal], [by_role[next_deal] for by_role in tables.skunks]
    return [wins, *skunks] if view.seat == dealer else [1 - wins, *skunks[::-1]]


def slow_chance(view, card):
    """Only the weights of the opponent's hidden cards are taken from the expert."""
    belief, chance = beliefs.infer(expert().tables, OpponentModel(), view), 0
    cribs = [
        show_points((*view.discarded, *(SUITLESS[r] for r in throw)), view.starter, crib=True)
        for throw in THROWS
    ]
    for held, weight in zip(belief.held, belief.weight, strict=True):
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
    for rating in expert().rate_plays(view, skunks=True):
        win, _, *skunks = rating.chances
        assert [win, *skunks] == pytest.approx(slow_chance(view, rating.card), abs=0.002)


@pytest.mark.parametrize(("mine", "theirs", "sign"), [(0.03, 0.01, 1), (0.01, 0.03, -1)])
def test_it_is_bold_when_its_own_points_matter_more_and_guarded_when_theirs_do(mine, theirs, sign):
    points = np.arange(6)
    value = 0.5 + mine * points[:, None] - theirs * points
    assert outlook.lean(value, np.full((6, 6), 1 / 36)) == pytest.approx(sign / 2, abs=0.001)
