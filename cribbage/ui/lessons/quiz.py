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


def ask_for_count(prompter: Prompter, showing: Showing) -> problems.CountAnswer | NoAnswer:
    """Ask what a hand scores. Return whether that was right, and the kinds of points missed."""
    screen = prompter.screen
    lay_out = partial(counting.lay_out, screen, "Your", showing)
    lay_out()
    claimed = prompter.ask(question_words.CLAIM, answers.read_claim, redraw=lay_out)
    if isinstance(claimed, NoAnswer):
        return claimed
    parts = showing.parts
    claim = Claim(seat=0, claimed=claimed, actual=total(parts))
    counting.show_count(screen, parts)
    screen.say(f"You count {claimed}{narration.verdict(claim)}")
    return claimed == claim.actual, problems.kinds_missed(parts, claimed)
