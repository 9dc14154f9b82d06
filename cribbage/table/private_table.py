"""A private table, as one state machine. It has no socket, clock or database.

Each public method takes something that happened, and the time. It has the keeper save whatever
changes, and only then returns the letters that tell of it. If it raises, nothing has changed.

    LOBBY ---it is full, or `start`---> PLAYING ---the game ends---> BETWEEN_GAMES
                                           ^------everyone is ready-------'
"""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import CribbageError, Illegal
from cribbage.rules.cards import Cards
from cribbage.rules.scoring import claim_meant
from cribbage.rules.seats import round_from
from cribbage.rules.view import View
from cribbage.store.record import Record
from cribbage.table import messages
from cribbage.table.guests import Guests, Letter
from cribbage.table.host import Host
from cribbage.table.limits import CHAT_LIMIT, Limits
from cribbage.table.messages import Done, Error, Moment, Notice, Pass, Refused
from cribbage.table.presence import Presence
from cribbage.table.questions import NO_HINTS, TOO_SOON
from cribbage.table.seating import FULL, Claim, Seating
from cribbage.table.stream import Guest

HOST_LEFT = "The host has left."

RETRY_SECONDS = 5
"""After a computer's move could not be made or saved."""


class State(Enum):
    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_GAMES = auto()


class _Rule(NamedTuple):
    states: tuple[State, ...]
    otherwise: tuple[messages.Refusal, str] | None = None
    """What the request gets in any other state. With None it came late, and is passed over."""


_BEGUN = (State.PLAYING, State.BETWEEN_GAMES)
_RULES: dict[type, _Rule] = {
    messages.Say: _Rule(tuple(State)),
    messages.Here: _Rule(tuple(State)),
    messages.Remove: _Rule(tuple(State)),
    messages.Withdraw: _Rule(tuple(State)),
    messages.Sit: _Rule((State.LOBBY,), ("illegal", "Seats are fixed once play has begun.")),
    messages.Start: _Rule((State.LOBBY,)),
    messages.Move: _Rule(_BEGUN, ("stale", "That move was meant for another game.")),
    messages.StandIn: _Rule(_BEGUN, ("illegal", TOO_SOON)),
    messages.Ready: _Rule((State.BETWEEN_GAMES,)),
}


class Keeper(Protocol):
    """Where a table is kept. A failure raises `Refused`, in words that any guest may hear."""

    def save(self, seating: Seating, record: Record | None) -> None: ...

    def save_move(self, code: str, number: int, record: Record) -> None: ...

    def game(self, code: str, number: int) -> Record: ...


