from contextlib import closing

import pytest

from cribbage.net.worker import Worker
from tests.support.needs import need, need_dev_extra
from tests.support.page import AXE, PHONE, LossyRelay, chromium, open_page, sit_down, wanted


@pytest.fixture(scope="module")
def browser():
    need_dev_extra("playwright")
    need(AXE.exists(), "axe-core")
    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def coach_in_this_process(monkeypatch):
    """Work out hints and reviews here. A real worker is slow to start, and has a low priority."""
    monkeypatch.setattr(Worker, "_run_in_process", lambda _worker, job: job())


@pytest.fixture
def visit(browser, stack):
    problems = []

    def note(said):
        if "Security Policy" in said.text:
            problems.append(said.text)

    def opened(link, name=None, viewport=PHONE, **how):
        context = stack.enter_context(browser.new_context(viewport=viewport, **how))
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", note)
        page = open_page(context, link)
        if name:
            sit_down(page, name)
        return page

    yield opened
    assert problems == []


@pytest.fixture
def relay(url, stack):
    return stack.enter_context(closing(LossyRelay(url)))


@pytest.fixture
def against_ann(url, client, visit):
    """Return a function that opens a table, and returns Bob's page at its discard, and Ann."""

    def seated(through=url, seed="demo", viewport=PHONE, **terms):
        ann = client(url).open("person,open", seed=seed, **terms)
        page = visit(f"{through}#{ann.next('lobby')['code']}", "Bob", viewport)
        assert wanted(page) == "cards"
        return page, ann

    return seated
