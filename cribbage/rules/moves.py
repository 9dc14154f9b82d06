"""What a seat offers to do, and the move that the host makes of it."""

from typing import Literal

from msgspec import Struct

from cribbage.rules.cards import Cards

Stage = Literal["discard", "play", "show", "over"]


class Offer(Struct, frozen=True, omit_defaults=True):
    """What a person sends to the host as their move. The host checks it and makes a `Move`."""

    cards: Cards = ()
    claim: int | None = None
    """The player's own count of a hand or crib, in the show."""
    helped: bool = False
    """Whether the player had a hint or a warning first."""
    first: Cards = ()
    """What the player chose alone, before the tutor's warning."""


class Move(Struct, frozen=True, omit_defaults=True):
    """One step of a game: a discard, a card played, or the counting of a hand or crib."""

    seat: int
    kind: Stage
    cards: Cards = ()
    claim: int | None = None
    muggins: bool = False
    """Whether a wrong claim costs points. The host sets it, and a replay trusts it."""
