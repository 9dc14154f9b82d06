"""What one game shows of one player's skill: the figures that statistics keep from its grades."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from cribbage.coach import grading
from cribbage.coach.grading import Grade, Kind
from cribbage.engine.ratings import WIN_DIGITS

if TYPE_CHECKING:  # It loads numpy, which `stats` does not need for games graded before.
    from cribbage.coach.review.choices import Choice, Miscount

_Loss = Annotated[float, Meta(ge=0, le=1000)]
"""Bounded, so that a damaged note is known for one."""
_Deals = Annotated[float, Meta(gt=0, le=1000)]
Costs = dict[Kind, _Loss]
A_POINT = 0.025
"""About what a point is worth in an even game."""
_LEAST_WORTH = 1e-4


class Sample(Struct, frozen=True, array_like=True, gc=False):
    """Of the choices in one game, without its miscounts."""

    errors_a_deal: _Loss
    """Their loss, over what a point was worth in each deal: the points that they amount to."""
    weight: _Deals
    """As so many deals of an even game. A deal of a decided one counts for nothing."""
    points_a_deal: _Loss
    deals: _Deals


class Skill(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    costs: Costs | None
    """None if fewer than half the choices were unaided."""
    sample: Sample | None
    """None unless half the discards, and half the plays, were unaided."""
    mistakes: list[int]
    """The moves that were costly, worst first."""


def of_seat(seat: int, choices: Iterable["Choice"], miscounts: Iterable["Miscount"]) -> Skill:
    """Unaided choices are scaled up to stand for all of them."""
    own = [made for made in choices if made.view.seat == seat]
    costly = {m.number: m.unaided.match_cost for m in own if m.unaided and m.unaided.is_costly}
    miscounted = sum(m.cost for m in miscounts if m.view.seat == seat and not m.helped)
    worst_first = sorted(costly, key=lambda number: -costly[number])
    return Skill(seat, _costs(own, miscounted), sample(own), worst_first)


def _costs(own: Sequence["Choice"], miscounted: float) -> Costs | None:
    unaided = [made.unaided for made in own if made.unaided]
    if not own or 2 * len(unaided) < len(own):
        return None
    costs: Costs = defaultdict(float, {"count": miscounted} if miscounted else {})
    for graded in unaided:
        for kind, share in graded.shares.items():
            costs[kind] += share * len(own) / len(unaided)
    return {kind: round(cost, WIN_DIGITS) for kind, cost in costs.items()}


def sample(own: Sequence["Choice"]) -> Sample | None:
    discards, plays = ([m for m in own if m.view.ask == ask] for ask in ("discard", "play"))
    stages = [(len(stage), [m.unaided for m in stage if m.unaided]) for stage in (discards, plays)]
    if not discards or any(2 * len(unaided) < made for made, unaided in stages):
        return None

    def whole(figure: Callable[[Grade], float]) -> float:
        return sum(made * fmean(map(figure, unaided)) for made, unaided in stages if made)

    worth = max(sum(grading.point_worth(made.view) for made in discards), _LEAST_WORTH)
    loss, points = whole(lambda graded: graded.match_cost), whole(lambda graded: graded.points)
    figures = loss / worth, worth / A_POINT, points / len(discards), len(discards)
    return Sample(*(round(figure, WIN_DIGITS) for figure in figures))
