"""All that a screen is given of a game, whether its host is in this process or far away."""

from collections.abc import Sequence
from typing import Protocol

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

    def offer(self, offer: Offer) -> None:
        """Offer the move that the view asks of this seat."""

    def go_on(self) -> bool:
        """Let the next thing happen that is not this seat's choice. False if it has yet to."""


def must_choose(view: View, terms: Terms) -> bool:
    """Whether the table waits for the person with this view. Unclaimed hands count themselves."""
    return view.seat in view.waiting and (view.ask != "show" or terms.claims(view.seat))
