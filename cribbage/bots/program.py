"""Runs another program as a player, and stops it if it hangs, floods or talks nonsense."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from cribbage.bots import protocol
from cribbage.errors import CribbageError, Unreadable
from cribbage.rules import json_form
from cribbage.rules.cards import Cards
from cribbage.rules.view import View

_WAKE_SECONDS = 0.1
"""A signal that reaches the other thread is handled only when this one wakes, so it wakes often."""
_JUNK_SHOWN = 60
"""So many bytes of a reply that cannot be read are quoted."""


class Misbehaved(CribbageError):
    """What a bot did wrong, as the end of a sentence that begins with its name."""


class Program:
    """A running bot, which reads each request as a line of JSON and answers with another."""

    def __init__(self, command: list[str] | str, timeout: float) -> None:
        """Start the program. It will have `timeout` seconds for each answer."""
        self._timeout = timeout
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # So that `close` can end its children with it.
            )
        except OSError as error:
            raise Misbehaved(f"could not be started: {error.strerror}") from None
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        # Windows cannot wait on a pipe with a time limit, so a thread does the waiting.
        Thread(target=self._relay, daemon=True).start()

    def choose(self, view: View) -> Cards:
        """Ask the program for its cards, and raise Misbehaved unless it gives one proper line."""
        self._requests.put(json.dumps(json_form.bot_request(view)).encode() + b"\n")
        received = self._wait_for_reply()
        if received is None:
            raise Misbehaved("died before the match was over")
        line, _, extra = received.partition(b"\n")
        if extra.strip() or len(line) > protocol.LINE_LIMIT:
            raise Misbehaved("flooded its output: a request gets one short line")
        try:
            return protocol.read_reply(line)
        except Unreadable:
            junk = line[:_JUNK_SHOWN].decode(errors="replace")
            raise Misbehaved(f"answered with junk: {junk!a}") from None

    def _wait_for_reply(self) -> bytes | None:
        """Return what the program wrote, or None if it has ended. Raise if its time runs out."""
        for _ in range(round(self._timeout / _WAKE_SECONDS)):
            with suppress(Empty):
                return self._replies.get(timeout=_WAKE_SECONDS)
        raise Misbehaved(f"hung: no answer within {self._timeout:g} seconds")

    def _relay(self) -> None:
        """Pass each queued request to the program and queue its reply, in a thread of its own.

        It stops at an empty request, or when the program ends, and then queues None.
        """
        stdin = self._process.stdin
        stdout = self._process.stdout
        assert stdin and stdout
        with suppress(OSError, EOFError), stdin, stdout:
            while request := self._requests.get():
                stdin.write(request)
                received = b""
                while b"\n" not in received and len(received) <= protocol.LINE_LIMIT:
                    more = stdout.read(protocol.LINE_LIMIT)
                    if not more:
                        raise EOFError
                    received += more
                self._replies.put(received)
        self._replies.put(None)

    def close(self) -> None:
        """End the program, and on POSIX anything that it started."""
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._requests.put(b"")  # This tells the relaying thread to stop.
        self._process.wait()
