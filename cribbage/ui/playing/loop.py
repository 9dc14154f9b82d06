"""The loop of a local game, for the seats at one keyboard."""

import time
from collections.abc import Sequence

from cribbage.rules.cards import Cards
from cribbage.rules.moves import Offer
from cribbage.rules.view import View
from cribbage.table import questions
from cribbage.table.questions import Question
from cribbage.table.seat import SeatBesideHost
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.playing.questioner import Questioner
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import question_words
from cribbage.ui.words.scene import Scene
from cribbage.user_text import YOU

_NO_ERASING = (
    "This terminal cannot erase, so each hand is scrolled out of sight. Do not scroll back."
)
_HANDOVER_SECONDS = 0.8
"""A handover waits this long, so that an Enter pressed twice is dropped as a stray key."""


class GameLoop:
    """Plays one game at this keyboard: asks each person for their moves, and tells what happens.

    When several people share a terminal, it hides each hand before the keyboard is passed on.
    """

    def __init__(
        self,
        seats: Sequence[SeatBesideHost],
        prompter: Prompter,
        more_commands: list[Command],
        has_tutor: bool = False,
    ) -> None:
        """Sit down at these seats, and give the prompter a game's commands and `more_commands`."""
        self._prompter = prompter
        self._screen = prompter.screen
        self._seats = {seat.view().seat: seat for seat in seats}
        self.scene = Scene(self._screen, seats)
        self._questioner = Questioner(self.scene, prompter, has_tutor, self._note_help)
        self._is_shared_terminal = len(seats) > 1 and self._screen.is_terminal
        self._seat_at_keyboard: int | None = None
        prompter.commands = [*self._questioner.commands, *more_commands]
        prompter.table = self._questioner.tabletop.draw

    def welcome(self) -> None:
        """Tell the prompter who is playing, and warn them if their hands cannot be erased."""
        names = [self._name_at(seat) for seat in self._seats]
        self._prompter.numbers.welcome(names)
        self._prompter.numbers.player = names[0]
        if self._is_shared_terminal and not self._screen.can_erase:
            self._screen.say(_NO_ERASING)

    def _name_at(self, seat: int) -> str:
        return self.scene.names[seat] if len(self._seats) > 1 else YOU

    def play(self) -> NoAnswer | None:
        """Play until the game ends and return None, or return why the player stopped first."""
        while True:
            seat = self._next_seat()
            question = questions.in_game(seat.view(), seat.terms)
            is_over = question.kind == "another"
            if is_over:
                self._questioner.open(question)  # Now no command takes a move to be open.
                return None
            in_private = self._needs_privacy(question)
            offer = self._ask_in_private(question) if in_private else self._ask_openly(question)
            if isinstance(offer, NoAnswer):
                return offer
            if question.is_move:
                seat.offer(offer)
            else:
                seat.make_automatic_move()  # It is a computer's move, or a count.
            if in_private:
                self.scene.recap()  # The screen has been cleared.
            self.scene.catch_up()

    def _note_help(self, view: View, first_choice: Cards) -> None:
        self._seats[view.seat].note_help(first_choice)

    def _next_seat(self) -> SeatBesideHost:
        """Return a person's seat that must choose now or, if none must, any seat to watch from."""
        any_seat = next(iter(self._seats.values()))
        for number in any_seat.view().waiting:
            seat = self._seats.get(number)
            if seat and questions.must_choose(seat.view(), seat.terms):
                return seat
        return any_seat

    def _needs_privacy(self, question: Question) -> bool:
        shows_a_hand = question.kind in ("discard", "play") and not question.is_forced
        return self._is_shared_terminal and shows_a_hand

    def _ask_openly(self, question: Question) -> Offer | NoAnswer:
        """Ask a question that anyone may see. If it needs no answer, only pause over it."""
        assert question.view
        if self._questioner.would_hide_unread_text(question):
            self._questioner.open(Question("wait"))
            if no_answer := self._prompter.ask("Go on [Enter]", answers.read_enter):
                return no_answer
        self._questioner.open(question)
        if not self._questioner.answers_itself:
            return self._questioner.ask()
        self._questioner.tabletop.pause(question_words.SECONDS[question.view.ask])
        if question.is_move:
            return self._questioner.forced_card()
        return Offer()  # The next move is the host's own, so there is nothing to offer.

    def _ask_in_private(self, question: Question) -> Offer | NoAnswer:
        """Have the keyboard passed to the player, ask for their move, and then clear the screen."""
        assert question.view
        if no_answer := self._hand_over_to(question.view.seat):
            return no_answer
        self._prompter.wipe = self._wipe_hand
        try:
            self._questioner.open(question)
            return self._questioner.ask()
        finally:
            self._prompter.wipe = None
            self._screen.clear()

    def _hand_over_to(self, seat: int) -> NoAnswer | None:
        """Wait until this seat's player has the keyboard, or return why they never did."""
        if self._seat_at_keyboard == seat:
            return None
        self._questioner.open(Question("wait"))  # No command may show the last person's cards.
        self._prompter.numbers.player = self._name_at(seat)
        self._screen.gap()
        time.sleep(_HANDOVER_SECONDS)
        words = f"Pass the keyboard to {self.scene.names.whom(seat)}, then press Enter"
        no_answer = self._prompter.ask(words, answers.read_enter)
        if not no_answer:
            self._seat_at_keyboard = seat
        return no_answer

    def _wipe_hand(self) -> None:
        self._screen.clear()
        self.scene.recap()
