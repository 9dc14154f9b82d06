"""One graded choice of a finished game: what was done, what it cost, and how to ask it again."""

import sys

from cribbage.coach.grading import Grade
from cribbage.coach.review import position_commands
from cribbage.coach.review.choices import Choice
from cribbage.rules.cards import in_order
from cribbage.ui.reports import reason_words
from cribbage.ui.terminal import text
from cribbage.ui.terminal.display import Display
from cribbage.ui.words.names import Names
from cribbage.user_text import YOU

_INDENT, _GOES_ON = "  ", " \\"


def deed(screen: Display, made: Choice) -> str:
    """It follows the player's name."""
    view, chosen = made.view, screen.cards(made.grade.made.cards)
    if view.ask == "discard":
        words = f"threw {chosen}"
    elif view.pile:
        words = f"played {chosen} on {screen.cards(view.pile)} (count {view.count})"
    else:
        words = f"led {chosen}"
    return words + help_given(screen, made)


def help_given(screen: Display, made: Choice) -> str:
    if not made.first:
        return ", with help" if made.helped else ""
    if made.first.made == made.grade.made:
        return ", despite a warning"
    return f", after a warning against {screen.cards(made.first.made.cards)}"


def explain(screen: Display, names: Names, made: Choice) -> None:
    view = made.view
    screen.gap()
    screen.say(
        f"Deal {made.deal}, {names.whose(view.dealer)} crib. {names.standing(view.scores)}.",
        right=f"cost {reason_words.cost(made.grade)}",
    )
    starter = f" The starter was {screen.cards([view.starter])}." if view.starter else ""
    held = screen.cards(in_order(view.hand))
    screen.say(f"{names[view.seat]} held {held} and {deed(screen, made)}.{starter}", _INDENT)
    screen.say(better(screen, names, made.grade), _INDENT)


def better(screen: Display, names: Names, graded: Grade) -> str:
    name = names[graded.view.seat]
    return reason_words.better(screen, graded, None if name == YOU else name)


def command(screen: Display, graded: Grade) -> None:
    """Folded as a shell allows, so that it can still be pasted. Windows' two shells disagree."""
    words = position_commands.arguments_for(graded.view, graded.made.cards)
    arguments = (f'"{word}"' if " " in word else word for word in words)
    whole = " ".join(["cribbage", *arguments])
    if sys.platform == "win32" or not screen.draws:
        screen.line(_INDENT + whole)
        return
    lines = text.fold(whole, screen.width - len(_GOES_ON), _INDENT, _INDENT * 2)
    for line in lines[:-1]:
        screen.line(line + _GOES_ON)
    screen.line(lines[-1])
