import re
import shlex

import pytest

from tests.support.commands import run
from tests.support.games import ROOT
from tests.support.terminal import Terminal

README = (ROOT / "README.md").read_text("utf-8")
PAGES = [README, *(page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md")))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"```console\n\$ cribbage (.*)\n([^`]*)```", page)
]


@pytest.mark.parametrize(("command", "printed"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_each_example_prints_what_is_shown(command, printed):
    assert run(*shlex.split(command)).out == printed


def test_the_screen_in_the_readme_is_real():
    (screen,) = re.findall(r"```text\n([^`]*)```", README)
    with Terminal("--seed", "demo", "--speed", "instant", means_positions=False) as terminal:
        for line in re.findall(r" > (.+)", screen):
            terminal.type(line)
        assert terminal.text.endswith(screen.rstrip()), terminal.text


def test_ci_runs_the_readmes_test_command():
    (command,) = [
        line for line in README.splitlines() if line.startswith("python3") and "pytest" in line
    ]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_the_readme_links_every_page():
    pages = {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
    assert set(re.findall(r"\((docs/[\w.]+\.md)", README)) == pages
