"""Runs a server: alone for `serve`, or in a thread beside the host's own game."""

import asyncio
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from cribbage.net.guest_line import PageMaker
from cribbage.net.server import Policy, Server
from cribbage.store import tables
from cribbage.table.messages import Open

_SWITCH_SECONDS = 0.0005
"""How long a computer's thinking may keep the interpreter from the other tables."""
_SLICE_SECONDS = 0.2


def serve(
    path: Path, listener: socket.socket, policy: Policy, page: PageMaker, ready: Callable[[], None]
) -> None:
    """Until the process is ended. Every move is saved as it is made, so any ending will do."""

    async def run() -> None:
        with tables.opened(path) as store:
            async with Server(store, policy, page).running(listener):
                ready()
                while True:
                    await asyncio.sleep(_SLICE_SECONDS)  # Windows hears Ctrl-C only on waking.

    sys.setswitchinterval(_SWITCH_SECONDS)
    asyncio.run(run())


@contextmanager
def in_background(
    path: Path, listener: socket.socket, policy: Policy, page: PageMaker, new: Open | None = None
) -> Iterator[str | None]:
    """Serve while the caller plays, and give the code of the table opened for `new`."""
    started: Future[str | None] = Future()
    stop: Future[None] = Future()

    async def run() -> None:
        try:
            with tables.opened(path) as store:
                server = Server(store, policy, page)
                async with server.running(listener):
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
