"""Asks a player for a discard or a card, in a game or in a drill."""

from collections.abc import Callable
from functools import partial

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.cards import Cards
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.words import questions
from cribbage.ui.words.names import Names


def ask_for_cards(
    prompter: Prompter, names: Names, view: View, draw_hand: Callable[[], None], reminder: str = ""
) -> Cards:
    screen = prompter.screen

    def preview(line: str) -> str:
        """The cards that a line would choose, so that ranks typed for positions show at once."""
        try:
            cards = answers.picked(line.strip().lower(), view)
        except (Unreadable, Illegal):
            return ""
        return f"  = {screen.cards(cards)}" * screen.draws

    draw_hand()
    if view.ask == "play":
        forced = len(view.playable) == 1
        question = f"Play {screen.cards(view.playable)} [Enter]" if forced else questions.play(view)
        return prompter.ask(question, partial(answers.play, view=view), draw_hand, preview=preview)
    size, crib = discard_size(view.players), questions.crib(view, names)
    chosen: Cards = ()
    while len(chosen) < size:
        what = f"{screen.cards(chosen)} and 1 more" if chosen else size
        answer = partial(answers.discard, view=view, chosen=chosen)
        chosen = prompter.ask(f"Discard {what} to {crib}", answer, draw_hand, reminder, preview)
    return chosen
