"""Screenshots of the page. `python -m tests.ui.page.pictures FOLDER` has every phase and size.

With no folder, it makes the README's picture.
"""

import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.support.games import ROOT
from tests.support.page import (
    DESK,
    PHONE,
    SIDEWAYS,
    SMALL,
    answer,
    chromium,
    keep_playing,
    open_page,
    sit_down,
    tap,
    wanted,
)
from tests.support.tables import Client, served

TABLES = {
    2: {"names": ["Bob"], "counting": "confirm", "target": 121, "scheme": "light"},
    3: {"names": ["W" * 20, "Cy"], "counting": "muggins", "target": 61, "scheme": "dark"},
    4: {
        "names": ["Great-aunt Philomena", "Bartholomew the 2nd", "Di"],
        "counting": "self",
        "target": 121,
        "scheme": "light",
    },
}


def phase_of(page, kind):
    if kind == "card":
        played = page.locator(".played .card").count()
        is_late = page.locator(".played .back").count()
        return "late-play" if is_late else "play" if played > 2 else None
    return {"cards": "discard", "number": "claim", "continue": "show", "again": "end"}[kind]


def phases(browser, url, names, counting, target, scheme):
    """Give the page at each phase of one game, the first time that it comes."""
    with ExitStack() as stack:
        friends = [stack.enter_context(closing(Client(url))) for _ in names]
        seats = "person" + ",open" * len(names)
        friends[0].open(seats, "demo", hints=True, counting=counting, target=target)
        code = friends[0].next("lobby")["code"]
        context = stack.enter_context(browser.new_context(viewport=PHONE, color_scheme=scheme))
        page = open_page(context, f"{url}#{code}")
        yield "door", page
        sit_down(page, names[0])
        page.wait_for_selector("#door", state="hidden")
        if len(names) > 1:
            yield "lobby", page
        for friend, name in zip(friends[1:], names[1:], strict=True):
            friend.hello(code, name)
        friends[0].send("say", text="Good luck!")
        for friend in friends:
            keep_playing(friend)
        seen = {None}
        while "end" not in seen:
            kind = wanted(page)
            if (phase := phase_of(page, kind)) not in seen:
                seen.add(phase)
                if phase == "end":
                    page.get_by_text("Working out").wait_for(state="hidden")
                page.clock.run_for(1500)
                yield phase, page
            if phase != "end":
                answer(page, kind)
        for pane in ("Rules", "Log", "Chat", "Seats"):
            tap(page, page.get_by_role("button", name=pane))
            yield pane.lower(), page


def every_phase(browser, url, folder, tables):
    for players in tables:
        for phase, page in phases(browser, url, **TABLES[players]):
            for size in (SMALL, SIDEWAYS, DESK, PHONE):
                page.set_viewport_size(size)
                path = folder / f"{players}-{phase}-{size['width']}.png"
                page.screenshot(path=path, animations="disabled")


def for_the_readme(browser, url):
    with closing(phases(browser, url, **TABLES[2])) as game:
        page = next(page for phase, page in game if phase == "play")
        if page.is_visible(".tip"):
            tap(page, page.get_by_role("button", name="No tips"))
        page.set_viewport_size(SIDEWAYS)
        page.clock.fast_forward(10_000)
        page.screenshot(path=ROOT / "docs" / "page.png", animations="disabled")


def main(folder=None, *players):
    with (
        tempfile.TemporaryDirectory() as data,
        served(Path(data) / "tables.sqlite3") as url,
        chromium() as browser,
    ):
        if folder:
            every_phase(browser, url, Path(folder), map(int, players or TABLES))
        else:
            for_the_readme(browser, url)


if __name__ == "__main__":
    main(*sys.argv[1:])
