"""A tap or a key does one thing, and only to what was on the screen when it began."""

import pytest

from tests.support.needs import slow
from tests.support.page import (
    DESK,
    WANTED,
    answer,
    cards_in,
    keep_playing,
    play_until,
    press,
    tap,
    wait_a_moment,
    wait_until,
    wanted,
)


def in_a_pause_before_a_choice(against_ann):
    """Bob's lead has been answered, and the page has yet to show that."""
    page, ann = against_ann(seed="s217")
    ann.sync()
    ann.move()
    play_until(page, "card")
    answer(page, "card")
    page.get_by_text("Waiting for Ann to play").wait_for()
    ann.sync()
    ann.move().send("say", text="This follows my card").sync()
    page.wait_for_selector("#unread")
    keep_playing(ann)
    page.clock.run_for(460)
    return page


@pytest.mark.parametrize(("between_taps", "by_key"), [(250, False), (700, False), (500, True)])
@slow
def test_a_tap_that_ends_a_pause_does_nothing_else_nor_does_drumming_on(
    against_ann, between_taps, by_key
):
    page = in_a_pause_before_a_choice(against_ann)
    held = cards_in(page, "#hand button")
    card = page.locator("#hand button").first
    for _ in range(8):
        if by_key:
            card.press("Enter")
        else:
            card.click(force=True)
        page.clock.run_for(between_taps)
        assert page.evaluate(WANTED) == "card"
    assert cards_in(page, "#hand button") == held
    assert "Wait a moment" in page.inner_text("#status")
    page.clock.run_for(900 - between_taps)
    assert page.inner_text("#status").startswith("Your turn")
    card.click()
    page.wait_for_selector(f"#felt [data-card='{held[0]}']")


def test_a_press_that_began_in_a_pause_does_not_answer_what_follows(against_ann):
    page = in_a_pause_before_a_choice(against_ann)
    page.locator("#hand button").first.hover(force=True)
    page.mouse.down()
    assert wanted(page) == "card"
    wait_a_moment(page)
    page.mouse.up()
    assert page.evaluate(WANTED) == "card"


def test_enter_on_a_card_in_a_pause_only_ends_it_and_a_forced_card_plays_itself(against_ann):
    page = in_a_pause_before_a_choice(against_ann)
    for key in ("ArrowRight", "Enter", "Enter", "1"):
        page.keyboard.press(key)
    assert (wanted(page), page.locator("#hand button").count()) == ("card", 3)
    while "No choice" not in page.inner_text("#status"):
        if page.evaluate(WANTED):
            answer(page, "card")
        else:
            wait_a_moment(page)
    forced = cards_in(page, "#hand button")[0]
    wait_until(page, lambda: forced in cards_in(page, ".place0 [data-card]"))


def test_enter_does_what_the_focused_control_says_and_a_claim_is_what_was_typed(against_ann):
    page, ann = against_ann(counting="muggins")
    keep_playing(ann)
    held = cards_in(page, "#hand button")
    for key in ("ArrowRight", "Enter") * 3:
        press(page, key)
    assert (page.evaluate(WANTED), cards_in(page, "#hand .picked")) == ("cards", held[1:3])
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        press(page, key)
    assert page.evaluate(WANTED) != "cards"
    play_until(page, "number")
    claims = []
    for label in ("1", "2", "Clear", "1"):
        page.locator("#pad").get_by_role("button", name=label).focus()
        press(page, "Enter")
        claims.append(page.inner_text("#go"))
    for key in ("1", "Backspace", "Backspace", "3", "0", "Enter"):
        page.keyboard.press(key)
        claims.append(page.inner_text("#go"))
    assert [claim[6:] for claim in claims] == ["1", "12", "", "1", "11", "1", "", "3", "30", "30"]
    assert page.inner_text("#status") == "No hand makes more than 29"
    for key in ("Backspace", "Enter"):
        press(page, key)
    page.locator("#status").get_by_text("You count 3").wait_for()


def test_a_double_tap_acts_once_and_play_again_is_not_where_a_finger_was(against_ann):
    page, ann = against_ann()
    keep_playing(ann)
    wait_a_moment(page)
    page.locator("#hand button").first.dblclick()
    assert page.locator("#hand .picked").count() == 1
    tap(page, page.locator("#hand button").nth(1))
    tap(page, page.locator("#go"))
    play_until(page, "continue")
    wait_a_moment(page)
    page.locator("#go").dblclick()
    assert wanted(page) == "continue"
    assert page.inner_text("#show h2 bdi").endswith("hand"), "The second hand was skipped."
    played_below = page.locator("#felt").bounding_box()["y"]
    play_until(page, "again")
    page.keyboard.press("Enter")
    again = page.locator("#go").bounding_box()
    assert again["y"] + again["height"] < played_below
    page.locator("#end").get_by_text("The cards were").wait_for()
    answer(page, "again")
    page.get_by_text("Waiting for Ann to say yes").wait_for()
    ann.send("ready", game=1)
    assert wanted(page) == "cards"


def test_a_choice_uncovers_the_table_and_its_card_is_marked_while_it_is_sent(against_ann, relay):
    page, ann = against_ann(relay.url, viewport={"width": 320, "height": 568})
    keep_playing(ann)
    play_until(page, "card")
    tap(page, page.get_by_role("button", name="Chat"))
    relay.loses = "up"
    tap(page, page.locator("#hand button").first)
    assert page.is_hidden("#drawer")
    assert cards_in(page, "#hand .picked") == cards_in(page, "#hand button")[:1]


@pytest.mark.parametrize("control", ["Hint", "Rules"])
def test_enter_discards_the_cards_that_were_picked_by_keys_after_using_a_control(
    against_ann, control
):
    page, _ = against_ann(viewport=DESK, hints=True)
    page.get_by_role("button", name=control).focus()
    for key in ("Enter", "1", "2", "Enter"):
        press(page, key)
    page.get_by_text("Waiting for Ann to discard").wait_for()


@pytest.mark.parametrize("has_touch", [True, False])
def test_a_finger_is_told_to_tap_and_a_mouse_to_click_or_use_the_keys(
    url, client, visit, has_touch
):
    ann = client(url).open(seed="demo")
    page = visit(f"{url}#{ann.next('lobby')['code']}", "Bob", DESK, has_touch=has_touch)
    keep_playing(ann)
    assert wanted(page) == "cards"
    assert ("1 to 6" in page.inner_text("#asking")) != has_touch
    play_until(page, "card")
    assert ("tap a" if has_touch else "click a") in page.inner_text("#status")
    assert ("1 to 4" in page.inner_text("#asking")) != has_touch


@slow
def test_a_reload_keeps_what_was_picked_or_typed_for_that_move_alone(against_ann):
    page, ann = against_ann(counting="self")
    for key in ("2", "5"):
        press(page, key)
    picked = cards_in(page, "#hand .picked")
    page.reload()
    assert (wanted(page), cards_in(page, "#hand .picked")) == ("cards", picked)
    keep_playing(ann)
    press(page, "Enter")
    play_until(page, "number")
    press(page, "7")
    page.reload()
    assert (wanted(page), page.inner_text("#go")) == ("number", "Claim 7")
    press(page, "Enter")
    page.locator("#status").get_by_text("You count 7").wait_for()
    page.reload()
    wanted(page)
    assert "7" not in page.text_content("#go")
