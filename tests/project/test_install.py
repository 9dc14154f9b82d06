"""The package as a user gets it: built from a git URL or a wheel, and run somewhere else."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.commands import posix_only
from tests.support.games import ROOT
from tests.support.links import broken_links
from tests.support.needs import slow

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check", "-q")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def call(*words, **how):
    result = subprocess.run(words, capture_output=True, text=True, input="", **how)
    assert result.returncode == 0, result.stderr
    return result.stdout


@slow
@posix_only
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(source, tmp_path):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    for name in ("cribbage", "docs", "man"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("setup.cfg", "pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        call(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
            call(*git, *words, cwd=copy)
        package = f"git+{copy.as_uri()}"
    call(*PIP, "install", *OFFLINE, "--target", target, package)

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}}
    assert str(target) in call(sys.executable, "-c", "import cribbage; print(cribbage)", **away)
    command = target / "bin" / "cribbage"
    assert "Discard 2" in call(command, **away)
    assert "THE SHOW" in call(command, "rules", **away)
    assert "%" in call(command, "discard", "5S5HJDKH2C9S", "--pone", **away)
    assert (target / "share" / "man" / "man6" / "cribbage.6").exists()
    assert (target / "cribbage" / "net" / "static" / "main.js").exists()
    assert (target / "cribbage" / "coach" / "stats" / "standards.json").exists()
    manual = target / "share" / "doc" / "cribbage"
    assert (manual / "README.md").exists()
    assert broken_links(manual) == []
    shipped = {file.name for file in (target / "cribbage" / "engine" / "data").iterdir()}
    assert shipped == {file.name for file in (ROOT / "cribbage" / "engine" / "data").iterdir()}
