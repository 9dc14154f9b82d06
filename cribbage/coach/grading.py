"""Grades one choice by the chance of winning that it gives up, and finds the habits behind that."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from cribbage.engine import working
from cribbage.engine.ratings import WIN_DIGITS, Rating
from cribbage.engine.working import Parts, Working
from cribbage.rules.cards import Cards
from cribbage.rules.moves import Stage
from cribbage.rules.seats import with_score
from cribbage.rules.view import View

Kind = Literal[
    "hand", "own-crib", "their-crib", "keep", "discard-score",
    "missed", "opening", "later", "play-score", "count",
]  # fmt: skip
"""Of mistake."""


class Habit(NamedTuple):
    stage: Stage
    name: str
    drill: str


KINDS: dict[Kind, Habit] = {
    "hand": Habit("discard", "keeping a weaker hand", "discard"),
    "own-crib": Habit("discard", "giving your own crib too little", "discard"),
    "their-crib": Habit("discard", "feeding the opponent's crib", "discard"),
    "keep": Habit("discard", "keeping cards that peg poorly", "discard"),
    "discard-score": Habit("discard", "discarding with no eye on the score", "endgame"),
    "missed": Habit("play", "passing up points in the play", "peg"),
    "opening": Habit("play", "leaving the opponent an opening", "peg"),
    "later": Habit("play", "holding the wrong cards for later in the play", "peg"),
    "play-score": Habit("play", "pegging with no eye on the score", "endgame"),
    "count": Habit("show", "miscounting under muggins", "count"),
}
COSTLY = 0.02
"""The tutor speaks from this loss. Early in a game, it is about one point."""
CLOSE = 0.005
"""A smaller loss is no error, since the expert's own is as large. So it is for any choice in a game
that is this near to a result."""
UNIT = "Each 1% of cost is one fewer win in 100 such games."
_SPAN = 4
"""Holes."""
_A_GAME = 256
"""Choices: more than a game has, so that a review works out none of them twice."""


class Grade(NamedTuple):
    view: View
    """What the player could see."""
    made: Rating
    ratings: Sequence[Rating]
    """Every choice, best first. In a match, that is the best for the match."""

    @property
    def best(self) -> Rating:
        return self.ratings[0]

    @property
    def cost(self) -> float:
        """The chance of winning this game that the choice gave up."""
        return max(round(self.best.chances.win - self.made.chances.win, WIN_DIGITS), 0.0)

    @property
    def match_cost(self) -> float:
        """The grade. It is the cost, but in a match a skunk counts for more than a plain win."""
        return round(self.best.chances.worth - self.made.chances.worth, WIN_DIGITS)

    @property
    def is_error(self) -> bool:
        return self.match_cost >= CLOSE

    @property
    def is_costly(self) -> bool:
        return self.match_cost >= COSTLY

    @property
    def is_decided(self) -> bool:
        """Whether the game is as good as over, after the best and after this."""
        nearest = min(self.best.chances.win, 1 - self.made.chances.win)
        return nearest < CLOSE and not self.is_error

    @property
    def points(self) -> float:
        """The points that it gave up on average. They explain a grade, and play no part in it."""
        return max(self.best.points - self.made.points, 0.0)

    @property
    def parts(self) -> Parts:
        return working.parts(working_of(self.view, self.best), working_of(self.view, self.made))

    @property
    def shares(self) -> dict[Kind, float]:
        """The loss by kind of mistake, in proportion to the parts that lost."""
        if not self.match_cost or self.is_decided:
            return {}
        parts = self.parts
        score = parts.position + self.match_cost - sum(parts)  # With what a skunk adds.
        gaps: dict[Kind, float]
        if self.view.ask == "discard":
            crib: Kind = "own-crib" if self.view.own_crib else "their-crib"
            gaps = {"hand": parts.hand, crib: parts.crib, "keep": parts.pegging}
            gaps["discard-score"] = score
        else:
            gaps = {"missed": parts.now, "opening": parts.reply, "later": parts.pegging}
            gaps["play-score"] = score
        lost = {kind: gap for kind, gap in gaps.items() if gap > 0}
        return {kind: self.match_cost * gap / sum(lost.values()) for kind, gap in lost.items()}

    @property
    def kind(self) -> Kind | None:
        """The kind of mistake with the largest share, if there was any cost."""
        shares = self.shares
        return max(shares, key=shares.__getitem__, default=None)


def grade(view: View, cards: Cards) -> Grade:
    """Grade one discard or play, from what its player could see."""
    return among(view, rate(view), cards)


def among(view: View, ratings: Sequence[Rating], cards: Cards) -> Grade:
    return Grade(view, next(r for r in ratings if sorted(r.cards) == sorted(cards)), ratings)


def rate(view: View, skunks: bool = False) -> Sequence[Rating]:
    """Every choice, best first."""
    from cribbage.engine.expert.engine import expert  # It loads numpy, which `stats` seldom needs.

    if not _is_whole(view):
        return [option.rating for option in work(view)]
    return expert().rate_choices(view, skunks)


@lru_cache(maxsize=_A_GAME)
def work(view: View) -> Sequence[Working]:
    """The same with the working, which takes twice as long. In a match it has the skunks."""
    from cribbage.engine.expert import averaging
    from cribbage.engine.expert.engine import expert

    if not _is_whole(view):
        return averaging.working(expert(), view)
    return expert().working(view, skunks=bool(view.match))


def point_worth(view: View) -> float:
    """About what a point adds to the chance of winning, before this deal."""
    from cribbage.engine.expert.engine import expert

    def slope(seat: int) -> float:
        low = min(max(view.scores[seat] - _SPAN // 2, 0), view.target - 1 - _SPAN)
        ends = (
            replace(view, scores=with_score(view.scores, seat, score))
            for score in (low, low + _SPAN)
        )
        less, more = (expert().before_deal(end, expert().goal(view)) for end in ends)
        return abs(more - less) / _SPAN

    return (slope(view.seat) + slope(view.rivals[0])) / 2


def working_of(view: View, rating: Rating) -> Working:
    return next(option for option in work(view) if option.rating.cards == rating.cards)


def _is_whole(view: View) -> bool:
    """`peg` may be asked without the starter or the discard."""
    return view.ask == "discard" or bool(view.starter and view.discarded)
