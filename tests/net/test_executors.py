"""What a server does off its event loop: the disk, the expert and reviews."""

import asyncio
import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event, Semaphore
from unittest.mock import Mock, patch

import pytest

from cribbage.engine.levels import choose
from cribbage.errors import CribbageError
from cribbage.net.executors import Executors
from cribbage.net.guest_connection import GuestConnection
from cribbage.net.room import Room
from cribbage.net.worker import Worker
from cribbage.store import table_store
from cribbage.store.table_store import TableStore
from cribbage.table.limits import Limits
from cribbage.table.messages import Ask
from tests.support.commands import posix_only
from tests.support.games import random_game
from tests.support.tables import PATIENCE, is_asked, play_together, running_server


def with_executors(use):
    async def run():
        with closing(Executors()) as executors:
            return await use(executors)

    return asyncio.run(run())


def test_a_worker_starts_when_needed_and_is_replaced_if_it_dies():
    async def use(executors):
        first = await executors.expert.run(os.getpid)
        with pytest.raises(CribbageError, match="ValueError"):
            await executors.expert.run(partial(int, "x"))
        assert await executors.expert.run(os.getpid) == first != os.getpid()
        os.kill(first, 9)
        assert await executors.expert.run(os.getpid) != first
        with pytest.raises(CribbageError, match="cannot work that out"):
            await executors.expert.run(partial(os._exit, 1))

    with_executors(use)


@posix_only
def test_a_review_is_worked_out_once_and_gives_way_to_the_expert():
    async def use(executors):
        executors.review(partial(os.urandom, 16)).cancel()
        answers = [await executors.review(partial(os.urandom, size)) for size in (16, 17, 16)]
        assert answers[0] == answers[2] != answers[1]
        return [await do(partial(os.nice, 0)) for do in (executors.expert.run, executors.review)]

    expert, reviewer = with_executors(use)
    assert os.nice(0) < expert < reviewer or expert == 19


