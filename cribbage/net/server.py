"""Accepts connections, checks who may come in, and hands each guest to their table's room.

A guest finds a table by its room code, and holds a seat by a secret token. A pass is a secret that
takes one seat once. The server's key opens tables, and gives an opener their seat back. A standing
server keeps many tables, while a host's own server has only one. The page is a guest's browser.
"""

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
from websockets.asyncio.server import Server as WebSocketServer
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cribbage.errors import CribbageError
from cribbage.net import web
from cribbage.net.executors import Executors
from cribbage.net.guess_limiter import GuessLimiter
from cribbage.net.guest_connection import GuestConnection, PresenterFactory
from cribbage.net.listening import BACKLOG
from cribbage.net.quiet import QUIET_LOGGER
from cribbage.net.room import Room
from cribbage.net.storage import LogError, ServerStorage
from cribbage.store.table_store import TableStore
from cribbage.table import codes, messages
from cribbage.table.limits import Limits
from cribbage.table.messages import Hello, Look, Open, Refused
from cribbage.table.private_table import PrivateTable
from cribbage.table.seating import Seating
from cribbage.table.stream import Guest

_SECONDS_IN_AN_HOUR = 3600
_SECONDS_IN_A_DAY = 86_400
_CLOSE_SECONDS = 2
_ANOTHER_TABLE = "The host has left this table, and opened another. Ask them for its link."


class ServerSettings(NamedTuple):
    """How one server is run.

    A standing server (`cribbage serve`) has a `key`, and keeps many tables. A host's own server
    (`cribbage host`) has none, so nobody can open a table on it from outside, and none expires.
    """

    key: str | None = None
    """The secret that opens a table, and that takes its opener's seat back."""
    public_url: str | None = None
    """The address that guests use, if a proxy or a tunnel stands in front of the server."""
    trust_proxy: bool = False
    """Whether to believe the client's address in an X-Forwarded-For header."""
    limits: Limits = Limits()
    owner_key: str | None = None
    """On a host's own server, the secret with which the host's terminal takes its seat back."""

    @property
    def is_standing(self) -> bool:
        return bool(self.key)


