"""How each choice is asked for, on the terminal and on the guest's page."""

from cribbage.rules.scoring import show_points
from cribbage.rules.view import Showing, View
from cribbage.ui.game.names import Names

CLAIM = "How many points?"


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
