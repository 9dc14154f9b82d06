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
COSTLY_SHARE, COSTLY_POINTS = 0.02, 2.5
"""The tutor speaks from either of these. Early in a game, 2% is about one point."""
_CLOSE_SHARE, _CLOSE_POINTS = 0.003, 0.25
"""Under both of these, the expert's own error is as large as the difference."""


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
        """The share of a win that the choice gave up."""
        return round(self.best.chances.worth - self.made.chances.worth, WIN_DIGITS)

    @property
    def points(self) -> float:
        """The points that it gave up on average. They still show once a game is decided."""
        return max(self.best.points - self.made.points, 0.0)

    @property
    def is_costly(self) -> bool:
        return self.cost >= COSTLY_SHARE or self.points >= COSTLY_POINTS

    @property
    def is_toss_up(self) -> bool:
        return self.cost < _CLOSE_SHARE and self.points < _CLOSE_POINTS

    @property
    def kind(self) -> str:
        if isinstance(self.made, DiscardRating) and isinstance(self.best, DiscardRating):
            return _discard_kind(self.view, self.made, self.best)
        assert isinstance(self.made, PlayRating) and isinstance(self.best, PlayRating)
        return _play_kind(self.view, self.made, self.best)


def grade(view: View, cards: Cards) -> Grade:
    """Grade one discard or play, from what its player could see."""
    return among(view, rate(view), cards)


def rate(view: View, skunks: bool = False) -> Sequence[Rating]:
    from cribbage.engine.expert.engine import expert  # It loads numpy, which `stats` seldom needs.

    return expert().rate_choices(view, skunks)


def among(view: View, ratings: Sequence[Rating], cards: Cards) -> Grade:
    return Grade(view, next(r for r in ratings if sorted(r.cards) == sorted(cards)), ratings)


def discard_gains(view: View, made: DiscardRating, best: DiscardRating) -> dict[str, float]:
    """The points that the best discard gains in each way, by the kind of mistake to lose them."""
    crib_stake = odds.stake(view.seat, view.dealer, view.players)
    return {
        "hand": best.hand - made.hand,
        "own-crib" if view.own_crib else "their-crib": crib_stake * (best.crib - made.crib),
        "keep": best.peg - made.peg,
    }


def _discard_kind(view: View, made: DiscardRating, best: DiscardRating) -> str:
    if best.points <= made.points:
        return "discard-score"
    lost = discard_gains(view, made, best)
    return max(lost, key=lost.__getitem__)


def _play_kind(view: View, made: PlayRating, best: PlayRating) -> str:
    if odds.points_now(view, best.card) > odds.points_now(view, made.card):
        return "missed"
    if best.points <= made.points:
        return "play-score"
    risk = odds.reply_cost(view, made.card) - odds.reply_cost(view, best.card)
    return "opening" if risk > _NOTICEABLE else "later"
