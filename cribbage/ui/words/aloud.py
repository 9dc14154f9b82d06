"""Points as they are called out at a board."""

from collections.abc import Sequence
from itertools import groupby

from cribbage.rules.scoring import OF_A_KIND, Part, total

_NUMBERS = (
    "nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip


def number(points: int) -> str:
    """Return a number in words, up to 29, which is the most that a hand makes."""
    return _NUMBERS[points] if points < len(_NUMBERS) else f"twenty-{_NUMBERS[points - 20]}"


def in_the_play(part: Part) -> str:
    """Return the call for points pegged in the play, such as "a pair for two"."""
    if part.kind == "fifteen":
        return "fifteen two"
    names = {"pair": OF_A_KIND.get(part.points, "a pair"), "run": "a run"}
    return f"{names.get(part.kind, part.kind)} for {number(part.points)}"


def in_the_show(parts: Sequence[Part]) -> list[str]:
    """Return the calls that count a hand, each ending in the total so far.

    For example: "fifteen two", "fifteen four", "and two pairs is eight". Apart from the fifteens,
    all of one kind make one call, so that even the best hand fits on a phone.
    """
    calls: list[str] = []
    so_far = 0
    for kind, group in groupby(parts, key=lambda part: part.kind):
        alike = list(group)
        so_far += total(alike)
        if kind == "fifteen":
            # They come first, so their totals start from nothing.
            calls += [f"fifteen {number(points)}" for points in range(2, so_far + 1, 2)]
        else:
            opening = "and " if calls else ""
            calls.append(f"{opening}{_name_of(alike)} is {number(so_far)}")
    return calls


def _name_of(alike: Sequence[Part]) -> str:
    """Name some parts of one kind, such as "a flush" or "two runs of three"."""
    kind = alike[0].kind
    if kind == "nobs":
        return "nobs"
    name = f"{number(len(alike))} {kind}s" if len(alike) > 1 else f"a {kind}"
    if kind == "run":
        name += f" of {number(len(alike[0].cards))}"
    return name
