"""One private table while anyone is connected to it. It tells each guest its own seat's share."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from copy import deepcopy

from msgspec.structs import replace

from cribbage import user_text
from cribbage.errors import CribbageError, Illegal
from cribbage.net import messages
from cribbage.net.guest import Guest
from cribbage.net.limits import CHAT_LIMIT, Limits
from cribbage.net.messages import Error, Hello, Refused
from cribbage.net.seating import REMOVED, Seating
from cribbage.rules import json_form
from cribbage.store import save_format
from cribbage.store.record import Record
from cribbage.store.tables import TableStore
from cribbage.table.host import Host

_RETRY_SECONDS = 5
_ENDINGS_KEPT = 10
"""A guest who has been away is sent this many finished games at most."""


class Room:
    def __init__(self, seating: Seating, store: TableStore, thinker: Executor, limits: Limits):
        self.seating, self._store, self._thinker, self._limits = seating, store, thinker, limits
        self.guests: dict[int, Guest] = {}
        self._host: Host | None = None
        if seating.game:
            self._host = Host(store.game(seating.code, seating.game), self._save)
        self._away_since = dict.fromkeys(range(len(seating.places)), time.monotonic())
        self._moving: asyncio.Task[None] | None = None
        self._reminder: asyncio.TimerHandle | None = None

    def admit(self, guest: Guest, hello: Hello) -> None:
        """Seat a guest, and bring it up to date. The newest connection for a seat wins."""
        seat = self.seating.seat_of(hello.token)
        if seat is None or self.seating.places[seat].stand_in:
            with self._changing() as seating:
                if seat is None:
                    seat = seating.admit(hello.token, hello.name, hello.seat)
                seating.places[seat].stand_in = False
        if older := self.guests.get(seat):
            older.dismiss(Error("replaced", "You have sat down at this table somewhere else."))
        self.guests[seat] = guest
        guest.game, guest.since, guest.recorded = hello.game, hello.since, hello.recorded
        self._tell_seating()
        for number in range(
            max(guest.recorded, self.seating.game - _ENDINGS_KEPT) + 1, self.seating.game
        ):
            self._tell_game(seat, number, self._store.game(self.seating.code, number))
        self._go_on(newcomer=seat)

    def leave(self, guest: Guest) -> None:
        if (seat := self._seat_of(guest)) is not None:
            del self.guests[seat]
            self._away_since[seat] = time.monotonic()
            self._tell_seating()

    def close(self) -> None:
        for pending in (self._moving, self._reminder):
            if pending:
                pending.cancel()

    def handle(self, guest: Guest, request: messages.Request) -> None:
        """Do what a seated guest asks, or raise and change nothing."""
        if (seat := self._seat_of(guest)) is None:
            return
        match request:
            case messages.Move():
                self._move(seat, request)
            case messages.Say():
                if text := user_text.checked_text(request.text, "A message", CHAT_LIMIT):
                    for listener in self.guests.values():
                        listener.send(messages.Chat(str(self.seating.places[seat].name), text))
                return
            case _:
                self._change_seating(seat, request)
        self._go_on()

    def _seat_of(self, guest: Guest) -> int | None:
        return next((seat for seat, other in self.guests.items() if other is guest), None)

    def _move(self, seat: int, asked: messages.Move) -> None:
        if not self._host or asked.game != self.seating.game:
            raise Refused("stale", "That move was meant for another game.")
        made = [move for move in self._host.record.game.moves if move.seat == seat]
        guest, offer = self.guests[seat], asked.offer
        if asked.turn == len(made):
            self._host.offer(seat, replace(offer, helped=offer.helped or guest.helped))
            guest.helped = False
        elif (offer.cards, offer.claim) not in [(m.cards, m.claim) for m in made[asked.turn :][:1]]:
            raise Refused("stale", "That move was meant for another turn.")

    def _change_seating(self, seat: int, request: messages.Request) -> None:
        if (
            isinstance(request, messages.Start | messages.Remove)
            and not self.seating.places[seat].is_host
        ):
            raise Illegal("Only the host can do that.")
        with self._changing() as seating:
            match request:
                case messages.Sit():
                    seating.move(seat, request.seat)
                case messages.Start():
                    seating.fill_with_computers()
                case messages.Remove():
                    seating.remove(request.seat)
                case messages.StandIn():
                    place = seating.person(request.seat)
                    if not self._may_stand_in(request.seat):
                        raise Illegal(
                            "A computer can stand in once a player has been away a minute."
                        )
                    place.stand_in = True
                case messages.Ready():
                    if self._host and self._host.record.game.end and request.game == seating.game:
                        seating.places[seat].ready = True
                case _:
                    raise Illegal("That message has no place here.")
        if isinstance(request, messages.Sit):
            self.guests[request.seat] = self.guests.pop(seat)
        elif isinstance(request, messages.Remove) and request.seat in self.guests:
            self.guests.pop(request.seat).dismiss(Error("removed", REMOVED))
        self._tell_seating()

    @contextmanager
    def _changing(self) -> Iterator[Seating]:
        """Change a copy of the seating, start any game that is then due, and save both."""
        seating, record = deepcopy(self.seating), self._host.record if self._host else None
        yield seating
        new = seating.next_game(record)
        if seating != self.seating:
            self._write(seating, new)
        self.seating = seating
        if new:
            self._host = Host(new, self._save)

    def begin(self) -> None:
        """Save a new table. With no open seat, its first game starts at once."""
        self._write(self.seating, None)
        with self._changing():
            pass

    def _save(self, record: Record) -> None:
        self._write(self.seating, record)

    def _write(self, seating: Seating, record: Record | None) -> None:
        try:
            self._store.save(seating.code, json_form.write(seating), seating.game, record)
        except CribbageError:
            raise Refused("unsaved", "The server cannot save just now. Nothing is lost.") from None

    def _go_on(self, newcomer: int | None = None) -> None:
        """Tell what is new, and see that the host makes any move that is due."""
        if not self._host:
            return
        self._tell_news(self._host, newcomer)
        self._host.stand_ins = {at for at, p in enumerate(self.seating.places) if p.stand_in}
        if (not self._moving or self._moving.done()) and self._host.due():
            self._moving = asyncio.create_task(self._make_due_moves())

    async def _make_due_moves(self) -> None:
        loop = asyncio.get_running_loop()
        while (host := self._host) and (view := host.due()):
            move = await loop.run_in_executor(self._thinker, host.think, view)
            still_due = host.due()
            if not still_due or replace(still_due, waiting=view.waiting) != view:
                continue  # The seat's owner came back meanwhile.
            try:
                host.make_due(move)
            except Refused as refusal:
                for guest in self.guests.values():
                    guest.send(Error(refusal.reason, str(refusal)))
                await asyncio.sleep(_RETRY_SECONDS)
            self._tell_news(host)

    def _tell_news(self, host: Host, newcomer: int | None = None) -> None:
        news = self.seating.game, len(host.record.game.events)
        for seat, guest in self.guests.items():
            if seat == newcomer or (guest.game, guest.since) != news:
                self._tell_game(seat, self.seating.game, host.record)

    def _tell_game(self, seat: int, number: int, record: Record) -> None:
        guest, game = self.guests[seat], record.game
        if number in (guest.game, self.seating.game):
            since = guest.since if guest.game == number and guest.since <= len(game.events) else 0
            terms = replace(record.terms, you=seat, hints=self.seating.terms.hints)
            turn = sum(move.seat == seat for move in game.moves)
            events = tuple(game.log(seat, since))
            guest.send(messages.Update(number, since, events, record.view(seat), terms, turn))
            guest.game, guest.since = number, len(game.events)
        if game.end and guest.recorded < number:
            guest.send(messages.Ending(number, save_format.as_json(record)))
            guest.recorded = number

    def _may_stand_in(self, seat: int) -> bool:
        place, away = self.seating.places[seat], time.monotonic() - self._away_since[seat]
        absent = place.name and not place.stand_in and seat not in self.guests
        return bool(self.seating.game and absent and away >= self._limits.stand_in_seconds)

    def _tell_seating(self) -> None:
        seating = self.seating
        chairs = tuple(
            messages.Chair(
                place.filler,
                place.name,
                place.is_host,
                seat in self.guests,
                self._may_stand_in(seat),
                place.stand_in,
                place.ready,
            )
            for seat, place in enumerate(seating.places)
        )
        fixed = self._host.record.known_cards if self._host else bool(seating.seed)
        for seat, guest in self.guests.items():
            guest.send(
                messages.Lobby(seating.code, seat, chairs, seating.terms, fixed, seating.game)
            )
        self._remind_of_absences()

    def _remind_of_absences(self) -> None:
        """Tell the seating again when the next absent player's minute is up."""
        if self._reminder:
            self._reminder.cancel()
        waits = [
            since + self._limits.stand_in_seconds - time.monotonic()
            for seat, since in self._away_since.items()
            if self.seating.places[seat].name and seat not in self.guests
        ]
        if soonest := min((wait for wait in waits if wait > 0), default=None):
            self._reminder = asyncio.get_running_loop().call_later(soonest, self._tell_seating)
