"""Imports run one way, and the rules and the computer know nothing of the outside."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.support.games import ROOT

LAYERS = [
    "rules", "notation", "engine", "store", "table", "bots", "coach", "net",
    "ui/terminal", "ui/words", "ui/asking", "ui/reports", "ui/lessons", "ui/playing", "ui/page",
    "ui/modes", "ui/friends", "cli",
]  # fmt: skip


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(layer):
    files = list((ROOT / "cribbage" / layer).rglob("*.py"))
    assert files
    return [name for file in files for name in imports_of(file)]


def test_no_modules_import_each_other_in_a_circle():
    files = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts): file
        for file in (ROOT / "cribbage").rglob("*.py")
    }
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imports_of(file)}
        for module, file in files.items()
    }
    assert set(TopologicalSorter(needs).static_order()) >= set(files)


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_higher_one(layer):
    later = LAYERS[LAYERS.index(layer) + 1 :]
    higher = tuple(f"cribbage.{name.replace('/', '.')}" for name in later)
    assert [name for name in imports(layer) if name.startswith(higher)] == []


def test_the_rules_use_no_terminal_file_clock_or_library():
    allowed = {
        "collections",
        "cribbage",
        "contextlib",
        "enum",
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
    assert {name.split(".")[0] for name in imports("rules") + imports("notation")} <= allowed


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
    script = "import sys, cribbage.ui.playing.loop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "cribbage.ui.words.scene" in loaded
    assert [name for name in [*loaded, *imports("ui/playing")] if name.startswith(barred)] == []


def test_a_table_and_a_session_use_no_socket_thread_clock_or_database():
    barred = {"asyncio", "socket", "sqlite3", "threading", "time", "datetime", "websockets"}
    assert {name.split(".")[0] for name in imports("table")} & barred == set()
