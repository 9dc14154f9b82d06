"""Who holds each seat of a private table. This is what a server keeps beside the games."""

from itertools import chain, count

from msgspec import Struct, field
from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import Illegal
from cribbage.rules import house_rules
from cribbage.rules.match import check_two_sides
from cribbage.rules.setup import check_size
from cribbage.store.record import Record
from cribbage.table import codes
from cribbage.table.game_request import GameRequest
from cribbage.table.messages import Filler, Hello, Notice, Open, Refused, TableTerms

REMOVED = "The host has removed you from this table."
NOTICES_KEPT = 100
_TOKENS_KEPT = 20
_COMINGS_AND_GOINGS = ("away", "back")


class Occupant(Struct):
    filler: Filler
    name: str | None = None
    token_hash: str | None = None
    is_host: bool = False
    stand_in: bool = False
    ready: bool = False
    sat_after: int = 0
    """The last notice from before this person came."""


class Seating(Struct):
    code: str
    occupants: list[Occupant] = field(name="places")
    terms: TableTerms
    seed: str | None
    game: int = 0
    removed: tuple[str, ...] = ()
    """The token hashes of those who were sent away."""
    notices: tuple[Notice, ...] = ()

    @classmethod
    def opened(cls, asked: Open) -> "Seating":
        check_size(len(asked.seats), asked.terms.target)
        if asked.seats.count("person") != 1:
            raise Illegal("Name one seat, your own. Each of the others is open or computer.")
        if asked.terms.match:
            check_two_sides(len(asked.seats))
        seed = None if asked.seed is None else user_text.checked_seed(asked.seed)
        seating = cls(codes.new_code(), [Occupant(f) for f in asked.seats], asked.terms, seed)
        name, token_hash = seating._free_name(asked.name), codes.hashed(asked.token)
        host = Occupant("person", name, token_hash, is_host=True)
        seating.occupants[asked.seats.index("person")] = host
        return seating

    def copy(self) -> "Seating":
        return replace(self, occupants=[replace(occupant) for occupant in self.occupants])

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant.filler == "open"]

    @property
    def last_notice(self) -> int:
        return self.notices[-1].number if self.notices else 0

    @property
    def all_ready(self) -> bool:
        people = [one for one in self.occupants if one.name and not one.stand_in]
        return bool(people) and all(person.ready for person in people)

    def seat_of(self, token: str) -> int | None:
        hashes = [occupant.token_hash for occupant in self.occupants]
        held = codes.hashed(token)
        return hashes.index(held) if held in hashes else None

    def person(self, seat: int) -> Occupant:
        if seat >= len(self.occupants) or self.occupants[seat].filler != "person":
            raise Illegal("Nobody sits there.")
        return self.occupants[seat]

    def admit(self, hello: Hello) -> int:
        """Give a newcomer a seat."""
        token_hash = codes.hashed(hello.token)
        if token_hash in self.removed:
            raise Refused("removed", REMOVED)
        if hello.name is None:
            raise Refused("code", "You have no seat at that table.")
        if not self.open_seats:
            raise Refused("full", "That table is full.")
        seat = next((at for at in self.open_seats if at == hello.seat), self.open_seats[0])
        name = self._free_name(hello.name)
        self.occupants[seat] = Occupant("person", name, token_hash, sat_after=self.last_notice)
        return seat

    def _free_name(self, name: str) -> str:
        name = user_text.checked_name(name)
        taken = {"you", "computer", *(one.name.casefold() for one in self.occupants if one.name)}
        spares = (f"{name[: user_text.NAME_LIMIT - 2].rstrip()} {number}" for number in count(2))
        return next(name for name in chain([name], spares) if name.casefold() not in taken)

    def move(self, seat: int, to: int) -> None:
        if to not in self.open_seats:
            raise Illegal("That seat is not open.")
        self.occupants[seat], self.occupants[to] = self.occupants[to], self.occupants[seat]

    def remove(self, seat: int) -> None:
        """Before the first game the seat opens again. After that, a computer plays it."""
        person = self.person(seat)
        if person.is_host or not person.token_hash:
            raise Illegal("That player cannot be removed.")
        self.removed = (*self.removed, person.token_hash)[-_TOKENS_KEPT:]
        self.occupants[seat] = (
            Occupant("person", person.name, stand_in=True) if self.game else Occupant("open")
        )

    def fill_with_computers(self) -> None:
        for seat in self.open_seats:
            self.occupants[seat] = Occupant("computer")

    def note(self, notice: Notice) -> None:
        """Only a person's latest coming or going is kept, so a weak signal buries no chat."""
        kept = list(self.notices)
        if notice.kind in _COMINGS_AND_GOINGS:
            kept = [n for n in kept if n.name != notice.name or n.kind not in _COMINGS_AND_GOINGS]
        kept.append(replace(notice, number=self.last_notice + 1))
        self.notices = tuple(kept[-NOTICES_KEPT:])

    def next_game(self, last: Record | None) -> Record:
        self.game += 1
        for occupant in self.occupants:
            occupant.ready = False
        if last:
            return last.another() if last.finished else last.next_of_match()
        return GameRequest(
            seats=tuple(occupant.name for occupant in self.occupants),
            seed=self.seed,
            target=self.terms.target,
            level=self.terms.level,
            counting=self.terms.counting,
            match=self.terms.match,
            **house_rules.in_force(self.terms),
        ).new_game(None)
