"""What a seat offers to do, and the move that the host makes of it."""

from typing import Literal

from msgspec import Struct

from cribbage.rules.cards import Cards

Stage = Literal["discard", "play", "show", "over"]


class Offer(Struct, frozen=True, omit_defaults=True):
    """All that a seat has a say in."""

    cards: Cards = ()
    claim: int | None = None
    """In the show: the player's own count."""
    helped: bool = False
    """Whether the player had a hint or a warning first."""
    first: Cards = ()
    """What the player chose alone, before the tutor's warning."""


class Move(Struct, frozen=True, omit_defaults=True):
    seat: int
    kind: Stage
    cards: Cards = ()
    claim: int | None = None
    muggins: bool = False
    """Whether a wrong claim costs points. The host sets it, and a replay trusts it."""
