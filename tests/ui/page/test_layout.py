"""Everything has its own place. pictures.py measures longer games, at every size at every step."""

from contextlib import closing
from itertools import cycle

import pytest

from cribbage.rules.cards import Card
from cribbage.rules.scoring import show_parts
from cribbage.ui.words import aloud
from tests.support.page import (
    DESK,
    SIZES,
    SMALL,
    SMALL_SIDEWAYS,
    answer,
    inspect,
    keep_playing,
    misplaced,
    play_until,
    tap,
    wanted,
)
from tests.ui.page import pictures

KEYBOARD = """(left) => {
  Object.defineProperty(visualViewport, "height", { value: left, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


@pytest.mark.parametrize(("players", "last"), [(2, "show"), (3, "claim"), (4, "seats")])
def test_nothing_is_covered_or_cut_off_at_any_step(browser, url, players, last):
    """The first sight of each phase is measured at every size, and each other step at one."""
    seen = set()
    sizes = cycle([SMALL] * 8 + [SMALL_SIDEWAYS] * 8)
    with closing(pictures.steps(browser, url, **pictures.TABLES[players])) as game:
        while last not in seen:
            phase, page = next(game)
            for size in [next(sizes)] if phase in seen else SIZES:
                assert misplaced(page, size) == [], (phase, size)
            seen.add(phase)
    assert seen >= {"call", "hint-card", "chat-card"}


def test_the_count_of_a_good_hand_is_whole_on_the_smallest_phone(against_ann):
    page, ann = against_ann(seed="s217", viewport=SMALL)
    keep_playing(ann)
    play_until(page, "continue")
    tap(page, page.locator("#show"))
    assert page.inner_text("#show .said").endswith("is sixteen")
    best = aloud.in_the_show(show_parts([Card(c) for c in ("5S", "5H", "5D", "JC")], Card("5C")))
    page.locator("#show .said").evaluate("(it, said) => it.textContent = said", ", ".join(best))
    assert best[-2:] == ["and six pairs is twenty-eight", "and nobs is twenty-nine"]
    inspect(page, SMALL_SIDEWAYS)


def test_a_long_note_is_read_in_pages_and_stays_in_view_with_the_drawer_open(against_ann):
    page, ann = against_ann(viewport=SMALL)
    keep_playing(ann)
    play_until(page, "card")
    ann.send("say", text=pictures.LONG_CHAT.upper())
    top = page.locator(".passing p").bounding_box()["y"]
    tap(page, page.get_by_role("button", name="More"))
    assert top - page.locator(".passing p").bounding_box()["y"] > 40
    page.clock.fast_forward(3000)
    tap(page, page.get_by_role("button", name="Rules"))
    assert page.is_visible(".passing")
    inspect(page, SMALL_SIDEWAYS)


@pytest.mark.parametrize(("size", "left"), [(SMALL, 290), (SMALL_SIDEWAYS, 130)])
def test_a_keyboard_that_lies_over_the_page_leaves_the_chat_in_view(against_ann, size, left):
    page, _ = against_ann(viewport=size)
    tap(page, page.get_by_role("button", name="No tips"))
    tap(page, page.get_by_role("button", name="Chat"))
    page.evaluate(KEYBOARD, left)
    field = page.locator("#words").bounding_box()
    assert misplaced(page, size) == []
    assert field["y"] + field["height"] <= left
    assert page.locator("#talk").bounding_box()["height"] > 60
    assert page.locator("#words").evaluate("(it) => getComputedStyle(it).fontSize") == "16px"
    page.evaluate(KEYBOARD, size["height"])
    assert page.is_visible("#hand")


def test_a_browser_that_lacks_what_the_page_needs_is_told_so(url, visit):
    page = visit(url)
    assert page.is_hidden("#too-old")
    page.evaluate("""() => {
      const [sheet] = document.styleSheets;
      sheet.deleteRule([...sheet.cssRules].findIndex((rule) => rule instanceof CSSSupportsRule));
    }""")
    assert page.inner_text("body").strip().startswith("This browser is too old")
    assert page.is_hidden("main")


def test_names_are_cut_only_as_far_as_the_room_needs_and_stay_apart(url, client, visit):
    names = ["The Right Honourable", "Bartholomew the 2nd", "Bartholomew the 3rd"]
    ann = client(url).open("person,open,open,open", seed="demo")
    code = ann.next("lobby")["code"]
    page = visit(f"{url}#{code}", "Bob", DESK)
    page.get_by_text("Waiting for 2").wait_for()
    ann.send("withdraw").next("error")
    for name in names:
        client(url).hello(code, name).next("lobby")
    answer(page, wanted(page))
    page.get_by_text("to discard").wait_for()
    assert page.locator(".name").all_inner_texts() == [names[0], "You", *names[1:]]
    assert misplaced(page, SMALL) == []
    first, _, second, third = page.locator(".name").all_inner_texts()
    assert first.startswith("The Right")
    assert all("…" in name for name in (first, second, third))
    assert ("2" in second, "3" in third) == (True, True)
    assert all(name in page.inner_text("#status") for name in (first, second, third))


def test_the_drawers_close_button_covers_no_text(against_ann):
    page, _ = against_ann(viewport=SMALL)
    for pane in ("Rules", "Log", "Seats"):
        tap(page, page.get_by_role("button", name=pane))
        text = page.locator("#drawer section:visible p").first.bounding_box()
        assert text["x"] + text["width"] <= page.locator("#shut").bounding_box()["x"] + 1
