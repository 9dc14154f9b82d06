import subprocess
from hashlib import sha256

import pytest

from cribbage.rules import shuffle
from cribbage.rules.scoring import total
from cribbage.ui.lessons import topics
from tests.support.commands import posix_only, run

EXAMPLES = [
    line
    for topic in topics.TOPICS
    for line in topics.lines_of(topic)
    if line[:1] == "@" and "=" in line
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_scorer_agrees_with_each_example(example):
    kind, _, rest = example.partition(" ")
    cards, points = rest.split(" = ")
    assert total(topics.example_parts(kind[1:], cards)) == int(points)


@pytest.mark.parametrize("topic", topics.TOPICS)
def test_each_topic_fits_40_columns(topic, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    result = run("rules", topic.upper())
    assert result.code == 0
    assert 30 < max(map(len, result.out.splitlines())) <= 40
    assert not set("@{}") & set(result.out)


def test_with_no_topic_it_teaches_the_whole_game():
    words = run("rules").words
    for term in ("crib", "his heels", "Nobs", "skunk", "Don't lead a five", "partners", "muggins"):
        assert term in words


def test_an_unknown_topic_lists_the_known_ones():
    result = run("rules", "../../errors")
    assert result.code == 2
    assert "strategy" in result.err


@posix_only
def test_the_fairness_recipe_rebuilds_a_deal_as_it_is_printed():
    recipe = "\n".join(
        line for line in run("rules", "fairness").out.splitlines() if line[:2] == "  "
    )
    printed = subprocess.run(
        ["sh", "-c", recipe], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == [sha256(b"demo").hexdigest(), "-", *shuffle.deck("demo", 1)[:13]]
