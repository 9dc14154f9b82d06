"""The server: it lets guests in, keeps them within the limits, and hands each to its room."""

import asyncio
import hmac
import math
import socket
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import NamedTuple

from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cribbage.engine import levels
from cribbage.errors import CribbageError
from cribbage.net import web
from cribbage.net.guest_line import GuestLine, PageMaker
from cribbage.net.keeper import Complain, StoreKeeper
from cribbage.net.listening import BACKLOG
from cribbage.net.quiet import QUIET
from cribbage.net.room import Room
from cribbage.net.wrong_tries import WrongTries
from cribbage.store.tables import TableStore
from cribbage.table import codes, messages
from cribbage.table.limits import Limits
from cribbage.table.messages import Hello, Open, Refused
from cribbage.table.private_table import HOST_LEFT, PrivateTable
from cribbage.table.stream import Guest

_HOUR, _DAY = 3600, 86_400
_CLOSE_SECONDS = 2


class Policy(NamedTuple):
    key: str | None = None
    """What opens a table. Without one, nobody can from outside, and no table expires."""
    public_url: str | None = None
    trust_proxy: bool = False
    limits: Limits = Limits()


class Server:
    def __init__(
        self, store: TableStore, policy: Policy, page: PageMaker, complain: Complain
    ) -> None:
        self._store, self._policy, self._limits, self._page = store, policy, policy.limits, page
        self._rooms: dict[str, Room] = {}
        self._connections: set[ServerConnection] = set()
        self._has_said_goodbye = False
        self._keeper = StoreKeeper(store, complain)
        self._wrong_tries = WrongTries(self._limits.wrong_codes_a_minute)
        self._thinker = ThreadPoolExecutor(1, "thinker")
        self._reviewer = ThreadPoolExecutor(1, "reviewer")
        """A review takes a second or two, and no computer's move may queue behind one."""

    @asynccontextmanager
    async def running(self, listener: socket.socket) -> AsyncIterator[None]:
        """On the way out it waits, briefly, until every guest has had what was sent."""
        server = await serve(
            self._converse,
            sock=listener,
            backlog=BACKLOG,  # asyncio listens again, with 100 unless it is told.
            process_request=self._screen,
            compression=None,
            max_size=self._limits.message_bytes,
            max_queue=self._limits.burst,
            open_timeout=self._limits.hello_seconds,
            close_timeout=_CLOSE_SECONDS,
            server_header=None,
            logger=QUIET,
        )
        expiry = asyncio.create_task(self._expire_old_tables())
        try:
            yield
        finally:
            expiry.cancel()
            server.close()
            # Not `wait_closed`, which also waits for a browser's spare, silent connections.
            await asyncio.gather(*(connection.wait_closed() for connection in self._connections))
            self._thinker.shutdown(cancel_futures=True)
            self._reviewer.shutdown(cancel_futures=True)

    def open_table(self, asked: Open) -> str:
        """Open a table, and give its code. The caller vouches for whoever asked."""
        return PrivateTable.open(asked, self._keeper)

    def say_goodbye(self) -> None:
        self._has_said_goodbye = True
        for room in self._rooms.values():
            room.close()

    async def _expire_old_tables(self) -> None:
        while self._policy.key:
            with suppress(CribbageError):
                self._store.expire(self._limits.keep_days * _DAY, list(self._rooms))
            await asyncio.sleep(_HOUR)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if len(self._connections) >= self._limits.connections:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        return web.screen(connection, request, self._policy.public_url)

    async def _converse(self, connection: ServerConnection) -> None:
        line = GuestLine(connection, self._limits)
        self._connections.add(connection)
        try:
            hello = await self._greeting(connection)
            if hello.page:
                hello = replace(hello, since=0)  # Its words need the game from the start.
                line.page = self._page(hello)
            guest, room = Guest(hello), self._room_for(hello, self._address_of(connection))
            try:
                room.arrive(guest, line)
                await self._listen(connection, line, guest, room)
            finally:
                room.depart(guest)
                if not room.lines:
                    del self._rooms[room.table.seating.code]
        except CribbageError as error:
            line.tell(messages.as_error(error))
        except ConnectionClosed:
            pass
        finally:
            line.drop_answers()
            self._connections.remove(connection)

    async def _greeting(self, connection: ServerConnection) -> Hello:
        try:
            data = await asyncio.wait_for(connection.recv(), self._limits.hello_seconds)
        except asyncio.TimeoutError:
            raise Refused("malformed", "No hello came in time.") from None
        if self._has_said_goodbye:
            raise Refused("closed", HOST_LEFT)
        request = messages.read_request(data)
        if isinstance(request, Open):
            self._check_key(request.key, self._address_of(connection))
            return request.as_hello(self.open_table(request))
        if not isinstance(request, Hello):
            raise Refused("malformed", "The first message must be a hello.")
        return request

    async def _listen(
        self, connection: ServerConnection, line: GuestLine, guest: Guest, room: Room
    ) -> None:
        gap, due = 1 / self._limits.messages_a_second, -math.inf
        async for data in connection:
            now = time.monotonic()
            due = max(due, now - gap * self._limits.burst) + gap
            if due > now:
                await asyncio.sleep(due - now)
            try:
                request = messages.read_request(data)
                if isinstance(request, messages.Ping):
                    line.send(request)
                elif isinstance(request, messages.Ask) and line.page:
                    if request.about == "hint":
                        room.table.note_hint(guest)
                    line.answer(
                        request, self._thinker if request.about == "hint" else self._reviewer
                    )
                else:
                    room.request(guest, request)
            except CribbageError as error:
                line.tell(messages.as_error(error))

    def _check_key(self, offered: str, address: str) -> None:
        self._wrong_tries.check(address)
        key = self._policy.key
        if not (key and hmac.compare_digest(codes.hashed(key), codes.hashed(offered))):
            self._wrong_tries.note(address)
            cause = "The key in CRIBBAGE_KEY is wrong." if key else "This server opens no tables."
            raise Refused("key", cause)
        if self._keeper.count() >= self._limits.tables:
            raise Refused("busy", "The server has no room for another table.")

    def _room_for(self, hello: Hello, address: str) -> Room:
        """A seat's token always gets in. Anyone else has only so many tries."""
        code = ""
        with suppress(CribbageError):
            code = codes.read_code(hello.code)
        room = self._rooms.get(code)
        seating = room.table.seating if room else self._keeper.seating(code)
        if not seating or seating.seat_of(hello.token) is None:
            self._wrong_tries.check(address)
        if not seating:
            self._wrong_tries.note(address)
            raise Refused("code", "There is no table with that code.")
        if not room:
            is_standing = bool(self._policy.key)
            table = PrivateTable(seating, self._keeper, self._limits, time.monotonic(), is_standing)
            room = self._rooms[code] = Room(table, self._thinker)
            if seating.terms.hints or seating.terms.level == "expert":
                self._thinker.submit(levels.load_expert, len(seating.occupants))
        return room

    def _address_of(self, connection: ServerConnection) -> str:
        """A proxy adds the address that it saw at the end. Whatever is before that is hearsay."""
        assert connection.request
        forwarded = connection.request.headers.get_all("X-Forwarded-For")
        if self._policy.trust_proxy and forwarded:
            return forwarded[-1].rpartition(",")[2].strip()
        return str(connection.remote_address[0]) if connection.remote_address else ""
