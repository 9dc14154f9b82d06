"""Picks the choice that a hint is explained against, when the player has not named one."""

from collections.abc import Sequence

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import explaining, thresholds
from cribbage.coach.reasons.comparison import compare
from cribbage.engine import odds
from cribbage.engine.ratings import DiscardRating, Rating
from cribbage.rules.view import View

_ERRORS_TRIED = 3
"""A worse error than the first few would tempt nobody."""


def against_the_tempting(view: View, ratings: Sequence[Rating]) -> Grade | None:
    """Return the grade of the choice that would tempt a person most, if there is any other.

    That is one with more points in sight than the best. Where the best card itself pegs, the
    question is whether to take those points, so it is the next best. Otherwise it is the best of
    the real errors that has a lesson in it, since there is little to say of near equals.
    """
    best, *rest = (Grade(view, rating, ratings) for rating in ratings)
    others = [each for each in rest if _ranks(each.made) != _ranks(best.made) or each.is_error]
    if not others:
        return None
    richest = max(others, key=_points_in_sight)
    if _points_in_sight(richest) > _points_in_sight(best) + thresholds.NOTICEABLE_POINTS:
        return richest
    errors = [each for each in others if each.is_error]
    if not errors or (view.ask == "play" and _points_in_sight(best) > 0):
        return others[0]
    nearest_errors = errors[:_ERRORS_TRIED]
    if view.ask == "discard":
        # Near the end a poor hand may win nearly as often, but it would tempt nobody.
        nearest_errors.sort(key=lambda error: error.made.points, reverse=True)
    for error in nearest_errors:
        if explaining.find_reason(compare(error)).principle:
            return error
    return nearest_errors[0]


def _points_in_sight(graded: Grade) -> float:
    """Return what a choice visibly brings: the hand's average, or the points that a card pegs."""
    made = graded.made
    if isinstance(made, DiscardRating):
        return made.hand
    return odds.points_now(graded.view, made.card)


def _ranks(rating: Rating) -> list[int]:
    return sorted(card.rank for card in rating.cards)
