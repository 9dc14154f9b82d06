"""Those who are connected to a private table, and the letters that are due to them."""

from collections.abc import Iterable
from typing import NamedTuple

from cribbage.store.record import Record
from cribbage.table.messages import Chair, Lobby, Notice, Refused, Report, as_error
from cribbage.table.seating import Seating
from cribbage.table.stream import Guest


class Letter(NamedTuple):
    to: Guest
    report: Report
    """After a final error, the guest is no longer at the table."""


class Guests:
    def __init__(self) -> None:
        self.by_seat: dict[int, Guest] = {}
        self._lobbies: dict[Guest, Lobby] = {}
        """The last that each guest was sent."""
        self._letters: list[Letter] = []

    def seat_of(self, guest: Guest) -> int | None:
        return next((seat for seat, other in self.by_seat.items() if other is guest), None)

    def swap(self, seat: int, other: int) -> None:
        moved = {seat: other, other: seat}
        self.by_seat = {moved.get(at, at): guest for at, guest in self.by_seat.items()}

    def drop(self, seat: int, why: Refused | None = None) -> None:
        guest = self.by_seat.pop(seat)
        del self._lobbies[guest]
        if why:
            self.send(guest, [as_error(why)])

    def send(self, guest: Guest, reports: Iterable[Report]) -> None:
        self._letters += [Letter(guest, report) for report in reports]

    def send_unkept(self, notice: Notice) -> None:
        for guest in self.by_seat.values():
            self.send(guest, [notice])

    def send_lobby(
        self, seat: int, seating: Seating, chairs: tuple[Chair, ...], record: Record | None
    ) -> None:
        """If it has changed."""
        guest = self.by_seat[seat]
        lobby = Lobby(
            code=seating.code,
            seat=seat,
            chairs=chairs,
            terms=seating.terms,
            fixed_cards=record.known_cards if record else bool(seating.seed),
            game=seating.game,
            answers_ids=True,
        )
        if lobby != self._lobbies.get(guest):
            self._lobbies[guest] = lobby
            self.send(guest, [lobby])

    def tell_news(self, seating: Seating, chairs: tuple[Chair, ...], record: Record | None) -> None:
        for seat, guest in self.by_seat.items():
            self.send(guest, guest.new_notices(seating))
            self.send_lobby(seat, seating, chairs, record)
            if record and seating.game >= seating.occupants[seat].first_game:
                self.send(guest, guest.news(seating, seat, record))

    def take_letters(self) -> list[Letter]:
        letters, self._letters = self._letters, []
        return letters
