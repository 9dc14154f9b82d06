"""A guest's line to the server. A thread reads it, and makes it again whenever it drops."""

import socket
import ssl
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Queue
from threading import Event, Thread
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from cribbage.errors import Unreadable
from cribbage.net.quiet import QUIET
from cribbage.rules import json_form
from cribbage.table import messages
from cribbage.table.messages import (
    Error,
    Hello,
    Lobby,
    Look,
    Open,
    Report,
    SeatRequest,
    TableSummary,
)
from cribbage.table.session import NONSENSE

_CONNECT_SECONDS = _PING_SECONDS = 10
_FIRST_PAUSE, _LONGEST_PAUSE, _GIVE_UP_SECONDS = 0.1, 2, 600
_MOST_BYTES, _MOST_UNREAD = 256 * 1024, 1000
_FAILURES = (OSError, WebSocketException, ValueError)
"""The library raises the last for a redirect, and for a name that cannot be encoded."""


@contextmanager
def _line(url: str) -> Iterator[ClientConnection]:
    """With a socket of its own, the library follows no redirect and uses no proxy."""
    parts = urlsplit(url)
    address = parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
    with socket.create_connection(address, _CONNECT_SECONDS) as plain:
        plain.settimeout(None)
        with connect(
            url.replace("http", "ws", 1),
            sock=plain,
            proxy=None,
            compression=None,
            open_timeout=_CONNECT_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=1,
            max_size=_MOST_BYTES,
            logger=QUIET,
        ) as line:
            yield line


def look(url: str, asked: Look) -> TableSummary | None:
    """None for any failure. The hello that follows will meet it too, and explain it."""
    with suppress(Unreadable, *_FAILURES), _line(url) as line:
        line.send(json_form.write(asked))
        if isinstance(answer := messages.read_report(line.recv(_CONNECT_SECONDS)), TableSummary):
            return answer
    return None


class Connection:
    def __init__(self, url: str, greeting: Hello | Open) -> None:
        self._url, self.greeting = url, greeting
        """The first message of each attempt. Its owner keeps it up to date."""
        self._socket: ClientConnection | None = None
        self._stopped = Event()
        self.inbox: Queue[Report | None] = Queue(_MOST_UNREAD)
        """None marks the moment when the line dropped. A final Error is the last entry."""
        self._has_sat = False
        Thread(target=self._keep_connected, daemon=True).start()

    def send(self, request: SeatRequest) -> None:
        """If it is lost, the inbox tells of a dropped line."""
        if line := self._socket:
            with suppress(*_FAILURES):
                line.send(json_form.write(request))

    def close(self) -> None:
        self._stopped.set()
        if line := self._socket:
            line.close()

    def _keep_connected(self) -> None:
        pause, lost_at = _FIRST_PAUSE, time.monotonic()
        while not self._stopped.is_set():
            try:
                with _line(self._url) as line:
                    final = self._converse(line)
            except Unreadable:
                final = NONSENSE
            except _FAILURES as failure:
                final = None if self._has_sat else Error("busy", self._why_not(failure))
            was_up, self._socket = self._socket, None
            if was_up:
                pause, lost_at = _FIRST_PAUSE, time.monotonic()
            if not final and time.monotonic() - lost_at > _GIVE_UP_SECONDS:
                final = Error("busy", "The server has been out of reach for ten minutes.")
            if final:
                self.inbox.put(final if final.is_final else Error("busy", final.message))
                return
            if was_up:
                self.inbox.put(None)
            self._stopped.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _converse(self, line: ClientConnection) -> Error | None:
        """Pass reports on until the line ends, and give any refusal that ends it for good."""
        line.send(json_form.write(self.greeting))
        first = None
        while not first:
            first = messages.read_report(line.recv(_CONNECT_SECONDS))
        if isinstance(first, Error):
            return None if self._has_sat and first.refusal == "unsaved" else first
        if not isinstance(first, Lobby):
            raise Unreadable
        self._socket, self._has_sat = line, True
        if isinstance(self.greeting, Open):
            self.greeting = self.greeting.as_hello(first.code)
        self.inbox.put(first)
        for data in line:
            report = messages.read_report(data)
            if isinstance(report, Error) and report.is_final:
                return report
            if report:
                self.inbox.put(report)
        return None

    def _why_not(self, failure: Exception) -> str:
        advice = "Is the host's game running?"
        answer = failure if isinstance(failure, InvalidStatus) else failure.__cause__
        if isinstance(failure, ssl.SSLCertVerificationError):
            cause, advice = "its certificate cannot be trusted", "Check the link."
            if sys.platform == "darwin":
                advice = "If Python came from python.org, run its Install Certificates.command."
        elif isinstance(answer, InvalidStatus):
            cause = f"it answered with HTTP {answer.response.status_code}"
            if "Location" in answer.response.headers:
                advice = "That is a redirect, which is not followed. Ask for the table's own link."
        else:
            cause = getattr(failure, "strerror", None) or "it did not answer as a table does"
        return f"The server at {self._url} cannot be reached: {cause}. {advice}"
