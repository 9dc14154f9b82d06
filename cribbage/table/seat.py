"""All that a screen is given of a game, whether its host is in this process or far away."""

from collections.abc import Sequence
from typing import Protocol

from cribbage.rules.cards import Cards
from cribbage.rules.events import Event
from cribbage.rules.moves import Offer
from cribbage.rules.terms import Terms
from cribbage.rules.view import View


class Seat(Protocol):
    @property
    def terms(self) -> Terms: ...

    def view(self) -> View: ...

    def events(self, since: int = 0) -> Sequence[Event]:
        """What this seat has seen happen, from that number on."""


class SeatBesideHost(Seat, Protocol):
    """In a local game the host answers at once, so no session stands between them."""

    def offer(self, offer: Offer) -> None:
        """Offer the move that the view asks of this seat."""

    def note_help(self, first: Cards) -> None:
        """Say that a hint is being given or, with the choice that drew it, a warning."""

    def go_on(self) -> bool:
        """Have the host make its own next move, if one is due."""