@posix_only
def test_a_busy_worker_ends_with_a_parent_that_is_killed():
    script = """if True:
        import asyncio, functools, os, time
        from cribbage.net.worker import Worker
        async def main():
            worker = Worker(0, 100)
            await worker.run(os.getpid)
            job = worker.run(functools.partial(time.sleep, 100))
            print(flush=True)
            await job
        import subprocess, sys
        # The worker gets this output as its own, and so holds it open for as long as it lives.
        subprocess.DEVNULL = sys.stdout.fileno()
        asyncio.run(main())
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        parent.kill()
        assert parent.communicate(timeout=PATIENCE)[0] == b""


def test_only_the_expert_needs_a_worker_and_its_move_outlasts_a_failure(serve, table):
    complaints = []
    done = Worker._run_with_retry
    failures = [CribbageError("It died.")]

    def fail_once(worker, job):
        if failures:
            raise failures.pop()
        return done(worker, job)

    url = serve(log_error=complaints.append)
    with (
        patch.object(Worker, "_run_with_retry", fail_once),
        patch("cribbage.net.room.RETRY_SECONDS", 0),
    ):
        for level, expected in (("normal", 0), ("expert", 1)):
            (ann,) = table(url, "person,computer", level=level)
            while 1 in ann.update["view"]["waiting"]:
                ann.next("update")
            assert is_asked(ann.update)
            assert len(complaints) == expected


def test_a_table_that_waits_for_the_disk_tells_nothing_and_holds_up_no_other(url, table):
    ann, bob = table(url)
    cy, _ = table(url)
    is_waiting = Event()
    is_free = Event()
    save = TableStore.save

    def slowly(*args, **keywords):
        is_waiting.set()
        is_free.wait(PATIENCE)
        save(*args, **keywords)

    with patch.object(TableStore, "save", slowly):
        ann.move()
        is_waiting.wait(PATIENCE)
        assert cy.sync() == []
        with pytest.raises(TimeoutError):
            bob.socket.recv(timeout=0)
        is_free.set()
        assert bob.next("update")["events"][0]["event"] == "discard"


@pytest.mark.parametrize(("last", "is_saved"), [("a seating", True), (object(), False)])
def test_saves_that_wait_share_one_commit_and_its_fate(tmp_path, last, is_saved):
    statements = []
    is_free = Event()
    with table_store.opened(tmp_path / "tables") as store, ThreadPoolExecutor(5) as threads:
        store._connection.set_trace_callback(statements.append)
        store._disk_thread.submit(is_free.wait, PATIENCE)
        queued = Semaphore(0)
        submit = store._disk_thread.submit

        def submit_and_count(job):
            queued.release()
            return submit(job)

        store._disk_thread.submit = submit_and_count
        seatings = [*["a seating"] * 4, last]
        saves = [threads.submit(store.save, str(n), one, 0, None) for n, one in enumerate(seatings)]
        for _ in saves:
            assert queued.acquire(timeout=PATIENCE)
        is_free.set()
        kept = [save.exception() is None for save in saves]
        assert statements.count("BEGIN") == 1
        assert kept == [is_saved] * 5
        assert store.count() == (5 if is_saved else 0)


@posix_only
def test_closed_workers_leave_no_process():
    job = partial(os.getpid)

    def start_both(executors):
        return asyncio.gather(executors.expert.run(job), executors.review(job))

    for pid in with_executors(start_both):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_work_that_is_under_way_is_not_begun_again_once_its_worker_is_closed(tmp_path):
    begun = tmp_path / "begun"
    slow = partial(exec, f"open({str(begun)!r}, 'a').write('x'); import time; time.sleep(20)")

    async def use():
        worker = Worker(0, PATIENCE)
        job = worker.run(slow)
        while not (begun.exists() and begun.read_text()):
            await asyncio.sleep(0.01)
        worker.close()
        with pytest.raises(CribbageError):
            await job

    asyncio.run(use())
    assert begun.read_text() == "x"


def test_only_the_latest_reviews_are_kept():
    async def use(executors):
        return [await executors.review(partial(os.urandom, size)) for size in (16, 16, 17, 16)]

    with patch("cribbage.net.executors._REVIEWS_KEPT", 1):
        first, again, _, later = with_executors(use)
    assert first == again != later


def test_a_pages_hint_is_answered_unless_hints_are_off(url, client):
    for hints in (True, False):
        ann = client(url).open(seed="demo", hints=hints)
        page = client(url).hello(ann.next("lobby")["code"], page=True)
        page.next("step")
        answer = page.send("ask", about="hint").next("hint" if hints else "error")
        if hints:
            assert len(answer["cards"]) == 2
        else:
            assert "not allowed" in answer["message"]


def test_an_answer_that_fails_is_told_and_one_of_a_kind_is_worked_on_at_a_time():
    async def use(executors):
        line = GuestConnection(Mock(), Limits())
        asked = Ask("hint")
        line.presenter = Mock(**{"job_for.return_value": partial(int, "x")})
        line.send_reports = Mock()
        for _ in range(2):
            line.start_job(asked, executors)
        await executors.expert.run(os.getpid)
        return line.presenter.job_for.call_count, line.send_reports.call_args.args[0].about

    assert with_executors(use) == (1, "ask")


def test_a_table_that_everyone_has_left_is_let_go_and_plays_on_when_they_come_back(url, client):
    is_thinking = Event()
    has_stopped_thinking = Event()

    def think_for_ever(*_):
        choice = asyncio.get_running_loop().create_future()
        choice.add_done_callback(lambda _: has_stopped_thinking.set())
        is_thinking.set()
        return choice

    with patch("cribbage.net.server.Room", wraps=Room) as make_room:
        with patch.object(Executors, "choose", think_for_ever):
            ann = client(url).open("person,computer")
            code = ann.next("lobby")["code"]
            assert is_thinking.wait(PATIENCE)
            ann.close()
            assert has_stopped_thinking.wait(PATIENCE)
        back = client(url, ann.token).hello(code)
        while 1 in back.next("update")["view"]["waiting"]:
            pass
    assert make_room.call_count == 2


def test_a_worker_has_loaded_numpy_on_one_thread_before_its_first_job(monkeypatch):
    """On Windows, numpy cannot load while the worker's other thread waits for the next job."""
    caps = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS")
    for cap in caps:
        monkeypatch.delenv(cap, raising=False)
    numpys_modules = partial(eval, "{m for m in __import__('sys').modules if 'numpy' in m}")

    async def use(executors):
        run = executors.expert.run
        before = await run(numpys_modules)
        await run(partial(choose, "expert", random_game(1, moves=0).view(0)))
        assert await run(numpys_modules) == before != set()
        return [await run(partial(os.getenv, cap)) for cap in caps]

    assert with_executors(use) == ["1"] * 3


