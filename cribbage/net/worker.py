"""A process for slow work, so that it never keeps the interpreter from the tables.

It is not a `ProcessPoolExecutor`, whose helper process warns on the terminal after a signal.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from cribbage.errors import CribbageError

T = TypeVar("T")
_START = "import sys; sys.path[:] = sys.argv[2:]; from cribbage.net.worker import work; work()"
_TRIES = 2
"""Work that has cost two processes their lives is given up."""


class Worker:
    """It does one thing at a time. Its process starts when first needed, and again if it dies."""

    def __init__(self, niceness: int) -> None:
        self._command = [sys.executable, "-c", _START, str(niceness), *sys.path]
        self._process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(1, "worker")
        self._is_closed = False

    def do(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """The job and its result must pickle."""
        return asyncio.get_running_loop().run_in_executor(self._queue, self._do, job)

    def _do(self, job: Callable[[], T]) -> T:
        for _ in range(_TRIES):
            if not self._is_closed:
                try:
                    return self._ask(job)
                except (OSError, EOFError, pickle.UnpicklingError):
                    self._end()
        raise CribbageError("The server cannot work that out just now.")

    def _ask(self, job: Callable[[], T]) -> T:
        process = self._process = self._process or subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # Ctrl-C reaches it too.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Idle threads of numpy's would spin.
        )
        assert process.stdin and process.stdout
        process.stdin.write(pickle.dumps(job))
        process.stdin.flush()
        outcome: T | Exception = pickle.load(process.stdout)
        if isinstance(outcome, Exception):
            raise CribbageError(f"The server could not work that out: {type(outcome).__name__}.")
        return outcome

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def close(self) -> None:
        self._is_closed = True
        if process := self._process:
            process.kill()
        self._queue.shutdown(cancel_futures=True)
        self._end()


def work() -> None:
    """The process itself. Its input ends with its parent, and so does it, even in mid-job."""
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    thread = ThreadPoolExecutor(1)
    try:
        while True:
            thread.submit(_answer, pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(job: Callable[[], object]) -> None:
    try:
        outcome = pickle.dumps(job())
    except Exception as error:
        outcome = pickle.dumps(error)
    sys.stdout.buffer.write(outcome)
    sys.stdout.buffer.flush()
