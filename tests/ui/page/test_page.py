"""The guest's page in real Chromium, against the program itself as the other player."""

import os
import re
import shutil
import time
from pathlib import Path

import pytest

from tests.support.games import ROOT
from tests.support.tables import LOCAL, PATIENCE, is_asked, need

AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESK = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
HOME = "table.test"
"""Chromium is told that this is loopback. Unlike 127.0.0.1, it is no secure context."""


@pytest.fixture(scope="module")
def browser():
    found = need(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium on the PATH")
    need(AXE.exists(), "axe-core: npm install --prefix .ci")
    from playwright.sync_api import sync_playwright

    rules = f"--host-resolver-rules=MAP {HOME} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[rules, "--no-proxy-server"])


@pytest.fixture
def visit(browser, stack):
    problems = []

    def opened(link, name=None, viewport=PHONE, **how):
        page = stack.enter_context(browser.new_context(viewport=viewport, **how)).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda said: "Security Policy" in said.text and problems.append(said.text)
        )
        # The pauses for reading are cut short. Every other timer keeps its time.
        page.add_init_script(
            "const later = setTimeout;"
            "window.setTimeout = (act, ms) => later(act, [400, 900, 2200].includes(ms) ? 5 : ms)"
        )
        page.goto(link.replace("127.0.0.1", HOME))
        if name:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Sit down").click()
        return page

    yield opened
    assert problems == []


