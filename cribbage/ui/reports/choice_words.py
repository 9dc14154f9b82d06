"""One graded choice of a finished game: what was done, what it cost, and how to ask it again."""

import sys

from cribbage.coach import commands
from cribbage.coach.choices import Choice
from cribbage.coach.grading import Grade
from cribbage.rules.cards import in_order
from cribbage.rules.view import View
from cribbage.ui.reports import reason_words
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names

_NO_COST, _NO_POINTS = 0.0005, 0.05
"""Less than these would show as 0.0."""
_INDENT, _GOES_ON = "  ", " \\"


def price(graded: Grade) -> str:
    """`cost 3.1%, 1.4 points`, without any figure that rounds to nothing."""
    figures = []
    if graded.cost >= _NO_COST:
        figures.append(f"{graded.cost:.1%}")
    if graded.points >= _NO_POINTS:
        figures.append(f"{graded.points:.1f} points")
    if abs(graded.match_cost - graded.cost) >= _NO_COST:
        figures.append(f"{graded.match_cost:.1%} with the match")
    return f"cost {', '.join(figures)}" if figures else ""


def deed(screen: Screen, made: Choice) -> str:
    """It follows the player's name."""
    view, chosen = made.view, screen.cards(made.grade.made.cards)
    if view.ask == "discard":
        words = f"threw {chosen}"
    elif view.pile:
        words = f"played {chosen} on {screen.cards(view.pile)} (count {view.count})"
    else:
        words = f"led {chosen}"
    return words + help_given(screen, made)


def help_given(screen: Screen, made: Choice) -> str:
    if not made.first:
        return ", with help" if made.helped else ""
    if made.first.made == made.grade.made:
        return ", despite a warning"
    return f", after a warning against {screen.cards(made.first.made.cards)}"


def explain(screen: Screen, names: Names, made: Choice) -> None:
    view = made.view
    screen.gap()
    screen.say(
        f"Deal {made.deal}, {names.whose(view.dealer)} crib. {names.standing(view.scores)}.",
        right=price(made.grade),
    )
    starter = f" The starter was {screen.cards([view.starter])}." if view.starter else ""
    held = screen.cards(in_order(view.hand))
    screen.say(f"{names[view.seat]} held {held} and {deed(screen, made)}.{starter}", _INDENT)
    screen.say(reason_words.better(screen, names, made.grade), _INDENT)


def command(screen: Screen, view: View) -> None:
    """Folded as a shell allows, so that it can still be pasted. Windows' two shells disagree."""
    arguments = (f'"{word}"' if " " in word else word for word in commands.asking(view))
    whole = " ".join(["cribbage", *arguments])
    if sys.platform == "win32" or not screen.draws:
        screen.line(_INDENT + whole)
        return
    lines = text.fold(whole, screen.width - len(_GOES_ON), _INDENT, _INDENT * 2)
    for line in lines[:-1]:
        screen.line(line + _GOES_ON)
    screen.line(lines[-1])
