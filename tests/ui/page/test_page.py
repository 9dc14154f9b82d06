"""The guest's page in real Chromium, against the program itself or a client of the protocol."""

import pytest

from cribbage.rules.cards import Card
from tests.support.needs import slow
from tests.support.page import (
    DESK,
    PHONE,
    SIDEWAYS,
    SMALL,
    answer,
    cards_in,
    inspect,
    keep_playing,
    next_said,
    play_until,
    press,
    sit_down,
    tap,
    wait_until,
    wanted,
)
from tests.support.tables import KEY, LOCAL, play_together


def picture(page):
    return (
        page.locator(".score").all_inner_texts(),
        cards_in(page, "#felt [data-card]"),
        cards_in(page, "#hand button"),
        page.inner_text("#status"),
    )


def check_reload_keeps_the_question(page, kind):
    before = picture(page)
    page.reload()
    assert wanted(page) == kind
    assert picture(page) == before


def check_reload_keeps_the_log(page):
    """The verdict on a wrong claim asks nothing, so a reload goes past it. The log still has it."""
    verdict = page.locator("#log .line").last.text_content()
    page.reload()
    assert wanted(page)
    assert verdict in page.locator("#log .line").all_text_contents()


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
def test_a_whole_game_with_a_reload_at_each_kind_of_choice_and_a_restart(
    player, visit, seats, counting, how
):
    ann = player(
        "ann", "host", *LOCAL, "--to", 61, "--seed", "demo", "--seats", seats, "--count", counting
    )
    page = visit(ann.link, "Bob", **how)
    reloaded = set()
    restarted = False
    assert page.evaluate("isSecureContext") is False
    while kind := wanted(page, until="#end"):
        if kind not in reloaded and (kind != "card" or page.locator(".played .card").count() > 1):
            inspect(page, SMALL, SIDEWAYS)
            reloaded.add(kind)
            if kind == "continue" and counting == "muggins":
                check_reload_keeps_the_log(page)
            else:
                check_reload_keeps_the_question(page, kind)
        elif kind == "card" and len(reloaded) >= 3 and not restarted:
            ann.kill()
            page.wait_for_selector(".trouble")
            ann = player("ann", "host")
            restarted = True
            wait_until(page, lambda: page.is_hidden(".trouble"))
        else:
            answer(page, kind, by_keys=how["viewport"] == DESK)
    inspect(page, SMALL)
    assert ann.exit_code() == 0
    assert restarted
    assert reloaded >= {"cards", "card", "continue"}
    assert " the game" in page.inner_text("#end h2")
    assert "The seed was demo" in page.text_content("#fair")
    assert "Fifteens for" in page.text_content("#log")


def test_the_join_screen_and_the_lobby_take_a_pasted_invitation_and_keep_names_as_text(
    url, client, visit
):
    ann = client(url).open("person,open,open,open")
    code = ann.next("lobby")["code"]
    evil = "<img src=x>"
    page = visit(f"{url}under/a/path/")
    inspect(page, SMALL)
    page.get_by_label("room code").fill("0000-0000")
    press(page, "Enter")
    page.get_by_text("no table").wait_for()
    page.get_by_label("room code").fill(f"Come and play! {url}#{code.lower()} (from 7 o'clock)")
    press(page, "Enter")
    page.get_by_text("Ann's table").wait_for()
    sit_down(page, "x" * 21)
    page.locator("#refusal").get_by_text("20").wait_for()
    sit_down(page, evil)
    page.get_by_text("Waiting for 2").wait_for()
    tap(page, page.locator(".place0 .open"))
    page.locator(".place0").get_by_text("You").wait_for()
    page.locator("div.plate").get_by_text("Partner").wait_for()
    ann.send("say", text=f"{evil}<script>alert(1)</script>")
    page.locator("#notes").get_by_text("Ann says: <img").wait_for()
    assert page.inner_text("#unread").startswith("1")
    tap(page, page.get_by_role("button", name="Chat"))
    page.fill("#words", "1 hello")
    press(page, "Enter")
    assert [next_said(ann) for _ in range(2)][1] == "1 hello"
    assert page.is_hidden("#unread")
    assert page.locator("main img, main script").count() == 0
    inspect(page, SMALL)


