"""How each choice is asked for, on the terminal and on the guest's page."""

from cribbage.rules.view import View
from cribbage.table.questions import Question
from cribbage.ui.terminal import text
from cribbage.ui.words.names import Names

CLAIM = "How many points?"
SECONDS = {"discard": 0.4, "play": 0.9, "show": 2.2}
"""At normal speed, a move that nobody is asked for takes about as long as a person would."""


def crib(view: View, names: Names) -> str:
    """Return whose crib it is, such as `your crib`, as the player with this view would say it."""
    if view.dealer == view.seat:
        return "your crib"
    return "your partner's crib" if view.own_crib else f"{names.whose(view.dealer)} crib"


def play(view: View) -> str:
    return f"Play a card (count {view.count})" if view.pile else "Play a card (your lead)"


def confirm(points: int, whose: str) -> str:
    """Return the question that is asked before a counted hand is pegged."""
    return f"Add {points} to {whose} score" if points else "No points: continue"


def waiting(question: Question, names: Names) -> str:
    """Return whom the table is waiting for and why, or nothing if it waits for no person."""
    if not (question.view and question.awaited):
        return ""
    people = text.listed([names.whom(seat) for seat in question.awaited])
    action = "count" if question.view.showing else question.view.ask
    return f"Waiting for {people} to {action}"


def another(in_match: bool) -> str:
    return "Play the next game?" if in_match else "Another game?"
