"""The program in a real pseudo-terminal, with a screen that can be read."""

import os
import time

import pexpect
import pyte
import pytest

from tests.support.commands import CRIBBAGE, usual_answer

_PATIENCE = 30


class Terminal:
    """Runs the program until the `with` block ends. Its methods wait on output, not on the clock.

    Unless `ready` is false, it waits for the first prompt. With `turns_pages`, it reads through any
    paged text by itself. With `means_positions`, it says so if it is asked what a number means.
    Other keywords are environment variables.
    """

    def __init__(
        self,
        *args,
        columns=80,
        command=CRIBBAGE,
        ready=True,
        turns_pages=True,
        means_positions=True,
        **variables,
    ):
        if not hasattr(pexpect, "spawn"):
            pytest.skip("It needs a POSIX terminal.")
        environment = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **variables}
        del environment["COLUMNS"]
        self.screen = pyte.HistoryScreen(columns, 24, history=5000)
        self.raw = b""
        self.turns_pages = turns_pages
        self._means_positions = means_positions
        self._stream = pyte.ByteStream(self.screen)
        self._child = pexpect.spawn(
            command[0], [*command[1:], *map(str, args)], env=environment, dimensions=(24, columns)
        )
        self._child.delaybeforesend = None
        if ready:
            self._wait(0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.close(force=True)

    @property
    def text(self):
        """Return the scrollback and the screen."""
        columns = range(self.screen.columns)
        above = ["".join(row[x].data for x in columns) for row in self.screen.history.top]
        return "\n".join(line.rstrip() for line in above + self.screen.display).rstrip()

    @property
    def prompt(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def keys(self, keys):
        """Type keys that end a line, and wait for the next prompt or for the end."""
        seen = len(self.raw)
        self._child.send(keys)
        self._wait(seen)

    def press(self, keys):
        """Type without waiting for anything."""
        self._child.send(keys)

    def press_and_see_echoed(self, keys):
        """Type while no prompt is open, and wait for the echo that shows the keys have arrived."""
        seen = len(self.raw)
        self._child.send(keys)
        echo = keys.replace("\r", "\r\n").encode()
        self.read_until(lambda: echo in self.raw[seen:])

    def signal(self, number):
        self._child.kill(number)

    def wait_for(self, words):
        self.read_until(lambda: words in " ".join(self.text.split()))
        assert words in " ".join(self.text.split()), self.text

    def wait_for_prompt(self, ending):
        self.read_until(lambda: self.prompt.endswith(ending))

    def type(self, line):
        self.keys(f"{line}\r")
        if self._means_positions and self.prompt.endswith("r >") and "(by rank)" in self._bottom:
            self.keys("p\r")

    @property
    def _bottom(self):
        """Return the last two rows down to the cursor, without their folding."""
        rows = self.screen.display[: self.screen.cursor.y + 1]
        return " ".join(" ".join(rows[-2:]).split())

    def play_until(self, words):
        while words not in self.prompt:
            assert self._child.isalive(), self.text
            self.type(usual_answer("\n".join(self.screen.display)))

    def exit_code(self):
        self._child.expect(pexpect.EOF, timeout=_PATIENCE)
        return self._child.wait()

    def _wait(self, seen):
        # prompt_toolkit turns bracketed paste on as each prompt opens, then draws the prompt.
        def is_asked():
            return b">" in self.raw[seen:].partition(b"\x1b[?2004h")[2]

        self.read_until(lambda: is_asked() or self.has_more)
        while self.has_more and self.turns_pages:
            self.turn_page()
            self.read_until(lambda: is_asked() or self.has_more)

    @property
    def has_more(self):
        return self.prompt.startswith(("Enter for more", "Press Enter to go on"))

    def turn_page(self, key="\r"):
        """Press a key at the pager, once it has put the terminal in raw mode and so will see it."""
        self._child.waitnoecho(_PATIENCE)
        seen = len(self.raw)
        self._child.send(key)
        self.read_until(lambda: b"  \r" in self.raw[seen:])

    def read_until(self, done):
        deadline = time.monotonic() + _PATIENCE
        while not done():
            assert time.monotonic() < deadline, self.text
            try:
                data = self._child.read_nonblocking(1 << 16, timeout=1)
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                return
            self.raw += data
            self._stream.feed(data)
