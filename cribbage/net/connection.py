"""Keeps a terminal connected to a server, on a thread that connects again after any drop."""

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
from cribbage.net.quiet import QUIET_LOGGER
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

_CONNECT_SECONDS = 10
_PING_SECONDS = 10
_CLOSE_SECONDS = 1
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 2
_GIVE_UP_SECONDS = 600
# These two bound the memory that a bad server can make a guest use.
_MOST_BYTES_IN_A_REPORT = 256 * 1024
_MOST_REPORTS_IN_THE_INBOX = 1000
_NETWORK_FAILURES = (OSError, WebSocketException, ValueError)
"""The library raises a ValueError for a redirect, and for a name that cannot be encoded."""


@contextmanager
def _open_websocket(url: str) -> Iterator[ClientConnection]:
    """Connect to the server at this `http` or `https` address, and to no other."""
    parts = urlsplit(url)
    usual_port = 443 if parts.scheme == "https" else 80
    # When it is given a socket, the library follows no redirect and uses no proxy.
    with socket.create_connection(
        (parts.hostname, parts.port or usual_port), timeout=_CONNECT_SECONDS
    ) as tcp_socket:
        tcp_socket.settimeout(None)  # The limit was only for connecting. A table may be quiet.
        with connect(
            url.replace("http", "ws", 1),
            sock=tcp_socket,
            proxy=None,
            compression=None,
            open_timeout=_CONNECT_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=_CLOSE_SECONDS,
            max_size=_MOST_BYTES_IN_A_REPORT,
            logger=QUIET_LOGGER,
        ) as websocket:
            yield websocket


def fetch_summary(url: str, look: Look) -> TableSummary | None:
    """Ask a server about a table without sitting down. Return None if that fails in any way.

    The caller's hello will meet the same failure, and it is explained then.
    """
    with suppress(Unreadable, *_NETWORK_FAILURES), _open_websocket(url) as websocket:
        websocket.send(json_form.write(look))
        answer = messages.read_report(websocket.recv(timeout=_CONNECT_SECONDS))
        if isinstance(answer, TableSummary):
            return answer
    return None


class Connection:
    """A guest's connection to one table. A background thread puts what it hears in `inbox`.

    Once the guest has been seated, a dropped connection is made again for up to ten minutes.
    Before that, any failure is final.
    """

    def __init__(self, url: str, greeting: Hello | Open) -> None:
        self._url = url
        self.greeting = greeting
        """The first message of each attempt. The owner of the connection keeps it up to date."""
        self.inbox: Queue[Report | None] = Queue(_MOST_REPORTS_IN_THE_INBOX)
        """The reports in order, with None wherever the connection dropped. A final error is the
        last of them."""
        self._websocket: ClientConnection | None = None
        """The open WebSocket, from when the table has seated the guest until it drops."""
        self._has_been_seated = False
        self._stopped = Event()
        Thread(target=self._keep_connected, daemon=True).start()

    def send(self, request: SeatRequest) -> None:
        """Send a request if possible. If it is lost, the inbox will show a dropped connection."""
        if websocket := self._websocket:
            with suppress(*_NETWORK_FAILURES):
                websocket.send(json_form.write(request))

    def close(self) -> None:
        self._stopped.set()
        if websocket := self._websocket:
            websocket.close()

    def _keep_connected(self) -> None:
        """Connect again and again, with a growing pause, until a final error or `close`."""
        pause = _FIRST_PAUSE_SECONDS
        last_online = time.monotonic()
        while not self._stopped.is_set():
            final_error = self._connect_once()
            was_online = self._websocket is not None
            self._websocket = None
            if was_online:
                pause = _FIRST_PAUSE_SECONDS
                last_online = time.monotonic()
            if final_error is None and time.monotonic() - last_online > _GIVE_UP_SECONDS:
                final_error = Error("busy", "The server has been out of reach for ten minutes.")
            if final_error:
                self.inbox.put(final_error)
                return
            if was_online:
                self.inbox.put(None)  # This tells the reader that the connection has dropped.
            self._stopped.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _connect_once(self) -> Error | None:
        """Use one connection until it ends. Return a final error, or None to try again."""
        try:
            with _open_websocket(self._url) as websocket:
                answer = self._greet(websocket)
                if isinstance(answer, Error):
                    return self._final_error_for(answer)
                self._take_seat(websocket, answer)
                return self._relay_reports(websocket)
        except Unreadable:
            return NONSENSE
        except _NETWORK_FAILURES as failure:
            if self._has_been_seated:
                return None
            return Error("busy", _explain_failure(self._url, failure))

    def _greet(self, websocket: ClientConnection) -> Lobby | Error:
        """Send the greeting, and return the server's answer to it."""
        websocket.send(json_form.write(self.greeting))
        answer = None
        while answer is None:  # Reports of kinds that this release does not know are passed over.
            answer = messages.read_report(websocket.recv(timeout=_CONNECT_SECONDS))
        if not isinstance(answer, Lobby | Error):
            raise Unreadable
        return answer

    def _final_error_for(self, refusal: Error) -> Error | None:
        """Return the final error for a refused greeting, or None if it is worth sending again."""
        if self._has_been_seated and refusal.refusal == "unsaved":
            return None  # The server's disk may recover.
        # Any refusal of a greeting ends the connection, so the session must get a final one.
        return refusal if refusal.is_final else Error("busy", refusal.message)

    def _take_seat(self, websocket: ClientConnection, lobby: Lobby) -> None:
        """Start using a WebSocket on which the table has just seated the guest."""
        self._websocket = websocket
        self._has_been_seated = True
        if isinstance(self.greeting, Open):
            # A reconnection must return to this table, and not open another.
            self.greeting = self.greeting.as_hello(lobby.code)
        self.inbox.put(lobby)

    def _relay_reports(self, websocket: ClientConnection) -> Error | None:
        """Put reports in the inbox until the WebSocket closes, or return a final error."""
        for data in websocket:
            report = messages.read_report(data)
            if isinstance(report, Error) and report.is_final:
                return report
            if report is not None:
                self.inbox.put(report)
        return None


def _explain_failure(url: str, failure: Exception) -> str:
    """Return a message that says why a server could not be reached, and what to do about it."""
    advice = "Is the host's game running?"
    # For a redirect, the library raises another error that has the HTTP answer as its cause.
    http_error = failure if isinstance(failure, InvalidStatus) else failure.__cause__
    if isinstance(failure, ssl.SSLCertVerificationError):
        cause = "its certificate cannot be trusted"
        advice = "Check the link."
        if sys.platform == "darwin":
            advice = "If Python came from python.org, run its Install Certificates.command."
    elif isinstance(http_error, InvalidStatus):
        cause = f"it answered with HTTP {http_error.response.status_code}"
        if "Location" in http_error.response.headers:
            advice = "That is a redirect, which is not followed. Ask for the table's own link."
    else:
        cause = getattr(failure, "strerror", None) or "it did not answer as a table does"
    return f"The server at {url} cannot be reached: {cause}. {advice}"
