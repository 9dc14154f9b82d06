"""The terms of a table: what everyone who sits at it may know."""

from typing import Literal, get_args

from msgspec import Struct

from cribbage.rules.house_rules import HouseRules
from cribbage.rules.match import Match

Level = Literal["easy", "normal", "expert"]
Counting = Literal["confirm", "auto", "self", "muggins"]
Speed = Literal["normal", "fast", "instant"]
LEVELS: tuple[Level, ...] = get_args(Level)
"""The levels run from the weakest to the strongest."""
COUNTINGS: tuple[Counting, ...] = get_args(Counting)
SPEEDS: tuple[Speed, ...] = get_args(Speed)

Seats = tuple[str | None, ...]
"""A person's name for each seat, or None for a computer."""


class Original(Struct, frozen=True):
    """The finished game whose cards `play --swap` deals again, to the other seats."""

    id: str
    scores: tuple[int, ...]
    level: Level


class Terms(HouseRules, frozen=True):
    """Who is playing and under what conditions. Unlike a setup, it has no secret in it."""

    seats: Seats
    you: int | None
    """The seat that the screen calls "you", if any."""
    target: int
    level: Level
    counts_against: Level
    """The weakest level that has moved, which is the one that goes in the player's record."""
    counting: Counting
    """How hands are counted in this deal."""
    match: Match | None = None
    """The match that this game belongs to, without its seed."""
    original: Original | None = None
    hints: bool = True

    def claims(self, seat: int) -> bool:
        """Say whether this seat counts its own hands."""
        return self.counting in ("self", "muggins") and self.seats[seat] is not None
