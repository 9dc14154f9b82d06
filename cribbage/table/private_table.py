"""Runs a private table on the server, as one state machine. It has no socket, clock or database.

Each public method takes something that happened, and the time. It saves whatever changes, and
only then returns the reports that tell the guests of it. If it raises, nothing has changed.

    LOBBY ---it is full, or `start`---> PLAYING ---the game ends---> BETWEEN_GAMES
                                           ^------everyone is ready-------'

A seat is held by a device's secret token, and a pass is a secret that moves a seat to a new token.
A stand-in is a computer that plays for someone who is away. A notice tells everyone of chat, or of
a coming or going. An automatic move is a computer's, or the count of a hand that nobody claims.
A seat is overdue once its player has been away or idle for long enough to allow a stand-in.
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
from cribbage.table.guests import ConnectedGuests, OutgoingReport
from cribbage.table.host import Host
from cribbage.table.limits import CHAT_LIMIT, Limits
from cribbage.table.messages import Done, Error, Moment, Notice, Pass, Refused
from cribbage.table.presence import Presence
from cribbage.table.questions import NO_HINTS, TOO_SOON, is_same_turn
from cribbage.table.seating import TABLE_IS_FULL, Admission, Occupant, Seating, across_from
from cribbage.table.stream import Guest

RETRY_SECONDS = 5
"""How long to wait after a computer's move could not be made or saved."""
_HOST_ONLY = "Only the host can do that."
_WRONG_GAME = "That move was meant for another game."
_SEATED_ELSEWHERE = "You have sat down at this table somewhere else."
_MOVE_YOUR_OWN_SEAT = (
    "Your seat is in the browser or terminal where you first sat down. Play on there, or get a "
    "link that moves it: choose Seats and then Move to another device, or type reopen."
)
_OR_ASK_THE_HOST = (
    "If you cannot get back to it, ask the host for a link to your seat. The host has been told."
)


class TableState(Enum):
    """The stages of a table's life, as the module's diagram joins them."""

    LOBBY = auto()
    PLAYING = auto()
    BETWEEN_GAMES = auto()


class _Timing(NamedTuple):
    """When one type of request may be made."""

    states: tuple[TableState, ...]
    otherwise: tuple[messages.Refusal, str] | None = None
    """The refusal in any other state. With None, the request merely came late, and is ignored."""


_ALWAYS = tuple(TableState)
_IN_THE_LOBBY = (TableState.LOBBY,)
_ONCE_BEGUN = (TableState.PLAYING, TableState.BETWEEN_GAMES)
_TIMINGS: dict[type, _Timing] = {
    messages.Say: _Timing(_ALWAYS),
    messages.Here: _Timing(_ALWAYS),
    messages.Remove: _Timing(_ALWAYS),
    messages.Withdraw: _Timing(_ALWAYS),
    messages.Sit: _Timing(_IN_THE_LOBBY, ("illegal", "Seats are fixed once play has begun.")),
    messages.Start: _Timing(_IN_THE_LOBBY),
    messages.Move: _Timing(_ONCE_BEGUN, ("stale", _WRONG_GAME)),
    messages.StandIn: _Timing(_ONCE_BEGUN, ("illegal", TOO_SOON)),
    messages.Ready: _Timing((TableState.BETWEEN_GAMES,)),
}


class TableStorage(Protocol):
    """Where a table is stored. A failure raises `Refused`, in words that any guest may hear."""

    def save(self, seating: Seating, record: Record | None) -> None:
        """Store a seating and, in the same transaction, any record of its latest game."""

    def save_move(self, code: str, number: int, record: Record) -> None:
        """Store the table's game of that number, after a move."""

    def game(self, code: str, number: int) -> Record:
        """Return the table's game of that number."""


