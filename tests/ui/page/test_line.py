"""On a bad line each request is done once, or is shown as not sent with its text kept."""

import json
from contextlib import closing

import pytest

from tests.support.needs import slow
from tests.support.page import (
    WANTED,
    LossyRelay,
    answer,
    confirm,
    keep_playing,
    next_said,
    play_until,
    press,
    tap,
    wait_until,
    wanted,
)
from tests.support.tables import LOCAL


def say(page, text):
    if page.is_hidden("#words"):
        tap(page, page.get_by_role("button", name="Chat"))
    page.fill("#words", text)
    press(page, "Enter")


def mend(page, relay):
    wait_until(page, lambda: page.is_visible(".trouble"))
    relay.loses = ""
    wait_until(page, lambda: page.is_hidden(".trouble"))


@pytest.mark.parametrize("way", ["up", "down"])
def test_chat_and_a_move_that_are_lost_or_unanswered_are_done_once(against_ann, relay, way):
    page, ann = against_ann(relay.url)
    relay.loses = way
    say(page, "one")
    answer(page, "cards")
    say(page, "two")
    assert page.inner_text("#unsent").split() == ["Sending:", "one", "Sending:", "two"]
    wait_until(page, lambda: page.is_visible(".trouble"))
    assert "Yet to be sent: your message, your move." in page.inner_text(".trouble")
    assert page.evaluate(WANTED) == ""
    page.fill("#words", "thr")
    if way == "up":
        relay.loses = ""
        page.reload()
    else:
        mend(page, relay)
    assert [next_said(ann), next_said(ann)] == ["one", "two"]
    wait_until(page, lambda: "Waiting for Ann" in page.inner_text("#status"))
    assert ann.sync() == []
    assert sum(json.loads(heard).get("kind") == "said" for heard in ann.heard) == 2
    wait_until(page, lambda: page.text_content("#unsent") == "")
    assert page.input_value("#words") == "thr"


@pytest.mark.parametrize("text", ["'a\\u202eb'", "'half an emoji \\ud83d'"])
def test_a_refused_line_goes_back_in_the_box_and_the_next_is_sent(against_ann, text):
    page, ann = against_ann()
    tap(page, page.get_by_role("button", name="Chat"))
    page.evaluate(f"() => {{ words.value = {text}; chat.requestSubmit(); }}")
    page.locator("#notes").get_by_text("Not sent.").wait_for()
    assert page.evaluate(f"words.value === {text}")
    say(page, "again")
    assert next_said(ann) == "again"


@pytest.mark.parametrize("way", ["up", "down"])
def test_leaving_for_good_outlasts_a_lost_line(against_ann, relay, way):
    page, _ = against_ann(relay.url)
    relay.loses = way
    confirm(page, "Leave for good")
    mend(page, relay)
    page.get_by_text("You have given up your seat").wait_for()


def test_a_guest_who_is_removed_meanwhile_is_told_that_and_what_was_not_sent(against_ann, relay):
    page, ann = against_ann(relay.url)
    relay.loses = "up down"
    confirm(page, "Move to another device")
    say(page, "back soon")
    ann.send("remove", seat=1).sync()
    mend(page, relay)
    page.get_by_text("removed you from this table. Not sent: “back soon”").wait_for()


def test_after_a_minute_of_silence_it_is_back_within_three_seconds(against_ann, relay):
    page, _ = against_ann(relay.url, hints=True)
    relay.loses = "up down"
    tap(page, page.locator("#hint"))
    for _ in range(60):
        page.clock.run_for(1000)
    assert "The host may have stopped" in page.inner_text(".trouble")
    relay.loses = ""
    page.clock.run_for(3000)
    page.locator(".hint").get_by_text("Hint:").wait_for()


def test_a_new_line_in_the_show_changes_nothing_on_the_screen(against_ann, relay):
    page, ann = against_ann(relay.url)
    keep_playing(ann)
    play_until(page, "continue")
    answer(page, "continue")
    page.locator("#status").get_by_text("peg").wait_for()
    shown = [page.text_content(part) for part in ("#felt", "#status", "#log")]
    relay.cut()
    page.wait_for_selector(".trouble")
    page.clock.run_for(300)
    page.wait_for_selector(".trouble", state="hidden")
    ann.send("say", text="After the replay")
    page.wait_for_selector(".passing")
    assert [page.text_content(part) for part in ("#felt", "#status", "#log")] == shown
    assert (wanted(page), page.text_content("#log").count("Deal 1.")) == ("continue", 1)
    assert page.inner_text("#show h2 bdi") not in shown[0]


def test_a_guest_is_told_that_the_host_may_have_crashed_and_when_they_open_another_table(
    player, visit
):
    ann = player("ann", "host", *LOCAL)
    link = ann.link
    page = visit(link, "Bob")
    wanted(page)
    ann.kill()
    page.locator(".trouble").get_by_text("The host may have stopped").wait_for()
    port = link.split(":")[2].split("/")[0]
    assert player("ann", "host", "--new", "--listen", "127.0.0.1", "--port", port).link != link
    wait_until(page, lambda: page.is_visible("#join"))
    assert "opened another" in page.inner_text("#refusal")


@slow
def test_a_move_that_a_stand_in_overtook_gives_way_to_the_news_of_that(serve, client, visit, stack):
    url = serve(idle_seconds=0)
    relay = stack.enter_context(closing(LossyRelay(url)))
    ann = client(url).open(seed="demo")
    page = visit(f"{relay.url}#{ann.next('lobby')['code']}", "Bob")
    assert wanted(page) == "cards"
    relay.loses = "up down"
    answer(page, "cards")
    ann.sync()
    ann.move().send("standin", seat=1)
    while ann.next("update")["view"]["ask"] != "play":
        pass
    mend(page, relay)
    say(page, "I am back")
    assert next_said(ann) == "I am back"
    assert "A computer stood in for you" in page.inner_text("#notes")
