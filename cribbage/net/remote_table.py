"""A private table as one guest knows it. Nothing that a server says is taken on trust."""

import re
from collections.abc import Callable
from contextlib import suppress
from queue import Empty

from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.net import codes, messages
from cribbage.net.connection import Connection, nonsense
from cribbage.net.messages import Ending, Error, Hello, Lobby, Move, Open, Report, Request, Update
from cribbage.net.remote_seat import RemoteSeat
from cribbage.rules import events, shuffle
from cribbage.rules.setup import check_size
from cribbage.store import history, save_format
from cribbage.store.record import Record
from cribbage.store.tickets import Ticket

Wait = Callable[[Callable[[], bool]], None]
"""Takes in what arrives until a condition holds."""


class RemoteTable:
    def __init__(self, ticket: Ticket, first: Hello | Open, wait: Wait) -> None:
        self.ticket, self._first, self._wait = ticket, first, wait
        self.lobby: Lobby | None = None
        self.games: dict[int, RemoteSeat] = {}
        self.endings: dict[int, Record | None] = {}
        """None for a game that did not check out."""
        self.closed: Error | None = None
        self._newest: RemoteSeat | None = None
        self._connection = Connection(ticket.url, self._greeting)

    def _greeting(self) -> Hello | Open:
        if not self.lobby:
            return self._first
        game, since = (self._newest.game, len(self._newest.received)) if self._newest else (0, 0)
        ticket = self.ticket
        hello = Hello(messages.VERSION, ticket.code, ticket.token, recorded=ticket.recorded)
        return replace(hello, game=game, since=since)

    def has_news(self) -> bool:
        return not self._connection.inbox.empty()

    def has_ending(self, game: int) -> bool:
        return game in self.endings or game <= self.ticket.recorded

    def next_report(self, seconds: float) -> list[Report | None]:
        """Take in one report, if one comes so soon, and give what the player should hear of."""
        try:
            report = self._connection.inbox.get(timeout=seconds)
        except Empty:
            return []
        try:
            return self._take_in(report)
        except (Unreadable, Illegal):
            raise nonsense() from None

    def send(self, request: Request) -> None:
        if not self._connection.send(request):
            raise Illegal("You are not connected just now.")

    def insist(self, request: Request) -> None:
        """Send it now, and again after any reconnection, until it has had its effect."""
        self._connection.awaiting = request
        self._connection.send(request)

    def close(self) -> None:
        self._connection.close()
        with suppress(CribbageError):
            while self.has_news():  # A finished game may be among it.
                self.next_report(0)

    def _deliver(self, move: Move) -> None:
        self.insist(move)
        seat, connection = self.games[move.game], self._connection
        self._wait(lambda: seat.latest.turn > move.turn or not connection.awaiting)
        connection.awaiting = None

    def _take_in(self, report: Report | None) -> list[Report | None]:
        match report:
            case Lobby():
                self._seat(report)
            case Update():
                self._update(report)
                return []
            case Ending():
                return self._record(report)
            case Error() if report.reason in messages.PASSING:
                if isinstance(self._connection.awaiting, Move):
                    self._connection.awaiting = None
            case Error():
                self.closed = report
        return [report]

    def _seat(self, lobby: Lobby) -> None:
        check_size(len(lobby.chairs), lobby.terms.target)
        user_text.checked_seats(chair.name for chair in lobby.chairs)
        if not self.lobby:
            ticket = self.ticket
            ticket.code, ticket.seated = ticket.code or codes.read_code(lobby.code), True
            ticket.keep()
        self.lobby = lobby

    def _update(self, update: Update) -> None:
        terms, view, seat = update.terms, update.view, self.games.get(update.game)
        check_size(view.players, view.target)
        fits = len(user_text.checked_seats(terms.seats)) == view.players and terms.you == view.seat
        if not fits or update.since > (len(seat.received) if seat else 0):
            raise Unreadable
        for start in (event for event in update.events if isinstance(event, events.Start)):
            if not re.fullmatch("[0-9a-f]+", start.fingerprint):
                raise Unreadable
            if update.game > self.ticket.recorded:
                self.ticket.fingerprints.setdefault(str(update.game), start.fingerprint)
                self.ticket.finished = False
                self.ticket.keep()
        if seat:
            seat.receive(update)
        else:
            self.games[update.game] = self._newest = RemoteSeat(update, self._deliver)

    def _record(self, ending: Ending) -> list[Report | None]:
        """Replay a finished game against all that was shown of it, and only then keep it."""
        ticket, seat = self.ticket, self.games.get(ending.game)
        record, me = save_format.from_json(ending.record), self.lobby.seat if self.lobby else -1
        game = record.game
        sealed = shuffle.fingerprint(game.setup.seed)
        honest = (
            game.end
            and me in record.people
            and ticket.fingerprints.get(str(ending.game), sealed) == sealed
            and (not seat or events.seen_by(seat.received, me) == events.seen_by(game.events, me))
        )
        if not honest:
            self.endings[ending.game] = None
            cause = "This game does not match its fingerprint and what you were shown."
            return [Error("illegal", f"{cause} It is left out of your history.")]
        record.id, record.sat_at = f"{record.id}-{me}", me
        self.endings[ending.game] = record
        try:
            with history.writing() as games:
                games.add_finished(record)
        except CribbageError as error:
            return [Error("unsaved", f"{error} The game is added when you next join this table.")]
        if ticket.recorded + 1 == ending.game or ending.game - 1 not in self.endings:
            ticket.recorded = ending.game
        ticket.fingerprints.pop(str(ending.game), None)
        ticket.finished = record.finished and ending.game >= max(self.games, default=0)
        ticket.keep()
        return []
