"""Speaks up before a costly move is made."""

from cribbage.coach.grading import COST_EXPLAINED, Grade, grade
from cribbage.errors import Unreadable
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.ui.asking.prompts import Draw, Prompter
from cribbage.ui.reports import reason_words, working_table
from cribbage.ui.terminal.keyboard import NoAnswer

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


def costly(view: View, cards: Cards) -> Grade | None:
    if view.ask != "discard" and not view.has_choice:
        return None
    graded = grade(view, cards)
    return graded if graded.is_costly else None


def warn(prompter: Prompter, graded: Grade, pinned: Draw | None, is_first: bool) -> bool | NoAnswer:
    """Whether the player goes ahead all the same."""
    screen, unit = prompter.screen, f" {COST_EXPLAINED}" if is_first else ""
    screen.say(f"Tutor: {screen.cards(graded.made.cards)} costs {reason_words.cost(graded)}.{unit}")
    while (
        wanted := prompter.ask("t think again, w why, p play it", _answer, pinned=pinned)
    ) == "why":
        with screen.paged(len(screen.captured(pinned))):
            screen.say(reason_words.better(screen, graded))
            working_table.show(screen, graded)
    return wanted if isinstance(wanted, NoAnswer) else wanted == "play"
