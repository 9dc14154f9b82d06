"""Speaks up before a costly move is made."""

from cribbage.coach.grading import grade
from cribbage.errors import Unreadable
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.reports import reason_words
from cribbage.ui.words.names import Names

_ANSWERS = {
    "think": ("", "t", "think", "again", "think again"),
    "why": ("w", "why"),
    "play": ("p", "play", "anyway", "play anyway"),
}


def _answer(line: str) -> str:
    for meaning, spellings in _ANSWERS.items():
        if line in spellings:
            return meaning
    raise Unreadable("Type t to think again, w to see why, or p to play it anyway.")


def warn(prompter: Prompter, names: Names, view: View, cards: Cards) -> bool | None:
    """Whether the player goes ahead after a warning, or None if the move needs none."""
    if (
        not (view.ask == "discard" or view.has_choice)
        or not (graded := grade(view, cards)).is_costly
    ):
        return None
    screen = prompter.screen
    points = f"about {graded.points:.1f} points" * (graded.points >= 0.5)
    wins = f"{100 * graded.cost:.0f} wins in 100" * (graded.cost >= 0.015)
    screen.say(
        f"Tutor: {screen.cards(cards)} gives up {', or '.join(filter(None, [points, wins]))}."
    )
    while (wanted := prompter.ask("t think again, w why, p play it", _answer)) == "why":
        screen.say(
            f"Better: {screen.cards(graded.best.cards)}. {reason_words.why(screen, names, graded)}"
        )
    return wanted == "play"
