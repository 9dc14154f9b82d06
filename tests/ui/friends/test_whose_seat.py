"""A seat belongs to one person: between devices, and among people who share a computer."""

import json
import re
import shlex
from contextlib import closing

import pytest

from tests.support.commands import run
from tests.support.page import LossyRelay
from tests.support.tables import KEY, LOCAL, Relay, is_asked
from tests.support.terminal import Terminal

SEAT_LINK = r"(http\S+)#(\S+)/([0-9a-f]{32})"


@pytest.fixture
def link(url, client):
    """To a table of three, whose host is Ann."""
    return f"{url}#{client(url).open('person,open,open', seed='demo').next('lobby')['code']}"


@pytest.fixture
def ann_waits(url, client):
    """Ann, whose game starts as soon as one guest sits down."""
    ann = client(url).open(seed="demo")
    ann.link = f"{url}#{ann.next('lobby')['code']}"
    return ann


def advised(result):
    return shlex.split(re.findall(r"cribbage ((?:host|join)[^`\n]*)", result.out + result.err)[-1])


def phone_takes(client, screen):
    url, code, seat_pass = re.findall(SEAT_LINK, screen)[-1]
    phone = client(url).hello(code, None, **{"pass": seat_pass})
    assert is_asked(phone.next("update"))
    return phone


def test_each_of_two_at_one_computer_comes_back_to_their_own_seat(link):
    with Terminal("join", link, "--name", "Bob O'Neil") as bob:
        cat = run("join", link, "--name", "Cat")
        bob.wait_for("Discard")
        bob.press("q\r")
        bob.wait_for("""cribbage join --name "Bob O'Neil\"""")
    assert "3 Cat (you)" in run(*advised(cat)).words
    assert "2 Bob O'Neil (you)" in run("join", "--name", "bob o'neil").words
    unclear = run("join")
    assert unclear.code == 1
    assert "(you)" in run(*advised(unclear)).words
    assert "full" in run("join", link, "--name", "Di").err
    with Terminal("join", link, ready=False) as asked:
        asked.wait_for("Bob O'Neil and Cat have sat at that table from this computer. Who is this?")
        asked.press("cat\r")
        asked.wait_for("3 Cat (you)")


def test_a_game_of_two_who_share_a_data_folder_is_stored_once_under_both_names(
    player, ungraded_stats
):
    ann = player("data/cribbage", "host", *LOCAL, "--to", 61, "--name", "Ann", "--count", "auto")
    bob = player("data/cribbage", "join", ann.link, "--name", "Bob")
    assert (ann.exit_code(), bob.exit_code()) == (0, 0)
    assert [game["seats"] for game in run("stats", "--games", "--json").json["games"]] == [
        ["Ann", "Bob"]
    ]
    friends = run("stats", "--json").json["friends"]
    assert [(one["player"], one["name"], one["games"]) for one in friends] == [("Ann", "Bob", 1)]
    assert "Ann (you, host)" in run("host", *LOCAL, "--seats", "Ann,computer").words
    assert "Ann (you, host)" in player("data/cribbage", "host", *LOCAL).wait_for(
        r"\w+ \(you, host\)"
    )


@pytest.mark.parametrize(
    ("name", "told"), [((), "Bob"), (("--name", "bob"), "Bob"), (("--name", "Rob"), "Rob")]
)
def test_a_seat_moves_by_its_link_and_comes_back_by_another(
    ann_waits, tmp_path, monkeypatch, name, told
):
    ann = ann_waits
    left = run("join", ann.link, "--name", "Bob", typed="reopen\n")
    seat_link = re.search(SEAT_LINK, left.out)[0]
    assert "Discard 2" in run(*advised(left)).out
    with monkeypatch.context() as laptop:
        laptop.setenv("CRIBBAGE_DATA", str(tmp_path / "laptop"))
        for _ in range(2):
            assert f"2 {told} (you)" in run("join", seat_link, *name).words
    assert "Bob has moved your seat" in run("join").err
    assert "no longer have a seat" in run("join").err
    assert "has been used" in run("join", seat_link).err
    assert "type reopen and your name" in run("join", ann.link).err
    while ann.send("ask_pass", seat=1).sync():  # Until the laptop is seen to have gone.
        pass
    seat_pass = next(r["pass"] for r in map(json.loads, ann.heard) if r["type"] == "pass")
    assert "Discard 2" in run(*advised(run("join", f"{ann.link}/{seat_pass}"))).out


def test_a_guest_whose_own_link_is_used_leaves_without_an_error(ann_waits, client):
    with Terminal("join", ann_waits.link, "--name", "Bob") as bob:
        bob.press("reopen 2\r")
        bob.wait_for("This link takes your own seat and cards, once.")
        bob.wait_for_prompt("To play on, press Enter >")
        drawn = [row for row in bob.text.splitlines() if "█" in row]
        assert [row.rstrip() for row in bob.screen.display if "█" in row] == drawn != []
        bob.press("\r")
        bob.wait_for_prompt("(? help) >")
        phone_takes(client, bob.text)
        bob.wait_for("Your seat has moved to another device.")
        assert bob.exit_code() == 0
        assert "CRIBBAGE_KEY" not in bob.text


