"""Keeps track of who is connected to a private table, and queues the reports for them."""

from collections.abc import Iterable
from typing import NamedTuple

from cribbage.store.record import Record
from cribbage.table.messages import Chair, Lobby, Refused, Report, as_error
from cribbage.table.seating import Seating
from cribbage.table.stream import Guest


class OutgoingReport(NamedTuple):
    """A report, and the guest to send it to. After a final error, that guest has left the table."""

    to: Guest
    report: Report


class ConnectedGuests:
    """The guests who are connected to one table, and the reports that are waiting to go to them.

    Nothing here touches a socket. The server takes the queued reports and sends them.
    """

    def __init__(self) -> None:
        self.by_seat: dict[int, Guest] = {}
        self._last_lobby_sent: dict[Guest, Lobby] = {}
        self._outgoing: list[OutgoingReport] = []

    def seat_of(self, guest: Guest) -> int | None:
        return next((seat for seat, other in self.by_seat.items() if other is guest), None)

    def swap(self, seat: int, other: int) -> None:
        """Move whoever is connected to either seat into the other."""
        new_seats = {seat: other, other: seat}
        self.by_seat = {new_seats.get(old, old): guest for old, guest in self.by_seat.items()}

    def disconnect(self, seat: int, why: Refused | None = None) -> None:
        """Forget a seat's guest, and queue any refusal as the last report that they get."""
        guest = self.by_seat.pop(seat)
        del self._last_lobby_sent[guest]
        if why:
            self.queue(guest, [as_error(why)])

    def queue(self, guest: Guest, reports: Iterable[Report]) -> None:
        self._outgoing += [OutgoingReport(guest, report) for report in reports]

    def queue_for_all(self, report: Report) -> None:
        for guest in self.by_seat.values():
            self.queue(guest, [report])

    def queue_lobby(
        self, seat: int, seating: Seating, chairs: tuple[Chair, ...], record: Record | None
    ) -> None:
        """Queue a `Lobby` for that seat's guest, unless it is the same as the last one sent."""
        guest = self.by_seat[seat]
        lobby = Lobby(
            code=seating.code,
            seat=seat,
            chairs=chairs,
            terms=seating.terms,
            fixed_cards=record.known_cards if record else bool(seating.seed),
            game_number=seating.game_number,
        )
        if lobby != self._last_lobby_sent.get(guest):
            self._last_lobby_sent[guest] = lobby
            self.queue(guest, [lobby])

    def queue_news(
        self, seating: Seating, chairs: tuple[Chair, ...], record: Record | None
    ) -> None:
        """Queue whatever each guest lacks: new notices, a changed lobby, and the game's events."""
        for seat, guest in self.by_seat.items():
            self.queue(guest, guest.new_notices(seating))
            self.queue_lobby(seat, seating, chairs, record)
            if record and seating.may_see_current_game(seat):
                self.queue(guest, guest.game_news(seating, seat, record))

    def take_outgoing(self) -> list[OutgoingReport]:
        """Return the queued reports in order, and empty the queue."""
        outgoing = self._outgoing
        self._outgoing = []
        return outgoing
