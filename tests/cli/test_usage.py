import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from cribbage import __version__
from cribbage.cli.main import COMMANDS
from tests.support.commands import CRIBBAGE, log, run

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def test_version():
    assert run("--version").out == f"cribbage {__version__}\n"


def test_options_with_no_command_are_for_play():
    run("--to", 61)
    assert log(kind="start")[0]["target"] == 61


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_fits_40_columns(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    result = run(*command.split(), "--help")
    assert result.code == 0
    assert max(map(len, result.out.splitlines())) <= 40


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--to", "100"], "--to"),
        (["--players", "3", "--match", "5"], "two sides"),
        (["--players", "3", "--seats", "A,B"], "--players is 3"),
        (["--match", "0"], "--match"),
        (["--match", "100"], "1 to 99"),
        (["--seats", "computer,Computer"], "needs a person"),
        (["--seats", "Zoë,ZOE\u0308"], "same name"),
        (["--seats", "A"], "2, 3 or 4"),
        (["--seats", "A,,B"], "empty"),
        (["--seats", "A\x1b[2J,B"], "control characters"),
        (["--seats", "A\u202eB,C"], "control characters"),
        (["--seats", "A" * 21 + ",B"], "20 characters"),
        (["--seed", ""], "from 1 to"),
        (["--seed", "\udcff"], "UTF-8"),
        (["\x1b[2J"], "\\x1b[2J"),
    ],
)
def test_wrong_usage_names_the_cause_and_touches_nothing(args, cause, save):
    result = run("play", *args)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
    assert not save.exists()


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("score 5S5H5DJC5C", "numpy prompt_toolkit filelock wcwidth dataclasses msgspec"),
        ("rules", "numpy prompt_toolkit filelock"),
        ("--help", "numpy prompt_toolkit filelock"),
        ("play --seed demo", "numpy prompt_toolkit websockets fsrs"),
    ],
)
def test_slow_libraries_load_only_when_needed(command, unwanted):
    words = [sys.executable, "-X", "importtime", "-m", "cribbage", *command.split()]
    result = subprocess.run(words, input="1 2\n1\n", capture_output=True, text=True, check=True)
    loaded = {line.rsplit("|", 1)[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & set(unwanted.split())


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("help", "Learn and practise:"),
        ("help score", "--pile"),
        ("help nobs", "his nobs"),
        ("rules go", "fits"),
        ("rules flush", "A FLUSH"),
        ("rules his heels", "his heels"),
    ],
)
def test_help_and_rules_as_people_ask_for_them(words, shown):
    assert shown in run(*words.split()).words


@pytest.mark.parametrize("words", ["--help", "play --help", "rules", "score 5S", "play"])
def test_a_terminal_of_one_column(words, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1")
    assert run(*words.split()).code in (0, 2)


@pytest.mark.parametrize(
    "name",
    [
        "\U0001fae9",
        SCOTLAND * 3,
        "דן\u200f",
    ],
)
def test_new_emoji_flags_and_direction_marks_are_names(name):
    assert name in run("play", "--seats", f"{name},computer").out


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs /dev/full.")
def test_output_to_a_full_disk_exits_1(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*CRIBBAGE, "rules", "go"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (result.returncode, result.stderr) == (1, "No space left on device.\n")


@pytest.mark.parametrize("module", ["click", "msgspec", "cribbage.table.host", "filelock"])
def test_ctrl_c_while_the_program_loads_is_quiet(module):
    script = f"""
import signal, sys
from cribbage.__main__ import main
sys.addaudithook(lambda e, a: (e, *a[:1]) == ("import", {module!r}) and signal.raise_signal(2))
main()
"""
    result = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.strip()) == (130, "")


def test_a_star_stays_a_star():
    subprocess.run([*CRIBBAGE, "play", "--seed", "*"], input=b"", capture_output=True, check=True)
    assert log(kind="start")[0]["fingerprint"] == sha256(b"*").hexdigest()[:16]


@pytest.mark.parametrize(
    ("flags", "title"), [([], "Card values"), (["--tactics"], "Your own crib")]
)
def test_learn_starts_the_course_asked_for(flags, title):
    assert f": {title}\n" in run("learn", *flags).out