def test_a_pipe_is_not_held_at_its_seats_link(ann_waits):
    words = run("join", ann_waits.link, "--name", "Bob", typed="reopen 2\n?\n").words
    assert "This link takes your own seat" in words and "To play on" not in words


def test_a_host_who_moves_to_a_phone_only_serves_and_can_always_take_the_seat_back(client, player):
    with Terminal("host", *LOCAL, "--seats", "Ann,computer") as host:
        host.wait_for("Discard 2")
        host.press("withdraw\r")
        host.wait_for("so you cannot withdraw from it.")
        host.wait_for_prompt("(? help) >")
        host.press("reopen\r")
        host.read_until(lambda: re.search(SEAT_LINK, host.text))
        phone = phone_takes(client, host.text)
        host.wait_for("To close the table, type q >")
        assert phone.move().sync() == []
        host.press("q\r")
        assert (phone.next("error")["reason"], host.exit_code()) == ("closed", 0)
    serving = run("host")
    assert "the table runs on this one" in serving.words
    assert "(you" not in serving.words
    assert re.search(
        r"type q > .*1 Ann \(you, host\).* You put ", run("host", typed="reopen\n").words
    )
    assert "1 Ann (you, host)" in run("host").words


def test_the_terminal_that_opened_a_table_takes_its_seat_back_with_the_key(
    url, client, monkeypatch
):
    monkeypatch.setenv("CRIBBAGE_KEY", KEY)
    phone = phone_takes(
        client, run("host", "--server", url, "--seats", "Ann,computer", typed="reopen\n").out
    )
    for key, cause in (("", "put the server's key in CRIBBAGE_KEY"), ("guess", "is wrong")):
        monkeypatch.setenv("CRIBBAGE_KEY", key)
        assert cause in run("host", "--server", url).err
    monkeypatch.setenv("CRIBBAGE_KEY", KEY)
    back = run("host", "--server", url)
    assert phone.lobby["code"] in back.out
    assert "1 Ann (you, host)" in back.words
    assert phone.next("error")["reason"] == "replaced"


def test_the_host_names_a_seat_when_a_friend_is_away(url, client):
    with Terminal(
        "host", "--server", url, "--players", 3, "--name", "Ann", CRIBBAGE_KEY=KEY
    ) as ann:
        client(url).hello(re.search(r"#(\S+)", ann.text)[1]).next("lobby")
        ann.wait_for("Bob sits down")
        for line, answer in [
            ("remove bob", "Bob is no longer at the table."),
            ("reopen", "Say which seat"),
            ("reopen bob", "This link takes Bob's seat and cards, once. Send it to nobody else:"),
        ]:
            ann.wait_for_prompt(">")
            ann.press(f"{line}\r")
            ann.wait_for(answer)


@pytest.mark.parametrize("role", ["host", "guest"])
def test_a_damaged_seat_file_is_named_and_the_advice_works(ann_waits, save, role):
    first = (
        ("host", *LOCAL, "--seats", "Ann,computer") if role == "host" else ("join", ann_waits.link)
    )
    run(*first)
    (file,) = save.parent.glob(f"seats/*.{role}.json")
    file.write_text("{")
    refused = run(first[0])
    assert refused.code == 1
    assert file.name in refused.err
    assert "cut short" in refused.err
    if role == "host":
        file.rename(save.with_name("aside"))
        advice = re.search(r"host --table [\w-]+", refused.err)[0].split()
        assert "Ann (you, host)" in run(*advice, *LOCAL, typed="reopen\n").words
        assert "not hosted" in run("host", "--table", "0000-0000").err


def test_what_is_said_on_a_dead_line_is_sent_later_or_given_back(ann_waits, stack):
    ann = ann_waits
    relay = Relay(ann_waits.url)
    stack.callback(relay.close)
    with Terminal("join", f"{relay.url}#{ann.lobby['code']}", "--name", "Bob") as bob:
        relay.close()
        bob.wait_for("The connection has dropped.")
        bob.wait_for_prompt("(? help) >")
        bob.press("say Anyone there?\r")
        bob.wait_for("That will be sent when the connection is back.")
        bob.wait_for_prompt("(? help) >")
        bob.press("q\r")
        bob.wait_for("Not sent, as far as is known: say Anyone there?")
    assert r"Not sent: say a\u202eb" in run("join", ann.link, typed="say a\u202eb\n").words


@pytest.mark.parametrize("by_link", [True, False])
def test_a_terminal_asks_who_this_is_before_it_shows_a_seat(link, player, by_link):
    bob = player("data/cribbage", "join", link, "--name", "Bob")
    bob.wait_for("Waiting for 1 more")
    with Terminal("join", *([link] if by_link else []), ready=False) as cat:
        cat.wait_for("Are you Bob? [y/n] >")
        cat.press("Cat\r")
        cat.wait_for("Type y for yes, or n for no.")
        cat.press("no\r")
        cat.wait_for("Your name >")
        cat.press("Cat\r")
        cat.wait_for("3 Cat (you)")
    bob.wait_for("Cat sits down")
    assert "somewhere else" not in bob.words


