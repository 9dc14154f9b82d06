"""Skips the tests that need more than the README's command installs. In CI none is skipped."""

import os
from importlib.util import find_spec

import pytest

TESTS_EVERYTHING = bool(os.environ.get("CRIBBAGE_TEST_EVERYTHING"))
"""`.ci/run` sets it, so that a missing tool fails a test and the slow tests run."""

slow = pytest.mark.skipif(not TESTS_EVERYTHING, reason="It needs more time.")
"""Marks a test that takes several seconds, such as one that plays many games."""


def need(found, what):
    """Return a tool that was found, or else skip the test, or the module that is being imported."""
    if found:
        return found
    if TESTS_EVERYTHING:
        pytest.fail(f"It needs {what}.")
    pytest.skip(f"It needs {what}.", allow_module_level=True)


def need_dev_extra(library):
    """Skip unless that library is installed, as `pip install '.[dev]'` does."""
    need(find_spec(library), "the dev extra")


def skipped_in_one_line(reports):
    """Return a sentence that says why those tests were skipped, and how to run them."""
    reasons = {report.longrepr[-1].removeprefix("Skipped: ") for report in reports}
    needed = sorted(reason.removeprefix("It needs ").removesuffix(".") for reason in reasons)
    return f"Skipped the tests that need: {', '.join(needed)}. .ci/run runs them all."
