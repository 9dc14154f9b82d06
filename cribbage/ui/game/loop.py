"""The game loop, for the seats at one keyboard. It cannot tell who hosts them, or where."""

import time
from functools import partial

from cribbage.errors import Illegal, Unreadable
from cribbage.rules.cards import Cards
from cribbage.rules.moves import Offer
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View
from cribbage.table.seat import Seat, must_choose
from cribbage.ui.game import answers, commands, hand, questions
from cribbage.ui.game.prompts import Command, Prompter
from cribbage.ui.game.scene import Scene
from cribbage.ui.reports import advice

_SECONDS = {"discard": 0.4, "play": 0.9, "show": 2.2}
"""How long a person would take, at normal speed."""
_SECOND_PRESS = 0.8
"""Seconds before a handover, so that an Enter pressed twice is dropped as a stray key."""


class GameLoop:
    def __init__(self, scene: Scene, prompter: Prompter, more_commands: list[Command]) -> None:
        self._scene, self._prompter, self._ask = scene, prompter, prompter.ask
        self._screen, self._names = scene.screen, scene.names
        self._seats = {seat.view().seat: seat for seat in scene.seats}
        self._shared = len(self._seats) > 1
        self._handing_over = self._shared and self._screen.is_terminal
        self._at_keyboard: int | None = None
        self._choosing: View | None = None
        prompter.commands = [*commands.for_game(scene, self._hint), *more_commands]

    def play(self) -> None:
        """Play to the end of the game."""
        scene = self._scene
        while not scene.is_over:
            if not (seat := self._next_to_choose()):
                self._watch(scene.seats[0])
                scene.catch_up()
                continue
            view = seat.view()
            if self._handing_over and view.ask == "play" and len(view.playable) == 1:
                self._screen.pause(_SECONDS[view.ask])
                seat.offer(Offer(view.playable))
                scene.catch_up()
                continue
            offer = self._choose(view)
            seat.offer(offer)
            if self._handing_over and offer.cards:
                scene.recap()
            else:
                scene.catch_up()

    def _next_to_choose(self) -> Seat | None:
        waiting = self._scene.seats[0].view().waiting
        here = (self._seats[number] for number in waiting if number in self._seats)
        return next((seat for seat in here if must_choose(seat.view(), seat.terms)), None)

    def _watch(self, seat: Seat) -> None:
        """Let a computer move, or a hand be counted, at the pace of those who watch."""
        view = seat.view()
        if view.showing:
            lay_out = partial(self._scene.narrator.lay_out, view.showing, counted=True)
            lay_out()
        if view.showing and seat.terms.counting == "confirm":
            question, points = questions.confirm(view.showing)
            answer = partial(answers.go_on, also=("add", str(points)))
            self._ask(f"{question} [Enter]", answer, lay_out)
        else:
            self._screen.pause(_SECONDS[view.ask])
        seat.go_on()

    def _hint(self) -> None:
        advice.hint(self._screen, self._names, self._choosing)

    def _choose(self, view: View) -> Offer:
        private = self._handing_over and not view.showing
        if private and self._at_keyboard != view.seat:
            self._screen.gap()
            time.sleep(_SECOND_PRESS)
            name = self._names.whom(view.seat)
            self._ask(f"Pass the keyboard to {name}, then press Enter", answers.go_on)
            self._at_keyboard = view.seat
        self._choosing = view
        self._prompter.wipe = self._wipe if private else None
        try:
            if view.showing:
                lay_out = partial(self._scene.narrator.lay_out, view.showing, counted=False)
                lay_out()
                return Offer(claim=self._ask(questions.CLAIM, answers.claim, lay_out))
            self._draw_hand(view)
            return Offer(self._discard(view) if view.ask == "discard" else self._play(view))
        finally:
            self._choosing = self._prompter.wipe = None
            if private:
                self._screen.clear()

    def _wipe(self) -> None:
        self._screen.clear()
        self._scene.recap()

    def _preview(self, view: View, line: str) -> str:
        """The cards that a line would choose, so that ranks typed for positions show at once."""
        try:
            return f"  = {self._screen.cards(answers.picked(line.strip().lower(), view))}"
        except (Unreadable, Illegal):
            return ""

    def _draw_hand(self, view: View) -> None:
        if self._shared:
            self._screen.say(f"{self._names.whose(view.seat, opening=True)} cards:")
        hand.draw(self._screen, view)

    def _discard(self, view: View) -> Cards:
        size, crib = discard_size(view.players), questions.crib(view, self._names)
        chosen: Cards = ()
        while len(chosen) < size:
            what = f"{self._screen.cards(chosen)} and 1 more" if chosen else size
            answer = partial(answers.discard, view=view, chosen=chosen)
            redraw = partial(self._draw_hand, view)
            chosen = self._ask(
                f"Discard {what} to {crib}", answer, redraw, True, partial(self._preview, view)
            )
        return chosen

    def _play(self, view: View) -> Cards:
        question = questions.play(view)
        if len(view.playable) == 1:
            question = f"Play {self._screen.cards(view.playable)} [Enter]"
        answer, redraw = partial(answers.play, view=view), partial(self._draw_hand, view)
        return self._ask(question, answer, redraw, preview=partial(self._preview, view))
