"""The server: it lets guests in, keeps them within the limits, and hands each to its room."""

import asyncio
import hmac
import math
import socket
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cribbage.errors import CribbageError
from cribbage.net import web
from cribbage.net.guest_line import GuestLine, PageMaker
from cribbage.net.keeper import Complain, StoreKeeper
from cribbage.net.listening import BACKLOG
from cribbage.net.quiet import QUIET
from cribbage.net.room import Room
from cribbage.net.staff import Staff
from cribbage.net.wrong_tries import WrongTries
from cribbage.store.table_store import TableStore
from cribbage.table import codes, messages
from cribbage.table.limits import Limits
from cribbage.table.messages import Hello, Look, Open, Refused
from cribbage.table.private_table import PrivateTable
from cribbage.table.seating import Seating
from cribbage.table.stream import Guest

_HOUR, _DAY = 3600, 86_400
_CLOSE_SECONDS = 2
_ANOTHER_TABLE = "The host has left this table, and opened another. Ask them for its link."


class Policy(NamedTuple):
    key: str | None = None
    """What opens a table. Without one, nobody can from outside, and no table expires."""
    public_url: str | None = None
    trust_proxy: bool = False
    limits: Limits = Limits()
    owner_key: str | None = None
    """Where there is no `key`: what the terminal that runs the server takes its seat back with."""


