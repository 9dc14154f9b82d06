"""Grades a discard or a play by the chance of winning that it gives up.

It also puts that cost down to kinds of mistake, so that `stats` can name a player's habits.
The expert is imported late throughout, because it loads numpy, which `stats` seldom needs.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from cribbage.coach.chances import clamped
from cribbage.engine import working
from cribbage.engine.ratings import WIN_DIGITS, Rating
from cribbage.engine.working import Parts, Working
from cribbage.rules.cards import Cards
from cribbage.rules.moves import Stage
from cribbage.rules.seats import with_score
from cribbage.rules.view import View

MistakeKind = Literal[
    "hand", "own-crib", "their-crib", "keep", "discard-score",
    "missed", "opening", "later", "play-score", "count",
]  # fmt: skip
"""The kinds of mistake, as JSON and the history spell them. `HABITS` says what each means."""


class Habit(NamedTuple):
    """A kind of mistake as a player is told of it, with the drill that practises it."""

    stage: Stage
    name: str
    drill: str


HABITS: dict[MistakeKind, Habit] = {
    "hand": Habit("discard", "keeping a weaker hand", drill="discard"),
    "own-crib": Habit("discard", "giving your own crib too little", drill="discard"),
    "their-crib": Habit("discard", "feeding the opponent's crib", drill="discard"),
    "keep": Habit("discard", "keeping cards that peg poorly", drill="discard"),
    "discard-score": Habit("discard", "discarding with no eye on the score", drill="endgame"),
    "missed": Habit("play", "passing up points in the play", drill="peg"),
    "opening": Habit("play", "leaving the opponent an opening", drill="peg"),
    "later": Habit("play", "holding the wrong cards for later in the play", drill="peg"),
    "play-score": Habit("play", "pegging with no eye on the score", drill="endgame"),
    "count": Habit("show", "miscounting under muggins", drill="count"),
}
WARNING_COST = 0.02
"""The tutor warns of a choice that costs this much. Early in a game, it is about one point."""
ERROR_COST = 0.005
"""A choice that costs less is no error, since the expert's own figures are no more exact."""
COST_EXPLAINED = "Each 1% of cost is one fewer win in 100 such games."
_SLOPE_HOLES = 4
"""A point's worth is averaged over this many holes, since it jumps from one hole to the next."""
_CACHED_VIEWS = 256
"""This is more choices than a game has, so that a review works out none of them twice."""


class Grade(NamedTuple):
    """One discard or play, set beside the others that its player could have made."""

    view: View
    """What the player could see."""
    made: Rating
    """The expert's rating of the choice that is being graded."""
    ratings: Sequence[Rating]
    """Every choice, best first. In a match, that is the best for the match."""

    @property
    def best(self) -> Rating:
        return self.ratings[0]

    @property
    def cost(self) -> float:
        """Return the chance of winning this game that the choice gave up."""
        given_up = round(self.best.chances.win - self.made.chances.win, WIN_DIGITS)
        # In a match, the best choice may win less often for the sake of a skunk.
        return clamped(given_up)

    @property
    def match_cost(self) -> float:
        """Return the cost by which the choice is judged.

        It equals `cost`, except in a match, where a skunk counts for more than a plain win.
        """
        given_up = round(self.best.chances.worth - self.made.chances.worth, WIN_DIGITS)
        return max(0.0, given_up)  # This also turns -0.0 into 0.0.

    @property
    def is_error(self) -> bool:
        return self.match_cost >= ERROR_COST

    @property
    def is_costly(self) -> bool:
        return self.match_cost >= WARNING_COST

    @property
    def is_decided(self) -> bool:
        """Say whether the game is as good as over, whichever of the two choices is made."""
        is_lost_anyway = self.best.chances.win < ERROR_COST
        is_won_anyway = 1 - self.made.chances.win < ERROR_COST
        return (is_lost_anyway or is_won_anyway) and not self.is_error

    @property
    def points(self) -> float:
        """Return the mean points that it gave up. They explain a grade, but play no part in it."""
        return max(self.best.points - self.made.points, 0.0)

    @property
    def parts(self) -> Parts:
        """Return the cost split by cause: the hand, the crib, the reply and so on."""
        return working.parts(working_of(self.view, self.best), working_of(self.view, self.made))

    @property
    def shares(self) -> dict[MistakeKind, float]:
        """Share the match cost out among the kinds of mistake, in proportion to what each lost.

        A cause in which this choice did better than the best one gets no share.
        """
        if not self.match_cost or self.is_decided:
            return {}
        losses = {kind: loss for kind, loss in self._losses_by_kind().items() if loss > 0}
        total_loss = sum(losses.values())
        return {kind: self.match_cost * loss / total_loss for kind, loss in losses.items()}

    @property
    def kind(self) -> MistakeKind | None:
        """Return the kind of mistake with the largest share, if there was any cost."""
        shares = self.shares
        return max(shares, key=lambda kind: shares[kind], default=None)

    def _losses_by_kind(self) -> dict[MistakeKind, float]:
        """Return each part of the cost under its kind of mistake. A gain is a negative loss."""
        parts = self.parts
        # The parts add up to this game's cost alone. What a skunk adds to that in a match is
        # put down to ignoring the score.
        from_the_score = parts.position + self.match_cost - sum(parts)
        if self.view.ask == "discard":
            crib_kind: MistakeKind = "own-crib" if self.view.own_crib else "their-crib"
            return {
                "hand": parts.hand,
                crib_kind: parts.crib,
                "keep": parts.pegging,
                "discard-score": from_the_score,
            }
        return {
            "missed": parts.now,
            "opening": parts.reply,
            "later": parts.pegging,
            "play-score": from_the_score,
        }


