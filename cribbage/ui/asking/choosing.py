"""Asks a player for a discard or a card, in a game or in a drill."""

from functools import partial

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.reading import RANK_NAMES
from cribbage.rules.cards import Card, Cards, in_order
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Draw, Prompter
from cribbage.ui.terminal import text
from cribbage.ui.terminal.keyboard import Check, NoAnswer
from cribbage.ui.words import hand, question_words
from cribbage.ui.words.names import Names


class CardChooser:
    """It draws the hand once, and keeps half a discard through any interruption."""

    def __init__(
        self,
        prompter: Prompter,
        names: Names,
        view: View,
        draw_hand: Draw | None = None,
        is_pinned: bool = False,
    ) -> None:
        """A pinned hand is part of the prompt, and goes with it."""
        self._prompter, self._names, self._view = prompter, names, view
        draw_hand = draw_hand or partial(hand.draw, prompter.screen, view)
        self.pinned = draw_hand if is_pinned else None
        self._redraw = None if is_pinned else draw_hand
        self._chosen: Cards = ()
        if self._redraw:
            self._redraw()

    def ask(self, reminder: str = "", stop: Check | None = None) -> Cards | NoAnswer:
        view, cards = self._view, self._prompter.screen.cards
        ask = partial(
            self._prompter.ask,
            redraw=self._redraw,
            pinned=self.pinned,
            preview=self._preview,
            stop=stop,
        )
        if view.ask == "play":
            forced = len(view.playable) == 1
            question = (
                f"Play {cards(view.playable)} [Enter]" if forced else question_words.play(view)
            )
            return ask(question, partial(answers.play, view=view))
        size, crib = discard_size(view.players), question_words.crib(view, self._names)
        while len(self._chosen) < size:
            what = f"{cards(self._chosen)} and 1 more" if self._chosen else size
            answer = partial(answers.discard, view=view, chosen=self._chosen)
            chosen = ask(f"Discard {what} to {crib}", answer, reminder=reminder)
            if isinstance(chosen, NoAnswer):
                return chosen
            self._chosen = tuple(card for card in chosen if card in view.hand)
            for rank in (card for card in chosen if card not in view.hand):
                self._prompter.screen.say(self._which(rank))
        return self._chosen

    def _which(self, rank: Card) -> str:
        cards, view = self._prompter.screen.cards, self._view
        alike = (card for card in in_order(view.hand) if card.rank == rank.rank)
        choices = [f"{hand.positions(view, card)} for {cards([card])}" for card in alike]
        return f"Which {RANK_NAMES[rank.rank]}? Type {text.listed(choices, 'or')}."

    def _preview(self, line: str) -> str:
        """The cards that a line would choose, so that ranks typed for positions show at once."""
        screen = self._prompter.screen
        try:
            cards = answers.picked(line.strip().lower(), self._view, self._chosen)
        except (Unreadable, Illegal):
            return ""
        return f"  = {screen.cards(cards)}" if screen.draws else ""
