"""Speaks up before a costly move is made."""

from cribbage.coach.grading import Grade, grade, is_gradable
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Pinned, Prompter
from cribbage.ui.reports import legends, reason_words, working_table
from cribbage.ui.terminal.keyboard import NoAnswer

_OPTIONS = {
    "think": ("", "t", "think", "again", "think again"),
    "why": ("w", "why"),
    "play": ("p", "play", "anyway", "play anyway"),
}


def grade_if_costly(view: View, cards: Cards) -> Grade | None:
    """Return the grade of a choice if it is bad enough to warn of, and otherwise None."""
    if not is_gradable(view):
        return None
    graded = grade(view, cards)
    return graded if graded.is_costly else None


def warn(prompter: Prompter, graded: Grade, pinned: Pinned | None) -> bool | NoAnswer:
    """Say what a choice costs, and why if asked. Return whether the player makes it all the same.

    `pinned` draws the hand above the prompt.
    """
    screen = prompter.screen
    warning = f"Tutor: {screen.cards(graded.made.cards)} costs {reason_words.cost(graded)}."
    screen.say(legends.with_cost_explained(screen, warning))
    while True:
        option = prompter.ask("t think again, w why, p play it", _read_option, pinned=pinned)
        if isinstance(option, NoAnswer):
            return option
        if option != "why":
            return option == "play"
        with screen.paged(rows_after=len(prompter.pinned_lines(pinned))):
            screen.say(reason_words.better(screen, graded))
            working_table.show(screen, graded)


def _read_option(line: str) -> str:
    refusal = "Type t to think again, w to see why, or p to play it anyway."
    return answers.read_option(line, _OPTIONS, refusal)
