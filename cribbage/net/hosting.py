"""Runs a server in a thread: alone for `serve`, or beside the host's own game."""

import asyncio
import signal
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from cribbage.net.guest_line import PageMaker
from cribbage.net.keeper import Complain
from cribbage.net.server import Policy, Server
from cribbage.store import table_store
from cribbage.table.messages import Open

_SLICE_SECONDS = 0.2


class Service(NamedTuple):
    path: Path
    listeners: Sequence[socket.socket]
    policy: Policy
    page: PageMaker
    complain: Complain


def serve(service: Service, ready: Callable[[], None]) -> None:
    """Until the process is ended. Its store is then closed, and so is whole in one file."""
    with unwinding_on_signals(), in_background(service, says_goodbye=False):
        ready()
        while True:
            time.sleep(_SLICE_SECONDS)  # Windows hears Ctrl-C only on waking.


@contextmanager
def in_background(
    service: Service, only: Open | str | None = None, says_goodbye: bool = True
) -> Iterator[str | None]:
    """Serve every table, or `only` a new one or the one with that code, and give its code."""
    started: Future[str | None] = Future()
    stop: Future[None] = Future()

    async def run() -> None:
        try:
            with table_store.opened(service.path) as store:
                server = Server(store, service.policy, service.page, service.complain)
                server.only_table = server.open_table(only) if isinstance(only, Open) else only
                async with server.running(service.listeners, says_goodbye):
                    started.set_result(server.only_table)
                    await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = Thread(target=asyncio.run, args=(run(),), daemon=True)
    thread.start()
    try:
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """A closed window or a shutdown still ends the program, but only after its goodbyes."""
    endings = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    heeded = [number for number in endings if signal.getsignal(number) is signal.SIG_DFL]
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # A shell passes a hang-up on, so it can come twice.
            raise SystemExit

    for number in heeded:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
