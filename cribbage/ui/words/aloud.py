"""Points as they are called out at a board."""

from collections.abc import Sequence
from itertools import groupby

from cribbage.rules.scoring import OF_A_KIND, Part, total

_UNITS = (
    "nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip


def number(points: int) -> str:
    """Up to 29, which is the most that a hand makes."""
    return _UNITS[points] if points < len(_UNITS) else f"twenty-{_UNITS[points - 20]}"


def in_the_play(part: Part) -> str:
    if part.kind == "fifteen":
        return "fifteen two"
    names = {"pair": OF_A_KIND.get(part.points, "a pair"), "run": "a run"}
    return f"{names.get(part.kind, part.kind)} for {number(part.points)}"


def in_the_show(parts: Sequence[Part]) -> list[str]:
    """A call for each kind, with the total so far: fifteen two, fifteen four, six, and two pairs
    is ten. The best hand then takes three lines of a phone."""
    calls, so_far = [], 0
    for kind, group in groupby(parts, key=lambda part: part.kind):
        alike, joint = list(group), "and " if so_far else ""
        so_far += total(alike)
        if kind == "fifteen":
            totals = [number(points) for points in range(2, so_far + 1, 2)]
            calls += [f"fifteen {points}" for points in totals[:2]] + totals[2:]
            continue
        name = f"{number(len(alike))} {kind}s" if len(alike) > 1 else f"a {kind}"
        if kind == "run":
            name += f" of {number(len(alike[0].cards))}"
        calls.append(f"{joint}{'nobs' if kind == 'nobs' else name} is {number(so_far)}")
    return calls