class Server:
    def __init__(
        self, store: TableStore, policy: Policy, page: PageMaker, complain: Complain
    ) -> None:
        self._store, self._policy, self._limits, self._page = store, policy, policy.limits, page
        self._rooms: dict[str, Room] = {}
        self._connections: set[ServerConnection] = set()
        self.only_table: str | None = None
        """A host's own server has one table open. Its host has left any other."""
        self._is_stopping = False
        self._keeper = StoreKeeper(store, complain)
        self._wrong_tries = WrongTries(self._limits.wrong_codes_a_minute)
        self._staff = Staff(self._keeper.tell_once)

    @asynccontextmanager
    async def running(
        self, listeners: Sequence[socket.socket], says_goodbye: bool
    ) -> AsyncIterator[None]:
        """Without a goodbye, the guests keep trying until the server is back."""
        async with AsyncExitStack() as stack:
            stack.callback(self._staff.close)
            stack.push_async_callback(self._wait_for_guests)
            for listener in listeners:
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
                stack.callback(server.close)
            stack.push_async_callback(self._stop_rooms, says_goodbye)
            stack.callback(asyncio.create_task(self._expire_old_tables()).cancel)
            yield

    async def _stop_rooms(self, says_goodbye: bool) -> None:
        self._is_stopping = True
        await asyncio.gather(*(room.stop(says_goodbye) for room in self._rooms.values()))

    async def _wait_for_guests(self) -> None:
        """Briefly, until each has had what was sent. The library's `wait_closed` would also wait
        for a browser's spare, silent connections."""
        await asyncio.gather(*(connection.wait_closed() for connection in self._connections))

    def open_table(self, asked: Open) -> str:
        """Open a table, and give its code. The caller vouches for whoever asked."""
        if self._policy.key and self._keeper.count() >= self._limits.tables:
            raise Refused("busy", "The server has no room for another table.")
        return PrivateTable.open(asked, self._keeper)

    async def _expire_old_tables(self) -> None:
        while self._policy.key:
            with suppress(CribbageError):
                seconds = self._limits.keep_days * _DAY
                await self._staff.in_thread(self._store.expire, seconds, list(self._rooms))
            await asyncio.sleep(_HOUR)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if len(self._connections) >= self._limits.connections:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        return web.screen(connection, request, self._policy.public_url)

    async def _converse(self, connection: ServerConnection) -> None:
        line = GuestLine(connection, self._limits)
        self._connections.add(connection)
        try:
            greeting, address = await self._greeting(connection), self._address_of(connection)
            if isinstance(greeting, Open) and not self._is_stopping:
                self._check_key(greeting.key, self._policy.key, address)
                greeting = greeting.as_hello(await self._staff.in_thread(self.open_table, greeting))
            if self._is_stopping or isinstance(greeting, Open):
                return
            with self._visiting(greeting.code) as room:
                table = await room.load()
                if self._is_stopping:
                    return
                has_key = self._check_entry(table.seating if table else None, greeting, address)
                if isinstance(greeting, Look):
                    line.send(room.table.seating.summary(greeting.seat_pass))
                else:
                    await self._seat(connection, line, greeting, room, has_key)
        except CribbageError as error:
            line.tell(messages.as_error(error))
        except ConnectionClosed:
            pass
        finally:
            line.drop_answers()
            self._connections.remove(connection)

    async def _greeting(self, connection: ServerConnection) -> Hello | Look | Open:
        try:
            data = await asyncio.wait_for(connection.recv(), self._limits.hello_seconds)
        except asyncio.TimeoutError:
            raise Refused("malformed", "No hello came in time.") from None
        request = messages.read_request(data)
        if not isinstance(request, Hello | Look | Open):
            raise Refused("malformed", "The first message must be a hello.")
        return request

    async def _seat(
        self, connection: ServerConnection, line: GuestLine, hello: Hello, room: Room, has_key: bool
    ) -> None:
        if hello.page:
            hello = replace(hello, since=0)  # Its words need the game from the start.
            line.page = self._page(hello)
        guest = Guest(hello)
        try:
            await room.arrive(guest, line, has_key)
            await self._listen(connection, line, guest, room)
        finally:
            await room.depart(guest)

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
                    await room.catch_up()
                    line.send(request)
                elif isinstance(request, messages.Ask) and line.page and not self._is_stopping:
                    if request.about == "hint":
                        await room.note_hint(guest)
                    line.answer(request, self._staff)
                else:
                    await room.request(guest, request)
            except CribbageError as error:
                line.tell(messages.as_error(error))

    @contextmanager
    def _visiting(self, written: str) -> Iterator[Room]:
        code = ""
        with suppress(CribbageError):
            code = codes.read_code(written)
        if code not in self._rooms:
            self._rooms[code] = Room(self._staff, partial(self._load, code))
        room = self._rooms[code]
        room.visitors += 1
        try:
            yield room
        finally:
            room.visitors -= 1
            if not room.visitors:
                del self._rooms[code]

    def _load(self, code: str) -> PrivateTable | None:
        if not (seating := self._keeper.seating(code)):
            return None
        is_standing = bool(self._policy.key)
        return PrivateTable(seating, self._keeper, self._limits, time.monotonic(), is_standing)

    def _check_entry(self, seating: Seating | None, asked: Hello | Look, address: str) -> bool:
        """Say whether it has the key. Only a seat's token may try as often as it likes."""
        hello = asked if isinstance(asked, Hello) else None
        has_seat = bool(seating and hello and seating.seat_of(hello.token) is not None)
        if not has_seat:
            with self._wrong_tries.trying(address):
                if not seating:
                    raise Refused("code", "There is no table with that code.")
                if asked.seat_pass is not None:
                    seating.seat_of_pass(asked.seat_pass)
        if seating and self.only_table not in (None, seating.code):
            raise Refused("closed", _ANOTHER_TABLE)
        if has_seat or not (hello and hello.key):
            return False
        self._check_key(hello.key, self._policy.key or self._policy.owner_key, address)
        return True

    def _check_key(self, offered: str, key: str | None, address: str) -> None:
        with self._wrong_tries.trying(address):
            if not key:
                raise Refused("key", "This server opens no tables.")
            if not hmac.compare_digest(codes.hashed(key), codes.hashed(offered)):
                raise Refused("key", "The key in CRIBBAGE_KEY is wrong.")

    def _address_of(self, connection: ServerConnection) -> str:
        """A proxy adds the address that it saw at the end. Whatever is before that is hearsay."""
        assert connection.request
        forwarded = connection.request.headers.get_all("X-Forwarded-For")
        if self._policy.trust_proxy and forwarded:
            return forwarded[-1].rpartition(",")[2].strip()
        return str(connection.remote_address[0]) if connection.remote_address else ""
