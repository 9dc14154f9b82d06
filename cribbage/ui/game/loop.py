"""The loop of a local game, for the seats at one keyboard."""

import time
from collections.abc import Sequence

from cribbage.rules.moves import Offer
from cribbage.table import questions
from cribbage.table.questions import Question
from cribbage.table.seat import SeatBesideHost
from cribbage.ui.asking import answers
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.game.questioner import Questioner
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.words import question_words
from cribbage.ui.words.scene import Scene

_SECOND_PRESS = 0.8
"""Seconds before a handover, so that an Enter pressed twice is dropped as a stray key."""


class GameLoop:
    def __init__(
        self,
        seats: Sequence[SeatBesideHost],
        prompter: Prompter,
        more_commands: list[Command],
        has_tutor: bool = False,
    ) -> None:
        self._prompter, self._screen = prompter, prompter.screen
        self._seats = {seat.view().seat: seat for seat in seats}
        self.scene = Scene(self._screen, seats)
        self._questioner = Questioner(
            self.scene,
            prompter,
            has_tutor,
            lambda view, first: self._seats[view.seat].note_help(first),
        )
        self._hands_over = len(seats) > 1 and self._screen.is_terminal
        self._at_keyboard: int | None = None
        prompter.commands = [*self._questioner.commands, *more_commands]

    def play(self) -> NoAnswer | None:
        """To the end of the game, unless the player leaves it."""
        while True:
            seat = self._next_to_choose()
            question = questions.in_game(seat.view(), seat.terms)
            if question.kind == "another":
                self._questioner.open(question)
                return None
            in_private = self._needs_privacy(question)
            offer = self._in_private(question) if in_private else self._in_the_open(question)
            if isinstance(offer, NoAnswer):
                return offer
            if question.is_move:
                seat.offer(offer)
            else:
                seat.go_on()
            if in_private:
                self.scene.recap()
            self.scene.catch_up()

    def _next_to_choose(self) -> SeatBesideHost:
        """Or any seat, to watch from."""
        first = next(iter(self._seats.values()))
        here = (self._seats[number] for number in first.view().waiting if number in self._seats)
        return next((s for s in here if questions.must_choose(s.view(), s.terms)), first)

    def _needs_privacy(self, question: Question) -> bool:
        return self._hands_over and question.kind in ("discard", "play") and not question.is_forced

    def _in_the_open(self, question: Question) -> Offer | NoAnswer:
        view = question.view
        assert view
        self._questioner.open(question)
        if not self._questioner.answers_itself:
            return self._questioner.ask()
        self._screen.pause(question_words.SECONDS[view.ask])
        return self._questioner.forced_card() if question.is_move else Offer()

    def _in_private(self, question: Question) -> Offer | NoAnswer:
        assert question.view
        seat = question.view.seat
        if self._at_keyboard != seat:
            self._questioner.open(Question("wait"))  # No command may show the last person's cards.
            self._screen.gap()
            time.sleep(_SECOND_PRESS)
            words = f"Pass the keyboard to {self.scene.names.whom(seat)}, then press Enter"
            if no_answer := self._prompter.ask(words, answers.go_on):
                return no_answer
            self._at_keyboard = seat
        self._prompter.wipe = self._wipe
        try:
            self._questioner.open(question)
            return self._questioner.ask()
        finally:
            self._prompter.wipe = None
            self._screen.clear()

    def _wipe(self) -> None:
        self._screen.clear()
        self.scene.recap()
