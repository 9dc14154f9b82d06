"""Grades one choice, and shares its cost among the habits that caused it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cribbage.engine import working
from cribbage.engine.ratings import WIN_DIGITS, Rating
from cribbage.engine.working import Parts, Working
from cribbage.rules.cards import Cards
from cribbage.rules.view import View


class Habit(NamedTuple):
    stage: str
    name: str
    drill: str


KINDS = {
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
COSTLY_SHARE, COSTLY_POINTS = 0.02, 2.5
"""The tutor speaks from either of these. Early in a game, 2% is about one point."""
CLOSE_SHARE, CLOSE_POINTS = 0.003, 0.25
"""Under both of these, the expert's own error is as large as the difference."""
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
        """The same, but in a match a skunk counts for more than a plain win."""
        return round(self.best.chances.worth - self.made.chances.worth, WIN_DIGITS)

    @property
    def points(self) -> float:
        """The points that it gave up on average. They still show once a game is decided."""
        return max(self.best.points - self.made.points, 0.0)

    @property
    def is_costly(self) -> bool:
        return self.match_cost >= COSTLY_SHARE or self.points >= COSTLY_POINTS

    @property
    def is_toss_up(self) -> bool:
        return self.match_cost < CLOSE_SHARE and self.points < CLOSE_POINTS

    @property
    def parts(self) -> Parts:
        return working.parts(working_of(self.view, self.best), working_of(self.view, self.made))

    @property
    def shares(self) -> dict[str, float]:
        """The match cost by kind of mistake, in proportion to the parts that lost."""
        if not self.match_cost:
            return {}
        parts = self.parts
        score = parts.position + self.match_cost - sum(parts)  # With what a skunk adds.
        if self.view.ask == "discard":
            crib = "own-crib" if self.view.own_crib else "their-crib"
            gaps = {"hand": parts.hand, crib: parts.crib, "keep": parts.pegging}
        else:
            gaps = {"missed": parts.now, "opening": parts.reply, "later": parts.pegging}
        gaps[f"{self.view.ask}-score"] = score
        lost = {kind: gap for kind, gap in gaps.items() if gap > 0}
        return {kind: self.match_cost * gap / sum(lost.values()) for kind, gap in lost.items()}

    @property
    def kind(self) -> str | None:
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


def working_of(view: View, rating: Rating) -> Working:
    return next(option for option in work(view) if option.rating.cards == rating.cards)


def _is_whole(view: View) -> bool:
    """`peg` may be asked without the starter or the discard."""
    return view.ask == "discard" or bool(view.starter and view.discarded)
