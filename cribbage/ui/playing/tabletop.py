"""Keeps the table in view on a terminal: the pegs, the cards that others hold, and the pile."""

from collections.abc import Sequence
from functools import partial

from cribbage.rules.scoring import MAX_SHOW
from cribbage.rules.seats import round_from
from cribbage.rules.view import View
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import board, situation
from cribbage.ui.words.narration import Narrator
from cribbage.ui.words.scene import Scene

_ROWS_TO_ASK_FOR_A_DISCARD = 6
"""The scores, the hand and the prompt take two each, at most."""
_SECONDS_A_HOLE = 0.06
_MOST_SECONDS_MOVING = 0.7
_SECONDS_AT_REST = 0.3


class Tabletop:
    """Draws what lies on the table of one game, for everyone to see.

    The lines are pinned above a prompt, or shown during a pause, and are then erased. A pipe and a
    screen reader get none of them.
    """

    def __init__(self, scene: Scene, screen: Screen) -> None:
        """Follow a scene, which will say when a board is drawn or a hand is pegged."""
        self._scene = scene
        self._screen = screen
        self._is_drawn = screen.is_terminal and screen.draws
        self._is_shared_keyboard = len(scene.seats) > 1
        self._top_of_board: int | None = None
        """How many lines had been printed before the whole board was last drawn."""
        scene.on_board_drawn = self._note_board
        scene.on_show_pegged = self.move_peg
        scene.on_recap_told = screen.mark_as_read

    def draw(self, most_rows: int | None = None) -> None:
        """Draw the table as it stands, unless the game is over and the whole board is up.

        To fit in `most_rows`, it leaves out the pegs, and then the rest. If that is below 0, even
        no table would not fit, so nothing is left out.
        """
        if not self._is_drawn or self._scene.is_over:
            return
        screen = self._screen
        view = self._scene.seats[0].view()
        if view.ask == "discard" and self._is_whole_board_in_view():
            pegs = screen.captured(screen.gap)
            # The board's heading has the scores, but not what each side needs.
            has_more_to_say = situation.is_near_the_end(view)
        else:
            pegs = screen.captured(partial(self._draw_pegs, self._scene.lanes()))
            has_more_to_say = True
        facts = screen.captured(partial(self._draw_facts, view)) if has_more_to_say else []
        lines = [*pegs, *facts]
        if most_rows is not None and 0 <= most_rows < len(lines):
            sizes = [["", *facts], facts, []]
            lines = next(size for size in sizes if len(size) <= most_rows)
        for line in lines:
            screen.line(line)

    def pause(self, seconds: float) -> None:
        """Wait, showing as much of the table as leaves the unread text in view."""
        most_rows = self._screen.free_rows() - 1  # The cursor takes a row.
        self._screen.pause(seconds, partial(self.draw, most_rows))

    def _draw_facts(self, view: View) -> None:
        """Say how many cards the others hold, and give the pile, the starter and the scores."""
        names = self._scene.names
        if view.ask == "play":
            seats = round_from(view.seat, view.players)
            if not self._is_shared_keyboard:
                seats = [seat for seat in seats if seat != view.seat]
            situation.draw_cards_held(self._screen, names, view, seats)
        situation.draw(self._screen, names, view)

    def move_peg(self, seat: int) -> None:
        """Show the peg of a seat that has just scored, as it goes hole by hole to its new place."""
        if not self._is_drawn or not self._screen.can_erase:
            return
        self._screen.mark_as_read()  # The player has had a prompt or a pause over this hand.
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
            self._screen.pause(seconds, partial(self._draw_pegs, on_the_way, framed_on=lanes))

    def _note_board(self, narrator: Narrator) -> None:
        if self._is_drawn:
            rows = len(self._screen.captured(narrator.board))
            self._top_of_board = self._screen.lines_printed - rows

    def _is_whole_board_in_view(self) -> bool:
        """Say whether a deal's board is still just above, so that its pegs need no second copy."""
        rows_to_come = _ROWS_TO_ASK_FOR_A_DISCARD
        if self._is_shared_keyboard:
            rows_to_come += 1  # The hand has a title, to say whose it is.
        top = self._top_of_board
        return top is not None and self._screen.still_shows(top, rows_to_come)

    def _draw_pegs(self, lanes: Sequence[board.Lane], framed_on: Sequence[board.Lane] = ()) -> None:
        target = self._scene.seats[0].terms.target
        self._screen.gap()
        board.draw_stretch(self._screen, lanes, target, framed_on)
