"""Runs slow jobs in a child process, so that they never keep the interpreter from the tables.

A job is a function with no arguments. It is pickled to the child's standard input, and its result
or its exception is pickled back on the child's standard output.

`ProcessPoolExecutor` is not used, because its helper process warns on the terminal after a signal.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from threading import Timer
from typing import TypeVar

from cribbage.errors import CribbageError

T = TypeVar("T")
_CHILD_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from cribbage.net.worker import serve_jobs; serve_jobs(niceness=int(sys.argv[1]))"
)
"""The child takes its parent's import path, so that both run the same copy of the package."""
_TRIES = 2
"""A job is given up once this many processes have died or hung while running it."""


class Worker:
    """One child process that runs jobs in turn. It starts when needed, and again if it dies."""

    def __init__(self, niceness: int, longest_job_seconds: float) -> None:
        """Prepare a worker. A job that takes longer than the limit is taken to have hung."""
        self._longest_job_seconds = longest_job_seconds
        self._command = [sys.executable, "-c", _CHILD_PROGRAM, str(niceness), *sys.path]
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "worker")
        """Jobs queue for this thread, which sends each to the process and waits for its result."""
        self._is_closed = False

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """Queue a job, and return the future of its result. Both must be able to be pickled."""
        return asyncio.get_running_loop().run_in_executor(self._thread, self._run_with_retry, job)

    def close(self) -> None:
        """Kill the process, even in the middle of a job, and drop the jobs that are queued."""
        self._is_closed = True
        if process := self._process:
            process.kill()  # This wakes the thread, if it is waiting for a result.
        self._thread.shutdown(cancel_futures=True)
        self._discard_process()

    def _run_with_retry(self, job: Callable[[], T]) -> T:
        """Return a job's result, replacing the process if it has died or hung."""
        for _ in range(_TRIES):
            if self._is_closed:
                break
            try:
                return self._run_in_process(job)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._discard_process()
        raise CribbageError("The server cannot work that out just now.")

    def _run_in_process(self, job: Callable[[], T]) -> T:
        """Send a job to the process, starting one if need be, and wait for its result."""
        if self._process is None:
            self._process = self._start_process()
        process = self._process
        assert process.stdin and process.stdout
        # Killing a process that has hung closes its pipes, and so ends the wait with an error.
        watchdog = Timer(self._longest_job_seconds, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(job))
            process.stdin.flush()
            outcome: T | Exception = pickle.load(process.stdout)
        finally:
            watchdog.cancel()
        if isinstance(outcome, Exception):
            raise CribbageError(f"The server could not work that out: {type(outcome).__name__}.")
        return outcome

    def _start_process(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # Ctrl-C reaches the child too, and must print no traceback.
        )

    def _discard_process(self) -> None:
        process = self._process
        self._process = None
        if process:
            # Leaving the `with` closes the process's pipes, and waits for it to end.
            with suppress(OSError), process:
                process.kill()


def serve_jobs(niceness: int) -> None:
    """Run the jobs that come on standard input until it ends. This is the child's whole life."""
    if sys.platform != "win32":
        os.nice(niceness)
    # On Windows, loading numpy hangs if another thread is waiting for standard input, as this one
    # soon will be. So the expert, which every job needs, is loaded first, and with it the one
    # part of numpy that it would load only on use.
    import_module("cribbage.engine.expert.engine")
    import_module("numpy.fft")
    # Jobs run on another thread, so that this one sees at once if the parent dies.
    job_thread = ThreadPoolExecutor(1)
    try:
        while True:
            job = pickle.load(sys.stdin.buffer)
            job_thread.submit(_run_and_reply, job)
    finally:
        os._exit(0)  # A normal exit would wait for the job in hand.


def _run_and_reply(job: Callable[[], object]) -> None:
    """Run a job, and write its result or its exception to standard output."""
    try:
        outcome = pickle.dumps(job())
    except Exception as error:
        outcome = pickle.dumps(error)
    sys.stdout.buffer.write(outcome)
    sys.stdout.buffer.flush()
