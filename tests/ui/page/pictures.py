"""Whole games on the page, measured at every step and size, with screenshots of each phase.

`python -m tests.ui.page.pictures FOLDER [PLAYERS...]`. With no folder, it makes the README's.
"""

import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.support.games import ROOT
from tests.support.page import (
    PHONE,
    SIDEWAYS,
    SIZES,
    WANTED,
    answer,
    chromium,
    keep_playing,
    misplaced,
    open_page,
    sit_down,
    tap,
    wait_a_moment,
)
from tests.support.tables import KEY, Client, served

HOST = "Alexandra Montgomery"
TABLES = {
    2: {"names": ["Bob"], "counting": "confirm", "seed": "s217", "scheme": "light"},
    3: {"names": ["W" * 20, "Maximiliano Huntingt"], "counting": "muggins", "scheme": "dark"},
    4: {
        "names": ["Great-aunt Philomena", "Bartholomew the 2nd", "Bartholomew the 3rd"],
        "counting": "muggins",
        "scheme": "light",
    },
}
LONG_CHAT = ("Good luck, and may all your cuts be fives! " * 5)[:200]
PHASES = {"cards": "discard", "number": "claim", "continue": "show", "again": "end"}
SNAPSHOT = f"""({{
  kind: {WANTED},
  text: document.querySelector("main").innerText,
  has_call: document.getElementById("call").offsetHeight > 0,
  is_counting: !document.getElementById("show").hidden
    && !document.querySelector("#show .total").textContent,
  played: document.querySelectorAll(".played .card").length,
  turned_over: document.querySelectorAll(".played .back").length,
}})"""
"""A script for all that `steps` needs to know of the page, since each call to it is slow."""


def phase_of(snapshot):
    if snapshot["has_call"]:
        return "call"
    if snapshot["kind"] == "card":
        return "late-play" if snapshot["turned_over"] else f"play{min(snapshot['played'], 2)}"
    return PHASES.get(snapshot["kind"], "pause")


def steps(browser, url, names, counting, scheme, seed="demo", target=61, host=HOST):
    """Yield the name of the phase and the page, whenever one game shows something new."""
    with ExitStack() as stack:
        friends = [stack.enter_context(closing(Client(url))) for _ in names]
        terms = {"hints": True, "counting": counting, "target": target}
        seats = ["person"] + ["open"] * len(names)
        opening = {"version": 1, "token": friends[0].token, "key": KEY, "seed": seed}
        friends[0].send("open", name=host, seats=seats, terms=terms, **opening)
        code = friends[0].next("lobby")["code"]
        # Only what has come to rest is measured or pictured, so no motion need be drawn.
        context = stack.enter_context(
            browser.new_context(viewport=PHONE, color_scheme=scheme, reduced_motion="reduce")
        )
        page = open_page(context, f"{url}#{code}")
        page.wait_for_selector("#name")
        yield "join", page
        sit_down(page, names[0])
        page.wait_for_selector("#join", state="hidden")
        if len(names) > 1:
            yield "lobby", page
        for friend, name in zip(friends[1:], names[1:], strict=True):
            friend.hello(code, name)
        for friend in friends:
            keep_playing(friend)
        shown = None
        hinted = set()
        kind = None
        while kind != "again":
            snapshot = page.evaluate(SNAPSHOT)
            kind = snapshot["kind"]
            if snapshot["text"] != shown:
                shown = snapshot["text"]
                yield phase_of(snapshot), page
            if kind in {"cards", "card"} - hinted:
                hinted.add(kind)
                tap(page, page.locator("#hint"))
                page.locator(".hint").get_by_text("Hint:").wait_for()
                yield f"hint-{kind}", page
                friends[0].send("say", text=LONG_CHAT)
                page.locator("#notes").get_by_text("Good luck").wait_for()
                yield f"chat-{kind}", page
            if kind in ("", "again") or (kind == "continue" and snapshot["is_counting"]):
                wait_a_moment(page)
            else:
                answer(page, kind)
        page.get_by_text("Working out").wait_for(state="hidden")
        yield "review", page
        for pane in ("Rules", "Log", "Chat", "Seats"):
            tap(page, page.locator("nav").get_by_role("button", name=pane))
            yield pane.lower(), page


def every_step(browser, url, folder, players):
    seen = set()
    count = 0
    faults = 0
    for phase, page in steps(browser, url, **TABLES[players], target=121):
        count += 1
        for size in SIZES:
            name = f"{players}-{phase}-{size['width']}"
            if found := misplaced(page, size):
                name = f"fault-{count}-{name}"
                faults = faults + 1
                print(name, found)
            if found or phase not in seen:
                page.screenshot(path=folder / f"{name}.png", animations="disabled")
        seen.add(phase)
    print(f"{players} players: {count} steps at {len(SIZES)} sizes, {faults} with faults")


def for_the_readme(browser, url):
    with closing(
        steps(browser, url, **TABLES[2] | {"seed": "demo", "target": 121}, host="Ann")
    ) as game:
        page = next(page for phase, page in game if phase == "call")
        page.set_viewport_size(SIDEWAYS)
        page.evaluate("document.getElementById('notes').hidden = true")
        page.screenshot(path=ROOT / "docs" / "page.png", animations="disabled")


def main(folder=None, *tables):
    with (
        tempfile.TemporaryDirectory() as data,
        served(Path(data) / "tables.sqlite3") as url,
        chromium() as browser,
    ):
        if not folder:
            for_the_readme(browser, url)
            return
        for players in map(int, tables or TABLES):
            every_step(browser, url, Path(folder), players)


if __name__ == "__main__":
    main(*sys.argv[1:])
