"""The server: it lets guests in, keeps them within the limits, and hands each to its room."""

import asyncio
import hmac
import math
import socket
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cribbage.engine import levels
from cribbage.errors import CribbageError, Illegal, Unreadable
from cribbage.net import codes, messages, web
from cribbage.net.guest import Guest, PageMaker
from cribbage.net.limits import Limits
from cribbage.net.messages import Error, Hello, Open, Refused
from cribbage.net.quiet import QUIET
from cribbage.net.room import Room
from cribbage.net.seating import Seating
from cribbage.rules import json_form
from cribbage.store.tables import TableStore

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_CLOSE_SECONDS = 5


class Policy(NamedTuple):
    key: str | None = None
    """What opens a table. Without one, nobody can from outside, and no table expires."""
    public_url: str | None = None
    trust_proxy: bool = False
    limits: Limits = Limits()


class Server:
    def __init__(self, store: TableStore, policy: Policy, page: PageMaker) -> None:
        self._store, self._policy, self._limits, self._page = store, policy, policy.limits, page
        self._rooms: dict[str, Room] = {}
        self._connections = 0
        self._wrong_tries: deque[tuple[float, str]] = deque()
        self._wrong_by_address: Counter[str] = Counter()
        self._thinker = ThreadPoolExecutor(1, "thinker")

    @asynccontextmanager
    async def running(self, listener: socket.socket) -> AsyncIterator[None]:
        """On the way out it waits, briefly, until every guest has had what was sent."""
        async with serve(
            self._converse,
            sock=listener,
            process_request=self._screen,
            compression=None,
            max_size=self._limits.message_bytes,
            max_queue=self._limits.burst,
            open_timeout=self._limits.hello_seconds,
            close_timeout=_CLOSE_SECONDS,
            server_header=None,
            logger=QUIET,
        ):
            expiry = asyncio.create_task(self._expire_old_tables())
            try:
                yield
            finally:
                expiry.cancel()
        self._thinker.shutdown(cancel_futures=True)

    def open_table(self, asked: Open) -> str:
        """Open a table, and give its code. The caller vouches for whoever asked."""
        room = Room(Seating.opened(asked), self._store, self._thinker, self._limits)
        room.begin()
        return room.seating.code

    def say_goodbye(self) -> None:
        for room in self._rooms.values():
            for guest in room.guests.values():
                guest.send(Error("closed", "The host has left."))

    async def _expire_old_tables(self) -> None:
        while self._policy.key:
            with suppress(CribbageError):
                self._store.expire(self._limits.keep_days * _DAY, list(self._rooms))
            await asyncio.sleep(_HOUR)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if self._connections >= self._limits.connections:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        return web.screen(connection, request, self._policy.public_url)

    async def _converse(self, connection: ServerConnection) -> None:
        guest, room = Guest(connection, self._limits), None
        self._connections += 1
        try:
            hello = await self._greeting(connection, guest)
            room = self._room_for(hello, self._address_of(connection))
            room.admit(guest, hello)
            await self._listen(connection, guest, room)
        except CribbageError as error:
            guest.send(_as_error(error))
        except ConnectionClosed:
            pass
        finally:
            self._connections -= 1
            if room:
                room.leave(guest)
                self._unload_if_empty(room)

    async def _greeting(self, connection: ServerConnection, guest: Guest) -> Hello:
        try:
            data = await asyncio.wait_for(connection.recv(), self._limits.hello_seconds)
        except asyncio.TimeoutError:
            raise Refused("malformed", "No hello came in time.") from None
        request = messages.read_request(data)
        if isinstance(request, Open):
            self._check_key(request.key, self._address_of(connection))
            return Hello(request.version, self.open_table(request), request.token)
        if not isinstance(request, Hello):
            raise Refused("malformed", "The first message must be a hello.")
        guest.page = self._page() if request.page else None
        return request

    async def _listen(self, connection: ServerConnection, guest: Guest, room: Room) -> None:
        gap, due = 1 / self._limits.messages_a_second, -math.inf
        async for data in connection:
            now = time.monotonic()
            due = max(due, now - gap * self._limits.burst) + gap
            if due > now:
                await asyncio.sleep(due - now)
            try:
                request = messages.read_request(data)
                if isinstance(request, messages.Ping):
                    guest.send_as_it_is(request)
                elif isinstance(request, messages.Ask) and guest.page:
                    loop = asyncio.get_running_loop()
                    answer = await loop.run_in_executor(self._thinker, guest.page.answer, request)
                    guest.helped |= request.about == "hint"
                    guest.send_as_it_is(answer)
                else:
                    room.handle(guest, request)
            except CribbageError as error:
                guest.send(_as_error(error))

    def _check_key(self, offered: str, address: str) -> None:
        self._check_tries(address)
        key = self._policy.key
        if not (key and hmac.compare_digest(codes.hashed(key), codes.hashed(offered))):
            self._note_wrong_try(address)
            cause = "The key in CRIBBAGE_KEY is wrong." if key else "This server opens no tables."
            raise Refused("key", cause)
        if self._store.count() >= self._limits.tables:
            raise Refused("busy", "The server has no room for another table.")

    def _room_for(self, hello: Hello, address: str) -> Room:
        """A seat's token always gets in. Anyone else has only so many tries."""
        code, seating = "", None
        with suppress(CribbageError):
            code = codes.read_code(hello.code)
        if room := self._rooms.get(code):
            seating = room.seating
        elif stored := self._store.seating(code):
            seating = json_form.read(Seating, json_form.parse(stored))
        if not seating or seating.seat_of(hello.token) is None:
            self._check_tries(address)
        if not seating:
            self._note_wrong_try(address)
            raise Refused("code", "There is no table with that code.")
        if not room:
            room = self._rooms[code] = Room(seating, self._store, self._thinker, self._limits)
            if seating.terms.hints or seating.terms.level == "expert":
                self._thinker.submit(levels.load_expert, len(seating.places))
        return room

    def _unload_if_empty(self, room: Room) -> None:
        if not room.guests and self._rooms.get(room.seating.code) is room:
            room.close()
            del self._rooms[room.seating.code]

    def _address_of(self, connection: ServerConnection) -> str:
        """A proxy adds the address that it saw at the end. Whatever is before that is hearsay."""
        assert connection.request
        forwarded = connection.request.headers.get_all("X-Forwarded-For")
        if self._policy.trust_proxy and forwarded:
            return forwarded[-1].rpartition(",")[2].strip()
        return str(connection.remote_address[0]) if connection.remote_address else ""

    def _note_wrong_try(self, address: str) -> None:
        self._wrong_tries.append((time.monotonic(), address))
        self._wrong_by_address[address] += 1

    def _check_tries(self, address: str) -> None:
        while self._wrong_tries and self._wrong_tries[0][0] < time.monotonic() - _MINUTE:
            _, forgiven = self._wrong_tries.popleft()
            self._wrong_by_address[forgiven] -= 1
            if not self._wrong_by_address[forgiven]:
                del self._wrong_by_address[forgiven]
        if self._wrong_by_address[address] >= self._limits.wrong_codes_a_minute:
            raise Refused("busy", "Too many wrong codes. Wait a minute, and try again.")


def _as_error(error: CribbageError) -> Error:
    if isinstance(error, Refused):
        return Error(error.reason, str(error))
    if isinstance(error, Illegal | Unreadable):
        return Error("illegal", str(error))
    return Error("unsaved", "The server cannot read its tables just now.")  # The cause has a path.
