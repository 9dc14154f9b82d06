"""Who holds each seat of a private table. This is what a server keeps beside the games."""

import dataclasses
from itertools import chain, count

from msgspec import Struct, field
from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import Illegal
from cribbage.rules import house_rules
from cribbage.rules.match import check_two_sides
from cribbage.rules.seats import round_from
from cribbage.rules.setup import check_size
from cribbage.store.record import Record
from cribbage.table import codes
from cribbage.table.game_request import GameRequest
from cribbage.table.messages import Filler, Hello, Moment, Notice, Open, Refused, TableTerms

FULL = (
    "That table is full. If one of its seats is yours, ask the host to reopen it, and try again. "
    "The host types reopen and your name."
)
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
    first_game: int = 1
    """Whoever takes over a seat does not get its finished games."""
    stand_in_began: Moment | None = None
    reopened: bool = False
    withdrawn: bool = False
    wants_seat: int | None = None


class LostSeat(Struct, frozen=True):
    """A token that no longer works, so that its device can be told why."""

    token_hash: str
    reopened_by: str | None = None
    """None if the player withdrew."""


class Seating(Struct):
    code: str
    occupants: list[Occupant] = field(name="places")
    terms: TableTerms
    seed: str | None
    game: int = 0
    removed: tuple[str, ...] = ()
    """The token hashes of those who were sent away."""
    lost_seats: tuple[LostSeat, ...] = ()
    notices: tuple[Notice, ...] = ()
    waits_for_start: bool = False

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
        seating.waits_for_start = asked.wait_for_start and bool(seating.open_seats)
        return seating

    def copy(self) -> "Seating":
        return replace(self, occupants=[replace(occupant) for occupant in self.occupants])

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant.filler == "open"]

    @property
    def is_complete(self) -> bool:
        """Whether the first game can start."""
        return not (self.open_seats or self.waits_for_start)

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

    def why_put_out(self, token: str) -> Refused | None:
        token_hash = codes.hashed(token)
        if token_hash in self.removed:
            return Refused("removed", "The host has removed you from this table.", "remove")
        lost = next((lost for lost in self.lost_seats if lost.token_hash == token_hash), None)
        if lost and lost.reopened_by:
            why = f"{lost.reopened_by} reopened your seat, so that another device can take it."
            return Refused("replaced", why, "reopen")
        return Refused("removed", "You have given up your seat.", "withdraw") if lost else None

    def admit(self, hello: Hello, game_is_over: bool) -> int:
        """Give a newcomer a seat. One who sits down after a game has come for the next."""
        if refusal := self.why_put_out(hello.token):
            raise refusal
        if hello.name is None:
            raise Refused("code", "You have no seat at that table.")
        seat = self._seat_for(user_text.new_name(hello.name), hello.seat)
        was_host, self.occupants[seat] = self.occupants[seat].is_host, Occupant("open")
        self.occupants[seat] = Occupant(
            "person",
            self._free_name(hello.name),
            codes.hashed(hello.token),
            is_host=was_host or not any(one.is_host for one in self.occupants),
            ready=game_is_over,
            sat_after=self.last_notice,
            first_game=self.game + 1 if game_is_over else self.game,
        )
        self._forget_wishes(seat)
        return seat

    def _seat_for(self, name: str, preferred: int | None) -> int:
        """A reopened seat comes before an open one, and one's own before another's."""
        vacant = [at for at, one in enumerate(self.occupants) if one.reopened] or self.open_seats
        if not vacant:
            raise Refused("full", FULL)
        for seat in vacant:
            if (self.occupants[seat].name or "").casefold() == name.casefold():
                return seat
        return next((seat for seat in vacant if seat == preferred), vacant[0])

    def _free_name(self, name: str) -> str:
        name = user_text.new_name(name)
        taken = {"you", "computer", *(one.name.casefold() for one in self.occupants if one.name)}
        spares = (f"{name[: user_text.NAME_LIMIT - 2].rstrip()} {number}" for number in count(2))
        return next(name for name in chain([name], spares) if name.casefold() not in taken)

    def sit(self, seat: int, to: int) -> bool:
        """Say whether it is done. Two people swap once each has asked for the other's seat."""
        if to == seat:
            raise Illegal("You sit there already.")
        if to not in self.open_seats:
            if to >= len(self.occupants) or not self.occupants[to].token_hash:
                raise Illegal("That seat is not open.")
            if self.occupants[to].wants_seat != seat:
                self.occupants[seat].wants_seat = to
                return False
        self.occupants[seat], self.occupants[to] = self.occupants[to], self.occupants[seat]
        self._forget_wishes(seat)
        self._forget_wishes(to)
        return True

    def _forget_wishes(self, seat: int) -> None:
        """A wish to swap was made to a person, so it ends when that seat changes hands."""
        for at, occupant in enumerate(self.occupants):
            if seat in (at, occupant.wants_seat):
                occupant.wants_seat = None

    def remove(self, seat: int) -> None:
        person = self.person(seat)
        if person.is_host or not (person.token_hash or person.reopened):
            raise Illegal("That player cannot be removed.")
        if person.token_hash:
            self.removed = (*self.removed, person.token_hash)[-_TOKENS_KEPT:]
        self._vacate(seat)

    def withdraw(self, seat: int) -> str | None:
        """Give the name of whoever becomes the host by it."""
        person = self.person(seat)
        self._lose_token(person)
        self._vacate(seat)
        self.occupants[seat].withdrawn = bool(self.game)
        others = (self.occupants[at] for at in round_from(seat, len(self.occupants)))
        if person.is_host and (heir := next((one for one in others if one.token_hash), None)):
            heir.is_host = True
            return heir.name
        return None

    def reopen(self, seat: int, by: str) -> None:
        person = self.person(seat)
        self._lose_token(person, reopened_by=by)
        person.reopened, person.withdrawn = True, False
        self._forget_wishes(seat)

    def _lose_token(self, person: Occupant, reopened_by: str | None = None) -> None:
        if person.token_hash:
            lost = LostSeat(person.token_hash, reopened_by)
            self.lost_seats = (*self.lost_seats, lost)[-_TOKENS_KEPT:]
        person.token_hash = None

    def _vacate(self, seat: int) -> None:
        """Before the first game the seat opens again. After that, a computer plays it."""
        name = self.occupants[seat].name
        self.occupants[seat] = (
            Occupant("person", name, stand_in=True) if self.game else Occupant("open")
        )
        self._forget_wishes(seat)

    def start(self) -> None:
        self.waits_for_start = False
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
        for seat, occupant in enumerate(self.occupants):
            occupant.ready, occupant.wants_seat = False, None
            if occupant.withdrawn:
                self.occupants[seat] = Occupant("computer")
        if last:
            return self.named(last.another() if last.finished else last.next_of_match())
        return GameRequest(
            seats=self._names,
            seed=self.seed,
            target=self.terms.target,
            level=self.terms.level,
            counting=self.terms.counting,
            match=self.terms.match,
            **house_rules.in_force(self.terms),
        ).new_game(None)

    def named(self, record: Record) -> Record:
        """That game, under the names of those who sit here now."""
        return dataclasses.replace(record, seats=self._names)

    @property
    def _names(self) -> tuple[str | None, ...]:
        return tuple(occupant.name for occupant in self.occupants)
