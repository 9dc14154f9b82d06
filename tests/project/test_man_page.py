import re
import shutil
import subprocess

import click
import pytest

from cribbage.cli.main import COMMANDS, cribbage
from cribbage.ui.lessons.topics import TOPICS
from tests.support.games import ROOT
from tests.support.needs import need

PAGE = (ROOT / "man" / "cribbage.6").read_text().replace("\\-", "-")
SECTIONS = dict(re.findall(r"^\.SS (\w+)\n(.*?)(?=^\.S[SH])", PAGE, re.MULTILINE | re.DOTALL))


def test_it_has_every_command_and_topic():
    assert tuple(SECTIONS) == COMMANDS
    assert [topic for topic in TOPICS if topic not in SECTIONS["rules"]] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_its_options_and_no_others(name):
    options = [p for p in cribbage.get_command(None, name).params if isinstance(p, click.Option)]
    assert set(re.findall(r"--\w[\w-]*", SECTIONS[name])) == {
        o for option in options for o in option.opts + option.secondary_opts
    } - {"--spoken"}
    for option in options:
        if isinstance(option.type, click.Choice) and name not in ("resume", "host", "peg"):
            assert "|".join(map(str, option.type.choices)) in SECTIONS[name]


def test_mandoc_has_no_complaint():
    command = [need(shutil.which("mandoc"), "mandoc"), "-Tlint", ROOT / "man" / "cribbage.6"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == ""
