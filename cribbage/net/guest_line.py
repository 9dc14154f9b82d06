"""The server's end of one connection."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from websockets.asyncio.server import ServerConnection, broadcast

from cribbage.errors import CribbageError
from cribbage.net.staff import Staff
from cribbage.rules import json_form
from cribbage.table.limits import Limits
from cribbage.table.messages import Ask, Error, Hello, Report, as_error


class PageWords(Protocol):
    """Puts one seat's reports into the words and choices that the guest's page shows."""

    def retell(self, reports: Sequence[Report]) -> Sequence[object]: ...

    def answer(self, asked: Ask) -> Callable[[], object]:
        """The work that gives the answer. It is a `partial`, to be run in another process."""


PageMaker = Callable[[Hello], PageWords]


class GuestLine:
    def __init__(self, socket: ServerConnection, limits: Limits) -> None:
        self._socket, self._limits = socket, limits
        self.page: PageWords | None = None
        self.closing: asyncio.Task[None] | None = None
        self._answers: dict[str, asyncio.Future[object]] = {}

    def answer(self, asked: Ask, staff: Staff) -> None:
        """The guest's other messages do not wait for it. One of a kind is worked on at a time."""
        earlier = self._answers.get(asked.about)
        if self.page and (not earlier or earlier.done()):
            job = self.page.answer(asked)
            work = staff.review(job) if asked.about == "review" else staff.expert.do(job)
            work.add_done_callback(partial(self._send_answer, asked))
            self._answers[asked.about] = work

    def _send_answer(self, asked: Ask, work: asyncio.Future[object]) -> None:
        if not work.cancelled():
            try:
                self.send(work.result())
            except CribbageError as error:
                self.tell(as_error(error, asked))

    def drop_answers(self) -> None:
        for work in self._answers.values():
            work.cancel()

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
