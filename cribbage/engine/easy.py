"""A beginner, who counts the points in sight, forgets the crib and overlooks things."""

from random import Random

from cribbage.engine import odds
from cribbage.rules.cards import Card, Cards, in_order
from cribbage.rules.scoring import pile_parts, rank_parts
from cribbage.rules.view import View

_NOTICES = {"pair": 0.9, "fifteen": 0.7, "thirty-one": 0.9, "run": 0.65}
"""How often each kind of combination is seen."""


def _whim(view: View) -> Random:
    """Its lapses follow from what it sees, so a resumed game is the same game."""
    return Random(repr((in_order(view.hand), view.plays, view.scores)))


def discard(view: View) -> Cards:
    whim = _whim(view)
    noticed = [part for part in rank_parts(view.hand) if whim.random() < _NOTICES[part.kind]]

    def appeal(split: odds.Split) -> float:
        kept = sum(part.points for part in noticed if set(part.cards) <= set(split.keep))
        return kept + whim.random()

    return max(odds.splits(view.hand), key=appeal).discard


def play(view: View) -> Card:
    whim = _whim(view)

    def appeal(card: Card) -> float:
        parts = pile_parts((*view.pile, card))
        return sum(p.points for p in parts if whim.random() < _NOTICES[p.kind]) + whim.random()

    return max(in_order(view.playable), key=appeal)
