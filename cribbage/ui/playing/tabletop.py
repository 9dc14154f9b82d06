"""Keeps the table in view on a terminal: the pegs, the cards that others hold, and the pile."""

from functools import partial

from cribbage.rules.scoring import MAX_SHOW
from cribbage.rules.seats import round_from
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import board, situation
from cribbage.ui.words.scene import Scene

_SECONDS_A_HOLE = 0.06
_MOST_SECONDS_MOVING = 0.7
_SECONDS_AT_REST = 0.3


class Tabletop:
    """Draws what lies on the table of one game, for everyone to see.

    The lines are pinned above a prompt, or shown during a pause, and are then erased. A pipe and a
    screen reader get none of them.
    """

    def __init__(self, scene: Scene, screen: Screen) -> None:
        self._scene = scene
        self._screen = screen
        self._is_drawn = screen.is_terminal and screen.draws

    def draw(self) -> None:
        """Draw the table as it stands, unless the game is over and the whole board is up."""
        if not self._is_drawn or self._scene.is_over:
            return
        view = self._scene.seats[0].view()
        names = self._scene.names
        self._draw_pegs(self._scene.narrator.lanes())
        if view.ask == "play":
            seats = round_from(view.seat, view.players)
            is_shared_keyboard = len(self._scene.seats) > 1
            if not is_shared_keyboard:
                seats = [seat for seat in seats if seat != view.seat]
            situation.draw_cards_held(self._screen, names, view, seats)
        situation.draw(self._screen, names, view)

    def move_peg(self, seat: int) -> None:
        """Show the peg of a seat that has just scored, as it goes hole by hole to its new place."""
        if not self._is_drawn or not self._screen.can_erase:
            return
        names = self._scene.names
        lanes = self._scene.narrator.lanes()
        index = names.sides.index(names.side(seat))
        scorer = lanes[index]
        holes = range(scorer.rear + 1, scorer.front + 1)[-MAX_SHOW:]
        for hole in holes:
            seconds = min(_SECONDS_A_HOLE, _MOST_SECONDS_MOVING / len(holes))
            if hole == scorer.front:
                seconds = _SECONDS_AT_REST
            on_the_way = list(lanes)
            on_the_way[index] = scorer._replace(front=hole)
            self._screen.pause(seconds, partial(self._draw_pegs, on_the_way))

    def _draw_pegs(self, lanes: list[board.Lane]) -> None:
        target = self._scene.seats[0].terms.target
        self._screen.gap()
        board.draw_stretch(self._screen, lanes, target, framed_on=self._scene.narrator.lanes())
