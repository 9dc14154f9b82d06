"""Does the I/O for a guest's session in a terminal: its connection, its ticket and the history."""

import time
from collections.abc import Iterator
from queue import Empty

from cribbage.errors import CribbageError
from cribbage.net.connection import Connection
from cribbage.rules import json_form
from cribbage.store import history
from cribbage.table.messages import Error, Hello, Open
from cribbage.table.news import GameFinished, News
from cribbage.table.session import Session

_WAIT_SECONDS = 0.2
"""How long one wait for a report lasts. A longer one would keep Windows from hearing Ctrl-C."""
_RETRY_SECONDS = 2
"""The least time between two tries at a request that the table could not save."""
_PARTING_SECONDS = 2
"""How long a player who is leaving waits for the table to answer their last requests."""


class Client:
    """Carries messages between a session and the server, and saves what the session has learned.

    Only the connection has a thread of its own. The session moves on when `exchange` is called.
    """

    def __init__(self, session: Session, greeting: Hello | Open) -> None:
        self.session = session
        self._connection = Connection(session.ticket.url, greeting)
        self._saved_ticket = json_form.write(session.ticket)
        """The ticket as it was when last saved, to tell whether it has changed."""
        self._has_warned_of_ticket = False
        self._next_retry = 0.0

    def has_work(self) -> bool:
        """Return whether `exchange` has anything to send or to take in."""
        has_reports = not self._connection.inbox.empty()
        return self.session.has_requests_to_send or has_reports or self._is_retry_due()

    def _is_retry_due(self) -> bool:
        return self.session.outbox.has_postponed and time.monotonic() >= self._next_retry

    def exchange(self, wait: bool = False) -> None:
        """Send the session's requests, and give it every report that has come.

        With `wait`, allow a moment for the first report to come.
        """
        if self._is_retry_due():
            self._next_retry = time.monotonic() + _RETRY_SECONDS
            self.session.outbox.resend_postponed()
        self._send_requests()
        while self._receive_one(wait):
            self._send_requests()  # A report can free requests that were being kept back.
            wait = False

    def _send_requests(self) -> None:
        for request in self.session.take_requests():
            self._connection.send(request)

    def _receive_one(self, wait: bool) -> bool:
        """Give the session the next item in the inbox, and return whether there was one."""
        try:
            report = self._connection.inbox.get(block=wait, timeout=_WAIT_SECONDS)
        except Empty:
            return False
        if report is None:  # This is how the inbox marks a dropped connection.
            self.session.connection_dropped()
        else:
            self.session.receive(report)
        has_been_seated = self.session.lobby is not None
        if has_been_seated:
            # If the connection drops, its thread then asks only for what follows this report.
            self._connection.greeting = self.session.hello()
        return True

    def finish_sending(self) -> None:
        """Wait a short while for the table to answer the requests that would otherwise be lost."""
        session = self.session
        deadline = time.monotonic() + _PARTING_SECONDS
        while session.unanswered and not session.state.is_closed and time.monotonic() < deadline:
            self.exchange(wait=True)

    def news(self) -> Iterator[News]:
        """Yield the session's news, put any finished game in the history, and save the ticket.

        A failure to store either is yielded as one more piece of news, and play goes on.
        """
        for item in self.session.news():
            yield item
            if isinstance(item, GameFinished):
                try:
                    self._add_to_history(item)
                except CribbageError as error:
                    advice = "The game is added when you next join this table."
                    yield Error("unsaved", f"{error} {advice}")
        try:
            self.save_ticket()
        except CribbageError as error:
            if not self._has_warned_of_ticket:
                self._has_warned_of_ticket = True
                yield Error("unsaved", str(error))

    def _add_to_history(self, finished: GameFinished) -> None:
        with history.writing() as games:
            games.add_from_table(finished.record)
        self.session.note_recorded(finished)

    def save_ticket(self) -> None:
        """Save the ticket if it has changed. One for a table that has no code yet is not saved."""
        ticket = self.session.ticket
        if ticket.code and json_form.write(ticket) != self._saved_ticket:
            ticket.save()
            self._saved_ticket = json_form.write(ticket)

    def close(self) -> None:
        """End the connection, and store any finished game that is among the unread news."""
        self.exchange()
        self._connection.close()
        self.exchange()  # More may have come while the connection was closing.
        self.session.stop_showing()
        for _ in self.news():
            pass  # Going through the news is what stores the games and the ticket.
