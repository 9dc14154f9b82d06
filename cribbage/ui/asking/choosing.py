"""Asks a player for a discard or a card, in a game or in a drill."""

from collections.abc import Callable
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
    """Asks for the cards of one move. It keeps half a discard through any interruption."""

    def __init__(
        self,
        prompter: Prompter,
        names: Names,
        view: View,
        draw_hand: Draw | None = None,
        is_pinned: bool = False,
    ) -> None:
        """Get ready to ask, and draw the hand: with `draw_hand`, or else plainly.

        A hand that `is_pinned` is not drawn now. It stands above each prompt, and goes with it.
        """
        self._prompter = prompter
        self._screen = prompter.screen
        self._names = names
        self._view = view
        self._chosen: Cards = ()
        draw_hand = draw_hand or partial(hand.draw, self._screen, view)
        self.pinned = draw_hand if is_pinned else None
        self._redraw = None if is_pinned else draw_hand
        if not is_pinned:
            draw_hand()

    def ask(self, reminder: str = "", stop: Check | None = None) -> Cards | NoAnswer:
        """Ask until the move is whole. A discard's prompt has the `reminder` if there is room."""
        if self._view.ask == "play":
            return self._ask_for_play(stop)
        return self._ask_for_discard(reminder, stop)

    def _ask_for_play(self, stop: Check | None) -> Cards | NoAnswer:
        view = self._view
        question = question_words.play(view)
        if len(view.playable) == 1:
            question = f"Play {self._screen.cards(view.playable)} [Enter]"
        return self._prompt(question, partial(answers.read_play, view=view), stop)

    def _ask_for_discard(self, reminder: str, stop: Check | None) -> Cards | NoAnswer:
        """Ask until the discard is whole. Its cards may be typed together or one at a time."""
        view = self._view
        size = discard_size(view.players)
        crib = question_words.crib(view, self._names)
        while len(self._chosen) < size:
            what = f"{self._screen.cards(self._chosen)} and 1 more" if self._chosen else str(size)
            read = partial(answers.read_discard, view=view, chosen=self._chosen)
            answer = self._prompt(f"Discard {what} to {crib}", read, stop, reminder)
            if isinstance(answer, NoAnswer):
                return answer
            self._chosen = tuple(card for card in answer if card in view.hand)
            # Anything else in the answer is a rank that could be either of two cards.
            for bare_rank in answer:
                if bare_rank not in view.hand:
                    self._screen.say(self._which_card(bare_rank))
        return self._chosen

    def _prompt(
        self, question: str, read: Callable[[str], Cards], stop: Check | None, reminder: str = ""
    ) -> Cards | NoAnswer:
        """Ask one question, with the hand in sight and a preview of the cards being typed."""
        return self._prompter.ask(
            question,
            read,
            redraw=self._redraw,
            reminder=reminder,
            preview=self._preview,
            stop=stop,
            pinned=self.pinned,
        )

    def _which_card(self, bare_rank: Card) -> str:
        """Return the words that ask which of the cards of this rank is meant."""
        options = [
            f"{hand.positions(self._view, card)} for {self._screen.cards([card])}"
            for card in in_order(self._view.hand)
            if card.rank == bare_rank.rank
        ]
        return f"Which {RANK_NAMES[bare_rank.rank]}? Type {text.listed(options, 'or')}."

    def _preview(self, line: str) -> str:
        """Return the cards that a line would pick, so that a rank typed for a position shows."""
        try:
            cards = answers.pick_cards(line.strip().lower(), self._view, self._chosen)
        except (Unreadable, Illegal):
            return ""
        return f"  = {self._screen.cards(cards)}" if self._screen.draws else ""
