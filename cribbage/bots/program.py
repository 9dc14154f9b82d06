"""Another program as a player, kept on a short lead."""

import json
import os
import select
import signal
import subprocess
import time
from contextlib import suppress

from cribbage.bots import protocol
from cribbage.errors import CribbageError, Unreadable
from cribbage.rules import json_form
from cribbage.rules.cards import Cards
from cribbage.rules.view import View


class Misbehaved(CribbageError):
    """What a bot did wrong, as the end of a sentence that begins with its name."""


class Program:
    def __init__(self, command: list[str], timeout: float) -> None:
        self._timeout = timeout
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise Misbehaved(f"could not be started: {error.strerror}") from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(self._requests, False)

    def choose(self, view: View) -> Cards:
        try:
            os.write(self._requests, json.dumps(json_form.bot_request(view)).encode() + b"\n")
        except BlockingIOError:
            raise Misbehaved("stopped reading its requests") from None
        except BrokenPipeError:
            raise Misbehaved("died before the match was over") from None
        line = self._reply()
        try:
            return protocol.read_reply(line)
        except Unreadable:
            raise Misbehaved(
                f"answered with junk: {line[:60].decode(errors='replace')!a}"
            ) from None

    def _reply(self) -> bytes:
        deadline = time.monotonic() + self._timeout
        received = b""
        while b"\n" not in received and len(received) <= protocol.LINE_LIMIT:
            if not select.select([self._replies], [], [], max(deadline - time.monotonic(), 0))[0]:
                raise Misbehaved(f"hung: no answer within {self._timeout:g} seconds")
            if not (more := os.read(self._replies, protocol.LINE_LIMIT)):
                raise Misbehaved("died before the match was over")
            received += more
        line, _, extra = received.partition(b"\n")
        if extra.strip() or len(line) > protocol.LINE_LIMIT:
            raise Misbehaved("flooded its output: a request gets one short line")
        return line

    def close(self) -> None:
        """End the program and anything that it started."""
        with self._process, suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