def test_a_code_keeps_its_seat_however_it_is_spelled(url, client, visit, monkeypatch):
    monkeypatch.setattr("cribbage.table.codes.new_code", lambda: "10AB-CD01")
    client(url).open().next("lobby")
    page = visit(f"{url}#lOab-cdoI", "Bob")
    assert wanted(page) == "cards"
    held = cards_in(page, "#hand button")
    again = page.context.new_page()
    again.goto(f"{page.url.partition('#')[0]}#1oABCD0l")
    assert (wanted(again), cards_in(again, "#hand button")) == ("cards", held)


def test_picked_cards_stay_picked_through_chat_rules_a_hint_and_a_dropped_line(against_ann):
    page, _ = against_ann(hints=True)
    for key in ("ArrowRight", "ArrowRight", "Enter", "5"):
        press(page, key)
    picked = cards_in(page, "#hand .picked")
    assert (picked, page.title()) == (cards_in(page, "#hand button")[1::3], "Your turn · Cribbage")
    for pane in ("Rules", "Seats", "Chat"):
        tap(page, page.get_by_role("button", name=pane))
        inspect(page)
    press(page, "Escape")
    tap(page, page.get_by_role("button", name="Hint"))
    page.locator(".hint").get_by_text("Hint:").wait_for()
    assert page.locator("#hand .advised").count() == 2
    page.context.set_offline(True)
    page.locator(".trouble").get_by_text("You are offline").wait_for()
    page.context.set_offline(False)
    page.locator(".trouble").get_by_text("You are offline").wait_for(state="hidden")
    assert cards_in(page, "#hand .picked") == picked


def test_a_table_without_hints_offers_none_and_tips_can_be_dismissed_for_good(against_ann):
    page, ann = against_ann(hints=False)
    assert page.is_hidden("#hint")
    assert "crib is an extra hand" in page.inner_text(".tip")
    tap(page, page.get_by_role("button", name="No tips"))
    page.reload()
    keep_playing(ann)
    play_until(page, "card")
    assert page.locator(".tip").count() == 0


def test_the_show_lights_each_part_in_turn_and_the_back_peg_jumps_the_front(against_ann):
    page, ann = against_ann()
    keep_playing(ann)
    play_until(page, "continue")
    page.reload()
    page.wait_for_selector("#show .card")
    lit = []
    while not page.inner_text("#show .total"):
        if (cards := cards_in(page, "#show .lit")) and cards not in lit:
            lit.append(cards)
        page.clock.run_for(450)
    assert page.inner_text("#show .said").startswith("Fifteen two, fifteen four")
    assert [sum(Card(card).value for card in cards) for cards in lit[:2]] == [15, 15]
    play_until(page, "cards")
    scores = [int(score) for score in page.locator(".score").all_inner_texts()]
    for lane, score in enumerate(scores):
        front, rear = (page.locator(f".peg.lane{lane}.{peg}") for peg in ("front", "rear"))
        assert int(rear.get_attribute("data-hole")) < int(front.get_attribute("data-hole")) == score


@slow
def test_a_tap_on_a_friend_asks_for_a_partner_and_another_takes_that_back(url, client, visit):
    ann = client(url)
    seats = ["person", "open", "open", "open"]
    ann.send(
        "open", version=1, token=ann.token, name="Ann", key=KEY, seats=seats, wait_for_start=True
    )
    code = ann.next("lobby")["code"]
    page = visit(f"{url}#{code}", "Bob", SMALL)
    page.get_by_text("Waiting for 2").wait_for()
    for name in ("Cy", "Di"):
        client(url).hello(code, name).next("lobby")
    page.get_by_text("Waiting for Ann to start").wait_for()
    anns_plate = page.locator(".plate", has_text="Ann")
    for label in ("Ask to be partners", "Take back", "Ask to be partners"):
        tap(page, anns_plate.get_by_text(label))
    anns_plate.get_by_text("Take back").wait_for()
    inspect(page)
    ann.send("sit", seat=3, as_partner=True)
    anns_plate.get_by_text("Partner", exact=True).wait_for()


def test_the_end_of_a_game_shows_who_is_ready_for_another(url, table, visit):
    ann, bob = table(url, seed="demo", counting="auto")
    play_together([ann, bob])
    page = visit(f"{url}#{ann.lobby['code']}/{bob.send('ask_pass', seat=1).next('pass')['pass']}")
    tap(page, page.get_by_role("button", name="I am Bob"))
    assert (wanted(page), page.inner_text("#status")) == ("again", "Another game?")
    ann.send("ready", game=1)
    page.locator("#status").get_by_text("Ann is ready. Another game?").wait_for()
