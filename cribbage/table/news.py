"""Defines the kinds of news that a guest's session gives to the terminal or the page to show."""

from typing import NamedTuple

from cribbage.rules.events import Discard, Play
from cribbage.store.record import Record
from cribbage.table.messages import Error, Lobby, Notice, Pass, SeatRequest
from cribbage.table.seen_game import SeenGame


class LobbyChanged(NamedTuple):
    """The server has said who sits where."""

    lobby: Lobby
    before: Lobby | None
    """What it said the time before, or None if this is the first time."""


class GameAdvanced(NamedTuple):
    """The game on the screen has moved on, to the update in `game.shown`."""

    game: SeenGame
    is_first: bool
    """Whether this is the first that the screen has had of that game."""


class GameFinished(NamedTuple):
    """A game has ended and proved genuine. Put it in the history, and call `note_recorded`."""

    number: int
    record: Record
    was_missed: bool
    """Whether the player saw none of it."""


class SeatTakenBack(NamedTuple):
    """The player has taken their seat back from a computer that was standing in."""

    choices: list[Discard | Play]
    """What the computer chose for them in the game in play."""
    began_earlier: bool
    """Whether it also played for them in an earlier game."""
    notice_number: int
    """The number of the notice that told of it."""


class ConnectionChanged(NamedTuple):
    """The connection has dropped, or has been made again."""

    is_up: bool


class RequestRefused(NamedTuple):
    """The table has refused one of the player's requests."""

    request: SeatRequest
    error: Error


News = (
    LobbyChanged | GameAdvanced | GameFinished | SeatTakenBack | ConnectionChanged | RequestRefused
    | Notice | Pass | Error
)  # fmt: skip
