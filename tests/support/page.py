"""Drives the guest's page in Chromium, and plays for the friends who sit with that guest."""

import shutil
import threading
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed

from tests.support.games import ROOT
from tests.support.needs import need
from tests.support.tables import PATIENCE, Relay, is_asked

SMALL = {"width": 320, "height": 568}
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 844, "height": 390}
DESK = {"width": 1280, "height": 800}
SMALL_SIDEWAYS = {"width": 568, "height": 320}
SIZES = (DESK, SIDEWAYS, SMALL_SIDEWAYS, PHONE, SMALL)
MISPLACED = (ROOT / "tests" / "ui" / "page" / "misplaced.js").read_text("utf-8")
AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
HOME = "table.test"
"""Chromium is told that this is loopback. Unlike 127.0.0.1, it is no secure context."""
WANTED = "document.getElementById('own').dataset.choice"
"""A script for the kind of choice that the page offers now."""
A_MOMENT = 500
"""In milliseconds. It is longer than a double tap, and than what is new ignores a finger."""


@contextmanager
def chromium():
    found = need(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium")
    from playwright.sync_api import sync_playwright

    rules = f"--host-resolver-rules=MAP {HOME} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[rules, "--no-proxy-server"])


def open_page(context, link):
    """Open a link with the page's clock stopped, so that no test sits through or races a pause."""
    context.set_default_timeout(1000 * PATIENCE / 3)
    context.clock.install(time=0)
    context.clock.pause_at(1000)
    page = context.new_page()
    page.goto(link.replace("127.0.0.1", HOME))
    return page


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, page.get_by_role("button", name="Sit down"))


def wait_a_moment(page):
    page.clock.fast_forward(A_MOMENT)


def tap(page, target):
    """Tap something after it has been on the screen for long enough to be seen."""
    target.wait_for()
    wait_a_moment(page)
    target.click()


def press(page, key):
    wait_a_moment(page)
    page.keyboard.press(key)


def misplaced(page, size):
    if size != page.viewport_size:
        page.set_viewport_size(size)
    return page.evaluate(MISPLACED)


def inspect(page, *sizes):
    """Assert that the page passes axe, and that at each size everything is in its place."""
    for size in (*sizes, page.viewport_size):
        assert misplaced(page, size) == [], size
    page.evaluate(AXE.read_text("utf-8"))
    page.evaluate("() => { axe.run().then((found) => { window.found = found; }); }")
    while not page.evaluate("'found' in window"):
        page.clock.run_for(1)
    faults = page.evaluate("() => { const f = found; delete window.found; return f.violations; }")
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []


def cards_in(page, selector):
    return page.locator(selector).evaluate_all("all => all.map((card) => card.dataset.card)")


def wait_until(page, is_so):
    """Put the page's clock forward, a moment at a time, until something is so."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, page.inner_text("main")
        wait_a_moment(page)


def wanted(page, until=None):
    """Wait until the page offers a choice, and return its kind, or None once `until` is seen."""
    wait_until(page, lambda: page.evaluate(WANTED) or (until and page.is_visible(until)))
    return None if until and page.is_visible(until) else page.evaluate(WANTED)


def answer(page, kind, by_keys=False):
    """Make the choice on offer: discard the last cards, play the first, claim 4, or go on."""
    cards = page.locator("#hand button")

    def choose(key, target):
        if by_keys:
            press(page, key)
        else:
            tap(page, target)

    if kind == "card":
        choose("1", cards.first)
        return
    if kind == "cards":
        for index in range(4, cards.count()):
            choose(str(index + 1), cards.nth(index))
    elif kind == "number":
        choose("4", page.locator("#pad").get_by_text("4"))
    choose("Enter", page.locator("#go"))


def play_until(page, kind):
    while (now := wanted(page)) != kind:
        answer(page, now)


def confirm(page, label):
    """Press a button of the Seats pane, and say yes."""
    if page.is_hidden("#seats-pane"):
        tap(page, page.get_by_role("button", name="Seats"))
    for name in (label, "Yes"):
        tap(page, page.get_by_role("button", name=name))


class LossyRelay(Relay):
    """A relay that silently loses all that goes "up" to the server or "down", as `loses` says."""

    loses = ""

    def _take(self, source, held):
        is_dead = False
        with suppress(OSError):
            way = "down" if source.getpeername()[1] == self._port else "up"
            while data := source.recv(1 << 16):
                is_dead |= way in self.loses
                if not is_dead:
                    held.put((0, data))
        if not is_dead:
            held.put(None)


def next_said(client):
    while (notice := client.next("notice"))["kind"] != "said":
        pass
    return notice["text"]


def keep_playing(client):
    """Make each of that client's moves from now on, on a thread, until its connection closes."""

    def play():
        with suppress(ConnectionClosed, TimeoutError):
            while True:
                if client.update and is_asked(client.update):
                    client.move()
                client.next("update")

    threading.Thread(target=play, daemon=True).start()
