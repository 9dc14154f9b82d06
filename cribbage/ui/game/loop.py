"""The game loop, for the seats at one keyboard. It cannot tell who hosts them, or where."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.rules.cards import Cards
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Terms
from cribbage.rules.view import View
from cribbage.table.seat import Seat, must_choose
from cribbage.ui.asking import answers
from cribbage.ui.asking.choosing import ask_for_cards
from cribbage.ui.asking.prompts import Command, Prompter
from cribbage.ui.game import commands
from cribbage.ui.words import hand, questions
from cribbage.ui.words.scene import Scene

_SECOND_PRESS = 0.8
"""Seconds before a handover, so that an Enter pressed twice is dropped as a stray key."""


class _Overtaken(Exception):
    """A stand-in made the choice while this player was cut off."""


class GameLoop:
    def __init__(
        self,
        scene: Scene,
        prompter: Prompter,
        more_commands: list[Command],
        has_tutor: bool = False,
    ) -> None:
        self._scene, self._prompter, self._ask = scene, prompter, prompter.ask
        self._screen, self._names = scene.screen, scene.names
        self._seats = {seat.view().seat: seat for seat in scene.seats}
        self._shared = len(self._seats) > 1
        self._handing_over = self._shared and self._screen.is_terminal
        self._at_keyboard: int | None = None
        self._choosing: View | None = None
        self._has_tutor, self._helped = has_tutor, False
        prompter.after_news = self._keep_up
        prompter.commands = [
            *commands.for_game(scene, self._hint, self._repeat_hand),
            *more_commands,
        ]

    def play(self) -> None:
        """Play to the end of the game."""
        while not self._scene.is_over:
            if seat := self._next_to_choose():
                with suppress(_Overtaken):
                    self._move(seat)
            else:
                self._watch(self._scene.seats[0])
            self._scene.catch_up()

    def _next_to_choose(self) -> Seat | None:
        waiting = self._scene.seats[0].view().waiting
        here = (self._seats[number] for number in waiting if number in self._seats)
        return next((seat for seat in here if must_choose(seat.view(), seat.terms)), None)

    def _watch(self, seat: Seat) -> None:
        """Let another seat move, or a hand be counted, at the pace of those who watch."""
        view, terms = seat.view(), seat.terms
        people = questions.awaited(view, terms)
        if view.showing:
            lay_out = partial(self._scene.narrator.lay_out, view.showing, counted=not people)
            lay_out()
        if view.showing and terms.counting == "confirm":
            question, points = questions.confirm(view.showing)
            answer = partial(answers.go_on, also=("add", str(points)))
            self._ask(f"{question} [Enter]", answer, lay_out)
        elif not people:
            self._prompter.pause(questions.SECONDS[view.ask])
        self._prompter.wait(questions.waiting(view, terms, self._names), seat.go_on)

    def _move(self, seat: Seat) -> None:
        view = seat.view()
        if not self._handing_over or view.showing:
            seat.offer(self._choose(seat))
        elif view.ask == "play" and len(view.playable) == 1:
            self._prompter.pause(questions.SECONDS[view.ask])
            seat.offer(Offer(view.playable))
        else:
            with self._in_private(view.seat):
                offer = self._choose(seat)
            seat.offer(offer)
            self._scene.recap()

    @contextmanager
    def _in_private(self, seat: int) -> Iterator[None]:
        if self._at_keyboard != seat:
            self._screen.gap()
            time.sleep(_SECOND_PRESS)
            name = self._names.whom(seat)
            self._ask(f"Pass the keyboard to {name}, then press Enter", answers.go_on)
            self._at_keyboard = seat
        self._prompter.wipe = self._wipe
        try:
            yield
        finally:
            self._prompter.wipe = None
            self._screen.clear()

    def _choose(self, seat: Seat) -> Offer:
        view = self._choosing = seat.view()
        self._helped = False
        try:
            if self._prompter.news:
                self._keep_up()
            if view.showing:
                lay_out = partial(self._scene.narrator.lay_out, view.showing, counted=False)
                lay_out()
                return Offer(claim=self._ask(questions.CLAIM, answers.claim, lay_out))
            cards = self._cards(view, seat.terms)
            return Offer(cards, helped=self._helped)
        finally:
            self._choosing = None

    def _keep_up(self) -> None:
        """While a choice is open, tell what others do meanwhile: they discard at the same time."""
        if asked := self._choosing:
            seat = self._seats[asked.seat]
            while seat.go_on():
                self._scene.catch_up()
                if replace(seat.view(), waiting=asked.waiting) != asked:
                    raise _Overtaken

    def _hint(self) -> None:
        if not self._scene.seats[0].terms.hints:
            raise Illegal(questions.NO_HINTS)
        from cribbage.ui.reports import advice  # Like the tutor, it is not loaded at start-up.

        advice.hint(self._screen, self._names, self._choosing)
        self._helped = True

    def _wipe(self) -> None:
        self._screen.clear()
        self._scene.recap()

    def _draw_hand(self, view: View) -> None:
        if self._shared:
            self._screen.say(f"{self._names.whose(view.seat, opening=True)} cards:")
        hand.draw(self._screen, view)

    def _cards(self, view: View, terms: Terms) -> Cards:
        """A choice that is made again after a warning stands."""
        reminder = " (h hint, ? help)" if terms.hints else " (? help)"
        draw_hand, warned = partial(self._draw_hand, view), set[Cards]()
        while True:
            cards = ask_for_cards(self._prompter, self._names, view, draw_hand, reminder)
            if not self._has_tutor or cards in warned:
                return cards
            from cribbage.ui.game import tutor

            if (goes_ahead := tutor.warn(self._prompter, self._names, view, cards)) is not None:
                self._helped = True
                warned.add(cards)
            if goes_ahead is not False:
                return cards

    def _repeat_hand(self) -> None:
        """Where the screen draws, an open choice draws its hand again by itself."""
        view = self._choosing or (None if self._shared else self._scene.seats[0].view())
        if not (view and view.hand):
            self._screen.say("There is no hand to show just now.")
        elif not (self._choosing and self._screen.draws):
            hand.draw(self._screen, view)
        else:
            self._screen.gap()
