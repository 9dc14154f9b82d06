"""A private table, as one state machine. It has no socket, clock or database.

Each public method takes something that happened, and the time. It has the keeper save whatever
changes, and only then returns the letters that tell of it. If it raises, nothing has changed.

    LOBBY ---no seat is open---> PLAYING ---the game ends---> BETWEEN_GAMES
                                    ^------everyone is ready-------'
"""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import CribbageError, Illegal
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.store.record import Record
from cribbage.table import messages
from cribbage.table.host import Host
from cribbage.table.limits import CHAT_LIMIT, Limits
from cribbage.table.messages import Error, Notice, Refused, Report
from cribbage.table.presence import Presence
from cribbage.table.questions import NO_HINTS, TOO_SOON
from cribbage.table.seating import REMOVED, Seating
from cribbage.table.stream import Guest

_RETRY_SECONDS = 5
"""After a computer's move could not be saved."""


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
    messages.Remove: _Rule(tuple(State)),
    messages.Sit: _Rule((State.LOBBY,), ("illegal", "That seat is not open.")),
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


class Letter(NamedTuple):
    to: Guest
    report: Report
    """After a final error, the guest is no longer at the table."""


class PrivateTable:
    def __init__(self, seating: Seating, keeper: Keeper, limits: Limits, now: float) -> None:
        self.seating, self._keeper = seating, keeper
        self.guests: dict[int, Guest] = {}
        self._host: Host | None = None
        if seating.game:
            self._take_up(keeper.game(seating.code, seating.game))
        self._presence = Presence(len(seating.occupants), limits, now)
        self._now = now
        self._retry_at: float | None = None
        self._hinted: set[int] = set()
        self._lobbies: dict[Guest, messages.Lobby] = {}
        """The last that each guest was sent."""
        self._letters: list[Letter] = []

    @classmethod
    def open(cls, asked: messages.Open, keeper: Keeper) -> str:
        """Save a new table, and give its code. With no open seat, its game starts at once."""
        seating = Seating.opened(asked)
        keeper.save(seating, None if seating.open_seats else seating.next_game(None))
        return seating.code

    @property
    def state(self) -> State:
        if not self._host:
            return State.LOBBY
        return State.BETWEEN_GAMES if self._host.record.game.end else State.PLAYING

    @property
    def due(self) -> View | None:
        """What a computer should be thinking about."""
        return self._host.due() if self._host and self._retry_at is None else None

    @property
    def alarm(self) -> float | None:
        """When `tick` should next be called."""
        times = [self._retry_at, self._presence.next_change(self._now)]
        return min((time for time in times if time is not None), default=None)

    def arrive(self, guest: Guest, now: float) -> list[Letter]:
        """Seat a guest, and bring it up to date. The newest connection for a seat wins."""
        self._now, seating = now, self.seating.copy()
        seat = seating.seat_of(guest.hello.token)
        if seat is None:
            seat = seating.admit(guest.hello)
            self._change(seating, Notice("sat", self._name(seating, seat)))
        elif seat in self.guests:
            self._put_out(
                seat, Error("replaced", "You have sat down at this table somewhere else.")
            )
        elif seating.occupants[seat].stand_in:
            seating.occupants[seat].stand_in = False
            self._change(seating, Notice("back", self._name(seating, seat)))
        else:
            self._announce(Notice("back", self._name(seating, seat)))
        self.guests[seat] = guest
        self._presence.arrived(seat)
        self._welcome(guest, seat)
        return self._go_on()

    def depart(self, guest: Guest, now: float) -> list[Letter]:
        self._now = now
        if (seat := self._seat_of(guest)) is not None:
            self._unseat(seat)
            self._announce(Notice("away", self._name(self.seating, seat)))
        return self._go_on()

    def request(self, guest: Guest, request: messages.Request, now: float) -> list[Letter]:
        self._now = now
        if (seat := self._seat_of(guest)) is None:
            return []
        try:
            if not (rule := _RULES.get(type(request))):
                raise Illegal("That message has no place here.")
            if self.state in rule.states:
                self._do(seat, request)
            elif rule.otherwise:
                raise Refused(*rule.otherwise)
        except CribbageError as error:
            self._send(guest, messages.as_error(error, request))
        return self._go_on()

    def note_hint(self, guest: Guest) -> None:
        """The guest's page has asked for one, so the seat's next move is marked as helped."""
        if not self.seating.terms.hints:
            raise Illegal(NO_HINTS)
        seat = self._seat_of(guest)
        if self._host and seat is not None and seat in self._host.record.game.waiting:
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
        for seat in list(self.guests):
            self._put_out(seat, Error("closed", "The host has left."))
        return self._take_letters()

    # What a seated guest may ask.

    def _do(self, seat: int, request: messages.Request) -> None:
        seating = self.seating.copy()
        me, name = seating.occupants[seat], self._name(seating, seat)
        if isinstance(request, messages.Start | messages.Remove) and not me.is_host:
            raise Illegal("Only the host can do that.")
        match request:
            case messages.Move():
                self._move(seat, request)
            case messages.Say():
                if text := user_text.checked_text(request.text, "A message", CHAT_LIMIT):
                    self._announce(Notice("said", name, text))
            case messages.Sit():
                seating.move(seat, request.seat)
                self._change(seating)
                self.guests[request.seat] = self.guests.pop(seat)
                self._presence.swap(seat, request.seat)
            case messages.Start():
                seating.fill_with_computers()
                self._change(seating)
            case messages.Remove():
                removed = self._name(seating, request.seat)
                seating.remove(request.seat)
                self._change(seating, Notice("removed", removed))
                self._put_out(request.seat, Error("removed", REMOVED))
            case messages.StandIn():
                absent = seating.person(request.seat)
                if not self._may_stand_in(request.seat):
                    raise Illegal(TOO_SOON)
                absent.stand_in = True
                self._change(seating, Notice("stand_in", self._name(seating, request.seat)))
            case messages.Ready() if request.game == seating.game and not me.ready:
                me.ready = True
                self._change(seating, Notice("ready", name))

    def _move(self, seat: int, asked: messages.Move) -> None:
        """The same move for a turn that is past is a resend, and is passed over."""
        if not self._host or asked.game != self.seating.game:
            raise Refused("stale", "That move was meant for another game.")
        offer, made = asked.offer, self._host.record.game.moves_of(seat)
        if asked.turn == len(made):
            self._host.offer(seat, replace(offer, helped=offer.helped or seat in self._hinted))
            self._hinted.discard(seat)
        elif asked.turn > len(made) or (
            (made[asked.turn].cards, made[asked.turn].claim) != (offer.cards, offer.claim)
        ):
            raise Refused("stale", "That move was meant for another turn.")

    # Saving.

    def _change(self, seating: Seating, notice: Notice | None = None) -> None:
        """Save a changed copy of the seating, with any game that it lets start, and adopt it."""
        record = self._host.record if self._host else None
        if notice:
            since = len(record.game.events) if record else 0
            seating.note(replace(notice, game=seating.game, since=since))
        starts = {
            State.LOBBY: not seating.open_seats,
            State.PLAYING: False,
            State.BETWEEN_GAMES: seating.all_ready,
        }
        new = seating.next_game(record) if starts[self.state] else None
        self._keeper.save(seating, new)
        self.seating = seating
        if new or record:
            self._take_up(new or record)

    def _announce(self, notice: Notice) -> None:
        """People can still talk, come and go on a full disk. It is just not kept."""
        try:
            self._change(self.seating.copy(), notice)
        except Refused:
            for guest in self.guests.values():
                self._send(guest, *guest.in_its_terms(notice))

    def _take_up(self, record: Record | None) -> None:
        assert record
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
            self._retry_at = self._now + _RETRY_SECONDS
            for guest in self.guests.values():
                self._send(guest, Error(refusal.refusal, str(refusal), about="computer"))

    # Telling.

    def _go_on(self) -> list[Letter]:
        """Tell what is new, and count any hands that nobody claims."""
        self._tell_everyone()
        while (due := self.due) and due.ask == "show":
            self._make_due(due, ())
            self._tell_everyone()
        return self._take_letters()

    def _tell_everyone(self) -> None:
        chairs = self._chairs()
        for seat, guest in self.guests.items():
            self._send(guest, *guest.new_notices(self.seating))
            self._send_lobby(guest, seat, chairs)
            if self._host:
                self._send(guest, *guest.news(self.seating, seat, self._host.record))

    def _welcome(self, guest: Guest, seat: int) -> None:
        seating = self.seating
        self._send_lobby(guest, seat, self._chairs())
        guest.start_notices(seating, seat)
        for number in guest.games_missed(seating):
            with suppress(Refused):  # One damaged game must not keep anyone from the next.
                record = self._keeper.game(seating.code, number)
                self._send(guest, *guest.catch_up(seating, seat, number, record))
        if self._host:
            self._send(guest, *guest.catch_up(seating, seat, seating.game, self._host.record))

    def _chairs(self) -> tuple[messages.Chair, ...]:
        return tuple(
            messages.Chair(
                filler=occupant.filler,
                name=occupant.name,
                is_host=occupant.is_host,
                present=seat in self.guests,
                may_stand_in=self._may_stand_in(seat),
                stand_in=occupant.stand_in,
                ready=occupant.ready,
            )
            for seat, occupant in enumerate(self.seating.occupants)
        )

    def _send_lobby(self, guest: Guest, seat: int, chairs: tuple[messages.Chair, ...]) -> None:
        seating = self.seating
        lobby = messages.Lobby(
            code=seating.code,
            seat=seat,
            chairs=chairs,
            terms=seating.terms,
            fixed_cards=self._host.record.known_cards if self._host else bool(seating.seed),
            game=seating.game,
            sends_notices=True,
        )
        if lobby != self._lobbies.get(guest):
            self._lobbies[guest] = lobby
            self._send(guest, lobby)

    def _send(self, guest: Guest, *reports: Report) -> None:
        self._letters += [Letter(guest, report) for report in reports]

    def _take_letters(self) -> list[Letter]:
        letters, self._letters = self._letters, []
        return letters

    # Who is here.

    def _seat_of(self, guest: Guest) -> int | None:
        return next((seat for seat, other in self.guests.items() if other is guest), None)

    @staticmethod
    def _name(seating: Seating, seat: int) -> str:
        return str(seating.person(seat).name)

    def _unseat(self, seat: int) -> None:
        del self._lobbies[self.guests.pop(seat)]
        self._presence.left(seat, self._now)

    def _put_out(self, seat: int, why: Error) -> None:
        if guest := self.guests.get(seat):
            self._send(guest, why)
            self._unseat(seat)

    def _may_stand_in(self, seat: int) -> bool:
        occupant = self.seating.occupants[seat]
        if self.state is State.LOBBY or not occupant.name or occupant.stand_in:
            return False
        return self._presence.is_overdue(seat, self._now)