def inspect(page, stage):
    """Check accessibility and fit. With CRIBBAGE_SCREENSHOTS naming a folder, keep a picture."""
    page.evaluate(AXE.read_text("utf-8"))
    faults = page.evaluate("axe.run()")["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == [], stage
    size = page.viewport_size
    assert page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [size["width"], size["height"]]
    if folder := os.environ.get("CRIBBAGE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{size['width']}-{stage}.png", animations="disabled")


def stage_of(page):
    deadline = time.monotonic() + PATIENCE
    while not (
        page.title().startswith("Your turn")
        or re.search(r"game\?|is over", page.inner_text("#status"))
    ):
        assert time.monotonic() < deadline, page.inner_text("main")
        page.wait_for_timeout(10)
    status = page.inner_text("#status")
    stages = {"Discard": "discard", "Play a": "play", "game?": "end", "is over": "end"}
    return next((stage for words, stage in stages.items() if words in status), "show")


def answer(page, stage, by_keys):
    cards, keys = page.locator("#hand button"), page.keyboard
    if stage == "discard":
        for at in range(cards.count() - 4):
            keys.press(str(at + 1)) if by_keys else cards.nth(at).click()
        assert page.locator("[aria-pressed=true]").count() == cards.count() - 4
    elif stage == "play":
        if page.locator(".dim").count():
            page.locator(".dim").first.click()
            assert "over 31" in page.inner_text("#status")
        return keys.press("1") if by_keys else cards.first.click()
    elif page.is_visible("#claim"):
        page.fill("#claim", "4")
    return keys.press("Enter") if by_keys else page.click("#go")


@pytest.mark.parametrize(
    ("seats", "counting", "how"),
    [
        ("Ann,open", "confirm", {"viewport": PHONE, "has_touch": True}),
        (
            "Ann,open,computer,computer",
            "muggins",
            {"viewport": DESK, "color_scheme": "dark", "reduced_motion": "reduce"},
        ),
    ],
)
def test_a_whole_game_with_a_reload_in_each_stage_and_a_restart(
    player, visit, seats, counting, how
):
    ann = player(
        "ann", "host", *LOCAL, "--to", 61, "--seed", "demo", "--seats", seats, "--count", counting
    )
    page, reloaded, restarted = visit(ann.link, "Bob", **how), set(), False
    assert page.evaluate("isSecureContext") is False
    while (stage := stage_of(page)) != "end":
        if stage not in reloaded and (stage != "play" or page.locator("#pile .card").count() > 1):
            inspect(page, stage)
            reloaded.add(stage)
            before = page.inner_text("#game"), page.inner_text("#hand")
            page.reload()
            if stage_of(page) == stage:  # A show that nobody claims has moved on meanwhile.
                assert (page.inner_text("#game"), page.inner_text("#hand")) == before
            continue
        if stage == "play" and len(reloaded) == 3 and not restarted:
            ann.kill()
            page.get_by_text("You are offline").wait_for()
            ann, restarted = player("ann", "host"), True
            page.get_by_text("You are offline").wait_for(state="hidden")
            page.wait_for_timeout(200)
        answer(page, stage, by_keys=how["viewport"] == DESK)
    inspect(page, "end")
    assert (ann.exit_code(), restarted, reloaded) == (0, True, {"discard", "play", "show"})
    log = page.inner_text("#log")
    assert "The seed was demo" in log
    assert "Fifteens for" in log


def test_the_door_the_lobby_chat_rules_and_hints(url, client, visit):
    ann = client(url).open("person,open,open,open", hints=True, seed="demo")
    code, evil = ann.next("lobby")["code"], "<img src=x>"
    page = visit(f"{url}under/a/path/")
    inspect(page, "door")
    page.get_by_label("Your name").fill(evil)
    for typed in ("0000-0000", code.lower().replace("-", " ")):
        page.get_by_label("Room code").fill(typed)
        page.keyboard.press("Enter")
        page.get_by_text("no table" if typed[0] == typed[-1] == "0" else "Waiting for 2").wait_for()
    page.get_by_role("button", name="Sit here").first.click()
    page.locator("#chairs li").nth(2).get_by_text(f"{evil} (you)").wait_for()
    ann.send("say", text=f"{evil}<script>alert(1)</script>")
    page.locator("#news").get_by_text("Ann says: <img").wait_for()
    page.click("#talk")
    page.keyboard.type("1 hello\n")
    assert [ann.next("chat")["text"] for _ in range(2)][1] == "1 hello"
    assert page.locator("main img, main script").count() == 0
    inspect(page, "lobby")
    ann.send("start")
    assert stage_of(page) == "discard"
    assert " of " in page.locator("#hand button").first.get_attribute("aria-label")
    page.click("#hint")
    page.locator("#log").get_by_text("Hint:").wait_for()
    page.click("#rules-open")
    page.get_by_role("button", name="nobs").click()
    page.get_by_text("one for his nobs").wait_for()
    inspect(page, "rules")
    page.keyboard.press("Escape")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.evaluate("document.activeElement.closest('#hand') || document.activeElement.blur()")
        page.keyboard.press(key)
    assert page.locator("#hand button").nth(1).get_attribute("aria-pressed") == "true"


def test_a_move_made_without_a_signal_is_sent_later_and_a_rematch_follows(url, client, visit):
    (host := client(url)).open("person,open", counting="auto").next("lobby")
    page = visit(f"{url}#{host.lobby['code']}", "Bob")
    assert stage_of(page) == "discard"
    page.context.set_offline(True)
    page.get_by_text("You are offline").wait_for()
    answer(page, "discard", by_keys=False)
    page.context.set_offline(False)
    page.locator("#log").get_by_text("You put").wait_for()
    host.send("remove", seat=1)
    page.get_by_text("removed you").wait_for()

    (host := client(url)).open("person,open", counting="auto").next("lobby")
    page = visit(f"{url}#{host.lobby['code']}", "Bob")
    host.next("update")
    deadline = time.monotonic() + PATIENCE
    while "Another" not in page.inner_text("#status"):
        assert time.monotonic() < deadline
        if not host.sync() and is_asked(host.update):
            host.move().sync()
        if page.title().startswith("Your turn"):
            answer(page, stage_of(page), by_keys=True)
    page.click("#go")
    page.get_by_text("Waiting for Ann to say yes").wait_for()
    host.send("ready", game=1)
    page.get_by_text("Discard 2").wait_for()