class PrivateTable:
    """One table's seating, its latest game, and the guests who are connected to it.

    The seating is never changed in place. A method changes a copy, and `_commit` saves the copy
    and then adopts it. So a change that cannot be saved has not happened.

    In a method that carries out a request, `seat` is the sender's, and `request.seat` is the one
    that they have named.
    """

    def __init__(
        self, seating: Seating, storage: TableStorage, limits: Limits, now: float, is_standing: bool
    ) -> None:
        """Load a stored table, with nobody connected.

        `is_standing` is true on a standing server, which goes on while the host is away. It is
        false when the table runs on its host's own computer.
        """
        self.seating = seating
        self._storage = storage
        self._is_standing = is_standing
        self._now = now
        self._guests = ConnectedGuests()
        self._presence = Presence(len(seating.occupants), limits, now)
        self._retry_at: float | None = None
        """When to try again an automatic move that could not be saved."""
        self._hinted_seats: set[int] = set()
        """The seats whose page has been given a hint for their next move."""
        self._game_host: Host | None = None
        """The owner of the latest game. It is not the person who hosts the table."""
        if seating.has_play_begun:
            self._adopt_game(storage.game(seating.code, seating.game_number))

    @classmethod
    def open(cls, asked: messages.Open, storage: TableStorage) -> str:
        """Save a new table, and return its code. With no open seat, its game starts at once."""
        seating = Seating.for_new_table(asked)
        first_game = seating.start_next_game(last=None) if seating.can_start_first_game else None
        storage.save(seating, first_game)
        return seating.code

    # What the server asks.

    @property
    def state(self) -> TableState:
        if self._record is None:
            return TableState.LOBBY
        return TableState.BETWEEN_GAMES if self._record.game.end else TableState.PLAYING

    @property
    def has_guests(self) -> bool:
        return bool(self._guests.by_seat)

    @property
    def automatic_turn(self) -> View | None:
        """Return the view for which a computer should be choosing cards now, if there is one."""
        if self._game_host is None or self._retry_at is not None:
            return None
        return self._game_host.automatic_turn()

    @property
    def next_tick(self) -> float | None:
        """Return the time at which `tick` should next be called, if anything is being timed."""
        times = [self._retry_at, self._presence.next_deadline(self._now)]
        return min((time for time in times if time is not None), default=None)

    # What the server says has happened.

    def arrive(self, guest: Guest, now: float, has_key: bool = False) -> list[OutgoingReport]:
        """Seat a guest and bring them up to date, or refuse them.

        `has_key` says that the caller has checked the server's key in the guest's hello.
        """
        self._now = now
        seat = self.seating.seat_of(guest.hello.token)
        if seat is None:
            if namesake := self._clashing_namesake(guest.hello, has_key):
                return self._refuse_second_seat(guest, namesake)
            admission = self._decide_admission(guest.hello, has_key)
            self._admit(admission, guest.hello.token)
            seat = admission.seat
        else:
            self._return_to_seat(seat, guest.hello)
        self._guests.by_seat[seat] = guest
        self._presence.note_activity(seat)
        self._queue_catch_up(guest, seat)
        return self._collect_reports()

    def depart(self, guest: Guest, now: float) -> list[OutgoingReport]:
        """Tell the others that a guest's connection has ended. Their seat is held."""
        self._now = now
        seat = self._guests.seat_of(guest)
        if seat is not None:
            self._disconnect(seat)
            self._announce(Notice("away", self._name(seat)))
        return self._collect_reports()

    def request(self, guest: Guest, request: messages.Request, now: float) -> list[OutgoingReport]:
        """Carry out a guest's request or refuse it. Any answer follows the news that it made."""
        self._now = now
        seat = self._guests.seat_of(guest)
        if seat is None:
            return []  # The guest has lost the seat since sending it.
        try:
            answer = self._answer(seat, request)
        except CribbageError as error:
            answer = messages.as_error(error, request)
        reports = self._collect_reports()
        is_still_seated = self._guests.seat_of(guest) is not None
        if answer and is_still_seated:
            reports.append(OutgoingReport(guest, answer))
        return reports

    def note_hint(self, guest: Guest) -> None:
        """Mark a guest's next move as helped, or raise if this table allows no hints."""
        if not self.seating.terms.hints:
            raise Illegal(NO_HINTS)
        seat = self._guests.seat_of(guest)
        if self._record and seat is not None and seat in self._record.game.waiting:
            self._hinted_seats.add(seat)

    def computer_chose(self, view: View, cards: Cards, now: float) -> list[OutgoingReport]:
        """Make the move that a computer chose for a view from `automatic_turn`.

        The choice is dropped if that turn has gone, as when the seat's owner has come back.
        """
        self._now = now
        current_turn = self.automatic_turn
        if current_turn and is_same_turn(current_turn, view):
            self._make_automatic_move(view, cards)
        return self._collect_reports()

    def tick(self, now: float) -> list[OutgoingReport]:
        """Let time pass: a seat may now be overdue, or a failed move ready to be tried again."""
        self._now = now
        if self._retry_at is not None and self._retry_at <= now:
            self._retry_at = None
        return self._collect_reports()

    def close(self) -> list[OutgoingReport]:
        """Disconnect every guest with a goodbye, because the host is stopping the server."""
        for seat in list(self._guests.by_seat):
            self._disconnect(seat, Refused("closed", "The host has left."))
        return self._guests.take_outgoing()

    # Coming and going.

    def _clashing_namesake(self, hello: messages.Hello, has_key: bool) -> Occupant | None:
        """Return any seated person who has a newcomer's name, and so may be the same person.

        Return None if the newcomer has a right to one seat, or will take a name with a number.
        """
        has_right_to_a_seat = hello.seat_pass is not None or has_key
        if hello.name is None or has_right_to_a_seat or hello.if_name_taken == "number":
            return None
        return self.seating.namesake_of(hello.name)

    def _refuse_second_seat(self, guest: Guest, namesake: Occupant) -> list[OutgoingReport]:
        """Turn away a guest whose name is seated. If they say it is theirs, say how to move it."""
        name = str(namesake.name)
        if guest.hello.if_name_taken == "refuse":
            why = f"{name} already has a seat at this table."
        elif namesake.is_host:
            why = _MOVE_YOUR_OWN_SEAT
        else:
            why = f"{_MOVE_YOUR_OWN_SEAT} {_OR_ASK_THE_HOST}"
            # Anyone with the table's link can ask, so a repeat must not push out the chat.
            latest = self.seating.latest_notice_about(name)
            if latest is None or latest.kind != "wants_link":
                self._commit(self.seating.copy(), Notice("wants_link", name))
        self._guests.queue(guest, [Error("taken", why)])
        return self._collect_reports()

    def _decide_admission(self, hello: messages.Hello, has_key: bool) -> Admission:
        if hello.seat_pass is not None:
            return self.seating.admission_by_pass(hello.seat_pass, hello.name)
        if has_key:
            return self.seating.admission_by_key(hello.token, needs_token=self._is_standing)
        return self.seating.admission_to_open_seat(hello)

    def _admit(self, admission: Admission, token: str) -> None:
        """Give a seat to a token that had none, tell everyone, and evict the seat's old device."""
        seat = admission.seat
        before = self.seating.occupants[seat]
        seating = self.seating.copy()
        seating.admit(admission, token, is_between_games=self.state is TableState.BETWEEN_GAMES)
        name = str(seating.occupants[seat].name)

        is_by_pass_or_key = bool(admission.allowed_by)
        if is_by_pass_or_key:
            notices = [Notice("took_over", name, other=str(before.owner))]
        else:
            notices = [Notice("sat", name, seat=seat)]
        is_same_person = admission.newcomer_name is None
        if is_same_person and before.stand_in_began:
            notices.append(Notice("took_back", name, began=before.stand_in_began))

        changed_game = None
        if not is_same_person and self._record and self.state is TableState.PLAYING:
            changed_game = seating.record_after_takeover(self._record, seat)
        self._commit(seating, *notices, changed_game=changed_game)
        self._evict(seat)

    def _return_to_seat(self, seat: int, hello: messages.Hello) -> None:
        """Let a token back into the seat that it holds, in place of any other connection.

        Refuse instead if the hello wants only an empty seat, or is from an older tab or terminal.
        """
        connected = self._guests.by_seat.get(seat)
        if connected and hello.if_away:
            raise Refused("full", TABLE_IS_FULL)
        if connected and _is_from_earlier_visit(hello, than=connected.hello):
            raise Refused("replaced", _SEATED_ELSEWHERE)

        seating = self.seating.copy()
        player = seating.occupants[seat]
        # A pass that the host made for this player is not needed now. Their own is kept.
        if player.pass_by != player.name:
            player.cancel_pass()
        if player.is_host and self.state is TableState.LOBBY and hello.wait_for_start is not None:
            seating.waits_for_start = hello.wait_for_start
        if seating != self.seating:
            self._commit(seating)

        if self.seating.occupants[seat].stand_in:
            self._end_stand_in(seat)
        elif not connected:
            self._announce(Notice("back", self._name(seat)))
        if connected:
            self._disconnect(seat, Refused("replaced", _SEATED_ELSEWHERE))

    def _end_stand_in(self, seat: int) -> None:
        """Give a seat back to its player from the computer that was standing in."""
        seating = self.seating.copy()
        player = seating.occupants[seat]
        notice = Notice("took_back", self._name(seat), began=player.stand_in_began)
        player.end_stand_in()
        self._commit(seating, notice)

    def _disconnect(self, seat: int, why: Refused | None = None) -> None:
        self._guests.disconnect(seat, why)
        self._presence.note_departure(seat, self._now)

    def _evict(self, seat: int) -> None:
        """Disconnect the guest, if any, whose token has just lost this seat, and tell them why."""
        self._hinted_seats.discard(seat)
        if guest := self._guests.by_seat.get(seat):
            self._disconnect(seat, self.seating.why_seat_was_lost(guest.hello.token))

    # A seated guest's requests.

    def _answer(self, seat: int, request: messages.Request) -> messages.Report | None:
        """Carry out a request unless it is a repeat, and return any answer for its sender alone."""
        if not isinstance(request, messages.SeatRequest):
            raise Illegal("That message has no place here.")
        # Any request at all shows that the player is there.
        self._presence.note_activity(seat)
        if self.seating.occupants[seat].stand_in:
            self._end_stand_in(seat)

        if isinstance(request, messages.AskPass):
            return self._make_pass(seat, request)
        is_repeat = request.id in self.seating.occupants[seat].done_ids
        if not is_repeat:
            self._carry_out(seat, request)
        return Done(request.id) if request.id else None

    def _carry_out(self, seat: int, request: messages.SeatRequest) -> None:
        """Hand a request to the method for its type, if the table's state allows it."""
        timing = _TIMINGS[type(request)]
        if self.state not in timing.states:
            if timing.otherwise:
                refusal, message = timing.otherwise
                raise Refused(refusal, message)
            return  # The request came too late to matter.
        match request:
            case messages.Move():
                self._move(seat, request)
            case messages.Say():
                self._say(seat, request)
            case messages.Sit(as_partner=True):
                self._sit_as_partner(seat, request)
            case messages.Sit() if request.seat == seat:
                self._stay(seat, request)
            case messages.Sit():
                self._sit(seat, request)
            case messages.Start():
                self._start(seat, request)
            case messages.Remove():
                self._remove(seat, request)
            case messages.Withdraw():
                self._withdraw(seat, request)
            case messages.StandIn():
                self._begin_stand_in(seat, request)
            case messages.Ready():
                self._agree_to_another(seat, request)
            case messages.Here():
                pass  # Its only purpose is to show that the player is there.

    def _copy_seating_for(self, seat: int, request: messages.SeatRequest) -> Seating:
        """Return a copy of the seating for a request to change, with its id noted as done."""
        seating = self.seating.copy()
        seating.occupants[seat].note_done(request.id)
        return seating

    def _move(self, seat: int, request: messages.Move) -> None:
        """Make a player's move. Ignore a repeat of one that was made, and refuse a stale one."""
        if self._game_host is None or request.game != self.seating.game_number:
            raise Refused("stale", _WRONG_GAME)
        offer = request.offer
        if offer.claim is not None:
            offer = replace(offer, claim=claim_meant(offer.claim))  # "19" is how players say 0.
        moves_made = self._game_host.record.game.moves_of(seat)
        # A request's `turn` is how many moves the seat had made before it.
        if request.turn == len(moves_made):
            helped = offer.helped or seat in self._hinted_seats
            self._game_host.offer(seat, replace(offer, helped=helped))
            self._hinted_seats.discard(seat)
            return
        if request.turn < len(moves_made):
            made = moves_made[request.turn]
            if made.cards == offer.cards and made.claim == offer.claim:
                return  # It was sent again, because its update was lost.
        raise Refused("stale", "That move was meant for another turn.")

    def _say(self, seat: int, request: messages.Say) -> None:
        text = user_text.checked_text(request.text, "A message", CHAT_LIMIT)
        if text:
            notice = Notice("said", self._name(seat), text=text)
            self._commit(self._copy_seating_for(seat, request), notice)

    def _sit(self, seat: int, request: messages.Sit) -> None:
        """Move a player to another seat, or tell the table that they have asked to swap."""
        if request.seat == self.seating.occupants[seat].wants_seat:
            return  # They have asked for that seat already.
        seating = self._copy_seating_for(seat, request)
        has_moved = seating.sit(seat, request.seat)
        if has_moved:
            self._commit(seating)
            self._follow_swap(seat, request.seat)
        else:
            notice = Notice("wants_swap", self._name(seat), other=self._name(request.seat))
            self._commit(seating, notice)

    def _sit_as_partner(self, seat: int, request: messages.Sit) -> None:
        """Move a player across from a friend, or tell the table that they have asked for that."""
        seating = self._copy_seating_for(seat, request)
        has_moved = seating.sit_as_partner(seat, request.seat)
        friends_seat = across_from(request.seat)
        name = self._name(seat)
        friend = self._name(friends_seat)
        has_asked_already = self.seating.occupants[seat].wants_partner == friends_seat
        if has_moved:
            self._commit(seating, Notice("partners", name, other=friend))
            self._follow_swap(seat, request.seat)
        elif not has_asked_already:
            self._commit(seating, Notice("wants_partner", name, other=friend))

    def _stay(self, seat: int, request: messages.Sit) -> None:
        seating = self._copy_seating_for(seat, request)
        seating.stay(seat)
        self._commit(seating, Notice("stays", self._name(seat)))

    def _follow_swap(self, seat: int, other: int) -> None:
        """Make two players' connections and timers follow them, once they have changed seats."""
        self._guests.swap(seat, other)
        self._presence.swap(seat, other)

    def _start(self, seat: int, request: messages.Start) -> None:
        if not (self.seating.occupants[seat].is_host or seat == self._deputy):
            raise Illegal(_HOST_ONLY)
        seating = self._copy_seating_for(seat, request)
        seating.close_lobby()
        self._commit(seating)

    def _remove(self, seat: int, request: messages.Remove) -> None:
        if not self.seating.occupants[seat].is_host:
            raise Illegal(_HOST_ONLY)
        seating = self._copy_seating_for(seat, request)
        seating.remove(request.seat)
        self._commit(seating, Notice("removed", self._name(request.seat)))
        self._evict(request.seat)

    def _withdraw(self, seat: int, request: messages.Withdraw) -> None:
        """Let a player give up their seat, unless the table is running on their computer."""
        player = self.seating.occupants[seat]
        if player.is_host and player.is_openers_seat and not self._is_standing:
            raise Illegal("The table runs on your computer, so you cannot withdraw from it.")
        seating = self._copy_seating_for(seat, request)
        seating.withdraw(seat)
        self._commit(seating, Notice("withdrew", self._name(seat)))
        self._evict(seat)

    def _begin_stand_in(self, seat: int, request: messages.StandIn) -> None:
        """Let a computer play for the person in `request.seat`, or refuse if it is too soon."""
        seating = self._copy_seating_for(seat, request)
        absent = seating.person(request.seat)
        if not self._may_stand_in(request.seat):
            raise Illegal(TOO_SOON)
        absent.stand_in = True
        absent.stand_in_began = self._moment
        self._commit(seating, Notice("stand_in", self._name(request.seat)))

    def _agree_to_another(self, seat: int, request: messages.Ready) -> None:
        if request.game != self.seating.game_number or self.seating.occupants[seat].ready:
            return  # It is about an earlier game, or is a repeat.
        seating = self._copy_seating_for(seat, request)
        seating.occupants[seat].ready = True
        self._commit(seating, Notice("ready", self._name(seat)))

    def _make_pass(self, seat: int, request: messages.AskPass) -> Pass:
        """Make a pass to the sender's own seat or, for the host, to an absent player's."""
        asker = self.seating.occupants[seat]
        if request.seat != seat:
            if not asker.is_host:
                raise Illegal("Only the host can reopen another player's seat.")
            if request.seat in self._guests.by_seat:
                raise Illegal(
                    f"{self._name(request.seat)} is still connected. "
                    "A device that has died shows as away within a minute."
                )
        seating = self._copy_seating_for(seat, request)
        seat_pass = seating.make_pass(request.seat, asked_by=self._name(seat))
        if request.id in asker.done_ids:
            # The first answer was lost, and only its hash was kept. This new pass takes its
            # place, and the others need not be told twice.
            self._commit(seating)
        else:
            owner = str(seating.occupants[request.seat].owner)
            self._commit(seating, Notice("reopened", owner, other=self._name(seat)))
        return Pass(seat=request.seat, seat_pass=seat_pass, id=request.id)

    # Saving.

    def _commit(
        self, seating: Seating, *notices: Notice, changed_game: Record | None = None
    ) -> None:
        """Save a changed copy of the seating with its notices, and then adopt it.

        If the change lets a game start, the new game is saved with it. So is any `changed_game`,
        which is a new version of the game in play. A change of host gets a notice of its own.
        """
        old_hosts_name = self.seating.host.name if self.seating.host else None
        if seating.host and seating.host.name != old_hosts_name:
            notices += (Notice("host", str(seating.host.name)),)
        moment = self._moment
        for notice in notices:
            seating.add_notice(replace(notice, game=moment.game, since=moment.since))
        if self._can_start_a_game(seating):
            changed_game = seating.start_next_game(self._record)

        self._storage.save(seating, changed_game)

        self.seating = seating
        # Even an unchanged game is adopted again, since its stand-ins may have changed.
        if record := changed_game or self._record:
            self._adopt_game(record)

    def _can_start_a_game(self, seating: Seating) -> bool:
        if self.state is TableState.LOBBY:
            return seating.can_start_first_game
        return self.state is TableState.BETWEEN_GAMES and seating.is_everyone_ready

    def _announce(self, notice: Notice) -> None:
        """Commit a notice or, if it cannot be saved, send it anyway to those who are connected.

        This is only for coming and going, which a full disk cannot stop. Anyone who misses such a
        notice still sees in the lobby who is there.
        """
        try:
            self._commit(self.seating.copy(), notice)
        except Refused:
            self._guests.queue_for_all(notice)

    def _adopt_game(self, record: Record) -> None:
        """Give the table's latest game a new `Host`, which saves its moves and knows stand-ins."""
        code = self.seating.code
        number = self.seating.game_number

        def save(changed: Record) -> None:
            self._storage.save_move(code, number, changed)

        self._game_host = Host(record, save)
        self._game_host.stand_ins = {
            seat for seat, occupant in enumerate(self.seating.occupants) if occupant.stand_in
        }

    def _make_automatic_move(self, view: View, cards: Cards) -> None:
        """Play for a computer or count a hand. If that is not saved, say so and try again later."""
        assert self._game_host
        try:
            self._game_host.make_automatic_move(view, cards)
            self._hinted_seats.discard(view.seat)
        except Refused as refusal:
            self._retry_at = self._now + RETRY_SECONDS
            self._guests.queue_for_all(Error(refusal.refusal, str(refusal), about="computer"))

    # Reporting.

    def _collect_reports(self) -> list[OutgoingReport]:
        """Count any hands that nobody has to claim, and return all that the guests are to be told.

        News is queued before each hand is counted, so that every hand gets an update of its own.
        """
        while True:
            self._presence.set_awaited(self._seats_keeping_others_waiting(), self._now)
            self._guests.queue_news(self.seating, self._chairs(), self._record)
            turn = self.automatic_turn
            if turn is None or turn.ask != "show":
                return self._guests.take_outgoing()
            self._make_automatic_move(turn, cards=())

    def _queue_catch_up(self, guest: Guest, seat: int) -> None:
        """Queue the lobby for a guest who has just connected, and then all that they missed."""
        seating = self.seating
        self._guests.queue_lobby(seat, seating, self._chairs(), self._record)
        guest.skip_earlier_notices(seating, seat)
        for number in guest.games_missed(seating, seat):
            with suppress(Refused):  # One damaged game must not keep anyone from the next.
                record = self._storage.game(seating.code, number)
                self._guests.queue(guest, guest.catch_up(seating, seat, number, record))
        if self._record and seating.may_see_current_game(seat):
            self._guests.queue(
                guest, guest.catch_up(seating, seat, seating.game_number, self._record)
            )

    def _chairs(self) -> tuple[messages.Chair, ...]:
        """Return what the guests may know of each seat."""
        deputy = self._deputy
        return tuple(
            messages.Chair(
                filler=occupant.filler,
                name=occupant.name,
                is_host=occupant.is_host,
                present=seat in self._guests.by_seat,
                may_stand_in=self._may_stand_in(seat),
                stand_in=occupant.stand_in,
                ready=occupant.ready,
                is_deputy=seat == deputy,
                reopened=bool(occupant.pass_hash),
                vacated=occupant.is_vacated,
                wants_seat=occupant.wants_seat,
                wants_partner=occupant.wants_partner,
                left_by=occupant.left_by,
            )
            for seat, occupant in enumerate(self.seating.occupants)
        )

    # How things stand.

    @property
    def _record(self) -> Record | None:
        """Return the latest game, or None in the lobby."""
        return self._game_host.record if self._game_host else None

    @property
    def _moment(self) -> Moment:
        """Return the point that the table has reached, for placing a notice among the events."""
        event_count = len(self._record.game.events) if self._record else 0
        return Moment(game=self.seating.game_number, since=event_count)

    @property
    def _deputy(self) -> int | None:
        """Return the seat that may start the game while a standing server's host is away.

        It is the first connected seat round the table from the host's.
        """
        occupants = self.seating.occupants
        connected = self._guests.by_seat
        host_seat = next((seat for seat, occupant in enumerate(occupants) if occupant.is_host), 0)
        if not self._is_standing or host_seat in connected:
            return None
        following = round_from(host_seat, len(occupants))
        return next((seat for seat in following if seat in connected), None)

    def _name(self, seat: int) -> str:
        """Return the name of the person in a seat, or raise if no person sits there."""
        return str(self.seating.person(seat).name)

    def _seats_keeping_others_waiting(self) -> list[int]:
        """Return the connected seats for which someone else who is connected is waiting."""
        if self._record is None:
            return []
        connected = self._guests.by_seat
        if self.state is TableState.BETWEEN_GAMES:
            awaited = [seat for seat in connected if not self.seating.occupants[seat].ready]
        else:
            awaited = [seat for seat in self._record.game.waiting if seat in connected]
        is_anyone_waiting = any(seat not in awaited for seat in connected)
        return awaited if is_anyone_waiting else []

    def _may_stand_in(self, seat: int) -> bool:
        """Return whether a person has been away or idle for so long that a computer may play."""
        occupant = self.seating.occupants[seat]
        if self.state is TableState.LOBBY or not occupant.name or occupant.stand_in:
            return False
        return self._presence.is_overdue(seat, self._now)


def _is_from_earlier_visit(hello: messages.Hello, than: messages.Hello) -> bool:
    """Return whether a hello comes from a tab or terminal that was opened before the other's."""
    return hello.visit is not None and than.visit is not None and hello.visit < than.visit
