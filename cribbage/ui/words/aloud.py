"""Points as they are called out at a board."""

from collections.abc import Sequence

from cribbage.rules.scoring import Part
from cribbage.ui.words.counting import OF_A_KIND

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
    """A call for each part, with the total so far: fifteen two, and a pair is four."""
    calls, so_far = [], 0
    for part in parts:
        joint = "and " if so_far else ""
        so_far += part.points
        if part.kind == "fifteen":
            calls.append(f"fifteen {number(so_far)}")
        else:
            names = {"run": f"a run of {number(len(part.cards))}", "nobs": "nobs"}
            calls.append(f"{joint}{names.get(part.kind, f'a {part.kind}')} is {number(so_far)}")
    return calls
