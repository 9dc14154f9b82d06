"""What one game shows of one player's skill: the figures that statistics keep from its grades."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from cribbage.engine.ratings import WIN_DIGITS

if TYPE_CHECKING:  # It loads numpy, which `stats` does not need for games graded before.
    from cribbage.coach.choices import Choice, Miscount

_Loss = Annotated[float, Meta(ge=0, le=100)]
"""Bounded, so that a damaged note is known for one."""


class Skill(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    deals: Annotated[int, Meta(ge=1, le=1000)]
    costs: dict[str, _Loss] | None
    """By kind of mistake. None if fewer than half the choices were unaided."""
    points_a_deal: _Loss | None
    """Given up by choices. None unless half the discards, and half the plays, were unaided."""
    mistakes: list[int]
    """The moves that were costly, worst first."""


def of_seat(seat: int, choices: Iterable["Choice"], miscounts: Iterable["Miscount"]) -> Skill:
    """Unaided choices are scaled up to stand for all of them."""
    own = [made for made in choices if made.view.seat == seat]
    costly = {m.number: m.unaided.match_cost for m in own if m.unaided and m.unaided.is_costly}
    miscounted = sum(wrong.cost for wrong in miscounts if wrong.view.seat == seat)
    deals = sum(made.view.ask == "discard" for made in own)
    points = _points(own)
    return Skill(
        seat,
        deals,
        _costs(own, miscounted),
        None if points is None else round(points / deals, WIN_DIGITS),
        sorted(costly, key=lambda number: -costly[number]),
    )


def _costs(own: Sequence["Choice"], miscounted: float) -> dict[str, float] | None:
    unaided = [made.unaided for made in own if made.unaided]
    if 2 * len(unaided) < len(own):
        return None
    costs: Counter[str] = Counter()
    for graded in unaided:
        costs.update(graded.shares)
    scaled = {kind: cost * len(own) / len(unaided) for kind, cost in costs.items()}
    if miscounted:
        scaled["count"] = miscounted
    return {kind: round(cost, WIN_DIGITS) for kind, cost in scaled.items()}


def _points(own: Sequence["Choice"]) -> float | None:
    points = 0.0
    for ask in ("discard", "play"):
        stage = [made for made in own if made.view.ask == ask]
        lost = [made.unaided.points for made in stage if made.unaided]
        if 2 * len(lost) < len(stage):
            return None
        if lost:
            points += fmean(lost) * len(stage)
    return points
