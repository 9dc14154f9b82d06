import subprocess
import sys

import pytest

from cribbage import __version__
from cribbage.cli.main import COMMANDS
from tests.support.commands import log, run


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
        ("score 5S5H5DJC5C", "numpy prompt_toolkit filelock wcwidth dataclasses"),
        ("rules", "numpy prompt_toolkit filelock"),
        ("--help", "numpy prompt_toolkit filelock"),
        ("play --seed demo", "numpy prompt_toolkit"),
    ],
)
def test_slow_libraries_load_only_when_needed(command, unwanted):
    words = [sys.executable, "-X", "importtime", "-m", "cribbage", *command.split()]
    result = subprocess.run(words, input="1 2\n1\n", capture_output=True, text=True, check=True)
    loaded = {line.rsplit("|", 1)[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & set(unwanted.split())
