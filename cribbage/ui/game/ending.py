"""The question after a game."""

from collections.abc import Callable

from cribbage.errors import Unreadable
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.words import questions

_REVIEW = ("v", "review")


def wants_more(prompter: Prompter, in_match: bool, review: Callable[[], None] | None) -> bool:
    """A pipe is not asked: its match goes on, and its single game is the last."""
    screen = prompter.screen
    if not screen.is_terminal:
        return in_match

    def answer(line: str) -> bool | None:
        if line in _REVIEW and not review:
            raise Unreadable("This game cannot be reviewed.")
        return None if line in _REVIEW else answers.yes(line, default=in_match)

    question = f"{questions.another(in_match)} {'[Y/n]' if in_match else '[y/N]'}"
    screen.gap()
    if review:
        screen.say("Type v for a review: what was luck, and what was skill.")
    while (wanted := prompter.ask(question, answer)) is None and review:
        screen.gap()
        review()
        screen.gap()
    return bool(wanted)
