"""Defines all that a screen is given of a game, whether its host is in this process or far away."""

from collections.abc import Sequence
from typing import Protocol

from cribbage.rules.cards import Cards
from cribbage.rules.events import Event
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Terms
from cribbage.rules.view import View


class Seat(Protocol):
    """One player's knowledge of a game. It has no hidden card and no seed."""

    @property
    def terms(self) -> Terms: ...

    def view(self) -> View: ...

    def events(self, since: int = 0) -> Sequence[Event]:
        """Return what this seat has seen happen, from the event with that number on."""


class SeatBesideHost(Seat, Protocol):
    """A seat in a game at this keyboard, which can call its host directly."""

    def offer(self, offer: Offer) -> None:
        """Make the move that the view asks of this seat, or raise if it is not allowed."""

    def note_help(self, first: Cards) -> None:
        """Record that the player is getting a hint, or a warning against the cards in `first`."""

    def make_automatic_move(self) -> bool:
        """Have the host make one automatic move, and return whether there was one to make."""
