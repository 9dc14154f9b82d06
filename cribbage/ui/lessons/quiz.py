"""Asks one question of a drill, grades the answer and explains it."""

from functools import partial

from cribbage.coach import drills, grading
from cribbage.coach.drills import Puzzle
from cribbage.rules.events import Claim
from cribbage.rules.scoring import total
from cribbage.rules.view import Showing, View
from cribbage.ui.asking import answers
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.reports import advice, reason_words
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import counting, narration, question_words
from cribbage.ui.words.names import OPPONENT, Names
from cribbage.user_text import YOU


def names_for(view: View) -> Names:
    other = OPPONENT if view.players == 2 else None
    return Names(tuple(YOU if at == view.seat else other for at in range(view.players)), view.seat)


def count(prompter: Prompter, showing: Showing) -> tuple[bool, list[str]] | NoAnswer:
    """Whether it was counted right, and the kinds of points that may have been missed."""
    screen, parts = prompter.screen, drills.parts_of(showing)
    cards = counting.with_starter(screen, showing.cards, showing.starter)
    lay_out = partial(screen.say, f"Your {'crib' if showing.crib else 'hand'}: {cards}", rest="  ")
    lay_out()
    claimed = prompter.ask(question_words.CLAIM, answers.claim, lay_out)
    if isinstance(claimed, NoAnswer):
        return claimed
    counting.show_count(screen, parts)
    screen.say(f"You count {claimed}{narration.verdict(Claim(0, claimed, total(parts)))}")
    return claimed == total(parts), drills.kinds_missed(parts, claimed)


def choose(prompter: Prompter, puzzle: Puzzle) -> bool | NoAnswer:
    screen, (view, ratings), names = prompter.screen, puzzle, names_for(puzzle.view)
    if any(view.scores):
        screen.say(f"To {view.target}: {names.standing(view.scores)}.")
    if view.match:
        screen.say(f"In a match to {view.match.length}: {names.standing(view.match.points)}.")
    if view.starter:
        thrown, starter = screen.cards(view.discarded), screen.cards([view.starter])
        screen.say(
            f"You threw {thrown} to {question_words.crib(view, names)}. The starter is {starter}."
        )
        earlier = view.plays[: len(view.plays) - len(view.pile)]
        for label, plays in (("Earlier", earlier), ("On the pile", view.plays[len(earlier) :])):
            if said := [f"{names.whom(seat)} {screen.cards([card])}" for seat, card in plays]:
                screen.say(f"{label}: {', '.join(said)}.")
    cards = CardChooser(prompter, names, view).ask()
    if isinstance(cards, NoAnswer):
        return cards
    graded = grading.among(view, ratings, cards)
    best = screen.cards(graded.best.cards)
    if not graded.is_toss_up:
        screen.say(f"Better: {best}. {reason_words.why(screen, names, graded)}")
    elif graded.cost:
        screen.say(f"Right: that is as good as {best}.")
    else:
        screen.say(f"Right. {advice.why_best(screen, names, view, ratings)}")
    return graded.is_toss_up
