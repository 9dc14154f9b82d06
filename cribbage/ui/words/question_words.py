"""How each choice is asked for, on the terminal and on the guest's page."""

from cribbage.rules.scoring import show_points
from cribbage.rules.view import Showing, View
from cribbage.table.questions import Question
from cribbage.ui.terminal import text
from cribbage.ui.words.names import Names

CLAIM = "How many points?"
SECONDS = {"discard": 0.4, "play": 0.9, "show": 2.2}
"""How long a person would take, at normal speed."""


def crib(view: View, names: Names) -> str:
    if view.dealer == view.seat:
        return "your crib"
    return "your partner's crib" if view.own_crib else f"{names.whose(view.dealer)} crib"


def play(view: View) -> str:
    return f"Play a card (count {view.count})" if view.pile else "Play a card (your lead)"


def confirm(showing: Showing) -> tuple[str, int]:
    """The question before a counted hand is pegged, and its points."""
    points = show_points(showing.cards, showing.starter, showing.crib)
    return f"Add {points} to the score" if points else "No points: continue", points


def waiting(question: Question, names: Names) -> str:
    view, people = question.view, [names.whom(seat) for seat in question.awaited]
    if not view:
        return ""
    deed = "count" if view.showing else view.ask
    return f"Waiting for {text.listed(people)} to {deed}" if people else ""


def another(in_match: bool) -> str:
    return "Play the next game?" if in_match else "Another game?"