def test_a_job_that_takes_far_too_long_is_given_to_a_new_worker(tmp_path):
    tried = tmp_path / "tried"
    hangs_once = partial(exec, f"""if not __import__("os").path.exists({str(tried)!r}):
        open({str(tried)!r}, "w").close()
        __import__("time").sleep({PATIENCE})""")  # fmt: skip

    async def use(executors):
        first = await executors.expert.run(os.getpid)
        with patch("cribbage.net.worker.Timer") as timer:
            job = executors.expert.run(hangs_once)
            while not tried.exists():
                await asyncio.sleep(0.01)
            seconds, on_time_up = timer.call_args.args
            on_time_up()
            await job
        assert (seconds, timer.return_value.start.call_count) == (30, 2)
        assert timer.return_value.cancel.call_count == 2
        assert await executors.expert.run(os.getpid) != first

    with_executors(use)


@pytest.mark.parametrize("is_asked_again", [False, True])
def test_a_review_that_fails_after_its_guest_has_left_prints_nothing(is_asked_again):
    complaints = []

    async def use(executors):
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda _loop, context: complaints.append(context["message"]))
        with patch.object(Worker, "run", lambda *_: loop.create_future()):
            asked = executors.review(partial(int, "x"))
            await asyncio.sleep(0)
            asked.cancel()
            await asyncio.sleep(0)
            executors._reviews[("x",)].set_exception(CribbageError("It died."))
            await asyncio.sleep(0)
            if is_asked_again:
                executors.review(partial(int, "x"))
                assert not executors._reviews[("x",)].done()
        executors._reviews.clear()  # As later reviews would push it out.
        del asked
        gc.collect()

    with_executors(use)
    assert complaints == []


def page_at_the_end_of_a_game(url, client):
    ann = client(url).open("person,computer", seed="demo", level="easy")
    code = ann.next("lobby")["code"]
    play_together([ann])
    page = client(url, ann.token).hello(code, page=True)
    page.next("reviewable")
    return page


@pytest.mark.parametrize("is_in_time", [True, False])
def test_a_closing_server_sends_the_reviews_that_it_owes_in_the_time_that_it_has(
    tmp_path, client, monkeypatch, is_in_time
):
    may_finish = Event()
    monkeypatch.setattr("cribbage.net.hosting._QUIET_WAIT_SECONDS", 0)
    monkeypatch.setattr("cribbage.net.hosting.REVIEWS_WAIT_SECONDS", PATIENCE if is_in_time else 0)
    monkeypatch.setattr(
        Worker, "_run_in_process", lambda *_: may_finish.wait(PATIENCE) and {"type": "review"}
    )
    with running_server(tmp_path / "tables") as (url, server):
        page = page_at_the_end_of_a_game(url, client)
        in_a_game = client(url).hello(client(url).open().next("lobby")["code"], page=True)
        in_a_game.next("step")
        server.finish_reviews(on_delay=may_finish.set if is_in_time else Mock())
        assert page.sync() + in_a_game.sync() == []
        may_finish.set()
    assert ('{"type": "review"}' in page.heard) == is_in_time
    assert '{"type": "review"}' not in in_a_game.heard


def test_a_later_games_review_is_not_dropped_for_an_earlier_one():
    async def use(executors):
        line = GuestConnection(Mock(), Limits())
        line.presenter = Mock(**{"job_for.side_effect": [partial(int, "1"), partial(int, "2")]})
        line.send_raw = Mock()
        line.start_job(Ask("review"), executors)
        await line.send_review(executors)
        return [call.args for call in line.send_raw.mock_calls]

    assert with_executors(use) == [(2,)]


def test_a_room_that_is_stopped_cancels_its_timer_and_its_computer():
    room = Room(Mock(), load_table=Mock(), log_error=Mock())
    timer = room._tick_timer = Mock()
    computer = room._computer_task = Mock()
    asyncio.run(room.stop(says_goodbye=False))
    assert timer.cancel.called
    assert computer.cancel.called
