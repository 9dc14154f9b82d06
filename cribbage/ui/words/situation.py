"""All that a choice depends on, but for the hand: the pile, the starter, the crib and the score."""

from cribbage.rules.view import View
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import GLUE, Screen
from cribbage.ui.words.names import Names

_LAST_STREET = 30
"""Once a side is this near home, what each needs is shown."""
_CELLS = 160
"""Two lines of 80 columns, or four of 40."""
_NAME_WIDTHS = (20, 10, 6, 4)


def draw(screen: Screen, names: Names, view: View) -> None:
    """With names as long as there is room for."""
    for width in _NAME_WIDTHS:
        short = names.shortened(width)
        scores = ", ".join(side.replace(" ", GLUE) for side in _sides(short, view))
        lines = text.fold(scores, screen.width)
        if view.starter:
            pile, *rest = _cards(screen, short, view)
            cards = " ".join([pile, *(fact.replace(" ", GLUE) for fact in rest)])
            lines = text.fold(cards, screen.width) + lines
        fits = max(text.width(side) for side in _sides(short, view)) < screen.width
        if fits and len(lines) <= _CELLS // screen.width:
            break
    for line in lines:
        screen.line(line)


def sentences(screen: Screen, names: Names, view: View) -> list[str]:
    """One fact each, for a screen reader."""
    return [*_cards(screen, names, view), f"{', '.join(_sides(names, view))}."]


def _cards(screen: Screen, names: Names, view: View) -> list[str]:
    assert view.starter
    pile = screen.cards(view.pile) if view.pile else "empty"
    return [
        f"Pile {pile}, count{GLUE}{view.count}.",
        f"Starter {screen.cards([view.starter])}.",
        f"{names.whose(view.dealer, opening=True)} crib.",
    ]


def _sides(names: Names, view: View) -> list[str]:
    is_near_home = view.target - max(view.scores) <= _LAST_STREET
    sides = []
    for seat, *_ in names.sides:
        needs = f" ({names.team_verb(seat, 'need')} {view.needs(seat)})" if is_near_home else ""
        sides.append(f"{names.team(seat)} {view.scores[seat]}{needs}")
    return sides
