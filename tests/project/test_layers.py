"""Imports run one way, and the rules and the computer know nothing of the outside."""

import ast
import subprocess
import sys

import pytest

from tests.support.games import ROOT

LAYERS = ["rules", "engine", "store", "table", "bots", "coach", "net", "ui", "cli"]


def imports(layer):
    for file in (ROOT / "cribbage" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_higher_one(layer):
    higher = tuple(f"cribbage.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    assert [name for name in imports(layer) if name.startswith(higher)] == []


def test_the_rules_use_no_terminal_file_clock_or_library():
    allowed = {
        "collections",
        "cribbage",
        "contextlib",
        "json",
        "msgspec",
        "types",
        "functools",
        "hashlib",
        "itertools",
        "re",
        "typing",
        "unicodedata",
    }
    assert {name.split(".")[0] for name in imports("rules")} <= allowed


def test_the_computer_cannot_reach_the_game_or_the_shuffle():
    hidden = ("cribbage.rules.game", "cribbage.rules.shuffle")
    assert [name for name in imports("engine") if name.startswith(hidden)] == []


def test_the_game_loop_reaches_no_store_no_game_and_no_computer_level():
    barred = (
        "cribbage.store",
        "cribbage.rules.game",
        "cribbage.rules.shuffle",
        "cribbage.table.host",
    )
    barred += ("cribbage.engine.levels", "cribbage.engine.easy", "cribbage.engine.normal")
    script = "import sys, cribbage.ui.game.loop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cribbage.ui.game.scene" in loaded
    assert [name for name in [*loaded, *imports("ui/game")] if name.startswith(barred)] == []
