"""Runs a server on a background thread: alone for `serve`, or beside the host's own game."""

import asyncio
import gc
import signal
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from cribbage.net.guest_connection import PresenterFactory
from cribbage.net.server import Server, ServerSettings
from cribbage.net.storage import LogError
from cribbage.store import table_store
from cribbage.table.messages import Open

_SLEEP_SECONDS = 0.2
"""The main thread sleeps in short steps, because Windows hears Ctrl-C only when it wakes."""
REVIEWS_WAIT_SECONDS = 20
"""The longest that a host who is leaving waits for their guests' reviews."""
_QUIET_WAIT_SECONDS = 0.5
"""A wait that is no longer than this needs no explanation."""
_QUICK_COLLECTIONS_BETWEEN_FULL_ONES = 100


class Service(NamedTuple):
    """All that is needed to start a server."""

    path: Path
    """The file that holds its tables."""
    listeners: Sequence[socket.socket]
    settings: ServerSettings
    make_presenter: PresenterFactory
    log_error: LogError


class BackgroundServer:
    """A server that is running on a thread of its own, as other threads may use it."""

    def __init__(self, server: Server, loop: asyncio.AbstractEventLoop) -> None:
        self._server = server
        self._loop = loop
        self.only_table = server.only_table
        """On a host's own server, the code of its table."""

    def finish_reviews(self, on_delay: Callable[[], None]) -> None:
        """Wait until each page whose game is over has its review, or else for the time allowed.

        `on_delay` is called if that takes more than a moment.
        """
        deadline = time.monotonic() + REVIEWS_WAIT_SECONDS
        sending = asyncio.run_coroutine_threadsafe(self._server.send_owed_reviews(), self._loop)
        wait([sending], timeout=_QUIET_WAIT_SECONDS)
        if not sending.done():
            on_delay()
        while not sending.done() and time.monotonic() < deadline:
            wait([sending], timeout=_SLEEP_SECONDS)


def serve_forever(service: Service, on_ready: Callable[[], None]) -> None:
    """Serve every table until a signal ends the program, and then close the file cleanly."""
    _make_full_collections_rare()
    # With no goodbye, the guests keep trying to connect until the server has been restarted.
    with unwinding_on_signals(), in_background(service, says_goodbye=False):
        on_ready()
        while True:
            time.sleep(_SLEEP_SECONDS)


def _make_full_collections_rare() -> None:
    """Have Python look through all its objects for garbage a tenth as often as it usually does.

    With thousands of guests, each such look stops every table for a third of a second, and finds
    little. The quick collections of young objects go on as before.
    """
    young, middle_aged, _ = gc.get_threshold()
    gc.set_threshold(young, middle_aged, _QUICK_COLLECTIONS_BETWEEN_FULL_ONES)


@contextmanager
def in_background(
    service: Service, only_table: Open | str | None = None, says_goodbye: bool = True
) -> Iterator[BackgroundServer]:
    """Run a server on its own thread for as long as the block lasts.

    A host's server has `only_table`: either the terms of a new table or the code of an old one.
    Without it, every table is served. With `says_goodbye`, the guests are told at the end that the
    host has left.
    """
    started: Future[BackgroundServer] = Future()
    stop: Future[None] = Future()

    async def run_server() -> None:
        """Serve until `stop` is set. A failure to start is handed to the waiting caller."""
        try:
            with table_store.opened(service.path) as store:
                server = Server(store, service.settings, service.make_presenter, service.log_error)
                if isinstance(only_table, Open):
                    server.only_table = server.open_table(only_table)
                else:
                    server.only_table = only_table
                async with server.running(service.listeners, says_goodbye):
                    started.set_result(BackgroundServer(server, asyncio.get_running_loop()))
                    await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = Thread(target=asyncio.run, args=(run_server(),), daemon=True)
    thread.start()
    try:
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Let the block clean up before a closed window (SIGHUP) or a shutdown (SIGTERM) ends it.

    Such a signal raises `SystemExit` in the block. Afterwards the signal is raised again, so that
    the program still ends as one that was killed by it.
    """
    # Windows has no SIGHUP. A signal that is already ignored, as under nohup, is left alone.
    known = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    caught = [number for number in known if signal.getsignal(number) is signal.SIG_DFL]
    received: list[int] = []

    def on_signal(number: int, _frame: object) -> None:
        received.append(number)
        # A shell passes a hang-up on, so it can come twice. The second must not stop the cleanup.
        if len(received) == 1:
            raise SystemExit

    for number in caught:
        signal.signal(number, on_signal)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
