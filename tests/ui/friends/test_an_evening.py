"""Going and coming back, as people do it at a terminal and scripts in a pipe."""

import json
import re
import shlex
import signal
import sqlite3
import sys
from contextlib import ExitStack, closing
from unittest.mock import patch

import pytest

from tests.support.commands import posix_only, run, usual_answer
from tests.support.needs import slow
from tests.support.page import keep_playing
from tests.support.tables import KEY, LOCAL, Client, is_asked, play_together, served
from tests.support.terminal import Terminal

SHORT = ("--to", 61, "--seed", "demo")


def lines(*typed):
    """These lines, and then the end of the input."""
    return "".join(f"{line}\n" for line in typed)


def advised(result):
    """The last command that was advised, ready to run."""
    return shlex.split(re.findall(r"cribbage ((?:host|join)[^`\n]*)", result.out + result.err)[-1])


@pytest.fixture
def ann(url, client):
    """A host whose table has one open seat."""
    host = client(url).open(seed="demo")
    host.link = f"{url}#{host.next('lobby')['code']}"
    return host


@posix_only
@pytest.mark.parametrize("number", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_however_the_host_goes_the_guests_last_word_says_so(client, number):
    with Terminal("host", *LOCAL, "--name", "Ann") as host:
        url, code = re.search(r"(http\S+)#(\S+)", host.text).groups()
        bob = client(url).hello(code)
        host.wait_for("Discard 2")
        host.signal(getattr(signal, number))
        assert json.loads(list(bob.socket)[-1])["reason"] == "closed"
        assert host.exit_code() in (130, None)


@slow
def test_someone_who_leaves_in_the_last_show_still_gets_the_count_and_the_winner():
    table = ("host", *LOCAL, *SHORT, "--seats", "Ann,computer", "--level", "easy")
    whole = run(*table, typed=usual_answer)
    answers = iter(range(whole.out.count(" > ") - 1))
    cut = run(
        *table, typed=lambda screen: None if next(answers, None) is None else usual_answer(screen)
    )
    assert cut.words.rpartition("[Enter] >")[2] == whole.words.rpartition("[Enter] >")[2] != ""
    assert "the game!" in cut.words
    assert "seat is held" not in cut.words


def test_a_pipe_prints_the_show_that_it_missed_and_does_not_stop_in_it():
    table = ("host", *LOCAL, *SHORT, "--seats", "Ann,computer")
    left = run(*table, typed=lambda screen: None if "hand:" in screen else usual_answer(screen))
    back = run(*advised(left))
    assert (back.words.count(" hand:"), back.words.count(" crib:")) == (2, 1)
    assert back.out.count(" > ") == 1
    assert "Deal 2" in back.out


def test_a_returning_player_reads_the_chat_and_what_the_computer_did(serve, client, player):
    url = serve(stand_in_seconds=0)
    ann = client(url).open(seed="demo")
    left = run("join", f"{url}#{ann.next('lobby')['code']}", "--name", "Bob")
    while not ann.next("lobby")["chairs"][1]["may_stand_in"]:
        pass
    ann.send("say", text="Dinner?").send("standin", seat=1)
    for game in (1, 2):
        play_together(
            [ann], lambda update, n=game: (update["game"], update["view"]["ask"]) == (n, "over")
        )
        ann.send("ready", game=game).sync()
    while 1 in ann.update["view"]["waiting"]:
        ann.next("update")
    player("data/cribbage", *advised(left)).wait_for(
        r"Ann says: Dinner\? A computer is playing for you\..* the game!.* "
        r"While you were away, (Ann|you) won game 2.* Cribbage to 61.* "
        r"it took you into this game and put \w+ \w+ in the crib"
    )


def test_withdrawing_is_told_to_the_others_and_leaves_no_game_in_the_history(ann):
    gone = run("join", ann.link, typed=lines("withdraw"))
    assert gone.code == 0
    assert "You have given up your seat." in gone.words
    play_together([ann])
    assert ann.lobby["chairs"][1]["vacated"]
    assert run("stats", "--games", "--json").json["games"] == []


def test_no_to_a_rematch_tells_the_others(ann, player):
    bob = player("data/cribbage", "join", ann.link, "--name", "Bob")
    while not ann.update or ann.update["view"]["ask"] != "over":
        if is_asked(ann.next("update")):
            ann.move()
    assert bob.exit_code() == 0
    with Terminal("join", "--name", "Bob") as again:
        again.wait_for("Another game? [y/N] >")
        again.wait_for("No, or Enter, gives up your seat")
        again.press("n\r")
        again.wait_for("You have given up your seat.")
        assert again.exit_code() == 0
    ann.sync()
    assert ann.lobby["chairs"][1]["vacated"]


def test_a_table_of_four_waits_for_start_with_its_qr_code_on_the_screen(client):
    with Terminal("host", *LOCAL, "--players", 4, "--name", "Ann") as host:
        url, code = re.search(r"(http\S+)#(\S+)", host.text).groups()
        friends = []
        for name in ("Bob", "Cy", "Di"):
            host.wait_for(f"Waiting for {3 - len(friends)} more")
            drawn = [row for row in host.text.splitlines() if "█" in row]
            assert [row.rstrip() for row in host.screen.display if "█" in row] == drawn != []
            friends.append(client(url).hello(code, name))
        host.wait_for("Everyone is here: type start >")
        friends[1].send("sit", seat=0)
        host.wait_for("Cy asks to swap seats with you. Type sit 3 to agree. Everyone is here")
        host.press("sit 3\r")
        host.wait_for("3 Ann (you, host) 4 Di Everyone is here")
        host.press("start\r")
        assert friends[0].next("update")["terms"]["seats"] == ["Cy", "Bob", "Ann", "Di"]


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_an_idle_player_is_told_and_a_key_takes_the_seat_back(serve, client, term):
    url = serve(idle_seconds=0.01)
    ann = client(url).open(seed="demo")
    link = f"{url}#{ann.next('lobby')['code']}"
    with Terminal("join", link, "--name", "Bob", ready=False, TERM=term) as bob:
        ann.next("update")
        ann.move()
        bob.wait_for("The others have waited three minutes for you")
        ann.send("standin", seat=1)
        bob.wait_for("A computer is playing for you. Press any key to play again.")
        bob.wait_for("Waiting for Ann to play >")
        bob.press("x")
        bob.wait_for("A computer stood in for you: it put")


def test_bare_cribbage_offers_the_table_beside_a_game_of_ones_own(ann):
    run("play", "--seed", "demo", typed=lines("1 2"))
    run("join", ann.link, "--name", "Bob")
    for typed, expected in (("", "Are you Bob?"), ("2", "Carrying on")):
        with Terminal() as bare:
            assert "1  The table that you sit at, with Ann\n  2  Your own game: You" in bare.text
            bare.type("3")
            bare.press(f"{typed}\r")
            bare.wait_for(expected)
    assert "Carrying on" in run().out


def test_after_damaged_tables_are_moved_aside_as_told_the_host_gets_a_new_one(save):
    first = run("host", *LOCAL, "--to", 61, "--seats", "Ann,computer")
    path = save.with_name("hosted.sqlite3")
    path.write_bytes(b"damaged" * 1000)
    assert "move it aside" in run("host").err
    path.rename(path.with_suffix(".damaged"))
    again = run("host")
    assert again.code == 0
    assert "this is a new one" in again.words
    assert "to 61" in again.words
    assert re.search(r"http\S+#", again.out)[0] == re.search(r"http\S+#", first.out)[0]
    assert "this is a new one" not in run("host").words


def test_a_damaged_game_is_named_and_the_advice_works(save):
    table = (*LOCAL, "--seats", "Ann,computer")
    run("host", *table)
    with closing(sqlite3.connect(save.with_name("hosted.sqlite3"))) as database, database:
        database.execute("UPDATE games SET record = 'x'")
    damaged = run("host")
    assert damaged.code == 1
    assert "game 1 cannot be opened" in damaged.err
    assert "Discard 2" in run(*advised(damaged), *table).out


def test_a_port_that_is_taken_can_be_changed_as_advised(url):
    run("host", *LOCAL, "--seats", "Ann,computer")
    taken = run("host", "--port", url.split(":")[2].rstrip("/"))
    assert "Choose another with --port" in taken.err
    links = {re.search(r"http\S+", run("host", "--port", 0).out)[0] for _ in range(3)}
    assert len(links) > 1
    assert len({link[-9:] for link in links}) == 1


def test_a_second_server_runs_with_its_own_data_as_advised(player):
    player("data/cribbage", "serve", "--port", 0, CRIBBAGE_KEY=KEY).wait_for("Serving")
    second = player("data/cribbage", "serve", "--port", 0, CRIBBAGE_KEY=KEY)
    assert second.exit_code() == 1
    assert "its own CRIBBAGE_DATA" in second.words
    player("other", "serve", "--port", 0, CRIBBAGE_KEY=KEY).wait_for("Serving")


@pytest.mark.parametrize(("options", "is_told"), [((), True), (("--public-url", "t.test"), False)])
def test_under_wsl_the_host_is_told_what_to_do(options, is_told):
    with (
        patch("platform.release", return_value="5.15.167.4-microsoft-standard-WSL2"),
        patch("platform.system", return_value="Linux"),
    ):
        result = run("host", *LOCAL, "--seats", "Ann,computer", *options)
    assert ("Under WSL" in result.words) == is_told


def test_a_pause_for_the_reader_ends_by_itself():
    with Terminal("host", *LOCAL, "--seats", "Ann,computer", "--seed", "demo") as ann:
        ann.wait_for("Discard 2")
        ann.press("1 6\r")
        ann.wait_for("(your lead) >")
        ann.press("4\r")
        ann.wait_for("(count 19) >")


@pytest.mark.skipif(sys.platform != "linux", reason="It needs several loopback addresses.")
@pytest.mark.parametrize(("usable", "in_link"), [("127.0.0.3", "127.0.0.3"), (None, "127.0.0.1")])
def test_the_link_has_the_next_address_if_the_likeliest_cannot_be_used(usable, in_link):
    with (
        patch("cribbage.net.listening.home_addresses", return_value=["127.0.0.2", "127.0.0.3"]),
        patch("cribbage.net.listening.can_listen_on", lambda address: address == usable),
    ):
        result = run("host", "--port", 0, "--seats", "Ann,computer")
    assert f"http://{in_link}:" in result.out
    assert ("seems to be on no network" in result.words) == (usable is None)


@slow
def test_a_host_in_a_pipe_sends_a_pages_review_before_closing(player, client):
    ann = player("ann", "host", *LOCAL, *SHORT, "--count", "auto")
    url, code = ann.link.split("#")
    page = client(url).hello(code, page=True)
    moved = set()
    while (report := page.next())["type"] != "error":
        frame = report["frames"][-1] if report["type"] == "step" else {}
        is_a_move = frame.get("forced") or (frame.get("choice") or {}).get("kind", "")[:4] == "card"
        if is_a_move and report["turn"] not in moved:
            moved.add(report["turn"])
            fitting = [face["card"] for face in frame["hand"] if face and "refusal" not in face]
            cards = fitting[: 2 if len(fitting) == 6 else 1]
            page.send("move", game=1, turn=report["turn"], offer={"cards": cards})
    assert (report["reason"], ann.exit_code()) == ("closed", 0)
    assert "The cards were" in page.heard[-2]


def test_a_terminal_whose_host_leaves_after_a_game_is_told_where_its_review_is(stack, tmp_path):
    with ExitStack() as server:
        url = server.enter_context(served(tmp_path / "tables"))
        ann = stack.enter_context(closing(Client(url).open(seed="demo", counting="auto")))
        code = ann.next("lobby")["code"]
        keep_playing(ann)
        assert run("join", f"{url}#{code}", "--name", "Bob", typed=usual_answer).code == 0
        bob = stack.enter_context(Terminal("join", "--name", "Bob"))
        bob.wait_for("Another game?")
    bob.wait_for("The host has left. For a review of the game, type: cribbage review")
