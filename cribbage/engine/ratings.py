"""What the expert thinks of a choice. Hints, `discard` and the review all read these."""

from typing import NamedTuple

from cribbage.rules.cards import Card, Cards


class DiscardRating(NamedTuple):
    discard: Cards
    keep: Cards
    least: int
    hand: float
    """The exact mean show of the kept cards."""
    most: int
    crib: float
    """The crib's mean, whoever owns it."""
    peg: float
    """The mean of this side's pegging less the opponent's."""
    points: float
    """Hand and pegging, plus or minus the crib."""
    win: float | None
    """The chance of winning the game. At three or four seats there is none."""

    @property
    def cards(self) -> Cards:
        return self.discard


class PlayRating(NamedTuple):
    card: Card
    points: float
    """This side's pegging less the opponent's, from this card to the end of the play."""
    win: float | None

    @property
    def cards(self) -> Cards:
        return (self.card,)


Rating = DiscardRating | PlayRating
WIN_DIGITS = 5
"""Chances that agree this far are equal, and points decide between them."""


def merit(rating: Rating) -> tuple[float, float]:
    return rating.win or 0, round(rating.points, WIN_DIGITS)
