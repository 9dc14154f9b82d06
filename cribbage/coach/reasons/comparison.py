"""Two choices side by side, and which one to set beside the best when none was made."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.engine import odds, working
from cribbage.engine.ratings import DiscardRating, Rating
from cribbage.engine.working import Ends, Working
from cribbage.rules.cards import Card, Cards, in_order, without
from cribbage.rules.view import View

Cause = Literal["hand", "crib", "now", "reply", "pegging", "position"]
CAUSES: tuple[Cause, ...] = get_args(Cause)


class Comparison(NamedTuple):
    view: View
    best: Working
    other: Working

    @classmethod
    def of(cls, graded: Grade) -> "Comparison":
        view = graded.view
        return cls(view, *(grading.working_of(view, each) for each in (graded.best, graded.made)))

    @property
    def gap(self) -> float:
        return self.best.rating.chances.win - self.other.rating.chances.win

    @property
    def parts(self) -> dict[Cause, float]:
        return dict(zip(CAUSES, working.parts(self.best, self.other), strict=True))

    @property
    def gains(self) -> dict[Cause, float]:
        """What the best gains from each cause in mean points. A rival's points count in full."""
        best, other = self.best.points, self.other.points
        crib, reply = best.crib - other.crib, best.reply - other.reply
        return {
            "hand": best.hand - other.hand,
            "crib": crib if self.view.own_crib else -crib,
            "now": best.now - other.now,
            "reply": reply if self.partner_is_next else -reply,
            "pegging": self.pegs_more + self.concedes_less,
            "position": 0.0,
        }

    @property
    def pegs_more(self) -> float:
        return self.best.points.our_pegging - self.other.points.our_pegging

    @property
    def concedes_less(self) -> float:
        best, other = self.best.points, self.other.points
        return other.their_pegging + other.third_pegging - best.their_pegging - best.third_pegging

    @property
    def shift(self) -> Ends:
        """How much likelier each end is after the best."""
        return Ends._make(a - b for a, b in zip(self.best.ends, self.other.ends, strict=True))

    @property
    def partner_is_next(self) -> bool:
        seat = odds.next_player(self.view) if self.view.ask == "play" else None
        return seat is not None and self.view.is_ally(seat)

    def held_after(self, option: Working) -> Cards:
        return in_order(without(self.view.hand, option.rating.cards))


def card_of(option: Working) -> Card:
    (card,) = option.rating.cards
    return card


def against_the_likeliest(view: View, ratings: Sequence[Rating]) -> Grade | None:
    """The best beside what a person would most likely do: take the points, or keep the most.

    Where the best does that itself, it is set beside the likeliest choice that is really worse.
    """

    def in_sight(graded: Grade) -> float:
        made = graded.made
        return made.hand if isinstance(made, DiscardRating) else odds.points_now(view, made.card)

    best, *rest = (Grade(view, rating, ratings) for rating in ratings)
    others = [graded for graded in rest if _ranks(graded.made) != _ranks(best.made)]
    if not others:
        return None
    likeliest = max(others, key=in_sight)
    if in_sight(likeliest) > in_sight(best) + grading.CLOSE_POINTS:
        return likeliest
    costlier = [graded for graded in others if graded.match_cost >= grading.CLOSE_SHARE]
    worse = costlier or [graded for graded in others if not graded.is_toss_up]
    return max(worse, key=in_sight, default=likeliest)


def as_good(view: View, ratings: Sequence[Rating]) -> Rating | None:
    """The runner-up, if it is a toss-up with the best."""
    others = (rating for rating in ratings if _ranks(rating) != _ranks(ratings[0]))
    runner_up = next(others, None)
    return runner_up if runner_up and Grade(view, runner_up, ratings).is_toss_up else None


def _ranks(rating: Rating) -> list[int]:
    return sorted(card.rank for card in rating.cards)
