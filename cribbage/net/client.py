"""The shell around a session on this machine: its connection, its ticket and the history."""

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty

from cribbage.errors import CribbageError
from cribbage.net.connection import Connection
from cribbage.rules import json_form
from cribbage.store import history
from cribbage.table.messages import Error, Hello, Open
from cribbage.table.session import Finished, News, Session

_MOMENT = 0.2
"""Seconds. A longer wait would keep Windows from hearing Ctrl-C."""


class Client:
    def __init__(self, session: Session, greeting: Hello | Open) -> None:
        self.session = session
        self._connection = Connection(session.ticket.url, greeting)
        self._kept = ""
        """The ticket, as it is on the disk."""

    def has_work(self) -> bool:
        return bool(self.session.outbox) or not self._connection.inbox.empty()

    def exchange(self, wait: bool = False) -> None:
        """Take in what has come, and send what is to go. With `wait`, give it a moment to come."""
        session, connection = self.session, self._connection
        with suppress(Empty):
            while True:
                while session.outbox:
                    connection.send(session.outbox.pop(0))
                report = connection.inbox.get(block=wait, timeout=_MOMENT)
                if report:
                    session.receive(report)
                else:
                    session.dropped()
                if session.lobby:
                    connection.greeting = session.hello()
                wait = False

    def news(self) -> Iterator[News]:
        """The session's, with finished games put into the history on the way."""
        for item in self.session.news():
            yield item
            if isinstance(item, Finished):
                try:
                    with history.writing() as games:
                        games.add_finished(item.record)
                    self.session.recorded(item)
                except CribbageError as error:
                    advice = "The game is added when you next join this table."
                    yield Error("unsaved", f"{error} {advice}")
        self.keep_ticket()

    def keep_ticket(self) -> None:
        ticket = self.session.ticket
        if ticket.seated and json_form.write(ticket) != self._kept:
            ticket.keep()
            self._kept = json_form.write(ticket)

    def close(self) -> None:
        self._connection.close()
        self.exchange()
        with suppress(CribbageError):
            for _ in self.news():  # A finished game may be among it.
                pass