def test_whoever_says_that_they_are_the_seats_player_gets_it(ann_waits):
    run("join", ann_waits.link, "--name", "Bob")
    with Terminal("join", ann_waits.link, ready=False) as bob:
        bob.wait_for("Are you Bob?")
        bob.press("Y\r")
        bob.wait_for("Discard 2")


def test_a_pipe_with_no_name_is_refused_only_while_the_seat_is_in_use(ann_waits):
    ann = ann_waits
    with Terminal("join", ann.link, "--name", "Bob") as bob:
        refused = run("join", ann.link)
        assert (refused.code, refused.out) == (1, "")
        assert "Bob is playing" in refused.err
        bob.press("q\r")
        bob.wait_for("Your seat is held")
    while ann.next("notice")["kind"] != "away":
        pass
    assert "2 Bob (you)" in run("join", ann.link).words
    assert "2 Bob (you)" in run(*advised(refused)).words


def test_a_used_seat_link_shows_the_seat_only_to_its_player(ann_waits):
    left = run("join", ann_waits.link, "--name", "Bob", typed="reopen\n")
    seat_link = re.search(SEAT_LINK, left.out)[0]
    assert "2 Bob (you)" in run("join", seat_link).words
    assert "has been used" in run("join", seat_link, "--name", "Cat").err
    for answer, outcome in (("n", "has been used"), ("y", "2 Bob (you)")):
        with Terminal("join", seat_link, ready=False) as asked:
            asked.wait_for("Are you Bob?")
            asked.press(f"{answer}\r")
            asked.wait_for(outcome)


@pytest.mark.parametrize(
    ("answer", "outcome"), [("y", "The host has been told."), ("n", "3 eve 2 (you)")]
)
def test_a_terminal_asks_about_a_name_that_is_seated(url, client, answer, outcome):
    ann = client(url).open("person,open,open")
    code = ann.next("lobby")["code"]
    client(url).hello(code, "Eve").next("lobby")
    with Terminal("join", f"{url}#{code}", "--name", "eve", ready=False) as eve:
        eve.wait_for("Eve already has a seat at this table. Is that you? [y/n] >")
        eve.press(f"{answer}\r")
        eve.wait_for(outcome)
    ann.sync()
    assert ("wants_link" in "".join(ann.heard)) == (answer == "y")


def test_in_a_pipe_a_name_that_is_seated_gets_a_number(ann_waits):
    assert "2 ann 2 (you)" in run("join", ann_waits.link, "--name", "ann").words


def test_a_terminal_that_reconnects_leaves_the_seat_with_a_newer_one(ann_waits, stack):
    relay = stack.enter_context(closing(LossyRelay(ann_waits.url)))
    with Terminal("join", f"{relay.url}#{ann_waits.lobby['code']}", "--name", "Bob") as old:
        relay.loses = "up down"
        with Terminal("join", ann_waits.link, "--name", "Bob") as new:
            relay.loses = ""
            relay.cut()
            old.wait_for("You have sat down at this table somewhere else.")
            new.press("say Still here\r")
            new.wait_for("Bob says: Still here")


def test_a_takeover_changes_the_name_at_the_prompt_at_once(url, client):
    with Terminal("host", "--server", url, "--name", "Ann", CRIBBAGE_KEY=KEY) as ann:
        bob = client(url).hello(re.search(r"#(\S+)", ann.text)[1])
        ann.wait_for("Discard 2")
        bob.close()
        ann.wait_for("Bob is away")
        ann.press("1 2\r")
        ann.wait_for_prompt("Waiting for Bob to discard >")
        ann.press("reopen Bob\r")
        ann.read_until(lambda: re.search(SEAT_LINK, ann.text))
        _, code, seat_pass = re.search(SEAT_LINK, ann.text).groups()
        client(url).hello(code, "Cy", **{"pass": seat_pass})
        ann.wait_for_prompt("Waiting for Cy to discard >")


def test_someone_who_left_for_good_is_told_so_and_the_way_back(ann_waits):
    run("join", ann_waits.link, "--name", "Bob", typed="withdraw\n")
    for again in (["join"], ["join", ann_waits.link]):
        told = " ".join(run(*again).err.split())
        assert "You gave up your seat at that table. To come back, ask the host" in told


def test_someone_who_leaves_the_lobby_is_told_that_the_tables_link_still_works(link, player):
    with Terminal("join", link, "--name", "Bob") as bob:
        bob.press("withdraw\r")
        bob.wait_for("You have given up your seat. While a seat is open, the table's link")
    player("data/cribbage", "join", link).wait_for(r"2 Bob \(you\)")
