"""Records who holds each seat of a private table, and applies the rules for changing seats.

A seat belongs to a token, which is a secret that the player's device made. A token that has no
seat can get one in three ways: an open seat by the table's link, one given seat by a pass, or the
opener's seat by the server's key. Tokens and passes are stored only as hashes.

The opener is whoever opened the table, and is its host unless that role has passed on. A pass is a
secret that takes one seat once. A stand-in is a computer that plays for a person. A notice is a
numbered line of chat, or word of a coming or going.
"""

import dataclasses
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import Illegal
from cribbage.rules import house_rules
from cribbage.rules.match import check_two_sides
from cribbage.rules.seats import round_from
from cribbage.rules.setup import check_size
from cribbage.rules.terms import Seats
from cribbage.store.record import Record
from cribbage.table import codes
from cribbage.table.game_request import GameRequest
from cribbage.table.limits import IDS_KEPT
from cribbage.table.messages import (
    Filler,
    Hello,
    Moment,
    Notice,
    Open,
    Refused,
    TableSummary,
    TableTerms,
)

TABLE_IS_FULL = (
    "That table is full. If one of its seats is yours, "
    "ask the host to type reopen and your name, and to send you the link that it gives."
)
_GAVE_UP_SEAT = "You have given up your seat."
NOTICES_KEPT = 100
_OLD_TOKENS_KEPT = 20
"""A table remembers this many tokens that have lost their seats, so as to tell them why."""
_CONNECTION_NOTICES = ("away", "back")
PLAYERS_IN_PARTNERSHIPS = 4


class Occupant(Struct):
    """Whoever fills one seat: a person, a computer, or nobody yet."""

    filler: Filler
    name: str | None = None
    token_hash: str | None = None
    """The hash of the token that holds the seat. Someone who has gone for good has none."""
    is_host: bool = False
    stand_in: bool = False
    """Whether a computer is playing for this person."""
    ready: bool = False
    """Whether this person has agreed to another game."""
    sat_after: int = 0
    """The number of the last notice from before this person came."""
    first_game: int = 1
    """The first game that this person may see. The seat's earlier games were someone else's."""
    stand_in_began: Moment | None = None
    withdrawn: bool = False
    """Whether the seat goes to a computer at the next game, because this person gave it up."""
    wants_seat: int | None = None
    """The seat that this person has asked to swap into."""
    wants_partner: int | None = None
    """The seat of the player whom this person has asked to be their partner."""
    left_by: str | None = None
    """Who gave up a seat that is now open, or a computer's."""
    pass_hash: str | None = None
    """The hash of an unused pass to this seat."""
    pass_by: str | None = None
    """Who asked for that pass."""
    is_openers_seat: bool = field(default=False, name="is_openers")
    """Whether the server's key takes this seat back for whoever opened the table."""
    done_ids: tuple[str, ...] = field(default=(), name="done")
    """The ids of this device's latest requests, so that a repeat is not done twice."""

    @property
    def owner(self) -> str | None:
        """Return the name of the person who has the seat, or else of the one who last left it."""
        return self.name or self.left_by

    @property
    def is_vacated(self) -> bool:
        """Return whether the person has gone for good, and a computer is finishing their game."""
        return self.stand_in and not self.token_hash

    def cancel_pass(self) -> None:
        self.pass_hash = None
        self.pass_by = None

    def cancel_request_to_move(self) -> None:
        self.wants_seat = None
        self.wants_partner = None

    def end_stand_in(self) -> None:
        self.stand_in = False
        self.stand_in_began = None

    def note_done(self, request_id: str | None) -> None:
        if request_id:
            self.done_ids = (*self.done_ids, request_id)[-IDS_KEPT:]


class Opener(Struct, frozen=True):
    """The person who opened the table."""

    name: str
    token_hash: str | None
    """This is None only if the first release reopened the host's seat, and so forgot the token."""


class LostSeat(Struct, frozen=True):
    """A token that no longer works, which is kept so that its device can be told why."""

    token_hash: str
    reopened_by: str | None = None
    """Who moved the seat to another device, or None if the player withdrew."""


class Admission(NamedTuple):
    """A decision to give a seat to a token that has none. `Seating.admit` carries it out."""

    seat: int
    newcomer_name: str | None
    """The name that a new person asks for, or None for the seat's own player on another device."""
    allowed_by: str | None = None
    """Who made the pass, or has the key. It is None for an open seat."""
    is_by_key: bool = False


