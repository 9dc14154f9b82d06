import re

import click
import pytest

from cribbage.cli.main import COMMANDS, cribbage
from cribbage.ui.lessons.topics import TOPICS
from tests.support.games import ROOT

PAGE = (ROOT / "man" / "cribbage.6").read_text().replace("\\-", "-")
SECTIONS = dict(re.findall(r"^\.SS (\w+)\n(.*?)(?=^\.S[SH])", PAGE, re.MULTILINE | re.DOTALL))


def test_it_has_every_command_and_topic():
    assert tuple(SECTIONS) == COMMANDS
    assert [topic for topic in TOPICS if topic not in SECTIONS["rules"]] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_its_options_and_no_others(name):
    options = [p for p in cribbage.get_command(None, name).params if isinstance(p, click.Option)]
    assert set(re.findall(r"--\w+", SECTIONS[name])) == {option.opts[0] for option in options}
    for option in options:
        if isinstance(option.type, click.Choice) and name != "resume":
            assert "|".join(map(str, option.type.choices)) in SECTIONS[name]
