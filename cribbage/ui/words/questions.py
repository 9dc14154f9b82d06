"""How each choice is asked for, on the terminal and on the guest's page."""

from cribbage.rules.scoring import show_points
from cribbage.rules.terms import Terms
from cribbage.rules.view import Showing, View
from cribbage.ui.terminal import text
from cribbage.ui.words.names import Names

CLAIM = "How many points?"
NO_HINTS = "The host has not allowed hints at this table."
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


def awaited(view: View, terms: Terms) -> list[int]:
    """The people for whose choice the table waits."""
    return [s for s in view.waiting if terms.seats[s] and (not view.showing or terms.claims(s))]


def waiting(view: View, terms: Terms, names: Names) -> str:
    people = [names.whom(seat) for seat in awaited(view, terms)]
    deed = "count" if view.showing else view.ask
    return f"Waiting for {text.listed(people)} to {deed}" if people else ""


def another(in_match: bool) -> str:
    return "Play the next game?" if in_match else "Another game?"
