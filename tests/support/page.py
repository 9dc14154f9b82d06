"""The guest's page in Chromium, and the friends who sit with that guest."""

import shutil
import threading
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed

from tests.support.tables import PATIENCE, is_asked, need

SMALL, PHONE = {"width": 320, "height": 568}, {"width": 360, "height": 640}
SIDEWAYS, DESK = {"width": 844, "height": 390}, {"width": 1280, "height": 800}
HOME = "table.test"
"""Chromium is told that this is loopback. Unlike 127.0.0.1, it is no secure context."""
WANTED = "document.getElementById('own').dataset.choice"
"""A script for the kind of choice that the page offers now."""
A_MOMENT = 500
"""In milliseconds. It is longer than a double tap."""


@contextmanager
def chromium():
    found = need(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    rules = f"--host-resolver-rules=MAP {HOME} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[rules, "--no-proxy-server"])


def open_page(context, link):
    """Its clock can be put forward, so that no test sits through a pause."""
    context.set_default_timeout(1000 * PATIENCE / 3)
    context.clock.install()
    page = context.new_page()
    page.goto(link.replace("127.0.0.1", HOME))
    return page


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, page.get_by_role("button", name="Sit down"))


def tap(page, target):
    page.clock.fast_forward(A_MOMENT)
    target.click()


def press(page, key):
    page.clock.fast_forward(A_MOMENT)
    page.keyboard.press(key)


def wanted(page, until=None):
    """Wait until the page offers a choice, and give its kind. Give None once `until` is seen."""
    deadline = time.monotonic() + PATIENCE
    while not (until and page.is_visible(until)):
        if kind := page.evaluate(WANTED):
            return kind
        assert time.monotonic() < deadline, page.inner_text("main")
        page.clock.fast_forward(2 * A_MOMENT)
    return None


def answer(page, kind, by_keys=False):
    cards = page.locator("#hand button")
    if kind == "cards":
        for at in range(cards.count() - 4):
            press(page, str(at + 1)) if by_keys else tap(page, cards.nth(at))
    elif kind == "card":
        return press(page, "1") if by_keys else tap(page, cards.first)
    elif kind == "number":
        press(page, "4") if by_keys else tap(page, page.locator("#pad").get_by_text("4"))
    return press(page, "Enter") if by_keys else tap(page, page.locator("#go"))


def keep_playing(client):
    """From now on that client makes each of its moves, until its line is closed."""

    def play():
        with suppress(ConnectionClosed, TimeoutError):
            while True:
                if client.update and is_asked(client.update):
                    client.move()
                client.next("update")

    threading.Thread(target=play, daemon=True).start()
