"""A beginner, who counts the points in sight, forgets the crib and overlooks things."""

from collections.abc import Iterable
from random import Random

from cribbage.engine import odds
from cribbage.rules.cards import Card, Cards, in_order
from cribbage.rules.scoring import Part, pile_parts, rank_parts
from cribbage.rules.view import View

_CHANCE_OF_NOTICING = {"pair": 0.9, "fifteen": 0.7, "thirty-one": 0.9, "run": 0.65}
"""How often each kind of combination is seen."""


def _random_for(view: View) -> Random:
    """Return random numbers that follow from the view, so that a resumed game is the same game."""
    return Random(repr((in_order(view.hand), view.plays, view.scores)))


def _noticed(parts: Iterable[Part], random: Random) -> list[Part]:
    """Return those of the scoring combinations that the beginner happens to see."""
    return [part for part in parts if random.random() < _CHANCE_OF_NOTICING[part.kind]]


def discard(view: View) -> Cards:
    """Return the discard that keeps most of the points it notices. Ties fall at random."""
    random = _random_for(view)
    noticed = _noticed(rank_parts(view.hand), random)

    def appeal(split: odds.Split) -> float:
        kept_points = sum(part.points for part in noticed if set(part.cards) <= set(split.keep))
        tie_break = random.random()  # It is less than one point.
        return kept_points + tie_break

    return max(odds.splits(view.hand), key=appeal).discard


def play(view: View) -> Card:
    """Return the card that pegs most of the points it notices. Ties fall at random."""
    random = _random_for(view)

    def appeal(card: Card) -> float:
        noticed = _noticed(pile_parts((*view.pile, card)), random)
        return sum(part.points for part in noticed) + random.random()

    return max(in_order(view.playable), key=appeal)
