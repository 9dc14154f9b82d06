import re
import shlex

import pytest

from tests.support import screens
from tests.support.commands import run
from tests.support.games import ROOT
from tests.support.links import broken_links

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


def test_the_screens_are_real():
    """If this fails, run `python -m tests.support.screens`, and read the prose around each."""
    assert screens.shown() == screens.take()


def test_a_cost_of_one_percent_is_about_half_a_peg_early_in_a_game():
    def chance(scores):
        ranking = run("discard", "2-4-6-9-Q-K", "--pone", "--scores", scores, "--json").json
        return ranking["options"][0]["win"]

    worth_of_a_peg = (chance("4-0") - chance("0-0")) / 4
    assert 0.01 / worth_of_a_peg == pytest.approx(0.5, abs=0.1)


def test_every_link_leads_somewhere():
    assert broken_links(ROOT) == []


def test_ci_runs_the_readmes_test_command():
    (command,) = [
        line for line in README.splitlines() if line.startswith("python3") and "pytest" in line
    ]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_the_readme_links_every_page():
    pages = {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
    assert set(re.findall(r"\((docs/[\w.]+\.md)", README)) == pages
