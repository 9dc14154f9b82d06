"""The coach's verdicts and reasons on the screen, for hints, the tutor, reviews and drills."""

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import explaining
from cribbage.ui.terminal.display import Display, with_cards_spelled


def cost(graded: Grade) -> str:
    return f"{graded.match_cost:.1%}"


def why(screen: Display, graded: Grade) -> str:
    """Return the reason that the best choice beats the one graded."""
    return with_cards_spelled(screen, explaining.reason(graded))


def better(screen: Display, graded: Grade, whom: str | None = None) -> str:
    """Return the best choice and its reason.

    A reason speaks to its player as "you", so `whom` names a player who is not the reader.
    """
    advice = f"Advice for {whom}: " if whom else ""
    return f"Better: {screen.cards(graded.best.cards)}. {advice}{why(screen, graded)}"
