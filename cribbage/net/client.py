"""The shell around a session on this machine: its connection, its ticket and the history."""

import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty

from cribbage.errors import CribbageError
from cribbage.net.connection import Connection
from cribbage.rules import json_form
from cribbage.store import history
from cribbage.table.messages import Error, Hello, Open
from cribbage.table.news import GameFinished, News
from cribbage.table.session import Session

_MOMENT = 0.2
"""Seconds. A longer wait would keep Windows from hearing Ctrl-C."""
_RETRY_SECONDS = _PARTING_SECONDS = 2


class Client:
    def __init__(self, session: Session, greeting: Hello | Open) -> None:
        self.session = session
        self._connection = Connection(session.ticket.url, greeting)
        self._kept = json_form.write(session.ticket.as_json())
        """The ticket, as it was last written."""
        self._has_warned = False
        self._retry_at = 0.0

    def has_work(self) -> bool:
        return (
            self.session.has_requests_to_send
            or not self._connection.inbox.empty()
            or self._is_due()
        )

    def _is_due(self) -> bool:
        return self.session.outbox.has_postponed and time.monotonic() >= self._retry_at

    def exchange(self, wait: bool = False) -> None:
        """Take in what has come, and send what is to go. With `wait`, give it a moment to come."""
        session, connection = self.session, self._connection
        if self._is_due():
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            session.outbox.resend_postponed()
        with suppress(Empty):
            while True:
                for request in session.take_requests():
                    connection.send(request)
                report = connection.inbox.get(block=wait, timeout=_MOMENT)
                if report:
                    session.receive(report)
                else:
                    session.connection_dropped()
                if session.lobby:
                    connection.greeting = session.hello()
                wait = False

    def finish_sending(self) -> None:
        """Give the table a moment to answer what the player has asked of it."""
        session, deadline = self.session, time.monotonic() + _PARTING_SECONDS
        while session.unanswered and not session.final_error and time.monotonic() < deadline:
            self.exchange(wait=True)

    def news(self) -> Iterator[News]:
        """The session's, with finished games put into the history on the way."""
        for item in self.session.news():
            yield item
            if isinstance(item, GameFinished):
                try:
                    with history.writing() as games:
                        games.add_from_table(item.record)
                    self.session.note_recorded(item)
                except CribbageError as error:
                    advice = "The game is added when you next join this table."
                    yield Error("unsaved", f"{error} {advice}")
        try:
            self.keep_ticket()
        except CribbageError as error:  # The token is stored already, so play can go on.
            if not self._has_warned:
                self._has_warned = True
                yield Error("unsaved", str(error))

    def keep_ticket(self) -> None:
        ticket = self.session.ticket
        if ticket.code and json_form.write(ticket.as_json()) != self._kept:
            ticket.save()
            self._kept = json_form.write(ticket.as_json())

    def close(self) -> None:
        """A finished game among what is unread goes into the history. The rest stays unread."""
        self.exchange()
        self._connection.close()
        self.exchange()
        self.session.stop_showing()
        for _ in self.news():
            pass
