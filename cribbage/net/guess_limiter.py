"""Slows anyone who guesses at room codes, passes or keys."""

import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cribbage.table.messages import Refused

_WINDOW_SECONDS = 60


class _WrongTry(NamedTuple):
    time: float
    address: str


class GuessLimiter:
    """Counts each IP address's wrong tries in the last minute, and turns it away after too many."""

    def __init__(self, most_a_minute: int) -> None:
        self._most_a_minute = most_a_minute
        self._recent: deque[_WrongTry] = deque()
        self._count_by_address: Counter[str] = Counter()

    @contextmanager
    def counting_refusals(self, address: str) -> Iterator[None]:
        """Count a refusal in the block as a wrong try. Past the limit, refuse before it runs."""
        self._forget_old_tries()
        if self._count_by_address[address] >= self._most_a_minute:
            raise Refused("busy", "Too many wrong codes. Wait a minute, and try again.")
        try:
            yield
        except Refused:
            self._recent.append(_WrongTry(time.monotonic(), address))
            self._count_by_address[address] += 1
            raise

    def _forget_old_tries(self) -> None:
        window_start = time.monotonic() - _WINDOW_SECONDS
        while self._recent and self._recent[0].time < window_start:
            address = self._recent.popleft().address
            self._count_by_address[address] -= 1
            if self._count_by_address[address] == 0:
                del self._count_by_address[address]  # Or every address ever seen would be kept.
