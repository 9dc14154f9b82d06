"""Runs one `PrivateTable` while anyone is connected: its lines, its alarm and its computers."""

import asyncio
import time
from collections import defaultdict
from concurrent.futures import Executor

from cribbage.engine.levels import choose
from cribbage.net.guest_line import GuestLine
from cribbage.rules.view import View
from cribbage.table.guests import Letter
from cribbage.table.messages import Report, Request
from cribbage.table.private_table import PrivateTable
from cribbage.table.stream import Guest


class Room:
    def __init__(self, table: PrivateTable, thinker: Executor) -> None:
        self.table, self._thinker = table, thinker
        self.lines: dict[Guest, GuestLine] = {}
        self._thinking: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def arrive(self, guest: Guest, line: GuestLine) -> None:
        letters = self.table.arrive(guest, time.monotonic())
        self.lines[guest] = line
        self._post(letters)

    def depart(self, guest: Guest) -> None:
        if self.lines.pop(guest, None):
            self._post(self.table.depart(guest, time.monotonic()))

    def request(self, guest: Guest, request: Request) -> None:
        self._post(self.table.request(guest, request, time.monotonic()))

    def close(self) -> None:
        self._post(self.table.close())

    def _post(self, letters: list[Letter]) -> None:
        """Send the letters, and see to whatever the table waits for now."""
        by_guest: defaultdict[Guest, list[Report]] = defaultdict(list)
        for guest, report in letters:
            by_guest[guest].append(report)
        for guest, reports in by_guest.items():
            self.lines[guest].tell(*reports)
        if self._alarm:
            self._alarm.cancel()
        if not self.table.has_guests:
            if self._thinking:
                self._thinking.cancel()
            self._thinking = None
            return
        if (alarm := self.table.alarm) is not None:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(alarm - time.monotonic(), self._tick)
        if not self._thinking and (view := self.table.due):
            self._thinking = asyncio.create_task(self._think(view))

    def _tick(self) -> None:
        self._post(self.table.tick(time.monotonic()))

    async def _think(self, view: View) -> None:
        loop, level = asyncio.get_running_loop(), self.table.seating.terms.level
        cards = await loop.run_in_executor(self._thinker, choose, level, view)
        self._thinking = None
        self._post(self.table.computer_chose(view, cards, time.monotonic()))