class Server:
    """Serves the guest's page and any number of private tables, on one event loop.

    Each connection opens with a greeting: `Open` for a new table, `Hello` for a seat, or `Look`
    for a summary. A table is held in memory, in a `Room`, only while a connection is using it.
    """

    def __init__(
        self,
        store: TableStore,
        settings: ServerSettings,
        make_presenter: PresenterFactory,
        log_error: LogError,
    ) -> None:
        self._store = store
        self._settings = settings
        self._limits = settings.limits
        self._make_presenter = make_presenter
        self._storage = ServerStorage(store, log_error)
        self._guess_limiter = GuessLimiter(self._limits.wrong_codes_a_minute)
        self._executors = Executors()
        self._rooms: dict[str, Room] = {}
        self._connections: set[GuestConnection] = set()
        self._is_stopping = False
        self.only_table: str | None = None
        """On a host's own server, the code of the one table that is open."""

    # Starting and stopping.

    @asynccontextmanager
    async def running(
        self, listeners: Sequence[socket.socket], says_goodbye: bool
    ) -> AsyncIterator[None]:
        """Serve on these sockets for as long as the block lasts.

        With `says_goodbye`, the guests are then told that the host has left. Without it, they
        keep trying to connect until the server is back.
        """
        # The stack unwinds from the last entry to the first: the rooms stop and say goodbye, the
        # sockets close, the guests get their last messages, and then the workers end.
        async with AsyncExitStack() as stack:
            stack.callback(self._executors.close)
            stack.push_async_callback(self._wait_for_connections_to_close)
            for listener in listeners:
                websocket_server = await self._accept_connections(listener)
                stack.callback(websocket_server.close)
            stack.push_async_callback(self._stop_rooms, says_goodbye)
            if self._settings.is_standing:
                expiring = asyncio.create_task(self._expire_old_tables())
                stack.callback(expiring.cancel)
            yield

    async def _accept_connections(self, listener: socket.socket) -> WebSocketServer:
        """Start answering HTTP requests and WebSockets on one listening socket."""
        return await serve(
            self._handle_connection,
            sock=listener,
            backlog=BACKLOG,  # asyncio listens again, with a backlog of 100 unless it is told.
            process_request=self._answer_http,
            compression=None,
            max_size=self._limits.message_bytes,
            max_queue=self._limits.burst,
            open_timeout=self._limits.hello_seconds,
            close_timeout=_CLOSE_SECONDS,
            server_header=None,
            logger=QUIET_LOGGER,
        )

    async def send_owed_reviews(self) -> None:
        """Return once every page whose game is over has been sent its review, or has gone."""
        owed = [
            connection
            for connection in self._connections
            if connection.presenter and connection.presenter.has_review
        ]
        await asyncio.gather(*(connection.send_review(self._executors) for connection in owed))

    async def _stop_rooms(self, says_goodbye: bool) -> None:
        self._is_stopping = True
        await asyncio.gather(*(room.stop(says_goodbye) for room in self._rooms.values()))

    async def _wait_for_connections_to_close(self) -> None:
        # The library's own `wait_closed` would also wait for a browser's spare, silent sockets.
        await asyncio.gather(
            *(connection.websocket.wait_closed() for connection in self._connections)
        )

    # Tables.

    def open_table(self, asked: Open) -> str:
        """Open a table, and return its code. The caller has checked that the asker may."""
        if self._settings.is_standing and self._storage.count_tables() >= self._limits.tables:
            raise Refused("busy", "The server has no room for another table.")
        return PrivateTable.open(asked, self._storage)

    async def _expire_old_tables(self) -> None:
        """Once an hour, delete the tables that nobody has visited for too long."""
        keep_seconds = self._limits.keep_days * _SECONDS_IN_A_DAY
        while True:
            codes_in_use = list(self._rooms)
            with suppress(CribbageError):  # If the disk fails, the next hour will do.
                await self._executors.in_thread(self._store.expire, keep_seconds, codes_in_use)
            await asyncio.sleep(_SECONDS_IN_AN_HOUR)

    @contextmanager
    def _using_room(self, typed_code: str) -> Iterator[Room]:
        """Yield a code's room. It is made for its first visitor, and dropped after its last."""
        try:
            code = codes.read_code(typed_code)
        except CribbageError:
            code = ""  # No table has this code, so it is refused like any other wrong one.
        if code not in self._rooms:
            load_table = partial(self._load_table, code)
            self._rooms[code] = Room(self._executors, load_table, self._storage.log_once)
        room = self._rooms[code]
        room.visitors += 1
        try:
            yield room
        finally:
            room.visitors -= 1
            if room.visitors == 0:
                del self._rooms[code]

    def _load_table(self, code: str) -> PrivateTable | None:
        seating = self._storage.seating(code)
        if seating is None:
            return None
        now = time.monotonic()
        return PrivateTable(
            seating, self._storage, self._limits, now, is_standing=self._settings.is_standing
        )

    # One connection, from start to end.

    def _answer_http(self, websocket: ServerConnection, request: Request) -> Response | None:
        """Return the answer to an HTTP request, or None to let it become a WebSocket."""
        if len(self._connections) >= self._limits.connections:
            return websocket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
        return web.answer_http(websocket, request, self._settings.public_url)

    async def _handle_connection(self, websocket: ServerConnection) -> None:
        """Serve one WebSocket until it closes. Any refusal on the way in is its last message."""
        connection = GuestConnection(websocket, self._limits)
        self._connections.add(connection)
        try:
            greeting = await self._read_greeting(websocket)
            if self._is_stopping:
                return
            address = self._client_address(websocket)
            if isinstance(greeting, Open):
                self._check_key(greeting.key, self._settings.key, address)
                code = await self._executors.in_thread(self.open_table, greeting)
                greeting = greeting.as_hello(code)
            await self._visit_table(connection, greeting, address)
        except CribbageError as error:
            connection.send_reports(messages.as_error(error))
        except ConnectionClosed:
            pass
        finally:
            connection.cancel_jobs()
            self._connections.remove(connection)

    async def _read_greeting(self, websocket: ServerConnection) -> Hello | Look | Open:
        """Return a connection's first message, or refuse one that is late or is no greeting."""
        try:
            data = await asyncio.wait_for(websocket.recv(), self._limits.hello_seconds)
        except asyncio.TimeoutError:
            raise Refused("malformed", "No hello came in time.") from None
        request = messages.read_request(data)
        if not isinstance(request, Hello | Look | Open):
            raise Refused("malformed", "The first message must be a hello.")
        return request

    async def _visit_table(
        self, connection: GuestConnection, greeting: Hello | Look, address: str
    ) -> None:
        """Answer a look at a table, or seat a guest at it and serve them until they go."""
        # The server may begin to stop during any wait, and no table may be loaded after that.
        if self._is_stopping:
            return
        with self._using_room(greeting.code) as room:
            table = await room.load()
            if self._is_stopping:
                return
            seating = self._checked_seating(table, greeting, address)
            if isinstance(greeting, Look):
                connection.send_raw(seating.summary(greeting.seat_pass))
                return
            # A token that still holds its seat has no use for the key, so any is ignored.
            has_key = bool(greeting.key) and not _holds_a_seat(greeting, seating)
            if has_key:
                own_key = self._settings.key or self._settings.owner_key
                self._check_key(greeting.key, own_key, address)
            await self._serve_guest(connection, greeting, room, has_key)

    async def _serve_guest(
        self, connection: GuestConnection, hello: Hello, room: Room, has_key: bool
    ) -> None:
        """Seat a guest, and pass their messages to the room until their connection ends."""
        if hello.page:
            # The page's presenter is new, and needs the game's events from the start.
            hello = replace(hello, since=0)
            connection.presenter = self._make_presenter(hello)
        guest = Guest(hello)
        throttle = _Throttle(self._limits.messages_a_second, self._limits.burst)
        try:
            await room.arrive(guest, connection, has_key)
            async for data in connection.websocket:
                await throttle.wait_for_turn()
                await self._handle_message(data, connection, guest, room)
        finally:
            await room.depart(guest)

    async def _handle_message(
        self, data: str | bytes, connection: GuestConnection, guest: Guest, room: Room
    ) -> None:
        """Answer a ping, start on a hint or review, or give any other request to the table."""
        try:
            request = messages.read_request(data)
            can_coach = connection.presenter is not None and not self._is_stopping
            if isinstance(request, messages.Ping):
                # When the ping comes back, the guest has had all that happened before it.
                await room.wait_for_earlier_calls()
                connection.send_raw(request)
            elif isinstance(request, messages.Ask) and can_coach:
                if request.about == "hint":
                    await room.note_hint(guest)
                connection.start_job(request, self._executors)
            else:
                await room.request(guest, request)
        except CribbageError as error:
            connection.send_reports(messages.as_error(error))

    # Who may come in.

    def _checked_seating(
        self, table: PrivateTable | None, greeting: Hello | Look, address: str
    ) -> Seating:
        """Return the seating of the table that a greeting asks for, or refuse its code or pass."""
        # A token that holds a seat is not guessing, so it gets in even from a locked-out address.
        if table is None or not _holds_a_seat(greeting, table.seating):
            with self._guess_limiter.counting_refusals(address):
                if table is None:
                    raise Refused("code", "There is no table with that code.")
                if greeting.seat_pass is not None:
                    table.seating.seat_of_pass(greeting.seat_pass)  # It raises for a wrong pass.
        if self.only_table is not None and table.seating.code != self.only_table:
            raise Refused("closed", _ANOTHER_TABLE)
        return table.seating

    def _check_key(self, offered: str, key: str | None, address: str) -> None:
        """Refuse unless `offered` is the key, and count any refusal against that IP address."""
        with self._guess_limiter.counting_refusals(address):
            if not key:
                raise Refused("key", "This server opens no tables.")
            if not hmac.compare_digest(codes.hashed(key), codes.hashed(offered)):
                raise Refused("key", "The key in CRIBBAGE_KEY is wrong.")

    def _client_address(self, websocket: ServerConnection) -> str:
        """Return the IP address against which this connection's wrong tries are counted."""
        assert websocket.request
        forwarded = websocket.request.headers.get_all("X-Forwarded-For")
        if self._settings.trust_proxy and forwarded:
            # A proxy adds the address that it saw at the end. The client wrote any before that.
            return forwarded[-1].split(",")[-1].strip()
        return str(websocket.remote_address[0]) if websocket.remote_address else ""


def _holds_a_seat(greeting: Hello | Look, seating: Seating) -> bool:
    return isinstance(greeting, Hello) and seating.seat_of(greeting.token) is not None


class _Throttle:
    """Slows one guest's messages to a steady rate, after a burst that is let through at once."""

    def __init__(self, messages_a_second: float, burst: int) -> None:
        self._interval = 1 / messages_a_second
        self._burst = burst
        self._last_slot = -math.inf
        """Each message is given a time slot, one interval after the slot of the one before."""

    async def wait_for_turn(self) -> None:
        """Give the next message its slot, and sleep until then if that is in the future."""
        now = time.monotonic()
        # A guest who has been quiet may use the slots that went by, but only a burst's worth.
        oldest_slot = now - self._burst * self._interval
        self._last_slot = max(self._last_slot, oldest_slot) + self._interval
        if self._last_slot > now:
            await asyncio.sleep(self._last_slot - now)
