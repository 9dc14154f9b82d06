"""Grades one choice, and names the kind of mistake that it was."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.engine import odds
from cribbage.engine.ratings import WIN_DIGITS, DiscardRating, PlayRating, Rating
from cribbage.rules.cards import Cards
from cribbage.rules.view import View

KINDS = {
    "hand": ("discard", "keeping a weaker hand"),
    "own-crib": ("discard", "giving your own crib too little"),
    "their-crib": ("discard", "feeding the opponent's crib"),
    "keep": ("discard", "keeping cards that peg poorly"),
    "discard-score": ("discard", "discarding with no eye on the score"),
    "missed": ("play", "passing up points in the play"),
    "opening": ("play", "leaving the opponent an opening"),
    "later": ("play", "holding the wrong cards for later in the play"),
    "play-score": ("play", "pegging with no eye on the score"),
    "count": ("show", "miscounting under muggins"),
}
"""Each kind's stage of the deal, and its name."""
_NOTICEABLE = 0.05
"""In points."""


class Grade(NamedTuple):
    view: View
    """What the player could see."""
    made: Rating
    ratings: Sequence[Rating]
    """Every choice, best first."""

    @property
    def best(self) -> Rating:
        return self.ratings[0]

    @property
    def cost(self) -> float:
        """The chance of winning that the choice gave up."""
        return round((self.best.win or 0.0) - (self.made.win or 0.0), WIN_DIGITS)

    @property
    def kind(self) -> str:
        if isinstance(self.made, DiscardRating) and isinstance(self.best, DiscardRating):
            return _discard_kind(self.view, self.made, self.best)
        assert isinstance(self.made, PlayRating) and isinstance(self.best, PlayRating)
        return _play_kind(self.view, self.made, self.best)


def grade(view: View, cards: Cards) -> Grade:
    """Grade one discard or play, from what its player could see."""
    from cribbage.engine.expert import choice  # It loads numpy, which `stats` seldom needs.

    ratings = choice.rate_choices(view)
    return Grade(view, next(r for r in ratings if sorted(r.cards) == sorted(cards)), ratings)


def _discard_kind(view: View, made: DiscardRating, best: DiscardRating) -> str:
    if best.points <= made.points:
        return "discard-score"
    crib, sign = ("own-crib", 1) if view.own_crib else ("their-crib", -1)
    lost = {
        "hand": best.hand - made.hand,
        crib: sign * (best.crib - made.crib),
        "keep": best.peg - made.peg,
    }
    return max(lost, key=lost.__getitem__)


def _play_kind(view: View, made: PlayRating, best: PlayRating) -> str:
    if odds.points_now(view, best.card) > odds.points_now(view, made.card):
        return "missed"
    if best.points <= made.points:
        return "play-score"
    risk = odds.reply_cost(view, made.card) - odds.reply_cost(view, best.card)
    return "opening" if risk > _NOTICEABLE else "later"
