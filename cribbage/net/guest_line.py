"""The server's end of one connection."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from websockets.asyncio.server import ServerConnection, broadcast

from cribbage.rules import json_form
from cribbage.table.limits import Limits
from cribbage.table.messages import Ask, Error, Hello, Report


class PageWords(Protocol):
    """Puts one seat's reports into the words and choices that the guest's page shows."""

    def retell(self, reports: Sequence[Report]) -> Sequence[object]: ...

    def answer(self, asked: Ask) -> Callable[[], object]:
        """The work that gives the answer. It may take a while, and can run in another thread."""


PageMaker = Callable[[Hello], PageWords]


class GuestLine:
    def __init__(self, socket: ServerConnection, limits: Limits) -> None:
        self._socket, self._limits = socket, limits
        self.page: PageWords | None = None
        self.closing: asyncio.Task[None] | None = None

    def tell(self, *reports: Report) -> None:
        self.send(*(self.page.retell(reports) if self.page else reports))
        if isinstance(reports[-1], Error) and reports[-1].is_final and not self.closing:
            self.closing = asyncio.create_task(self._socket.close())

    def send(self, *messages: object) -> None:
        """This never waits. A guest who stops reading is cut off, and can catch up later."""
        transport = self._socket.transport
        if transport.get_write_buffer_size() > self._limits.unsent_bytes:
            transport.abort()
        for message in messages:
            if not (transport.is_closing() or self.closing):
                broadcast([self._socket], json_form.write(message))
