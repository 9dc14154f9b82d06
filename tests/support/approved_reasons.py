"""Positions that between them take nearly every turning in the reasons, each with its facts.

A case pins the aim and the principle with their facts, and not the wording. A second file has the
wording, once for each. After a change to the engine or the reasons, run this to rewrite both, and
check each line of the diff by the rules:

python -m tests.support.approved_reasons
"""

import re
import shlex
from unittest.mock import patch

from cribbage.coach.reasons import explaining
from tests.support.commands import run
from tests.support.games import CASES

FILE = CASES / "reasons.txt"
WORDING_FILE = CASES / "wording.txt"


def grade_explained(command):
    """Return the grade whose reason a `peg` or `discard` command gives for its best choice."""
    with patch.object(explaining, "reason", wraps=explaining.reason) as reason:
        run(*shlex.split(command), "--json")
    return reason.call_args_list[0].args[0]


def reason_for(command):
    return explaining.find_reason(explaining.compare(grade_explained(command)))


def said(command):
    """Return a command's reason with the engine's figures masked, since those may drift."""
    why = run(*shlex.split(command), "--json").json["options"][0]["why"]
    return re.sub(r"[\d.]+%|\d+\.\d+", "#", why)


def facts(command):
    return " ".join(repr(part) for part in reason_for(command) if part) or "None"


def read():
    return dict(case.splitlines() for case in FILE.read_text().split("\n\n"))


if __name__ == "__main__":
    FILE.write_text("\n".join(f"{command}\n{facts(command)}\n" for command in read()))
    wordings = [f"{name}: {said(each.example)}\n" for name, each in explaining.LESSONS.items()]
    WORDING_FILE.write_text("".join(wordings))
