import os
import shlex
import signal
import subprocess
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from queue import Empty
from unittest.mock import patch

import pytest

from cribbage.bots.arena import run as run_match
from cribbage.bots.program import Misbehaved, Program
from cribbage.bots.results import Results
from tests.support.commands import CRIBBAGE, posix_only, run
from tests.support.games import ROOT, discard_view


def program(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "exec:" + join([sys.executable, *map(str, words)])


def without_times(match):
    return match | {"bots": [{**bot, "ms": None} for bot in match["bots"]]}


def is_running(pid):
    """An orphan that has been killed may linger until it is reaped, but it runs no more."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


def test_a_seed_gives_one_result_whatever_the_jobs():
    one, three = (
        run("arena", "normal", "easy", "--games", 11, "--seed", "s", "--jobs", jobs, "--json").json
        for jobs in (1, 3)
    )
    assert without_times(one) == without_times(three)
    assert one["games"] == sum(bot["wins"] for bot in one["bots"]) == 11
    assert one["interval"][0] < one["win_rate"] < one["interval"][1]


@pytest.mark.parametrize(("players", "share"), [(2, 1 / 2), (3, 1 / 3), (4, 1 / 2)])
def test_equals_share_paired_deals_exactly(players, share):
    match = run("arena", "easy", "easy", "--games", 6, "--players", players, "--jobs", 1, "--json")
    assert match.json["win_rate"] == share


def test_a_program_plays_as_its_level_does():
    bot = program("-m", "cribbage", "bot", "--level", "normal")
    result = run("arena", bot, "normal", "--games", 4, "--jobs", 1, "--to", 61)
    assert "A won 2 of 4 games: 50.0%" in result.words


def test_the_baseline_speaks_the_protocol():
    baseline = program(ROOT / "tests" / "benchmarks" / "baseline_bot.py")
    assert run("arena", "easy", baseline, "--games", 2, "--players", 4, "--json").json["games"] == 2


def bad_bot(folder, behaviour):
    """Write a bot that starts a child, notes both process ids in `pids`, and then misbehaves."""
    script = folder / "bad.py"
    script.write_text(
        "import os, subprocess, sys, time\n"
        "sleeper = [sys.executable, '-c', 'import time; time.sleep(20)']\n"
        "child = subprocess.Popen(sleeper, stdout=subprocess.DEVNULL)\n"
        f"open({str(folder / 'pids')!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
        f"input()\n{behaviour}\ntime.sleep(60)\n"
    )
    return script


def has_left_a_process(folder):
    """Only on POSIX is a bot's child ended with it."""
    pids = (folder / "pids").read_text().split()
    return sys.platform != "win32" and any(map(is_running, pids))


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("sys.exit()", "died"),
        ("while True: print('x' * 100_000, end='')", "flooded"),
        ("print('hello', flush=True)", "junk"),
        ('print(\'{"cards": ["AS", "AS"]}\', flush=True)', "illegal"),
    ],
)
def test_a_bad_bot_is_named_and_leaves_no_process(behaviour, cause, tmp_path):
    bot = program(bad_bot(tmp_path, behaviour))
    result = run("arena", "easy", bot, "--jobs", 1, "--timeout", 30)
    assert (result.code, result.out) == (1, "")
    (line,) = result.err.splitlines()
    assert "bad.py" in line
    assert cause in line
    assert not has_left_a_process(tmp_path)


def test_a_hung_bot_is_given_up_on_and_leaves_no_process(tmp_path):
    """It answers once, which shows that it is running. Then every wait for it runs out at once."""
    script = bad_bot(tmp_path, "print('{\"cards\": []}', flush=True)")
    view = discard_view("AS 2S 3S 4S 5S 6S")
    with closing(Program([sys.executable, str(script)], timeout=30)) as bot:
        bot.choose(view)
        with patch.object(bot, "_replies") as replies:
            replies.get.side_effect = Empty
            with pytest.raises(Misbehaved, match="hung: no answer within 30 seconds"):
                bot.choose(view)
    waits = [call.kwargs["timeout"] for call in replies.get.call_args_list]
    assert sum(waits) == pytest.approx(30)
    assert not has_left_a_process(tmp_path)


def test_the_timeout_option_reaches_the_bots_program():
    """The match is run with no time at all, so that the test need not wait for the timeout."""

    def run_with_no_time(match, **how):
        assert match.timeout == 7
        return run_match(replace(match, timeout=0), **how)

    with patch("cribbage.bots.arena.run", run_with_no_time):
        result = run("arena", "easy", program("-c", "input()"), "--jobs", 1, "--timeout", 7)
    assert result.code == 1
    assert "hung: no answer within 0 seconds" in result.err


def test_exec_runs_no_shell(tmp_path):
    result = run("arena", "easy", f"exec:no-such-bot; touch {tmp_path}/made", "--jobs", 1)
    assert result.code == 1
    assert "no-such-bot" in result.err
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("bot", ["hard", "exec:", "exec:'open"])
def test_a_bot_that_cannot_be_read_is_wrong_usage(bot):
    assert run("arena", "easy", bot).code == 2


def test_the_interval_is_wilsons_for_a_small_match():
    low, high = Results(Counter({(2, 2): 10, (1, 2): 40})).interval()
    assert (round(low, 3), round(high, 3)) == (0.502, 0.691)


@posix_only
@pytest.mark.parametrize(("ending", "code"), [("SIGHUP", 129), ("SIGINT", 130), ("SIGTERM", 143)])
def test_a_closed_terminal_or_ctrl_c_ends_a_hung_bot(ending, code, tmp_path):
    pid = tmp_path / "pid"
    os.mkfifo(pid)
    bot = program(
        "-c",
        "import os, time; input(); "
        f"print(os.getpid(), file=open({str(pid)!r}, 'w')); time.sleep(60)",
    )
    command = [*CRIBBAGE, "arena", "easy", bot, "--jobs", "1", "--timeout", "60"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as arena:
        hung = pid.read_text().strip()
        os.killpg(arena.pid, getattr(signal, ending))
        assert (arena.wait(20), arena.stderr.read().strip()) == (code, b"")
    assert not is_running(hung)
