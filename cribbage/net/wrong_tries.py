"""Slows anyone who guesses at room codes, passes or keys."""

import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager

from cribbage.table.messages import Refused

_MINUTE = 60


class WrongTries:
    def __init__(self, most_a_minute: int) -> None:
        self._most = most_a_minute
        self._recent: deque[tuple[float, str]] = deque()
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def trying(self, address: str) -> Iterator[None]:
        """A refusal from within counts as a wrong try."""
        self._check(address)
        try:
            yield
        except Refused:
            self._recent.append((time.monotonic(), address))
            self._by_address[address] += 1
            raise

    def _check(self, address: str) -> None:
        while self._recent and self._recent[0][0] < time.monotonic() - _MINUTE:
            _, forgiven = self._recent.popleft()
            self._by_address[forgiven] -= 1
            if not self._by_address[forgiven]:
                del self._by_address[forgiven]
        if self._by_address[address] >= self._most:
            raise Refused("busy", "Too many wrong codes. Wait a minute, and try again.")
