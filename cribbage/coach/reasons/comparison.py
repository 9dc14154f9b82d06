"""The best choice beside another, with the engine's figures for each."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.coach.reasons import phrases
from cribbage.coach.stats.skill import POINT_WORTH
from cribbage.engine import odds, working
from cribbage.engine.ratings import DiscardRating, Rating
from cribbage.engine.working import Ends, Scoring, Sources, Way, When, Working
from cribbage.rules.cards import Card, in_order, without
from cribbage.rules.view import View

Wanted = Callable[[Scoring], bool]
_A_GOOD_SHARE = 0.3
_A_BIGGER_HAND = 0.25
"""In points: a player at the board cannot tell closer hands apart."""


def ours(whens: Collection[When] = (), ways: Collection[Way] = ()) -> Wanted:
    """Of any moment and any way, unless some are named."""
    return lambda each: not each.side and _is_among(each, whens, ways)


def theirs(whens: Collection[When] = (), ways: Collection[Way] = ()) -> Wanted:
    return lambda each: bool(each.side) and _is_among(each, whens, ways)


def _is_among(each: Scoring, whens: Collection[When], ways: Collection[Way]) -> bool:
    return (not whens or each.when in whens) and (not ways or each.way in ways)


class Option:
    """One of the two choices in a comparison: its cards, those it leaves, and its figures."""

    def __init__(self, view: View, worked: Working) -> None:
        self.worked, self.cards = worked, in_order(worked.rating.cards)
        self.left = in_order(without(view.hand, self.cards))
        self.name = phrases.the(self.card) if view.ask == "play" else phrases.cards(self.cards)
        self.count = view.count + self.card.value
        """After it, in the play."""

    @property
    def card(self) -> Card:
        return self.cards[0]

    def chance(self, wanted: Wanted) -> float:
        return sum(chance for each, chance in self.worked.scorings.items() if wanted(each))

    def points(self, wanted: Wanted) -> float:
        scorings = self.worked.scorings
        return sum(chance * each.points for each, chance in scorings.items() if wanted(each))


class Comparison:
    """The best choice beside the one that was graded. Every principle measures one of these."""

    def __init__(self, graded: Grade) -> None:
        self.view, self.graded = graded.view, graded
        best, other = (grading.working_of(self.view, each) for each in (graded.best, graded.made))
        self.gap = graded.match_cost
        if graded.is_decided:  # Points are all that is left to play for.
            crib = POINT_WORTH if self.view.own_crib else -POINT_WORTH
            worth = Sources(
                POINT_WORTH,
                crib,
                POINT_WORTH,
                -POINT_WORTH,
                POINT_WORTH,
                -POINT_WORTH,
                -POINT_WORTH,
            )
            best, other = (option._replace(point_worth=worth) for option in (best, other))
            self.gap = graded.points * POINT_WORTH
        self.best, self.other = Option(self.view, best), Option(self.view, other)
        self.parts = working.parts(best, other)
        self.shift = Ends._make(a - b for a, b in zip(best.ends, other.ends, strict=True))
        """How much likelier each end is after the best."""
        self.point_worth = [
            (getattr(best.point_worth, source) + getattr(other.point_worth, source)) / 2
            for source in working.PEGGING_BY_SIDE
        ]
        """By side: what a point pegged adds to the chance of winning."""

    @cached_property
    def more(self) -> dict[Scoring, float]:
        """How much likelier each scoring is after the best."""
        best, other = self.best.worked.scorings, self.other.worked.scorings
        return {each: best.get(each, 0) - other.get(each, 0) for each in {**best, **other}}

    def after_the_other(self) -> str:
        """It owns up to any points that the best passes up."""
        best, other = (each.worked.points.now for each in (self.best, self.other))
        tempts = f", though that pegs {other:.0f} now" if other > best else ""
        return f"after {self.other.name}{tempts}"

    def gain(self, *wanted: Wanted) -> float:
        """The part of the gap that comes from those scorings."""
        return sum(
            more * each.points * self.point_worth[each.side]
            for each, more in self.more.items()
            if any(is_wanted(each) for is_wanted in wanted)
        )

    def pegging_gain(self, attacks: bool) -> float:
        """From all that we peg, or from all that they do."""
        gains = working.gains(self.best.worked, self.other.worked)
        if attacks:
            return gains.our_pegging + self.parts.now
        return gains.their_pegging + gains.third_pegging + self.parts.reply

    def with_what_follows(self, gain: float) -> float:
        """A fault at the next card that is a good share of the gap also shapes the later play."""
        whole = sum(max(self.pegging_gain(attacks), 0) for attacks in (True, False))
        return max(gain, whole) if gain > self.gap * _A_GOOD_SHARE else gain

    def telling(self, wanted: Wanted) -> list[Scoring]:
        """Those that favour the best, the weightiest first."""
        gains = {
            each: more * each.points * (-1 if each.side else 1)
            for each, more in self.more.items()
            if wanted(each)
        }
        return sorted((each for each in gains if gains[each] > 0), key=lambda each: -gains[each])


def against_the_tempting(view: View, ratings: Sequence[Rating]) -> Grade | None:
    """The best beside what a person would be tempted by: more points in sight, or the next best.

    Where a card pegs at once, the question is whether to take it. Elsewhere near equals are passed
    over, since there is little to say of them.
    """

    def in_sight(graded: Grade) -> float:
        made = graded.made
        return made.hand if isinstance(made, DiscardRating) else odds.points_now(view, made.card)

    best, *rest = (Grade(view, rating, ratings) for rating in ratings)
    others = [each for each in rest if _ranks(each.made) != _ranks(best.made) or each.is_error]
    if not others:
        return None
    richest = max(others, key=in_sight)
    if in_sight(richest) > in_sight(best) + _A_BIGGER_HAND:
        return richest
    if view.ask == "play" and in_sight(best):
        return others[0]
    return next((each for each in others if each.is_error), others[0])


def _ranks(rating: Rating) -> list[int]:
    return sorted(card.rank for card in rating.cards)
