"""Who holds each seat of a private table. This is what a server keeps beside the games."""

import dataclasses
from itertools import chain, count
from typing import NamedTuple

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
from cribbage.table.limits import IDS_KEPT
from cribbage.table.messages import (
    Filler,
    Glimpse,
    Hello,
    Moment,
    Notice,
    Open,
    Refused,
    TableTerms,
)

_WAY_BACK = "ask the host to type reopen and your name, and to send you the link that it gives."
FULL = f"That table is full. If one of its seats is yours, {_WAY_BACK}"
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
    withdrawn: bool = False
    wants_seat: int | None = None
    left_by: str | None = None
    """Who gave up a seat that is now open, or a computer's."""
    pass_hash: str | None = None
    pass_by: str | None = None
    """Who asked for that pass."""
    is_openers: bool = False
    """Whether the server's key takes this seat back."""
    done: tuple[str, ...] = ()
    """The ids of this device's latest requests."""

    @property
    def owner(self) -> str | None:
        """For whom a pass can be made."""
        return self.name or self.left_by

    @property
    def is_vacated(self) -> bool:
        return self.stand_in and not self.token_hash

    def drop_pass(self) -> None:
        self.pass_hash = self.pass_by = None

    def note_done(self, request_id: str | None) -> None:
        if request_id:
            self.done = (*self.done, request_id)[-IDS_KEPT:]


class Opener(Struct, frozen=True):
    name: str
    token_hash: str | None
    """None if a release stored the host's seat as reopened, and so forgot it."""


