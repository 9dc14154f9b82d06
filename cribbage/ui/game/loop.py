"""The game loop, for any mix of people and computers."""

from collections.abc import Callable
from functools import partial

from cribbage.engine.levels import choose
from cribbage.rules.cards import Cards
from cribbage.rules.game import Move
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import discard_size
from cribbage.rules.view import Showing, View
from cribbage.store.record import Record
from cribbage.ui.game import answers, hand
from cribbage.ui.game.prompts import Prompter
from cribbage.ui.game.scene import Scene

_SECONDS = {"discard": 0.4, "play": 0.9, "show": 2.2}
"""How long a person would take, at normal speed."""


class GameLoop:
    def __init__(self, scene: Scene, prompter: Prompter, save: Callable[[Record], None]) -> None:
        self._scene, self._ask, self._save = scene, prompter.ask, save
        self._screen, self._record, self._names = scene.screen, scene.record, scene.names
        self._shared = len(self._record.people) > 1
        self._handing_over = self._shared and self._screen.is_terminal
        self._at_keyboard: int | None = None

    def play(self) -> None:
        """Play to the end of the game, saving each move before anything comes of it."""
        record, game = self._record, self._record.game
        while not game.end:
            seat = min(game.waiting, key=lambda seat: not record.seats[seat])
            view = game.view(seat)
            if view.showing:
                move = self._count(view, view.showing)
            elif record.seats[seat]:
                move = Move(seat, view.ask, self._person(view))
            else:
                move = Move(seat, view.ask, choose(record.settings.level, view))
                self._pause(view)
            record.apply(move)
            self._save(record)
            if self._handing_over and move.cards and record.seats[seat]:
                self._scene.recap()
            else:
                self._scene.catch_up()

    def _pause(self, view: View) -> None:
        self._screen.pause(_SECONDS[view.ask], self._record.settings.speed)

    def _person(self, view: View) -> Cards:
        if self._handing_over and self._at_keyboard != view.seat:
            self._screen.gap()
            name = self._names.whom(view.seat)
            self._ask(f"Pass the keyboard to {name}, then press Enter", answers.go_on)
            self._at_keyboard = view.seat
        try:
            self._draw_hand(view)
            return self._discard(view) if view.ask == "discard" else self._play(view)
        finally:
            if self._handing_over:
                self._screen.clear()

    def _draw_hand(self, view: View) -> None:
        if self._shared:
            self._screen.say(f"{self._names.whose(view.seat, opening=True)} cards:")
        hand.draw(self._screen, view)

    def _discard(self, view: View) -> Cards:
        size = discard_size(view.players)
        crib = "your crib" if view.dealer == view.seat else f"{self._names.whose(view.dealer)} crib"
        if view.own_crib and view.dealer != view.seat:
            crib = "your partner's crib"
        chosen: Cards = ()
        while len(chosen) < size:
            what = f"{self._screen.cards(chosen)} and 1 more" if chosen else size
            answer = partial(answers.discard, view=view, chosen=chosen)
            chosen = self._ask(
                f"Discard {what} to {crib}", answer, view, partial(self._draw_hand, view)
            )
        return chosen

    def _play(self, view: View) -> Cards:
        question = f"Play a card (count {view.count})" if view.pile else "Play a card (your lead)"
        if len(view.playable) == 1:
            question = f"Play {self._screen.cards(view.playable)} [Enter]"
        return self._ask(
            question, partial(answers.play, view=view), view, partial(self._draw_hand, view)
        )

    def _count(self, view: View, showing: Showing) -> Move:
        counting = self._record.counting
        claiming = counting in ("self", "muggins") and self._record.seats[view.seat] is not None
        lay_out = partial(self._scene.narrator.lay_out, showing, counted=not claiming)
        lay_out()
        if claiming:
            claim = self._ask("How many points?", answers.claim, view, lay_out)
            return Move(view.seat, "show", claim=claim, muggins=counting == "muggins")
        if counting == "confirm":
            points = show_points(showing.cards, showing.starter, showing.crib)
            question = f"Add {points} to the score" if points else "No points: continue"
            self._ask(
                f"{question} [Enter]",
                lambda line: answers.go_on(line, "add", str(points)),
                None,
                lay_out,
            )
        else:
            self._pause(view)
        return Move(view.seat, "show")
