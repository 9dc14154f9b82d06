"""Another program as a player, kept on a short lead."""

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

_SLICE = 0.1
"""Seconds. A signal that reaches the other thread is handled only when this one wakes."""


class Misbehaved(CribbageError):
    """What a bot did wrong, as the end of a sentence that begins with its name."""


class Program:
    def __init__(self, command: list[str] | str, timeout: float) -> None:
        self._timeout = timeout
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise Misbehaved(f"could not be started: {error.strerror}") from None
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        # Windows cannot wait on a pipe with a time limit, so a thread does the waiting.
        Thread(target=self._converse, daemon=True).start()

    def choose(self, view: View) -> Cards:
        self._requests.put(json.dumps(json_form.bot_request(view)).encode() + b"\n")
        if (received := self._reply()) is None:
            raise Misbehaved("died before the match was over")
        line, _, extra = received.partition(b"\n")
        if extra.strip() or len(line) > protocol.LINE_LIMIT:
            raise Misbehaved("flooded its output: a request gets one short line")
        try:
            return protocol.read_reply(line)
        except Unreadable:
            junk = line[:60].decode(errors="replace")
            raise Misbehaved(f"answered with junk: {junk!a}") from None

    def _reply(self) -> bytes | None:
        for _ in range(round(self._timeout / _SLICE)):
            with suppress(Empty):
                return self._replies.get(timeout=_SLICE)
        raise Misbehaved(f"hung: no answer within {self._timeout:g} seconds")

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        with suppress(OSError, EOFError), stdin, stdout:
            while request := self._requests.get():
                stdin.write(request)
                received = b""
                while b"\n" not in received and len(received) <= protocol.LINE_LIMIT:
                    if not (more := stdout.read(protocol.LINE_LIMIT)):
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
        self._requests.put(b"")
        self._process.wait()
