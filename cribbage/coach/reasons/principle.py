"""A principle is a rule that players teach, with a way to tell how much of a gap it explains."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cribbage.coach.reasons.comparison import Comparison


class Case(NamedTuple):
    """How a principle bears on one comparison."""

    gain: float
    """The chance of winning that it accounts for."""
    evidence: str
    """With at most one pair of figures. Cards are in braces."""


Measure = Callable[[Comparison], Case | None]


class Principle(NamedTuple):
    rule: str
    example: str
    """The arguments of a command whose reason it is. A test holds it to that."""
    attacks: bool
    """Whether it gains points, rather than saving them."""
    measure: Measure
    """None where it does not apply."""


class Principles(dict[str, Principle]):
    """By name. Of two that explain as much, the earlier is given, so the narrower come first."""

    def add(self, rule: str, example: str, attacks: bool = False) -> Callable[[Measure], Measure]:
        def added(measure: Measure) -> Measure:
            self[measure.__name__] = Principle(rule, example, attacks, measure)
            return measure

        return added


Found = tuple[Principle, Case]


def cases(principles: Iterable[Principle], pair: Comparison) -> list[Found]:
    return [(each, case) for each in principles if (case := each.measure(pair)) and case.gain > 0]


def weightiest(found: Iterable[Found]) -> Found | None:
    return max(found, key=lambda each: each[1].gain, default=None)
