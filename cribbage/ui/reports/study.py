"""Steps through the errors of a reviewed game, to see why and to try each again."""

from typing import Literal

from cribbage.coach.drills.problems import Puzzle
from cribbage.coach.review.choices import Choice
from cribbage.coach.review.game_review import Review
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.reports import (
    advice,
    choice_words,
    legends,
    position_words,
    puzzle_prompt,
    reason_words,
    working_table,
)
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words.names import Names

_Option = Literal["next", "back", "try", "why", "command"]
_OPTIONS: dict[_Option, tuple[str, ...]] = {
    "next": ("", "n", "next"),
    "back": ("b", "back"),
    "try": ("t", "try"),
    "why": ("w", "why"),
    "command": ("c", "command"),
}
_KEYS = (
    "t tries it again, w shows why, c shows what to type to see this hand another day, "
    "b goes back, and q stops"
)


def errors(review: Review, deal: int | None = None) -> list[Choice]:
    """Return the errors that the people at this keyboard made alone, in one deal or in all."""
    own = [choice for choice in review.choices if choice.view.seat in review.kept_seats]
    if deal is not None:
        own = [choice for choice in own if choice.deal == deal]
    return [choice for choice in own if choice.unaided and choice.unaided.is_error]


def step_through(prompter: Prompter, review: Review, mistakes: list[Choice]) -> None:
    """Show each mistake in turn, going forward or back, until the last is passed or they quit."""
    screen = prompter.screen
    names = Names(review.seats, review.you)
    usual_commands = prompter.commands
    # The commands of the game that has ended would only mislead here.
    prompter.commands = [Command("i|info", "what a cost is", lambda _: legends.show_all(screen))]
    screen.say(legends.with_cost_explained(screen, f"At each error, {_KEYS}."))
    index = 0
    while index < len(mistakes):
        screen.gap()
        screen.say(f"Error {index + 1} of {len(mistakes)}, in deal {mistakes[index].deal}")
        if len(review.kept_seats) > 1:  # The error's maker will take the keyboard to try again.
            prompter.numbers.player = names[mistakes[index].view.seat]
        direction = _look_at(prompter, names, mistakes[index])
        if isinstance(direction, NoAnswer):
            break
        index = index + 1 if direction == "next" else max(index - 1, 0)
    prompter.commands = usual_commands


def _look_at(prompter: Prompter, names: Names, mistake: Choice) -> _Option | NoAnswer:
    """Show one mistake and serve the player's requests, until they say "next" or "back".

    The better choice stays hidden until it is asked for, so that a second try is a real one.
    """
    screen = prompter.screen
    view = mistake.view
    graded = mistake.first or mistake.grade  # If the tutor spoke, the error is the first choice.
    position_words.set_out(screen, names, view, prompter.numbers.are_ranks, is_from_a_game=True)
    chose = "first chose" if mistake.first else "chose"
    cards = screen.cards(graded.made.cards)
    screen.say(f"{names[view.seat]} {chose} {cards}, which cost {reason_words.cost(graded)}.")
    last_verdict = ""
    while True:
        option = prompter.ask("t try, w why, or next [Enter]", _read_option)
        if option == "why":
            if reason_words.why(screen, graded) in last_verdict:  # The reason is just above.
                screen.say(f"Better: {screen.cards(graded.best.cards)}.")
            else:
                screen.say(choice_words.better(screen, names, graded))
            working_table.show(screen, graded)
        elif option == "command":
            choice_words.command(screen, graded)
        elif option == "try":
            puzzle = Puzzle(view, graded.ratings)
            second_try = puzzle_prompt.ask(prompter, names, puzzle, is_from_a_game=True)
            if isinstance(second_try, NoAnswer):
                return second_try
            last_verdict = advice.verdict(screen, second_try)
        else:
            return option


def _read_option(line: str) -> _Option:
    return answers.read_option(line, _OPTIONS, refusal=f"Enter goes on, {_KEYS}.")