class Seating(Struct):
    """All that a server stores about one table, apart from its games."""

    code: str
    occupants: list[Occupant] = field(name="places")
    terms: TableTerms
    seed: str | None
    """The seed that the host gave for the first game, if any."""
    game_number: int = field(default=0, name="game")
    """The number of the latest game, or 0 before the first."""
    removed: tuple[str, ...] = ()
    """The token hashes of those whom the host sent away."""
    lost_seats: tuple[LostSeat, ...] = ()
    notices: tuple[Notice, ...] = ()
    waits_for_start: bool = False
    """Whether the first game waits for the host's word, even when every seat is taken."""
    opener: Opener | None = None

    def __post_init__(self) -> None:
        # A new table has no opener yet, nor has one from the first release. The host becomes it.
        if self.opener is None and self.host:
            self.opener = Opener(str(self.host.name), self.host.token_hash)
            self.host.is_openers_seat = True

    @classmethod
    def for_new_table(cls, asked: Open) -> "Seating":
        """Return the seating of a new table with only its host, or raise if the terms are bad."""
        check_size(len(asked.seats), asked.terms.target)
        if asked.seats.count("person") != 1:
            raise Illegal("Name one seat, your own. Each of the others is open or computer.")
        if asked.terms.match:
            check_two_sides(len(asked.seats))
        seed = None if asked.seed is None else user_text.checked_seed(asked.seed)
        host = Occupant(
            "person",
            name=_unique_name(asked.name, others=[]),
            token_hash=codes.hashed(asked.token),
            is_host=True,
        )
        return cls(
            code=codes.new_code(),
            occupants=[host if filler == "person" else Occupant(filler) for filler in asked.seats],
            terms=asked.terms,
            seed=seed,
            waits_for_start=asked.wait_for_start and "open" in asked.seats,
        )

    def copy(self) -> "Seating":
        """Return a copy that can be changed without changing this one."""
        return replace(self, occupants=[replace(occupant) for occupant in self.occupants])

    # How things stand.

    @property
    def host(self) -> Occupant | None:
        return next((occupant for occupant in self.occupants if occupant.is_host), None)

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.occupants) if occupant.filler == "open"]

    @property
    def has_play_begun(self) -> bool:
        return self.game_number > 0

    @property
    def can_start_first_game(self) -> bool:
        return not self.open_seats and not self.waits_for_start

    @property
    def is_everyone_ready(self) -> bool:
        """Return whether all who are playing for themselves have agreed to another game."""
        people = [person for person in self.occupants if person.name and not person.stand_in]
        return bool(people) and all(person.ready for person in people)

    @property
    def last_notice_number(self) -> int:
        """Return the number of the newest notice, or 0 if there is none."""
        return self.notices[-1].number if self.notices else 0

    @property
    def _names(self) -> Seats:
        return tuple(occupant.name for occupant in self.occupants)

    def may_see_current_game(self, seat: int) -> bool:
        """Return whether the seat's person may see the latest game, having come before its end."""
        return self.game_number >= self.occupants[seat].first_game

    def person(self, seat: int) -> Occupant:
        """Return the person in a seat that a guest has named, or raise if there is none."""
        if seat >= len(self.occupants) or self.occupants[seat].filler != "person":
            raise Illegal("Nobody sits there.")
        return self.occupants[seat]

    def seat_of(self, token: str) -> int | None:
        """Return the seat that this token holds, if any."""
        token_hash = codes.hashed(token)
        for seat, occupant in enumerate(self.occupants):
            if occupant.token_hash == token_hash:
                return seat
        return None

    def seat_of_pass(self, seat_pass: str) -> int:
        """Return the seat that this pass takes, or raise if it takes none."""
        pass_hash = codes.hashed(seat_pass)
        for seat, occupant in enumerate(self.occupants):
            if occupant.pass_hash == pass_hash:
                return seat
        why = "That link has been used, or has lapsed. Ask whoever sent it for a new one."
        raise Refused("code", why, about="pass")

    def namesake_of(self, name: str) -> Occupant | None:
        """Return the seated person, if any, who has the name that a newcomer has typed."""
        wanted = user_text.new_name(name).casefold()
        for occupant in self.occupants:
            if occupant.token_hash and str(occupant.name).casefold() == wanted:
                return occupant
        return None

    def latest_notice_about(self, name: str) -> Notice | None:
        return next((notice for notice in reversed(self.notices) if notice.name == name), None)

    def why_seat_was_lost(self, token: str) -> Refused | None:
        """Return the refusal that tells a token how it lost its seat, if the table remembers."""
        token_hash = codes.hashed(token)
        if token_hash in self.removed:
            return Refused("removed", "The host has removed you from this table.", about="remove")
        lost = next((lost for lost in self.lost_seats if lost.token_hash == token_hash), None)
        if lost is None:
            return None
        if lost.reopened_by:
            why = f"{lost.reopened_by} has moved your seat to another device."
            return Refused("replaced", why, about="pass")
        return Refused("removed", _GAVE_UP_SEAT, about="withdraw")

    def summary(self, seat_pass: str | None) -> TableSummary:
        """Return what someone who has the link may know before sitting down."""
        owner = None
        if seat_pass is not None:
            owner = self.occupants[self.seat_of_pass(seat_pass)].owner
        return TableSummary(
            host=self.host.name if self.host else None,
            terms=self.terms,
            players=len(self.occupants),
            open_seats=len(self.open_seats),
            name=owner,
        )

    # The three ways in for a token that has no seat. Each only decides, or raises a refusal.

    def admission_to_open_seat(self, hello: Hello) -> Admission:
        """Decide on the open seat that a newcomer asks for, or else the first that is open."""
        if refusal := self.why_seat_was_lost(hello.token):
            raise refusal
        if hello.name is None:
            raise Refused("code", "You have no seat at that table.", about="hello")
        name = user_text.new_name(hello.name)
        open_seats = self.open_seats
        if not open_seats:
            raise Refused("full", TABLE_IS_FULL)
        if hello.seat is not None and hello.seat in open_seats:
            return Admission(hello.seat, newcomer_name=name)
        return Admission(open_seats[0], newcomer_name=name)

    def admission_by_pass(self, seat_pass: str, name: str | None) -> Admission:
        """Decide on the pass's seat: for a newcomer with that name, or else for the seat's owner.

        An owner whose seat has since opened, or gone to a computer, comes back as a newcomer.
        """
        seat = self.seat_of_pass(seat_pass)
        occupant = self.occupants[seat]
        # `left_by` is None while the owner still has the seat, and then nobody new is seated.
        newcomer_name = occupant.left_by if name is None else name
        return Admission(seat, newcomer_name, allowed_by=occupant.pass_by)

    def admission_by_key(self, token: str, needs_token: bool) -> Admission:
        """Decide to give the opener their seat back. The caller has checked the server's key.

        Many people may have a standing server's key. There, `needs_token` is true, and `token`
        must be the one that opened the table.
        """
        opener = self.opener
        seats = [seat for seat, occupant in enumerate(self.occupants) if occupant.is_openers_seat]
        if opener is None or not seats:
            raise Refused("removed", _GAVE_UP_SEAT, about="withdraw")
        # A table from the first release may have forgotten the opener's token. Then any will do.
        is_another_token = opener.token_hash not in (None, codes.hashed(token))
        if needs_token and is_another_token:
            raise Refused("key", "Only the computer that opened this table can take its seat back.")
        seat = seats[0]
        # If someone else has taken the seat over meanwhile, the opener comes back as a newcomer.
        newcomer_name = None if self.occupants[seat].name == opener.name else opener.name
        return Admission(seat, newcomer_name, allowed_by=opener.name, is_by_key=True)

    # Taking a seat.

    def make_pass(self, seat: int, asked_by: str) -> str:
        """Return a new pass to that seat, which takes the place of any earlier one."""
        if seat >= len(self.occupants) or not self.occupants[seat].owner:
            raise Illegal("That seat is nobody's. The table's own link gives an open seat.")
        seat_pass = codes.new_token()
        self.occupants[seat].pass_hash = codes.hashed(seat_pass)
        self.occupants[seat].pass_by = asked_by
        return seat_pass

    def admit(self, admission: Admission, token: str, is_between_games: bool) -> None:
        """Give the seat to `token`. Its old token and any pass to it stop working."""
        seat = admission.seat
        token_hash = codes.hashed(token)
        self._remember_lost_seat(self.occupants[seat], reopened_by=admission.allowed_by)
        self._forget_lost_seat(token_hash)
        if admission.newcomer_name is not None:
            self._seat_newcomer(seat, admission.newcomer_name, is_between_games)
        elif self.occupants[seat].is_vacated:
            # Someone who had gone for good may not read what was said meanwhile.
            self.occupants[seat].sat_after = self.last_notice_number

        person = self.occupants[seat]
        person.token_hash = token_hash
        person.done_ids = ()
        person.withdrawn = False
        person.end_stand_in()
        person.cancel_pass()
        if admission.is_by_key:
            # The opener becomes the host again, whoever has had that role meanwhile.
            self.opener = Opener(str(person.name), token_hash)
            for occupant in self.occupants:
                occupant.is_host = occupant is person
        self._appoint_host_if_none(after=seat)

    def _seat_newcomer(self, seat: int, name: str, is_between_games: bool) -> None:
        """Put a new person in a seat, with no right to its earlier chat or its finished games."""
        before = self.occupants[seat]
        others = [occupant for occupant in self.occupants if occupant is not before]
        self.occupants[seat] = Occupant(
            "person",
            name=_unique_name(name, others),
            ready=is_between_games,  # Someone who comes after a game has come for the next.
            sat_after=self.last_notice_number,
            first_game=self.game_number + 1 if is_between_games else self.game_number,
            is_openers_seat=before.is_openers_seat,
        )
        self._cancel_requests_to_move(seat)

    def _appoint_host_if_none(self, after: int) -> None:
        """If the table has lost its host, give the role to the next person round from that seat."""
        if self.host:
            return
        for seat in round_from(after, len(self.occupants)):
            if self.occupants[seat].token_hash:
                self.occupants[seat].is_host = True
                return

    # Moving in the lobby.

    def sit(self, seat: int, target: int) -> bool:
        """Move the person in `seat` to `target` if they can go now, and return whether they did.

        They can if it is open, or if its player has already asked to swap with them. Otherwise
        their own request to swap is noted, in place of any earlier request.
        """
        is_open = target in self.open_seats
        is_taken = target < len(self.occupants) and bool(self.occupants[target].token_hash)
        if not (is_open or is_taken):
            raise Illegal("That seat is not open.")
        if is_open or self.occupants[target].wants_seat == seat:
            self._swap(seat, target)
            return True
        self.occupants[seat].cancel_request_to_move()
        self.occupants[seat].wants_seat = target
        return False

    def sit_as_partner(self, seat: int, target: int) -> bool:
        """Move the person in `seat` to `target`, to partner the friend who sits across from it.

        Return whether they moved. They do if `target` is open, or the friend has asked for them.
        Otherwise their own request is noted. Whoever is in `target` is not asked, since any two
        players may choose to be partners.
        """
        if len(self.occupants) != PLAYERS_IN_PARTNERSHIPS:
            raise Illegal("Only a table of four has partners.")
        if target >= len(self.occupants):
            raise Illegal("There is no such seat.")
        friends_seat = across_from(target)
        if friends_seat == seat:
            raise Illegal("You cannot be your own partner.")
        if target == seat:
            raise Illegal("You are partners already.")
        has_friend_asked = self.person(friends_seat).wants_partner == seat
        if has_friend_asked or target in self.open_seats:
            self._swap(seat, target)
            return True
        self.occupants[seat].cancel_request_to_move()
        self.occupants[seat].wants_partner = friends_seat
        return False

    def stay(self, seat: int) -> None:
        """Take back this seat's request for a swap or a partner."""
        person = self.occupants[seat]
        if person.wants_seat is None and person.wants_partner is None:
            raise Illegal("You sit there already, and have not asked to move.")
        person.cancel_request_to_move()

    def _swap(self, seat: int, target: int) -> None:
        occupants = self.occupants
        occupants[seat], occupants[target] = occupants[target], occupants[seat]
        for changed in (seat, target):
            occupants[changed].cancel_pass()
            self._cancel_requests_to_move(changed)

    def _cancel_requests_to_move(self, seat: int) -> None:
        """Cancel any request that was made from a seat or to it, because it has changed hands."""
        self.occupants[seat].cancel_request_to_move()
        for occupant in self.occupants:
            if seat in (occupant.wants_seat, occupant.wants_partner):
                occupant.cancel_request_to_move()

    # Leaving for good.

    def remove(self, seat: int) -> None:
        """Take the seat from a player whom the host is sending away."""
        person = self.person(seat)
        if person.is_host or person.is_vacated:
            raise Illegal("That player cannot be removed.")
        if person.token_hash:
            self.removed = (*self.removed, person.token_hash)[-_OLD_TOKENS_KEPT:]
        self._vacate(seat)

    def withdraw(self, seat: int) -> None:
        """Take the seat from a player who is giving it up, and pass on their role if they host."""
        self._remember_lost_seat(self.person(seat))
        self._vacate(seat)
        if self.has_play_begun:
            self.occupants[seat].withdrawn = True
        self._appoint_host_if_none(after=seat)

    def _vacate(self, seat: int) -> None:
        """Open a seat again or, if play has begun, have a computer play it under the same name."""
        person = self.occupants[seat]
        if self.has_play_begun:
            self.occupants[seat] = Occupant(
                "person", name=person.name, stand_in=True, first_game=person.first_game
            )
        else:
            self.occupants[seat] = Occupant("open", left_by=person.name)
        self._cancel_requests_to_move(seat)

    def _remember_lost_seat(self, person: Occupant, reopened_by: str | None = None) -> None:
        """Keep a token that is losing its seat, so that its device can later be told why."""
        if person.token_hash:
            lost = LostSeat(person.token_hash, reopened_by)
            self.lost_seats = (*self.lost_seats, lost)[-_OLD_TOKENS_KEPT:]

    def _forget_lost_seat(self, token_hash: str) -> None:
        """Forget that a token was removed or lost its seat, because it is being seated again."""
        self.removed = tuple(removed for removed in self.removed if removed != token_hash)
        self.lost_seats = tuple(lost for lost in self.lost_seats if lost.token_hash != token_hash)

    # Notices.

    def add_notice(self, notice: Notice) -> None:
        """Number a notice and keep it, dropping the oldest if there are too many."""
        kept = list(self.notices)
        if notice.kind in _CONNECTION_NOTICES:
            # Only a person's latest is kept, so that a weak signal cannot push out the chat.
            kept = [
                old
                for old in kept
                if not (old.name == notice.name and old.kind in _CONNECTION_NOTICES)
            ]
        kept.append(replace(notice, number=self.last_notice_number + 1))
        self.notices = tuple(kept[-NOTICES_KEPT:])

    # Games.

    def close_lobby(self) -> None:
        """Let the first game start now, with computers in the open seats."""
        self.waits_for_start = False
        for seat in self.open_seats:
            self.occupants[seat].filler = "computer"

    def start_next_game(self, last: Record | None) -> Record:
        """Move on to the game after `last`, or to the table's first, and return its record.

        The seat of anyone who has withdrawn now goes to a computer.
        """
        self.game_number += 1
        for occupant in self.occupants:
            occupant.ready = False
            occupant.cancel_request_to_move()
            if occupant.withdrawn:
                occupant.filler = "computer"
                occupant.left_by = occupant.name
                occupant.name = None
                occupant.stand_in = False
                occupant.withdrawn = False
        if last is None:
            return self._first_game()
        is_match_undecided = not last.finished
        following = last.next_of_match() if is_match_undecided else last.another()
        return dataclasses.replace(following, seats=self._names)

    def _first_game(self) -> Record:
        """Return a new game on the host's terms, for those who are seated now."""
        request = GameRequest(
            seats=self._names,
            seed=self.seed,
            target=self.terms.target,
            level=self.terms.level,
            counting=self.terms.counting,
            match=self.terms.match,
            **house_rules.in_force(self.terms),
        )
        return request.new_game(saved=None)

    def record_after_takeover(self, record: Record, seat: int) -> Record:
        """Return the game in play with the name of the newcomer who now has that seat.

        The seat's earlier moves are marked as helped, so that the newcomer is not judged by them.
        """
        earlier = {number for number, move in enumerate(record.game.moves) if move.seat == seat}
        return dataclasses.replace(record, seats=self._names, helped=record.helped | earlier)


def across_from(seat: int) -> int:
    """Return the seat of a player's partner at a table of four."""
    return (seat + 2) % PLAYERS_IN_PARTNERSHIPS


def _unique_name(wanted: str, others: list[Occupant]) -> str:
    """Return the name that someone asks for, with a number added if it is taken: "Eve 2"."""
    wanted = user_text.new_name(wanted)
    taken = {"you", "computer", *(other.name.casefold() for other in others if other.name)}
    stem = wanted[: user_text.NAME_LIMIT - len(" 2")].rstrip()  # This leaves room for a number.
    name = wanted
    number = 2
    while name.casefold() in taken:
        name = f"{stem} {number}"
        number += 1
    return name
