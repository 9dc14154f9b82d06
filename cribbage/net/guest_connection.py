"""Writes to one guest's WebSocket from the server, and gets a browser its hints and reviews."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from websockets.asyncio.server import ServerConnection, broadcast

from cribbage.errors import CribbageError
from cribbage.net.executors import Executors
from cribbage.rules import json_form
from cribbage.table.limits import Limits
from cribbage.table.messages import Ask, Error, Hello, Report, as_error


class PagePresenter(Protocol):
    """Turns one seat's reports into what the guest's page draws. `ui/page` implements it."""

    @property
    def has_review(self) -> bool:
        """Return whether the table's latest game is over, so that the page shows its review."""

    def translate(self, reports: Sequence[Report]) -> Sequence[object]:
        """Return the messages to send to the page in place of these reports."""

    def job_for(self, asked: Ask) -> Callable[[], object]:
        """Return a `partial` that works out a hint or a review, for another process to run."""


PresenterFactory = Callable[[Hello], PagePresenter]


class GuestConnection:
    """The server's end of one connection. No method waits, so a slow guest holds nobody up."""

    def __init__(self, websocket: ServerConnection, limits: Limits) -> None:
        self.websocket = websocket
        self._limits = limits
        self.presenter: PagePresenter | None = None
        """This is set if the guest is the page in a browser, rather than a terminal."""
        self._closing: asyncio.Task[None] | None = None
        self._jobs: dict[str, asyncio.Future[object]] = {}
        """The latest hint and the latest review that the page asked for, by `Ask.about`."""

    def send_reports(self, *reports: Report) -> None:
        """Send one or more reports, translated if this is the page.

        If the last of them is a final error, the connection is then closed.
        """
        messages = self.presenter.translate(reports) if self.presenter else reports
        self.send_raw(*messages)
        last = reports[-1]
        if isinstance(last, Error) and last.is_final and not self._closing:
            self._closing = asyncio.create_task(self.websocket.close())

    def send_raw(self, *messages: object) -> None:
        """Send messages as they are. A guest who has stopped reading is cut off instead."""
        transport = self.websocket.transport
        if transport.get_write_buffer_size() > self._limits.unsent_bytes:
            transport.abort()  # They lose nothing, since they catch up when they connect again.
        for message in messages:
            if not (transport.is_closing() or self._closing):
                # Unlike `send`, `broadcast` does not wait for the guest to read.
                broadcast([self.websocket], json_form.write(message))

    def start_job(self, asked: Ask, executors: Executors) -> None:
        """Start on the page's hint or review, and send it when it is ready.

        A hint is ignored while another is being worked out. A review takes the place of any
        other, which may be of an earlier game.
        """
        if self.presenter is None:
            return
        earlier = self._jobs.get(asked.about)
        if earlier and not earlier.done():
            if asked.about == "hint":
                return
            earlier.cancel()
        job = self.presenter.job_for(asked)
        running = executors.review(job) if asked.about == "review" else executors.expert.run(job)
        running.add_done_callback(partial(self._send_result, asked))
        self._jobs[asked.about] = running

    async def send_review(self, executors: Executors) -> None:
        """Send the page its review, whether or not it has asked yet, and wait for that to end."""
        self.start_job(Ask("review"), executors)
        # The page's own request may come meanwhile, and take this job's place.
        while not self._jobs["review"].done():
            await asyncio.wait([self._jobs["review"]])

    def _send_result(self, asked: Ask, finished: asyncio.Future[object]) -> None:
        """Send the page a finished hint or review, or the error that it ended with."""
        if finished.cancelled():
            return
        try:
            self.send_raw(finished.result())
        except CribbageError as error:
            self.send_reports(as_error(error, asked))

    def cancel_jobs(self) -> None:
        for job in self._jobs.values():
            job.cancel()
