"""What one game shows of one player's skill: the figures that statistics keep from its grades.

Only a choice that the player made alone shows their skill. Where some had a hint or a warning, the
unaided ones are scaled up to stand for them all. It is too much help if under half were unaided.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from cribbage.coach import grading
from cribbage.coach.grading import Grade, MistakeKind
from cribbage.engine.ratings import WIN_DIGITS
from cribbage.rules.view import View

if TYPE_CHECKING:  # It loads numpy, which `stats` does not need for games graded before.
    from cribbage.coach.review.choices import Choice, Miscount

# These figures are stored. They have bounds so that a damaged one is noticed when it is read.
_Loss = Annotated[float, Meta(ge=0, le=1000)]
_Deals = Annotated[float, Meta(gt=0, le=1000)]

Costs = dict[MistakeKind, _Loss]
"""The chance of winning that was lost to each kind of mistake."""
POINT_WORTH = 0.025
"""In an even game, a point adds about this much to the chance of winning."""
_LEAST_WORTH = 1e-4
"""A game that was decided from the start is given this worth, so that nothing divides by 0."""


class Sample(Struct, frozen=True, array_like=True, gc=False):
    """What the rating takes from one player's discards and plays in one game."""

    error_cost_per_deal: _Loss
    """The chance of winning that they lost in the average deal, turned into points."""
    weight: _Deals
    """How many deals of an even game this game is worth. A decided deal counts for nothing."""
    points_lost_per_deal: _Loss
    """The mean points that they gave up in the average deal, whatever the score."""
    deals: _Deals


class Skill(Struct, frozen=True, array_like=True, gc=False):
    """The grades of one seat in one game, in the form that the history keeps."""

    seat: int
    costs: Costs | None
    """It is None if fewer than half the choices were unaided."""
    sample: Sample | None
    """It is None unless half the discards, and half the plays, were unaided."""
    mistakes: list[int]
    """The numbers of the moves that were costly, worst first."""


def of_seat(
    seat: int,
    choices: Iterable["Choice"],
    miscounts: Iterable["Miscount"],
    graded_shares: Mapping[int, float] | None = None,
) -> Skill:
    """Sum up one seat's skill, from a game's graded choices and miscounts.

    `graded_shares` is as for `rating_sample`.
    """
    own_choices = [choice for choice in choices if choice.view.seat == seat]
    own_miscounts = [miscount for miscount in miscounts if miscount.view.seat == seat]
    miscount_cost = sum(miscount.cost for miscount in own_miscounts if not miscount.helped)
    return Skill(
        seat=seat,
        costs=_costs_by_kind(own_choices, miscount_cost),
        sample=rating_sample(own_choices, graded_shares),
        mistakes=_costly_moves(own_choices),
    )


def rating_sample(
    choices: Sequence["Choice"], graded_shares: Mapping[int, float] | None = None
) -> Sample | None:
    """Return what the rating takes from one player's choices, unless too many of them had help.

    A written game may lack a deal's discard or its play. Such a deal counts only for its share in
    `graded_shares`, by its number, so that what is missing is not taken to have been faultless.
    """
    discards = [choice for choice in choices if choice.view.ask == "discard"]
    plays = [choice for choice in choices if choice.view.ask == "play"]
    if not choices or _had_too_much_help(discards) or _had_too_much_help(plays):
        return None

    def game_total(figure: Callable[[Grade], float]) -> float:
        return _scaled_total(discards, figure) + _scaled_total(plays, figure)

    chance_lost = game_total(lambda graded: graded.match_cost)
    points_lost = game_total(lambda graded: graded.points)
    # Each deal is valued at the scores of the player's first choice in it.
    first_views: dict[int, View] = {}
    for choice in choices:
        first_views.setdefault(choice.deal, choice.view)
    graded_shares = graded_shares or {}
    shares = {deal: graded_shares.get(deal, 1) for deal in sorted(first_views)}
    deals = sum(shares.values())
    # This is the chance that a player would lose by dropping one point in every deal.
    worth_of_a_point_per_deal = sum(
        share * grading.point_worth(first_views[deal]) for deal, share in shares.items()
    )
    worth_of_a_point_per_deal = max(worth_of_a_point_per_deal, _LEAST_WORTH)
    return Sample(
        error_cost_per_deal=round(chance_lost / worth_of_a_point_per_deal, WIN_DIGITS),
        weight=round(worth_of_a_point_per_deal / POINT_WORTH, WIN_DIGITS),
        points_lost_per_deal=round(points_lost / deals, WIN_DIGITS),
        deals=deals,
    )


def _unaided_grades(choices: Sequence["Choice"]) -> list[Grade]:
    return [choice.unaided for choice in choices if choice.unaided]


def _had_too_much_help(choices: Sequence["Choice"]) -> bool:
    return len(_unaided_grades(choices)) < len(choices) / 2


def _scaled_total(choices: Sequence["Choice"], figure: Callable[[Grade], float]) -> float:
    """Return a figure's total over these choices, had they all been like the unaided ones."""
    if not choices:
        return 0
    return len(choices) * fmean(figure(graded) for graded in _unaided_grades(choices))


def _costs_by_kind(choices: Sequence["Choice"], miscount_cost: float) -> Costs | None:
    """Return what each kind of mistake cost one player, unless too many choices had help."""
    if not choices or _had_too_much_help(choices):
        return None
    costs: Costs = defaultdict(float)
    if miscount_cost:
        costs["count"] = miscount_cost
    unaided = _unaided_grades(choices)
    for graded in unaided:
        # A choice's cost is shared among kinds. It is scaled up to cover the helped choices too.
        for kind, cost in graded.shares.items():
            costs[kind] += cost * len(choices) / len(unaided)
    return {kind: round(cost, WIN_DIGITS) for kind, cost in costs.items()}


def _costly_moves(choices: Sequence["Choice"]) -> list[int]:
    """Return the numbers of the moves at which the player's own choice was costly, worst first."""
    cost_by_move = {}
    for choice in choices:
        if choice.unaided and choice.unaided.is_costly:
            cost_by_move[choice.number] = choice.unaided.match_cost
    return sorted(cost_by_move, key=lambda number: cost_by_move[number], reverse=True)
