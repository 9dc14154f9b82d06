"""Each command that moves games about is failed, and killed, at every one of its writes in turn."""

import errno
import os
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

from cribbage.store.save_file import SaveFile
from tests.support.commands import play_out, run
from tests.support.needs import slow


class Killed(BaseException):
    pass


@contextmanager
def sabotaged(step, how):
    """Spoil the write of that number. After a kill, or on a full disk, every later one fails."""
    steps = count()
    struck = []

    def write(failure):
        if next(steps) == step or (struck and how in ("killed", "full disk")):
            struck.append(True)
            raise {"killed": Killed, "interrupted": KeyboardInterrupt}.get(how, failure)

    def guarded(call):
        def guard(*args, **named):
            # Some versions of filelock delete their file, and a real kill would free the lock.
            if not str(args[0]).endswith(".lock"):
                write(OSError(errno.ENOSPC, "No space left on device"))
            return call(*args, **named)

        return guard

    class Connection(sqlite3.Connection):
        def execute(self, query, *values):
            if not query.startswith(("SELECT", "PRAGMA", "CREATE")):
                write(sqlite3.OperationalError("database or disk is full"))
            return super().execute(query, *values)

    connect = sqlite3.connect
    with ExitStack() as stack:
        for owner, name in (
            (os, "fsync"),
            (Path, "replace"),
            (Path, "unlink"),
            (shutil, "copymode"),
        ):
            stack.enter_context(patch.object(owner, name, guarded(getattr(owner, name))))
        stack.enter_context(
            patch("sqlite3.connect", lambda *a, **k: connect(*a, **k, factory=Connection))
        )
        stack.enter_context(suppress(Killed))
        yield struck


def state(save):
    """The game in play, the one put aside, and those listed as abandoned."""
    records = [SaveFile(Path(f"{save}{end}")).read() for end in ("", ".previous")]
    with closing(sqlite3.connect(save.with_name("history.sqlite3"))) as database:
        abandoned = {found for (found,) in database.execute("SELECT id FROM abandoned")}
    in_play, aside = (r and (r.game.setup.seed, r.game.moves) for r in records)
    listed = run("stats", "--json", "--save", save).json["abandoned"]
    assert listed == len(abandoned - {records[0].id})
    return in_play, aside, listed


@slow
@pytest.mark.parametrize("how", ["failed once", "full disk", "interrupted", "killed"])
@pytest.mark.parametrize("in_play", ["under way", "untouched"])
@pytest.mark.parametrize(
    "command", ["play --seed c", "play --swap", "resume --previous --level easy"]
)
def test_a_command_happens_whole_or_not_at_all(command, in_play, how, save, tmp_path):
    play_out("--seed", "first", "--to", 61, "--count", "auto")
    run("play", "--seed", "a", typed="1 2\n")
    run("play", "--seed", "b", typed="1 2\n" * (in_play == "under way"))
    with patch("cribbage.coach.stats.cached_figures.CachedFigures.graded", return_value={}):
        before = state(save)
        shutil.copytree(save.parent, tmp_path / "before")
        run(*command.split())
        after = state(save)
        assert after != before
        for step in count():
            shutil.rmtree(save.parent)
            shutil.copytree(tmp_path / "before", save.parent)
            code = None
            with sabotaged(step, how) as struck:
                code = run(*command.split()).code
            if not struck:
                break
            if code == 1:
                assert state(save) == before, step
            assert run("resume").code == 0
            assert state(save) in {0: [after], 1: [before]}.get(code, [before, after]), step
    assert step >= 4


def test_a_start_that_fails_on_a_bad_history_changes_nothing(save):
    for seed in "ab":
        run("play", "--seed", seed, typed="1 2\n")
    save.with_name("history.sqlite3").write_text("junk" * 100)
    before = {file.name: file.read_bytes() for file in save.parent.iterdir()}
    assert run("play", "--new").code == run("resume", "--previous").code == 1
    assert {file.name: file.read_bytes() for file in save.parent.iterdir()} == before


def test_an_older_copy_never_replaces_a_newer_one(save):
    previous = save.with_name("game.json.previous")
    run("play", "--seed", "b", typed="1 2\n")
    older = save.read_bytes()
    run("resume", typed="1\n")
    newer = save.read_bytes()
    previous.write_bytes(older)
    assert (run("resume", "--previous").code, save.read_bytes()) == (1, newer)
    save.write_bytes(older)
    previous.write_bytes(newer)
    assert (run("play", "--new").code, previous.read_bytes()) == (0, newer)
