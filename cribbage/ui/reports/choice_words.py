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

_INDENT = "  "
_CONTINUATION = " \\"
"""This tells a shell that a command goes on in the next line."""


def _action(screen: Display, choice: Choice) -> str:
    """Return what the player did, such as `threw 5S 5H`, in words that follow their name."""
    view = choice.view
    cards = screen.cards(choice.grade.made.cards)
    if view.ask == "discard":
        return f"threw {cards}"
    if view.pile:
        return f"played {cards} on {screen.cards(view.pile)} (count {view.count})"
    return f"led {cards}"


def help_given(screen: Display, choice: Choice) -> str:
    """Return a clause such as `, with help`, or nothing if the choice was made alone."""
    if not choice.first:
        return ", with help" if choice.helped else ""
    if choice.first.made == choice.grade.made:
        return ", despite a warning"
    return f", after a warning against {screen.cards(choice.first.made.cards)}"


def explain(screen: Display, names: Names, choice: Choice) -> None:
    """Show an error in three parts: the deal and the cost, what was done, and what was better."""
    view = choice.view
    screen.gap()
    screen.say(
        f"Deal {choice.deal}, {names.whose(view.dealer)} crib. {names.standing(view.scores)}.",
        right=f"cost {reason_words.cost(choice.grade)}",
    )
    held = screen.cards(in_order(view.hand))
    action = _action(screen, choice) + help_given(screen, choice)
    starter = f" The starter was {screen.cards([view.starter])}." if view.starter else ""
    screen.say(f"{names[view.seat]} held {held} and {action}.{starter}", _INDENT)
    screen.say(better(screen, names, choice.grade), _INDENT)


def better(screen: Display, names: Names, graded: Grade) -> str:
    """Return the better choice and its reason, naming its player unless that is the reader."""
    name = names[graded.view.seat]
    return reason_words.better(screen, graded, whom=None if name == YOU else name)


def command(screen: Display, graded: Grade) -> None:
    """Show the command that rates this choice again, folded so that it can still be pasted."""
    arguments = position_commands.arguments_for(graded.view, graded.made.cards)
    quoted = [f'"{argument}"' if " " in argument else argument for argument in arguments]
    whole = " ".join(["cribbage", *quoted])
    # Windows' two shells continue a line in different ways, so there it is not folded.
    if sys.platform == "win32" or not screen.draws:
        screen.line(_INDENT + whole)
        return
    lines = text.fold(whole, screen.width - len(_CONTINUATION), first=_INDENT, rest=_INDENT * 2)
    for line in lines[:-1]:
        screen.line(line + _CONTINUATION)
    screen.line(lines[-1])
