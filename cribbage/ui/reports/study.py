"""Steps through the errors of a reviewed game, to see why and to try each again."""

from typing import Literal

from cribbage.coach.drills.problems import Puzzle
from cribbage.coach.grading import COST_EXPLAINED
from cribbage.coach.review.choices import Choice
from cribbage.coach.review.game_review import Review
from cribbage.errors import Unreadable
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.reports import choice_words, position_words, puzzle, reason_words, working_table
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words.names import Names

Step = Literal["next", "back", "try", "why", "command"]
_SPELLINGS: dict[Step, tuple[str, ...]] = {
    "next": ("", "n", "next"),
    "back": ("b", "back"),
    "try": ("t", "try"),
    "why": ("w", "why"),
    "command": ("c", "command"),
}
_KEYS = "t tries it again, w shows why, c gives its command, b goes back, and q stops"


def errors(review: Review, deal: int | None = None) -> list[Choice]:
    """Those of the people at this keyboard, in order."""
    return [
        made
        for made in review.choices
        if made.view.seat in review.kept_seats
        and deal in (None, made.deal)
        and made.unaided
        and made.unaided.is_error
    ]


def step_through(prompter: Prompter, review: Review, found: list[Choice]) -> None:
    names, screen = Names(review.seats, review.you), prompter.screen
    usual_commands, prompter.commands = prompter.commands, []
    screen.say(f"{COST_EXPLAINED} At each error, {_KEYS}.")
    at = 0
    while at < len(found):
        screen.gap()
        screen.say(f"Error {at + 1} of {len(found)}, in deal {found[at].deal}")
        step = _look_at(prompter, names, found[at])
        if isinstance(step, NoAnswer):
            break
        at = at + 1 if step == "next" else max(at - 1, 0)
    prompter.commands = usual_commands


def _look_at(prompter: Prompter, names: Names, made: Choice) -> Step | NoAnswer:
    """The better choice stays hidden until it is asked for, so that a second try is a real one."""
    screen, view, graded = prompter.screen, made.view, made.first or made.grade
    position_words.set_out(screen, names, view)
    chosen = f"{'first ' if made.first else ''}chose {screen.cards(graded.made.cards)}"
    screen.say(f"{names[view.seat]} {chosen}, which cost {reason_words.cost(graded)}.")
    while True:
        step = prompter.ask("t try, w why, or next [Enter]", _step)
        if step == "why":
            screen.say(choice_words.better(screen, names, graded))
            working_table.show(screen, graded)
        elif step == "command":
            choice_words.command(screen, graded)
        elif step != "try":
            return step
        elif isinstance(
            left := puzzle.ask(prompter, names, Puzzle(view, graded.ratings)), NoAnswer
        ):
            return left


def _step(line: str) -> Step:
    for step, spellings in _SPELLINGS.items():
        if line in spellings:
            return step
    raise Unreadable(f"Enter goes on, {_KEYS}.")
