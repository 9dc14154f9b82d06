"""Positions that between them take nearly every turning in the reasons, each with what is said.

After a change to the engine or the reasons, run this, and check each line of the diff by the rules:

python -m tests.support.approved_reasons
"""

import re
import shlex

from tests.support.commands import run
from tests.support.games import CASES

FILE = CASES / "reasons.txt"


def said(command):
    """Return a command's reason with the engine's figures masked, since those may drift."""
    why = run(*shlex.split(command), "--json").json["options"][0]["why"]
    return re.sub(r"[\d.]+%|\d+\.\d+", "#", why)


def read():
    return dict(case.splitlines() for case in FILE.read_text().split("\n\n"))


if __name__ == "__main__":
    FILE.write_text("\n".join(f"{command}\n{said(command)}\n" for command in read()))
