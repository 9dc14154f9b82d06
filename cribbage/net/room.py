"""Runs one `PrivateTable` on the server's event loop, for as long as anyone is connected to it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from cribbage.errors import CribbageError
from cribbage.net.executors import Executors
from cribbage.net.guest_connection import GuestConnection
from cribbage.net.storage import LogError
from cribbage.rules.cards import Cards
from cribbage.rules.view import View
from cribbage.table.guests import OutgoingReport
from cribbage.table.messages import Report, Request
from cribbage.table.private_table import RETRY_SECONDS, PrivateTable
from cribbage.table.stream import Guest


class Room:
    """Gives one table what it lacks: its guests' connections, a timer, and the computers' moves.

    The table waits for the disk, so it is called on a thread. A lock lets only one call run at a
    time, and the reports from that call are sent before the next begins.
    """

    def __init__(
        self,
        executors: Executors,
        load_table: Callable[[], PrivateTable | None],
        log_error: LogError,
    ) -> None:
        self._executors = executors
        self._load_table = load_table
        self._log_error = log_error
        self.visitors = 0
        """How many connections are using the room, whether or not they have a seat."""
        self._table: PrivateTable | None = None
        self._connections: dict[Guest, GuestConnection] = {}
        self._lock = asyncio.Lock()
        self._is_stopped = False
        self._computer_task: asyncio.Task[None] | None = None
        self._tick_timer: asyncio.TimerHandle | None = None
        self._tick_task: asyncio.Task[None] | None = None

    async def load(self) -> PrivateTable | None:
        """Return the table, reading it from the disk the first time, or None if there is none."""
        async with self._lock:
            if self._table is None and not self._is_stopped:
                self._table = await self._executors.in_thread(self._load_table)
        return self._table

    @property
    def table(self) -> PrivateTable:
        """Return the table, which `load` must have found."""
        assert self._table
        return self._table

    async def arrive(self, guest: Guest, connection: GuestConnection, has_key: bool) -> None:
        self._connections[guest] = connection
        await self._call_table(partial(self.table.arrive, guest, has_key=has_key))

    async def depart(self, guest: Guest) -> None:
        await self._call_table(partial(self.table.depart, guest))
        del self._connections[guest]

    async def request(self, guest: Guest, request: Request) -> None:
        await self._call_table(partial(self.table.request, guest, request))

    async def note_hint(self, guest: Guest) -> None:
        async with self._lock:
            self.table.note_hint(guest)

    async def wait_for_earlier_calls(self) -> None:
        """Wait until every call that is under way or queued has had its reports sent."""
        async with self._lock:
            pass

    async def stop(self, says_goodbye: bool) -> None:
        """Take no more calls. With `says_goodbye`, tell the guests that the host has left."""
        async with self._lock:
            self._is_stopped = True
            self._cancel_background_work()
            if self._table and says_goodbye:
                self._send(self._table.close())

    async def _call_table(self, method: Callable[[float], list[OutgoingReport]]) -> None:
        """Call a method of the table with the time, and send the reports that it returns."""
        async with self._lock:
            if self._is_stopped:
                return
            reports = await self._executors.in_thread(method, time.monotonic())
            self._send(reports)
            if self.table.has_guests:
                self._schedule_tick()
                self._start_computer_if_its_turn()
            else:
                # The server drops an empty room, and a new one may then load the same table.
                self._cancel_background_work()

    def _send(self, outgoing: list[OutgoingReport]) -> None:
        """Send each guest their reports, in order and all at once."""
        reports_by_guest: defaultdict[Guest, list[Report]] = defaultdict(list)
        for guest, report in outgoing:
            reports_by_guest[guest].append(report)
        for guest, reports in reports_by_guest.items():
            self._connections[guest].send_reports(*reports)

    # Background work: the timer, and the computers.

    def _schedule_tick(self) -> None:
        """Set the timer for when the table next wants a `tick`, in place of any earlier setting."""
        if self._tick_timer:
            self._tick_timer.cancel()
        next_tick = self.table.next_tick
        if next_tick is not None:
            delay = next_tick - time.monotonic()
            self._tick_timer = asyncio.get_running_loop().call_later(delay, self._start_tick)

    def _start_tick(self) -> None:
        # If a tick is still under way, it will set the timer again when it finishes.
        if self._tick_task is None or self._tick_task.done():
            self._tick_task = asyncio.create_task(self._call_table(self.table.tick))

    def _start_computer_if_its_turn(self) -> None:
        if self._computer_task is None and (view := self.table.automatic_turn):
            self._computer_task = asyncio.create_task(self._play_for_computer(view))

    async def _play_for_computer(self, view: View) -> None:
        """Have a computer choose cards for this view, and give its choice to the table."""
        cards = await self._choose_with_retries(view)

        def make_move(now: float) -> list[OutgoingReport]:
            # This is cleared under the lock, so that the same call can start the next move.
            self._computer_task = None
            return self.table.computer_chose(view, cards, now)

        await self._call_table(make_move)

    async def _choose_with_retries(self, view: View) -> Cards:
        """Return the computer's choice. If its worker process fails, log that and try again."""
        while True:
            try:
                return await self._executors.choose(self.table.seating.terms.level, view)
            except CribbageError as error:
                self._log_error(error)
                await asyncio.sleep(RETRY_SECONDS)

    def _cancel_background_work(self) -> None:
        for work in (self._tick_timer, self._tick_task, self._computer_task):
            if work:
                work.cancel()
        self._computer_task = None
