"""All that a server does off its event loop, and who does it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from cribbage.engine.levels import choose
from cribbage.net.keeper import Complain
from cribbage.net.worker import Worker
from cribbage.rules.cards import Cards
from cribbage.rules.terms import Level
from cribbage.rules.view import View

T = TypeVar("T")
_THREADS = 32
"""So many tables can wait for the disk at once, and so share a commit."""
_REVIEWS_KEPT = 256
_EXPERT_NICENESS, _REVIEW_NICENESS = 2, 5
"""Beside a busy process a review still gets a quarter of the core. At 19 it would get a 70th."""


class Staff:
    def __init__(self, complain: Complain) -> None:
        self.complain = complain
        self._threads = ThreadPoolExecutor(_THREADS, "table")
        self.expert = Worker(_EXPERT_NICENESS)
        self._reviewer = Worker(_REVIEW_NICENESS)
        """A review takes a second or two, and no computer's move may queue behind one."""
        self._reviews: OrderedDict[Hashable, asyncio.Future[object]] = OrderedDict()

    def in_thread(self, job: Callable[..., T], *args: object) -> asyncio.Future[T]:
        """For whatever may wait for the disk."""
        return asyncio.get_running_loop().run_in_executor(self._threads, job, *args)

    def choose(self, level: Level, view: View) -> asyncio.Future[Cards]:
        job = partial(choose, level, view)
        return self.expert.do(job) if level == "expert" else self.in_thread(job)

    def review(self, job: Callable[[], object]) -> asyncio.Future[object]:
        """A review is known by its arguments. It is worked out once, though its asker leaves."""
        assert isinstance(job, partial)
        known = self._reviews.pop(job.args, None)
        if not known or (known.done() and known.exception()):
            known = self._reviewer.do(job)
        self._reviews[job.args] = known
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)
        return asyncio.shield(known)

    def close(self) -> None:
        """Whatever a table has begun to save is finished first."""
        for review in self._reviews.values():
            review.cancel()
        self.expert.close()
        self._reviewer.close()
        self._threads.shutdown()
