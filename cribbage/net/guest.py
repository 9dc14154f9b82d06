"""The server's end of one connection."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from websockets.asyncio.server import ServerConnection, broadcast

from cribbage.net.limits import Limits
from cribbage.net.messages import Ask, Error, Report
from cribbage.rules import json_form


class PageWords(Protocol):
    """Puts one seat's reports into the words and choices that the guest's page shows."""

    def retell(self, report: Report) -> object | None: ...

    def answer(self, question: Ask) -> object: ...


PageMaker = Callable[[], PageWords]


class Guest:
    def __init__(self, socket: ServerConnection, limits: Limits) -> None:
        self._socket, self._limits = socket, limits
        self._closing: asyncio.Task[None] | None = None
        self.page: PageWords | None = None
        self.game = self.since = self.recorded = 0
        """How far it has been told, as in a hello."""
        self.helped = False

    def send(self, report: Report) -> None:
        if message := self.page.retell(report) if self.page else report:
            self.send_as_it_is(message)

    def send_as_it_is(self, message: object) -> None:
        """This never waits. A guest who stops reading is cut off, and can catch up later."""
        if self._socket.transport.get_write_buffer_size() > self._limits.unsent_bytes:
            self._socket.transport.abort()
        elif not self._socket.transport.is_closing():
            broadcast([self._socket], json_form.write(message))

    def dismiss(self, why: Error) -> None:
        self.send(why)
        self._closing = asyncio.create_task(self._socket.close())
