"""Runs a server's slow work away from its event loop: the disk, computers' moves and reviews."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from cribbage.engine.levels import choose
from cribbage.net.worker import Worker
from cribbage.rules.cards import Cards
from cribbage.rules.terms import Level
from cribbage.rules.view import View

T = TypeVar("T")
_THREADS = 32
"""This many tables can wait for the disk at once, and so share a commit."""
_REVIEWS_KEPT = 256
_EXPERT_NICENESS = 2
_REVIEW_NICENESS = 5
"""Beside a busy process a review still gets a quarter of the core. At 19 it would get a 70th."""
# Each of these is some twenty times what a busy machine needs, with the worker's start included.
_LONGEST_MOVE_SECONDS = 30
_LONGEST_REVIEW_SECONDS = 90


class Executors:
    """A server's pool of threads, and its two worker processes.

    One process is for the expert's moves and hints. Reviews have the other, because each takes a
    second or two, and no move should have to queue behind one.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "table")
        self.expert = Worker(_EXPERT_NICENESS, _LONGEST_MOVE_SECONDS)
        self._reviewer = Worker(_REVIEW_NICENESS, _LONGEST_REVIEW_SECONDS)
        self._reviews: OrderedDict[Hashable, asyncio.Future[object]] = OrderedDict()
        """The reviews that were last asked for, finished or not, with the most recent last."""

    def in_thread(self, job: Callable[..., T], *args: object) -> asyncio.Future[T]:
        """Run on a thread a job that may wait for the disk."""
        return asyncio.get_running_loop().run_in_executor(self._threads, job, *args)

    def choose(self, level: Level, view: View) -> asyncio.Future[Cards]:
        """Work out a computer's move. Only the expert is slow enough to need its process."""
        job = partial(choose, level, view)
        return self.expert.run(job) if level == "expert" else self.in_thread(job)

    def review(self, job: Callable[[], object]) -> asyncio.Future[object]:
        """Work out a review, or reuse a recent one whose job had the same arguments.

        The job must be a `partial`, because its `args` are the key under which the review is kept.
        """
        assert isinstance(job, partial)
        review = self._reviews.pop(job.args, None)
        if review is None or _has_failed(review):
            review = self._reviewer.run(job)
            # asyncio prints any failure that nobody has looked at, and the asker may have left.
            # So the callback is there only to look, and its answer is not used.
            review.add_done_callback(_has_failed)
        self._reviews[job.args] = review
        if len(self._reviews) > _REVIEWS_KEPT:
            self._reviews.popitem(last=False)  # This drops the one asked for longest ago.
        # If the asker leaves, the work goes on, so that it is ready when their page reloads.
        return asyncio.create_task(_wait_without_cancelling(review))

    def close(self) -> None:
        """Stop the workers at once, and wait for the threads to finish what they are saving."""
        for review in self._reviews.values():
            review.cancel()
        self.expert.close()
        self._reviewer.close()
        self._threads.shutdown()


def _has_failed(future: asyncio.Future[T]) -> bool:
    """Return whether a future has ended with no result."""
    return future.done() and (future.cancelled() or future.exception() is not None)


async def _wait_without_cancelling(future: asyncio.Future[T]) -> T:
    """Return a future's result. If this wait is cancelled, the future is not.

    `asyncio.shield` does the same, but from Python 3.14 it then prints any failure of the future.
    """
    await asyncio.wait([future])
    return future.result()
