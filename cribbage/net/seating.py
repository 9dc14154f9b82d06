"""Who holds each seat of a private table. This is what a server keeps beside the games."""

from itertools import chain, count

from msgspec import Struct

from cribbage import user_text
from cribbage.errors import Illegal
from cribbage.net import codes
from cribbage.net.messages import Filler, Open, Refused, TableTerms
from cribbage.rules import house_rules
from cribbage.rules.match import check_two_sides
from cribbage.rules.setup import check_size
from cribbage.store.record import Record
from cribbage.table.game_request import GameRequest

REMOVED = "The host has removed you from this table."
_REMOVED_KEPT = 20


class Place(Struct):
    filler: Filler
    name: str | None = None
    token_hash: str | None = None
    is_host: bool = False
    stand_in: bool = False
    ready: bool = False


class Seating(Struct):
    code: str
    places: list[Place]
    terms: TableTerms
    seed: str | None
    game: int = 0
    removed: tuple[str, ...] = ()
    """The token hashes of those who were sent away."""

    @classmethod
    def opened(cls, asked: Open) -> "Seating":
        check_size(len(asked.seats), asked.terms.target)
        if asked.seats.count("person") != 1:
            raise Illegal("Name one seat, your own. Each of the others is open or computer.")
        if asked.terms.match:
            check_two_sides(len(asked.seats))
        seed = None if asked.seed is None else user_text.checked_seed(asked.seed)
        seating = cls(codes.new_code(), [Place(f) for f in asked.seats], asked.terms, seed)
        host = Place("person", seating._free_name(asked.name), codes.hashed(asked.token), True)
        seating.places[asked.seats.index("person")] = host
        return seating

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place.filler == "open"]

    def seat_of(self, token: str) -> int | None:
        held = codes.hashed(token)
        return next((at for at, place in enumerate(self.places) if place.token_hash == held), None)

    def person(self, seat: int) -> Place:
        if seat >= len(self.places) or self.places[seat].filler != "person":
            raise Illegal("Nobody sits there.")
        return self.places[seat]

    def admit(self, token: str, name: str | None, wanted: int | None) -> int:
        """Give a newcomer an open seat."""
        if codes.hashed(token) in self.removed:
            raise Refused("removed", REMOVED)
        if name is None:
            raise Refused("code", "You have no seat at that table.")
        if not self.open_seats:
            raise Refused("full", "That table is full.")
        seat = wanted if wanted is not None and wanted in self.open_seats else self.open_seats[0]
        self.places[seat] = Place("person", self._free_name(name), codes.hashed(token))
        return seat

    def _free_name(self, name: str) -> str:
        name = user_text.checked_name(name)
        taken = {"you", "computer", *(place.name.casefold() for place in self.places if place.name)}
        spares = (f"{name[: user_text.NAME_LIMIT - 2].rstrip()} {number}" for number in count(2))
        return next(name for name in chain([name], spares) if name.casefold() not in taken)

    def move(self, seat: int, to: int) -> None:
        if to not in self.open_seats:
            raise Illegal("That seat is not open.")
        self.places[seat], self.places[to] = self.places[to], self.places[seat]

    def remove(self, seat: int) -> None:
        """Before the first game the seat opens again. After that, a computer plays it."""
        place = self.person(seat)
        if place.is_host or not place.token_hash:
            raise Illegal("That player cannot be removed.")
        self.removed = (*self.removed, place.token_hash)[-_REMOVED_KEPT:]
        self.places[seat] = (
            Place("person", place.name, stand_in=True) if self.game else Place("open")
        )

    def fill_with_computers(self) -> None:
        for seat in self.open_seats:
            self.places[seat] = Place("computer")

    def next_game(self, last: Record | None) -> Record | None:
        """The game that should start now, if any."""
        people = [place for place in self.places if place.name and not place.stand_in]
        if self.open_seats or (last and not (people and all(place.ready for place in people))):
            return None
        self.game += 1
        for place in self.places:
            place.ready = False
        if last:
            return last.another() if last.finished else last.next_of_match()
        terms, names = self.terms, tuple(place.name for place in self.places)
        return GameRequest(
            seats=names,
            seed=self.seed,
            target=terms.target,
            level=terms.level,
            counting=terms.counting,
            match=terms.match,
            **house_rules.in_force(terms),
        ).new_game(None)
