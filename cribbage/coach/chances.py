"""Tidies a chance before it is reported. The expert's sums can stray a hair outside 0 to 1."""


def clamped(chance: float) -> float:
    """Return the chance from 0 to 1, and never as -0.0."""
    return min(1.0, max(0.0, chance))  # Of two that are equal, max returns the first.


def percent(chance: float, decimals: int = 1) -> str:
    return f"{clamped(chance):.{decimals}%}"
