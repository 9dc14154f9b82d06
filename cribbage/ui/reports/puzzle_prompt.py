"""Sets a position as a question, and says what the answer was worth."""

from functools import partial

from cribbage.coach import grading
from cribbage.coach.drills.problems import Puzzle
from cribbage.coach.grading import Grade
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.reports import advice, legends, position_words
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words.names import Names


def ask(
    prompter: Prompter, names: Names, puzzle: Puzzle, is_from_a_game: bool = False
) -> Grade | NoAnswer:
    """Show a puzzle, ask for the discard or play, give the verdict, and return its grade."""
    screen = prompter.screen
    draw_setting = partial(position_words.situation, screen, names, puzzle.view, is_from_a_game)
    chooser = CardChooser(prompter, names, puzzle.view, draw_setting)
    cards = chooser.ask()
    if isinstance(cards, NoAnswer):
        return cards
    chooser.print_choice()
    graded = grading.grade_among(puzzle.view, puzzle.ratings, cards)
    verdict = advice.verdict(screen, graded)
    screen.say(legends.with_cost_explained(screen, verdict) if graded.is_error else verdict)
    return graded
