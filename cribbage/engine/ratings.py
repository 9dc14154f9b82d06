"""What the expert thinks of a choice. Hints, `discard`, `peg` and the review all read these."""

from typing import NamedTuple

from cribbage.rules.cards import Card, Cards

WIN_DIGITS = 5
"""Chances that agree this far are equal, and points decide between them."""


class Chances(NamedTuple):
    """How the game may turn out for a seat, after one of its choices."""

    win: float
    """The chance of winning the game."""
    worth: float
    """What the expert plays for. Outside a match it is `win`. In one, a plain loss is still 0 and
    a plain win 1, and a skunk either way counts for what it does to the chance of the match."""
    skunk: float | None = None
    """The chance of winning by a skunk, if that was asked for."""
    skunked: float | None = None
    """The chance of being skunked, if that was asked for."""


class DiscardRating(NamedTuple):
    """What the expert expects of one discard."""

    discard: Cards
    keep: Cards
    least: int
    """What the kept cards count with the worst starter."""
    hand: float
    """The exact mean show of the kept cards."""
    most: int
    """What they count with the best starter."""
    crib: float
    """The crib's mean, whoever owns it."""
    peg: float
    """The mean of this side's pegging less the opponent's. Of two rivals, each counts half."""
    points: float
    """Hand and pegging, plus or minus the crib."""
    chances: Chances

    @property
    def cards(self) -> Cards:
        """The cards that the player chooses."""
        return self.discard


class PlayRating(NamedTuple):
    """What the expert expects of one card in the play."""

    card: Card
    points: float
    """This side's pegging less the opponent's, from this card to the end of the play."""
    chances: Chances

    @property
    def cards(self) -> Cards:
        """The cards that the player chooses."""
        return (self.card,)


Rating = DiscardRating | PlayRating


def merit(rating: Rating) -> tuple[float, float]:
    """Return the key that ranks choices: their worth, and between equals their points."""
    return rating.chances.worth, round(rating.points, WIN_DIGITS)
