"""Plays a game with nobody at the keyboard, for the arena, the coach, tests and benchmarks.

Nobody claims a count in such a game, so each hand and crib is pegged at its true worth.
"""

from collections.abc import Callable, Iterator

from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.view import View

Player = Callable[[View], Cards]
"""A function that chooses the cards to discard or play, given the view of the seat to move."""
StopCheck = Callable[[Game], bool]
"""A function that says whether to stop before the game's next move."""


def play_to_end(game: Game, player: Player, until: StopCheck | None = None) -> Game:
    """Let `player` make every seat's discards and plays, and return the same game.

    It stops when the game is over, or as soon as `until` holds.
    """
    for view in turns(game, until):
        make_move(game, view, player(view))
    return game


def turns(game: Game, until: StopCheck | None = None) -> Iterator[View]:
    """Yield the view of each seat that must discard or play, and count the shows in between.

    This is for a caller that has more to do at each turn than choose. It must call `make_move`
    before it asks for the next turn.
    """
    while not game.end:
        if until and until(game):
            return
        seat = game.waiting[0]
        if game.ask == "show":
            game.apply(Move(seat, "show"))
        else:
            yield game.view(seat)


def make_move(game: Game, view: View, cards: Cards) -> None:
    """Discard or play these cards, whichever the view asks of its seat."""
    game.apply(Move(view.seat, view.ask, cards))
