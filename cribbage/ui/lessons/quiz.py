"""Asks for the count of one hand in a drill, and shows what it was."""

from functools import partial

from cribbage.coach.drills import problems
from cribbage.rules.events import Claim
from cribbage.rules.scoring import total
from cribbage.rules.view import Showing
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import counting, narration, question_words


def count(prompter: Prompter, showing: Showing) -> tuple[bool, list[str]] | NoAnswer:
    """Whether it was counted right, and the kinds of points that may have been missed."""
    screen, parts = prompter.screen, showing.parts
    lay_out = partial(counting.lay_out, screen, "Your", showing)
    lay_out()
    claimed = prompter.ask(question_words.CLAIM, answers.read_claim, lay_out)
    if isinstance(claimed, NoAnswer):
        return claimed
    counting.show_count(screen, parts)
    screen.say(f"You count {claimed}{narration.verdict(Claim(0, claimed, total(parts)))}")
    return claimed == total(parts), problems.kinds_missed(parts, claimed)
