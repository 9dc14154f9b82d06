"""The coach's verdicts and reasons on the screen, for hints, the tutor, reviews and drills."""

from cribbage.coach.grading import Grade
from cribbage.coach.reasons import explaining
from cribbage.ui.terminal.screen import Screen


def cost(graded: Grade) -> str:
    return f"{graded.match_cost:.1%}"


def why(screen: Screen, graded: Grade) -> str:
    """Why the best choice beats the one graded."""
    return screen.with_cards(explaining.reason(graded))


def better(screen: Screen, graded: Grade, whom: str | None = None) -> str:
    """A reason speaks to its player as "you", so `whom` names one who is not the reader."""
    advice = f"Advice for {whom}: " if whom else ""
    return f"Better: {screen.cards(graded.best.cards)}. {advice}{why(screen, graded)}"
