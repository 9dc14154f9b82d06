"""The join screen, and a link for one seat."""

import pytest

from tests.support.needs import slow
from tests.support.page import (
    SMALL,
    SMALL_SIDEWAYS,
    cards_in,
    confirm,
    inspect,
    next_said,
    sit_down,
    tap,
    wait_until,
    wanted,
)


def test_a_full_table_says_so_before_asking_a_name_and_again_after_a_reload(url, table, visit):
    ann, _ = table(url)
    page = visit(f"{url}#{ann.lobby['code']}")
    for _ in range(2):
        page.get_by_text("Ann's table is full").wait_for()
        assert "ask the host" in page.inner_text("#join")
        assert page.is_hidden("#name")
        page.reload()


def test_whoever_is_beaten_to_the_last_seat_keeps_the_advice_after_a_reload(url, client, visit):
    code = client(url).open().next("lobby")["code"]
    page = visit(f"{url}#{code}")
    page.get_by_text("Cribbage for 2, to 61").wait_for()
    client(url).hello(code, "Cy").next("lobby")
    sit_down(page, "Bob")
    page.get_by_text("is full").wait_for()
    page.reload()
    page.get_by_text("ask the host for a link").wait_for()


def test_a_look_at_a_table_that_is_gone_counts_as_a_try(serve, visit):
    page = visit(f"{serve(wrong_codes_a_minute=1)}#0000-0000")
    page.get_by_text("no table with that code").wait_for()
    assert page.is_hidden("#name")
    tap(page, page.get_by_role("button", name="Find it"))
    page.get_by_text("Too many").wait_for()


def test_a_seat_moves_by_its_link_once_and_stays_its_owners_until_then(against_ann, visit):
    page, _ = against_ann(viewport=SMALL)
    held = cards_in(page, "#hand button")
    table_link = page.url
    confirm(page, "Move to another device")
    link = page.locator("#links input").input_value()
    tap(page, page.locator("#links button"))
    assert (page.inner_text("#links button"), wanted(page)) == ("Copied", "cards")
    inspect(page)
    other = visit(link)
    other.get_by_text("Bob's seat").wait_for()
    inspect(other, SMALL, SMALL_SIDEWAYS)
    tap(other, other.get_by_role("button", name="I am Bob"))
    assert (wanted(other), cards_in(other, "#hand button")) == ("cards", held)
    assert other.url == table_link
    page.get_by_text("moved your seat to another device").wait_for()
    late = visit(link)
    late.get_by_text("has been used").wait_for()
    other.goto("about:blank")
    other.goto(link)
    assert wanted(other) == "cards"
    assert other.locator(".passing").count() == 0
    other.goto("about:blank")
    other.goto(f"{table_link}/another-pass")
    other.locator(".passing").get_by_text("already has a seat").wait_for()


def test_a_host_on_the_page_makes_a_link_by_which_someone_else_takes_over(url, table, visit):
    ann, bob = table(url)
    seat_pass = ann.send("ask_pass", seat=0).next("pass")["pass"]
    host = visit(f"{url}#{ann.lobby['code']}/{seat_pass}")
    tap(host, host.get_by_role("button", name="I am Ann"))
    assert wanted(host) == "cards"
    bob.close()
    confirm(host, "Make a link for Bob")
    page = visit(host.locator("#links input").input_value())
    tap(page, page.get_by_role("button", name="I am someone else"))
    page.get_by_label("Your name").fill("x" * 21)
    tap(page, page.get_by_role("button", name="Take over"))
    page.locator("#refusal").get_by_text("20 characters").wait_for()
    assert page.is_visible("#name")
    page.get_by_label("Your name").fill("Cy")
    tap(page, page.get_by_role("button", name="Take over"))
    assert wanted(page) == "cards"
    assert sorted(cards_in(page, "#hand button")) == sorted(bob.update["view"]["hand"])
    host.locator("#notes").get_by_text("Cy takes Bob's seat").wait_for()
    assert host.locator("#links input").count() == 0
    assert host.locator(".name").all_text_contents() == ["You", "Cy"]


def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(against_ann):
    page, _ = against_ann()
    second = page.context.new_page()
    second.goto(page.url)
    assert wanted(second) == "cards"
    tap(page, page.get_by_role("button", name="Play here"))
    assert wanted(page) == "cards"


@slow
def test_a_tab_that_reconnects_by_itself_leaves_the_seat_with_a_newer_one(against_ann, relay):
    old, ann = against_ann(relay.url)
    old.evaluate("() => { window.realFetch = fetch; fetch = () => Promise.reject(); }")
    relay.cut()
    old.wait_for_selector(".trouble")
    tap(old, old.get_by_role("button", name="Chat"))
    old.fill("#words", "Hello?")
    old.press("#words", "Enter")
    new = old.context.new_page()
    new.goto(old.url)
    assert wanted(new) == "cards"
    old.evaluate("() => { fetch = realFetch; }")
    wait_until(old, lambda: old.is_hidden(".trouble"))
    assert (old.is_visible("#join"), new.is_visible("#join")) == (True, False)
    assert "Not sent from here: “Hello?”" in old.inner_text("#refusal")
    assert next_said(ann) == "Hello?"
    tap(old, old.get_by_role("button", name="Play here"))
    assert wanted(old) == "cards"


@slow
def test_a_name_that_is_seated_is_asked_about_and_its_seat_can_then_be_moved(url, client, visit):
    ann = client(url).open("person,open,open")
    link = f"{url}#{ann.next('lobby')['code']}"
    in_a_chat_app = visit(link, "Eve")
    in_a_chat_app.get_by_text("Waiting for 1 more").wait_for()
    page = visit(link, "eve", SMALL)
    page.get_by_text("Eve already has a seat").wait_for()
    inspect(page, SMALL_SIDEWAYS)
    tap(page, page.get_by_role("button", name="Yes, that is me"))
    page.get_by_text("The host has been told").wait_for()
    inspect(page, SMALL_SIDEWAYS)
    in_a_chat_app.locator(".lasting").get_by_text("If that is you").wait_for()
    ann.sync()
    assert [chair["name"] for chair in ann.lobby["chairs"]] == ["Ann", "Eve", None]
    confirm(in_a_chat_app, "Move to another device")
    page.goto(in_a_chat_app.locator("#links input").input_value())
    tap(page, page.get_by_role("button", name="I am Eve"))
    page.get_by_text("Waiting for 1 more").wait_for()
    namesake = visit(link, "Eve")
    tap(namesake, namesake.get_by_role("button", name="No, I am someone else"))
    assert wanted(namesake) == "cards"
    page.locator(".name").get_by_text("Eve 2").wait_for()


@pytest.mark.parametrize("how", ["given up your seat", "removed you"])
@slow
def test_a_guest_who_is_out_for_good_is_told_that_and_the_way_back(against_ann, how):
    page, ann = against_ann()
    if how == "removed you":
        ann.send("remove", seat=1)
    else:
        confirm(page, "Leave for good")
    for _ in range(2):
        page.get_by_text("To come back, ask the host").wait_for()
        assert how in page.inner_text("#join")
        assert "full" not in page.inner_text("#join")
        page.reload()