class PrivateTable:
    def __init__(
        self, seating: Seating, keeper: Keeper, limits: Limits, now: float, is_standing: bool
    ) -> None:
        """A standing server goes on without the host. Any other is the host's own."""
        self.seating, self._keeper, self._is_standing = seating, keeper, is_standing
        self._guests = Guests()
        self._host: Host | None = None
        if seating.game:
            self._take_up(keeper.game(seating.code, seating.game))
        self._presence = Presence(len(seating.occupants), limits, now)
        self._now = now
        self._retry_at: float | None = None
        self._hinted: set[int] = set()

    @classmethod
    def open(cls, asked: messages.Open, keeper: Keeper) -> str:
        """Save a new table, and give its code. With no open seat, its game starts at once."""
        seating = Seating.opened(asked)
        keeper.save(seating, seating.next_game(None) if seating.is_complete else None)
        return seating.code

    @property
    def state(self) -> State:
        if not self._record:
            return State.LOBBY
        return State.BETWEEN_GAMES if self._record.game.end else State.PLAYING

    @property
    def has_guests(self) -> bool:
        return bool(self._guests.by_seat)

    @property
    def due(self) -> View | None:
        """What a computer should be thinking about."""
        return self._host.due() if self._host and self._retry_at is None else None

    @property
    def alarm(self) -> float | None:
        """When `tick` should next be called."""
        times = [self._retry_at, self._presence.next_change(self._now)]
        return min((time for time in times if time is not None), default=None)

    def arrive(self, guest: Guest, now: float, has_key: bool = False) -> list[Letter]:
        """Seat a guest, and bring it up to date. The newest connection for a seat wins.

        The caller vouches that the guest `has_key`.
        """
        self._now = now
        seat = self.seating.seat_of(guest.hello.token)
        if seat is None:
            claim = self._claim(guest.hello, has_key)
            self._admit(claim, guest.hello.token)
            seat = claim.seat
        else:
            self._let_back(seat, guest.hello)
        self._guests.by_seat[seat] = guest
        self._presence.stirred(seat)
        self._welcome(guest, seat)
        return self._go_on()

    def depart(self, guest: Guest, now: float) -> list[Letter]:
        self._now = now
        if (seat := self._guests.seat_of(guest)) is not None:
            self._unseat(seat)
            self._announce(self.seating.copy(), Notice("away", self._name(seat)))
        return self._go_on()

    def request(self, guest: Guest, request: messages.Request, now: float) -> list[Letter]:
        self._now = now
        if (seat := self._guests.seat_of(guest)) is None:
            return []
        answer: messages.Report | None = None
        try:
            if not isinstance(request, messages.FromSeat):
                raise Illegal("That message has no place here.")
            self._presence.stirred(seat)
            self._end_stand_in(seat)
            answer = Done(request.id) if request.id else None
            if isinstance(request, messages.AskPass):
                answer = self._make_pass(seat, request)
            elif request.id not in self.seating.occupants[seat].done:
                self._do(seat, request)
        except CribbageError as error:
            answer = messages.as_error(error, request)
        letters = self._go_on()
        if answer and self._guests.seat_of(guest) is not None:
            letters.append(Letter(guest, answer))
        return letters

    def note_hint(self, guest: Guest) -> None:
        """The guest's page has asked for one, so the seat's next move is marked as helped."""
        if not self.seating.terms.hints:
            raise Illegal(NO_HINTS)
        seat = self._guests.seat_of(guest)
        if self._record and seat is not None and seat in self._record.game.waiting:
            self._hinted.add(seat)

    def computer_chose(self, view: View, cards: Cards, now: float) -> list[Letter]:
        """The choice is dropped if the seat's owner has come back meanwhile."""
        self._now = now
        if (due := self.due) and replace(due, waiting=view.waiting) == view:
            self._make_due(view, cards)
        return self._go_on()

    def tick(self, now: float) -> list[Letter]:
        self._now = now
        if self._retry_at is not None and self._retry_at <= now:
            self._retry_at = None
        return self._go_on()

    def close(self) -> list[Letter]:
        """The host has left, and the server stops. This is each guest's last letter."""
        for seat in list(self._guests.by_seat):
            self._unseat(seat, Refused("closed", HOST_LEFT))
        return self._guests.take_letters()

    # Coming and going.

    def _claim(self, hello: messages.Hello, has_key: bool) -> Claim:
        if hello.seat_pass is not None:
            return self.seating.claim_by_pass(hello.seat_pass, hello.name)
        if has_key:
            return self.seating.claim_by_key(hello.token, needs_token=self._is_standing)
        return self.seating.claim_open_seat(hello)

    def _admit(self, claim: Claim, token: str) -> None:
        seating, before = self.seating.copy(), self.seating.occupants[claim.seat]
        seating.grant(claim, token, game_is_over=self.state is State.BETWEEN_GAMES)
        name, renamed = str(seating.occupants[claim.seat].name), None
        notices = [Notice("took_over", name, other=str(before.owner))]
        if not claim.by:
            notices = [Notice("sat", name)]
        if claim.newcomer is None and before.stand_in_began:
            notices.append(Notice("took_back", name, began=before.stand_in_began))
        if claim.newcomer and self._record and self.state is State.PLAYING:
            renamed = seating.taken_over(self._record, claim.seat)
        self._change(seating, *notices, renamed=renamed)
        self._put_out(claim.seat)

    def _let_back(self, seat: int, hello: messages.Hello) -> None:
        is_connected, seating = seat in self._guests.by_seat, self.seating.copy()
        if is_connected and hello.if_away:
            raise Refused("full", FULL)
        me = seating.occupants[seat]
        if me.pass_by != me.name:
            me.drop_pass()
        if me.is_host and self.state is State.LOBBY and hello.wait_for_start is not None:
            seating.waits_for_start = hello.wait_for_start
        if seating != self.seating:
            self._change(seating)
        if not (self._end_stand_in(seat) or is_connected):
            self._announce(self.seating.copy(), Notice("back", self._name(seat)))
        if is_connected:
            self._unseat(
                seat, Refused("replaced", "You have sat down at this table somewhere else.")
            )

    def _end_stand_in(self, seat: int) -> bool:
        """Say whether there was one."""
        if not self.seating.occupants[seat].stand_in:
            return False
        seating = self.seating.copy()
        me = seating.occupants[seat]
        notice = Notice("took_back", self._name(seat), began=me.stand_in_began)
        me.stand_in, me.stand_in_began = False, None
        self._change(seating, notice)
        return True

    def _unseat(self, seat: int, why: Refused | None = None) -> None:
        self._guests.drop(seat, why)
        self._presence.left(seat, self._now)

    def _put_out(self, seat: int) -> None:
        """The seat's token has just stopped working."""
        self._hinted.discard(seat)
        if guest := self._guests.by_seat.get(seat):
            self._unseat(seat, self.seating.why_put_out(guest.hello.token))

    # What a seated guest may ask.

    def _make_pass(self, seat: int, asked: messages.AskPass) -> Pass:
        """Only its hash is kept, so one whose answer was lost is replaced, without a notice."""
        seating = self.seating.copy()
        me, name = seating.occupants[seat], self._name(seat)
        if asked.seat != seat and not me.is_host:
            raise Illegal("Only the host can reopen another player's seat.")
        if asked.seat != seat and asked.seat in self._guests.by_seat:
            raise Illegal(
                f"{self._name(asked.seat)} is still connected. "
                "A device that has died shows as away within a minute."
            )
        seat_pass = seating.make_pass(asked.seat, by=name)
        notice = Notice("reopened", str(seating.occupants[asked.seat].owner), other=name)
        notices = [] if asked.id in me.done else [notice]
        me.note_done(asked.id)
        self._change(seating, *notices)
        return Pass(asked.seat, seat_pass, asked.id)

    def _do(self, seat: int, request: messages.FromSeat) -> None:
        rule = _RULES[type(request)]
        if self.state not in rule.states:
            if rule.otherwise:
                raise Refused(*rule.otherwise)
            return
        if isinstance(request, messages.Move):
            self._move(seat, request)
            return
        self._check_allowed(seat, request)
        seating = self.seating.copy()
        me, name = seating.occupants[seat], self._name(seat)
        me.note_done(request.id)
        match request:
            case messages.Say():
                if text := user_text.checked_text(request.text, "A message", CHAT_LIMIT):
                    self._announce(seating, Notice("said", name, text))
            case messages.Sit() if request.seat != me.wants_seat:
                if seating.sit(seat, request.seat):
                    self._change(seating)
                    self._guests.swap(seat, request.seat)
                    self._presence.swap(seat, request.seat)
                else:
                    self._change(
                        seating, Notice("wants_swap", name, other=self._name(request.seat))
                    )
            case messages.Start():
                seating.start()
                self._change(seating)
            case messages.Remove():
                seating.remove(request.seat)
                self._change(seating, Notice("removed", self._name(request.seat)))
                self._put_out(request.seat)
            case messages.Withdraw():
                seating.withdraw(seat)
                self._change(seating, Notice("withdrew", name))
                self._put_out(seat)
            case messages.StandIn():
                absent = seating.person(request.seat)
                absent.stand_in, absent.stand_in_began = True, self._moment
                self._change(seating, Notice("stand_in", self._name(request.seat)))
            case messages.Ready() if request.game == seating.game and not me.ready:
                me.ready = True
                self._change(seating, Notice("ready", name))

    def _check_allowed(self, seat: int, request: messages.FromSeat) -> None:
        me = self.seating.occupants[seat]
        match request:
            case messages.Remove() if not me.is_host:
                raise Illegal("Only the host can do that.")
            case messages.Start() if not (me.is_host or seat == self._deputy):
                raise Illegal("Only the host can do that.")
            case messages.Withdraw() if me.is_host and me.is_openers and not self._is_standing:
                raise Illegal("The table runs on your computer, so you cannot withdraw from it.")
            case messages.StandIn():
                self.seating.person(request.seat)
                if not self._may_stand_in(request.seat):
                    raise Illegal(TOO_SOON)

    def _move(self, seat: int, asked: messages.Move) -> None:
        """The same move for a turn that is past is a resend, and is passed over."""
        if not self._host or asked.game != self.seating.game:
            raise Refused("stale", "That move was meant for another game.")
        offer, made = asked.offer, self._host.record.game.moves_of(seat)
        if offer.claim is not None:
            offer = replace(offer, claim=claim_meant(offer.claim))
        if asked.turn == len(made):
            self._host.offer(seat, replace(offer, helped=offer.helped or seat in self._hinted))
            self._hinted.discard(seat)
        elif asked.turn > len(made) or (
            (made[asked.turn].cards, made[asked.turn].claim) != (offer.cards, offer.claim)
        ):
            raise Refused("stale", "That move was meant for another turn.")

    # Saving.

    def _change(self, seating: Seating, *notices: Notice, renamed: Record | None = None) -> None:
        """Save a changed copy of the seating, with any game that it lets start, and adopt it."""
        now, host, before = self._moment, seating.host, self.seating.host
        if host and host.name != (before and before.name):
            notices += (Notice("host", str(host.name)),)
        for notice in notices:
            seating.note(replace(notice, game=now.game, since=now.since))
        starts = {
            State.LOBBY: seating.is_complete,
            State.PLAYING: False,
            State.BETWEEN_GAMES: seating.all_ready,
        }
        changed = seating.next_game(self._record) if starts[self.state] else renamed
        self._keeper.save(seating, changed)
        self.seating = seating
        if record := changed or self._record:
            self._take_up(record)

    def _announce(self, seating: Seating, notice: Notice) -> None:
        """People can still talk, come and go on a full disk. It is just not kept."""
        try:
            self._change(seating.copy(), notice)
        except Refused:
            self.seating = seating  # With the id of the request, so that it is not done again.
            self._guests.send_unkept(notice)

    def _take_up(self, record: Record) -> None:
        code, number = self.seating.code, self.seating.game
        self._host = Host(record, lambda moved: self._keeper.save_move(code, number, moved))
        occupants = enumerate(self.seating.occupants)
        self._host.stand_ins = {seat for seat, occupant in occupants if occupant.stand_in}

    def _make_due(self, view: View, cards: Cards) -> None:
        assert self._host
        try:
            self._host.make_due(view, cards)
            self._hinted.discard(view.seat)
        except Refused as refusal:
            self._retry_at = self._now + RETRY_SECONDS
            for guest in self._guests.by_seat.values():
                self._guests.send(guest, [Error(refusal.refusal, str(refusal), about="computer")])

    # Telling.

    def _go_on(self) -> list[Letter]:
        """Tell what is new, and count any hands that nobody claims."""
        while True:
            self._presence.wait_for(self._holding_up(), self._now)
            self._guests.tell_news(self.seating, self._chairs(), self._record)
            if not ((due := self.due) and due.ask == "show"):
                return self._guests.take_letters()
            self._make_due(due, ())

    def _welcome(self, guest: Guest, seat: int) -> None:
        seating, guests = self.seating, self._guests
        guests.send_lobby(seat, seating, self._chairs(), self._record)
        guest.start_notices(seating, seat)
        for number in guest.games_missed(seating, seat):
            with suppress(Refused):  # One damaged game must not keep anyone from the next.
                record = self._keeper.game(seating.code, number)
                guests.send(guest, guest.catch_up(seating, seat, number, record))
        if self._record and seating.game >= seating.occupants[seat].first_game:
            guests.send(guest, guest.catch_up(seating, seat, seating.game, self._record))

    def _chairs(self) -> tuple[messages.Chair, ...]:
        return tuple(
            messages.Chair(
                filler=occupant.filler,
                name=occupant.name,
                is_host=occupant.is_host,
                present=seat in self._guests.by_seat,
                may_stand_in=self._may_stand_in(seat),
                stand_in=occupant.stand_in,
                ready=occupant.ready,
                is_deputy=seat == self._deputy,
                reopened=bool(occupant.pass_hash),
                vacated=occupant.is_vacated,
                wants_seat=occupant.wants_seat,
                left_by=occupant.left_by,
            )
            for seat, occupant in enumerate(self.seating.occupants)
        )

    # How things stand.

    @property
    def _record(self) -> Record | None:
        return self._host.record if self._host else None

    @property
    def _moment(self) -> Moment:
        return Moment(self.seating.game, len(self._record.game.events) if self._record else 0)

    @property
    def _deputy(self) -> int | None:
        """While the host of a standing server's table is away: the next person who is here."""
        occupants, here = self.seating.occupants, self._guests.by_seat
        host = next((seat for seat, one in enumerate(occupants) if one.is_host), 0)
        if not self._is_standing or host in here:
            return None
        return next((seat for seat in round_from(host, len(occupants)) if seat in here), None)

    def _name(self, seat: int) -> str:
        return str(self.seating.person(seat).name)

    def _holding_up(self) -> list[int]:
        """The connected seats for which someone else who is connected is waiting."""
        here, occupants = self._guests.by_seat, self.seating.occupants
        if not self._record:
            return []
        awaited = self._record.game.waiting
        if self.state is State.BETWEEN_GAMES:
            awaited = [seat for seat in here if not occupants[seat].ready]
        if all(seat in awaited for seat in here):
            return []
        return [seat for seat in awaited if seat in here]

    def _may_stand_in(self, seat: int) -> bool:
        occupant = self.seating.occupants[seat]
        if self.state is State.LOBBY or not occupant.name or occupant.stand_in:
            return False
        return self._presence.is_overdue(seat, self._now)
