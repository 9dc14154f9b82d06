"""Runs one `PrivateTable` while anyone is connected: its lines, its alarm and its computers.

The table waits for the disk, so it is called in a thread, for one thing at a time.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from cribbage.errors import CribbageError
from cribbage.net.guest_line import GuestLine
from cribbage.net.staff import Staff
from cribbage.rules.view import View
from cribbage.table.guests import OutgoingReport
from cribbage.table.messages import Report, Request
from cribbage.table.private_table import RETRY_SECONDS, PrivateTable
from cribbage.table.stream import Guest


class Room:
    def __init__(self, staff: Staff, load: Callable[[], PrivateTable | None]) -> None:
        self._staff, self._load = staff, load
        self.visitors = 0
        """Connections that are using it, seated or not."""
        self._table: PrivateTable | None = None
        self._lines: dict[Guest, GuestLine] = {}
        self._turn = asyncio.Lock()
        self._is_stopped = False
        self._thinking: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._ticking: asyncio.Task[None] | None = None

    async def load(self) -> PrivateTable | None:
        async with self._turn:
            if not (self._table or self._is_stopped):
                self._table = await self._staff.in_thread(self._load)
        return self._table

    @property
    def table(self) -> PrivateTable:
        assert self._table
        return self._table

    async def arrive(self, guest: Guest, line: GuestLine, has_key: bool) -> None:
        self._lines[guest] = line
        await self._run(partial(self.table.arrive, guest, has_key=has_key))

    async def depart(self, guest: Guest) -> None:
        await self._run(partial(self.table.depart, guest))
        del self._lines[guest]

    async def request(self, guest: Guest, request: Request) -> None:
        await self._run(partial(self.table.request, guest, request))

    async def note_hint(self, guest: Guest) -> None:
        async with self._turn:
            self.table.note_hint(guest)

    async def catch_up(self) -> None:
        """Wait until all that has come so far is told."""
        async with self._turn:
            pass

    async def stop(self, says_goodbye: bool) -> None:
        async with self._turn:
            self._is_stopped = True
            self._rest()
            if self._table and says_goodbye:
                self._post(self._table.close())

    async def _run(self, happen: Callable[[float], list[OutgoingReport]]) -> None:
        async with self._turn:
            if self._is_stopped:
                return
            self._post(await self._staff.in_thread(happen, time.monotonic()))
            if self.table.has_guests:
                self._see_to_what_is_due()
            else:
                self._rest()

    def _post(self, letters: list[OutgoingReport]) -> None:
        by_guest: defaultdict[Guest, list[Report]] = defaultdict(list)
        for guest, report in letters:
            by_guest[guest].append(report)
        for guest, reports in by_guest.items():
            self._lines[guest].tell(*reports)

    def _see_to_what_is_due(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if (alarm := self.table.next_tick) is not None:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(alarm - time.monotonic(), self._tick)
        if not self._thinking and (view := self.table.automatic_turn):
            self._thinking = asyncio.create_task(self._think(view))

    def _rest(self) -> None:
        """Nothing may happen in an empty room, for another may soon have its table."""
        for waiting in (self._alarm, self._ticking, self._thinking):
            if waiting:
                waiting.cancel()
        self._thinking = None

    def _tick(self) -> None:
        if not self._ticking or self._ticking.done():  # One under way will set the alarm again.
            self._ticking = asyncio.create_task(self._run(self.table.tick))

    async def _think(self, view: View) -> None:
        while True:
            try:
                cards = await self._staff.choose(self.table.seating.terms.level, view)
                break
            except CribbageError as error:
                self._staff.complain(error)
                await asyncio.sleep(RETRY_SECONDS)

        def chose(now: float) -> list[OutgoingReport]:
            self._thinking = None
            return self.table.computer_chose(view, cards, now)

        await self._run(chose)