def is_gradable(view: View) -> bool:
    """Say whether the view asks for a real choice: a discard, or a play that is not forced."""
    return view.ask == "discard" or (view.ask == "play" and view.has_choice)


def grade(view: View, cards: Cards) -> Grade:
    """Grade one discard or play, from what its player could see."""
    return grade_among(view, rate(view), cards)


def grade_among(view: View, ratings: Sequence[Rating], cards: Cards) -> Grade:
    """Grade a discard or play whose view has been rated already."""
    made = next(rating for rating in ratings if sorted(rating.cards) == sorted(cards))
    return Grade(view, made, ratings)


def rate(view: View, skunks: bool = False) -> Sequence[Rating]:
    """Return the expert's rating of every choice, best first.

    With `skunks`, each rating also has the chances of giving a skunk and of suffering one.
    """
    from cribbage.engine.expert.engine import expert

    if _lacks_starter_or_discard(view):
        return [option.rating for option in workings(view)]
    return expert().rate_choices(view, skunks)


@lru_cache(maxsize=_CACHED_VIEWS)
def workings(view: View) -> Sequence[Working]:
    """Return every choice's rating with the figures behind it, best first.

    It takes twice as long as `rate`. In a match, the ratings have the chances of a skunk.
    """
    from cribbage.engine.expert import averaging
    from cribbage.engine.expert.engine import expert

    if _lacks_starter_or_discard(view):
        return averaging.working(expert(), view)
    return expert().working(view, skunks=bool(view.match))


def working_of(view: View, rating: Rating) -> Working:
    """Return the figures behind one choice's rating."""
    return next(option for option in workings(view) if option.rating.cards == rating.cards)


def point_worth(view: View) -> float:
    """Return about what one point adds to the chance of winning, at the scores before this deal.

    It is the mean of what a point for this seat gains and what a point for a rival loses.
    """
    return (
        _worth_of_a_point_for(view.seat, view) + _worth_of_a_point_for(view.rivals[0], view)
    ) / 2


def _worth_of_a_point_for(scorer: int, view: View) -> float:
    """Return how far each point for `scorer` moves the viewer's chance of winning."""
    from cribbage.engine.expert.engine import expert

    def chance_at(score: int) -> float:
        moved = replace(view, scores=with_score(view.scores, scorer, score))
        return expert().before_deal(moved, expert().goal(view))

    # The stretch of holes is centred on the score, but stays on the board and short of the end.
    lowest = max(view.scores[scorer] - _SLOPE_HOLES // 2, 0)
    lowest = min(lowest, view.target - 1 - _SLOPE_HOLES)
    return abs(chance_at(lowest + _SLOPE_HOLES) - chance_at(lowest)) / _SLOPE_HOLES


def _lacks_starter_or_discard(view: View) -> bool:
    """Say whether cards must be averaged over, as when `peg` is asked without them."""
    return view.ask != "discard" and not (view.starter and view.discarded)