class Claim(NamedTuple):
    """A new token's right to a seat."""

    seat: int
    newcomer: str | None
    """The name asked for, unless it is the seat's own player on another device."""
    by: str | None = None
    """Who let it in, by a pass or the key. None for an open seat, by the table's link."""
    is_opener: bool = False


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
    opener: Opener | None = None

    def __post_init__(self) -> None:
        """The host of a new table is its opener, as is that of one stored without any."""
        if not self.opener and (host := self.host):
            self.opener, host.is_openers = Opener(str(host.name), host.token_hash), True

    @classmethod
    def opened(cls, asked: Open) -> "Seating":
        check_size(len(asked.seats), asked.terms.target)
        if asked.seats.count("person") != 1:
            raise Illegal("Name one seat, your own. Each of the others is open or computer.")
        if asked.terms.match:
            check_two_sides(len(asked.seats))
        seed = None if asked.seed is None else user_text.checked_seed(asked.seed)
        name, token_hash = _free_name(asked.name, []), codes.hashed(asked.token)
        host = Occupant("person", name, token_hash, is_host=True)
        occupants = [host if filler == "person" else Occupant(filler) for filler in asked.seats]
        waits = asked.wait_for_start and "open" in asked.seats
        return cls(codes.new_code(), occupants, asked.terms, seed, waits_for_start=waits)

    def copy(self) -> "Seating":
        return replace(self, occupants=[replace(occupant) for occupant in self.occupants])

    @property
    def host(self) -> Occupant | None:
        return next((occupant for occupant in self.occupants if occupant.is_host), None)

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
            why = f"{lost.reopened_by} has moved your seat to another device."
            return Refused("replaced", why, "pass")
        return Refused("removed", "You have given up your seat.", "withdraw") if lost else None

    def glimpse(self, seat_pass: str | None) -> Glimpse:
        owner = None if seat_pass is None else self.occupants[self.seat_passed(seat_pass)].owner
        host = self.host.name if self.host else None
        return Glimpse(host, self.terms, len(self.occupants), len(self.open_seats), owner)

    # The three ways in for a token that has no seat.

    def claim_open_seat(self, hello: Hello) -> Claim:
        if refusal := self.why_put_out(hello.token):
            raise refusal
        if hello.name is None:
            raise Refused("code", "You have no seat at that table.", "hello")
        name = user_text.new_name(hello.name)
        if not (seats := self.open_seats):
            raise Refused("full", FULL)
        return Claim(next((seat for seat in seats if seat == hello.seat), seats[0]), name)

    def claim_by_pass(self, seat_pass: str, name: str | None) -> Claim:
        seat = self.seat_passed(seat_pass)
        occupant = self.occupants[seat]
        return Claim(seat, occupant.left_by if name is None else name, occupant.pass_by)

    def claim_by_key(self, token: str, needs_token: bool) -> Claim:
        """Many may have a standing server's key, so there it takes the opener's token too."""
        seat = next((at for at, one in enumerate(self.occupants) if one.is_openers), None)
        if seat is None or not (opener := self.opener):
            raise Refused("removed", "You have given up your seat.", "withdraw")
        if needs_token and opener.token_hash not in (None, codes.hashed(token)):
            raise Refused("key", "Only the computer that opened this table can take its seat back.")
        newcomer = None if self.occupants[seat].name == opener.name else opener.name
        return Claim(seat, newcomer, opener.name, is_opener=True)

    def seat_passed(self, seat_pass: str) -> int:
        hashes = [occupant.pass_hash for occupant in self.occupants]
        if codes.hashed(seat_pass) not in hashes:
            why = "That link has been used, or has lapsed. Ask whoever sent it for a new one."
            raise Refused("code", why, "pass")
        return hashes.index(codes.hashed(seat_pass))

    def make_pass(self, seat: int, by: str) -> str:
        if seat >= len(self.occupants) or not self.occupants[seat].owner:
            raise Illegal("That seat is nobody's. The table's own link gives an open seat.")
        seat_pass, occupant = codes.new_token(), self.occupants[seat]
        occupant.pass_hash, occupant.pass_by = codes.hashed(seat_pass), by
        return seat_pass

    def grant(self, claim: Claim, token: str, game_is_over: bool) -> None:
        """A newcomer gets none of the seat's past, and after a game has come for the next."""
        seat, token_hash = claim.seat, codes.hashed(token)
        person = self.occupants[seat]
        self._lose_token(person, reopened_by=claim.by)
        self.removed = tuple(lost for lost in self.removed if lost != token_hash)
        self.lost_seats = tuple(lost for lost in self.lost_seats if lost.token_hash != token_hash)
        if claim.newcomer is not None:
            others = [one for one in self.occupants if one is not person]
            person = self.occupants[seat] = Occupant(
                "person",
                _free_name(claim.newcomer, others),
                ready=game_is_over,
                sat_after=self.last_notice,
                first_game=self.game + 1 if game_is_over else self.game,
                is_openers=person.is_openers,
            )
            self._forget_wishes(seat)
        elif person.is_vacated:
            person.sat_after = self.last_notice
        person.token_hash, person.done = token_hash, ()
        person.stand_in, person.stand_in_began, person.withdrawn = False, None, False
        person.drop_pass()
        if claim.is_opener:
            self.opener = Opener(str(person.name), token_hash)
            for occupant in self.occupants:
                occupant.is_host = occupant is person
        self._find_host(after=seat)

    def _find_host(self, after: int) -> None:
        """If there is none, the next person round the table becomes the host."""
        following = round_from(after, len(self.occupants))
        people = [self.occupants[seat] for seat in following if self.occupants[seat].token_hash]
        if people and not self.host:
            people[0].is_host = True

    # Moving and leaving.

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
        for moved in (seat, to):
            self.occupants[moved].drop_pass()
            self._forget_wishes(moved)
        return True

    def _forget_wishes(self, seat: int) -> None:
        """A wish to swap was made to a person, so it ends when that seat changes hands."""
        for at, occupant in enumerate(self.occupants):
            if seat in (at, occupant.wants_seat):
                occupant.wants_seat = None

    def remove(self, seat: int) -> None:
        person = self.person(seat)
        if person.is_host or person.is_vacated:
            raise Illegal("That player cannot be removed.")
        if person.token_hash:
            self.removed = (*self.removed, person.token_hash)[-_TOKENS_KEPT:]
        self._vacate(seat)

    def withdraw(self, seat: int) -> None:
        self._lose_token(self.person(seat))
        self._vacate(seat)
        self.occupants[seat].withdrawn = bool(self.game)
        self._find_host(after=seat)

    def _lose_token(self, person: Occupant, reopened_by: str | None = None) -> None:
        if person.token_hash:
            lost = LostSeat(person.token_hash, reopened_by)
            self.lost_seats = (*self.lost_seats, lost)[-_TOKENS_KEPT:]

    def _vacate(self, seat: int) -> None:
        """Before the first game the seat opens again. After that, a computer plays it."""
        person = self.occupants[seat]
        self.occupants[seat] = (
            Occupant("person", person.name, stand_in=True, first_game=person.first_game)
            if self.game
            else Occupant("open", left_by=person.name)
        )
        self._forget_wishes(seat)

    def start(self) -> None:
        self.waits_for_start = False
        for seat in self.open_seats:
            self.occupants[seat].filler = "computer"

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
                self.occupants[seat] = replace(
                    occupant,
                    filler="computer",
                    name=None,
                    left_by=occupant.name,
                    stand_in=False,
                    withdrawn=False,
                )
        if last:
            following = last.another() if last.finished else last.next_of_match()
            return dataclasses.replace(following, seats=self._names)
        return GameRequest(
            seats=self._names,
            seed=self.seed,
            target=self.terms.target,
            level=self.terms.level,
            counting=self.terms.counting,
            match=self.terms.match,
            **house_rules.in_force(self.terms),
        ).new_game(None)

    def taken_over(self, record: Record, seat: int) -> Record:
        """That game for a newcomer, who is not to be judged by the seat's earlier moves."""
        earlier = {number for number, move in enumerate(record.game.moves) if move.seat == seat}
        return dataclasses.replace(record, seats=self._names, helped=record.helped | earlier)

    @property
    def _names(self) -> tuple[str | None, ...]:
        return tuple(occupant.name for occupant in self.occupants)


def _free_name(name: str, others: list[Occupant]) -> str:
    name = user_text.new_name(name)
    taken = {"you", "computer", *(one.name.casefold() for one in others if one.name)}
    spares = (f"{name[: user_text.NAME_LIMIT - 2].rstrip()} {number}" for number in count(2))
    return next(name for name in chain([name], spares) if name.casefold() not in taken)
