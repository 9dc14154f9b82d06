"""Runs a server: alone for `serve`, or in a thread beside the host's own game."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from cribbage.net.guest_line import PageMaker
from cribbage.net.keeper import Complain
from cribbage.net.server import Policy, Server
from cribbage.store import tables
from cribbage.table.messages import Open

_SWITCH_SECONDS = 0.0005
"""How long a computer's thinking may keep the interpreter from the other tables."""
_SLICE_SECONDS = 0.2


class Service(NamedTuple):
    path: Path
    listener: socket.socket
    policy: Policy
    page: PageMaker
    complain: Complain


def serve(service: Service, ready: Callable[[], None]) -> None:
    """Until the process is ended. Every move is saved as it is made, so any ending will do."""

    async def run() -> None:
        with tables.opened(service.path) as store:
            server = Server(store, service.policy, service.page, service.complain)
            async with server.running(service.listener):
                ready()
                while True:
                    await asyncio.sleep(_SLICE_SECONDS)  # Windows hears Ctrl-C only on waking.

    sys.setswitchinterval(_SWITCH_SECONDS)
    asyncio.run(run())


@contextmanager
def in_background(service: Service, new: Open | None = None) -> Iterator[str | None]:
    """Serve while the caller plays, and give the code of the table opened for `new`."""
    started: Future[str | None] = Future()
    stop: Future[None] = Future()

    async def run() -> None:
        try:
            with tables.opened(service.path) as store:
                server = Server(store, service.policy, service.page, service.complain)
                async with server.running(service.listener):
                    started.set_result(server.open_table(new) if new else None)
                    await asyncio.wrap_future(stop)
                    server.say_goodbye()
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
