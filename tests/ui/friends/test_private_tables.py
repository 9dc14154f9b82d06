"""`host`, `join` and `serve` as people run them."""

import json
import shutil
import socket
import subprocess
import time
from threading import Event

import pytest

from tests.support.commands import posix_only, run, usual_answer
from tests.support.games import ROOT
from tests.support.needs import need, slow
from tests.support.tables import KEY, LOCAL, PATIENCE, Relay
from tests.support.terminal import Terminal

SHORT = ("--to", 61, "--seed", "demo")


@pytest.fixture
def at_home(tmp_path, monkeypatch):
    def command(who, *args, **how):
        with monkeypatch.context() as changed:
            changed.setenv("CRIBBAGE_DATA", str(tmp_path / who))
            return run(*args, **how)

    return command


def leaving_at(words):
    return lambda screen: None if words in screen else usual_answer(screen)


@slow
def test_a_match_is_finished_though_a_line_drops_and_the_hosts_machine_restarts(
    player, stack, at_home, tmp_path, ungraded_stats
):
    at_home("bob", "play", typed="1 2\n")
    solo = (tmp_path / "bob" / "game.json").read_bytes()
    ann = player("ann", "host", *LOCAL, *SHORT, "--name", "Ann", "--match", 4, "--count", "muggins")
    relay = Relay(ann.link)
    stack.callback(relay.close)
    bob = player("bob", "join", f"{relay.url}#{ann.link[-9:].lower()}", "--name", "Bob")
    bob.wait_for("Deal 2")
    relay.cut()
    bob.wait_for("Connected again.*Game 2")
    ann.kill()
    again = player("ann", "host")
    assert again.link == ann.link
    assert (again.exit_code(), bob.exit_code()) == (0, 0), again.out + bob.out
    assert "fixed the cards" in bob.words
    assert "the match to 4" in bob.words
    hers, his = (at_home(who, "stats", "--games", "--json").json["games"] for who in ("ann", "bob"))
    assert len(hers) == len(his) == bob.words.count(" the game!") >= 2
    assert [game["scores"] for game in hers] == [game["scores"][::-1] for game in his]
    wins = sum(game["won"] for game in his)
    record = {
        "player": "You",
        "name": "Ann",
        "games": len(his),
        "won": wins,
        "lost": len(his) - wins,
    }
    assert at_home("bob", "stats", "--json").json["friends"] == [record]
    assert at_home("bob", "review", "--game", len(his), "--json").json["seat"] == 1
    assert "private table" in at_home("bob", "review").err
    assert at_home("bob", "play", "--swap").code == 1
    assert "Ann cuts" in at_home("bob", "log", "--game", 1).out
    assert (tmp_path / "bob" / "game.json").read_bytes() == solo
    assert player("ann", "host", *LOCAL).link[-9:] != ann.link[-9:]


def test_guests_are_told_when_the_host_leaves_and_both_come_back(player, at_home):
    ann = player(
        "ann",
        "host",
        *LOCAL,
        *SHORT,
        "--seats",
        "Ann,open,computer,computer",
        answer=leaving_at("Deal 2"),
    )
    bob = player("bob", "join", ann.link)
    assert (ann.exit_code(), bob.exit_code()) == (0, 0)
    assert "The host has left. Your seat is held. To come back: cribbage join" in bob.words
    other = player("ann", "host", *LOCAL, "--new")
    reopen = other.wait_for(r"host --table \S+")
    assert other.link != ann.link
    other.kill()
    ann = player("ann", *reopen.split())
    bob = player("bob", "join", ann.link[-9:])
    assert (ann.exit_code(), bob.exit_code()) == (0, 0)
    assert len(at_home("bob", "stats", "--games", "--json").json["games"]) == 1


def test_guests_in_the_lobby_are_not_stuck_when_the_host_leaves(player):
    with Terminal("host", *LOCAL, "--players", 4, ready=False, columns=40) as ann:
        ann.wait_for("Your name >")
        ann.type("Ann")
        assert "█" in ann.text
        bob = player("bob", "join", next(line for line in ann.text.splitlines() if "#" in line))
        ann.wait_for("Guest sits down")
        ann.press("q\r")
        assert bob.exit_code() == 0
        assert "The host has left" in bob.words


def test_news_comes_above_the_prompt_and_half_typed_text_survives(url, client):
    ann = client(url).open(seed="demo")
    with Terminal("join", f"{url}#{ann.next('lobby')['code']}", "--name", "Bob") as bob:
        bob.wait_for("Discard 2")
        bob.press("say Good ")
        bob.wait_for("> say Good")
        ann.next("update")
        ann.move().send("say", text="<hi> $(there)")
        bob.wait_for("Ann discards.")
        bob.wait_for("Ann says: <hi> $(there)")
        bob.wait_for("> say Good")
        bob.press("luck\r")
        track = "..... ..... ..... ..... ..... .....|..... ..... ..... ..... ..... ....."
        pegs = f"10 20 30|skunk 40 50 60 Ann {track} You {track}"
        asked = f"{pegs} Ann 0, You 0 1 2 3 4 5 6 3♠ 5♥ 6♠ 6♥ 10♠ J♦"
        asked += " Discard 2 to your crib (? help) >"
        bob.wait_for(f"Bob says: Good luck {asked}")
        bob.press("h\r")
        bob.wait_for(f"not allowed hints at this table. {asked}")
        bob.press("1 2\r")
        bob.wait_for("Waiting for Ann to play")
        assert b"\a" not in bob.raw
        ann.sync()
        ann.move()
        bob.wait_for("Play a card")
        assert bob.raw.count(b"\a") == 1


def test_at_a_private_table_too_a_forced_card_plays_itself(url):
    with Terminal("host", "--server", url, "--seats", "Bob,computer", CRIBBAGE_KEY=KEY) as bob:
        bob.type("s instant")
        while "Add " not in bob.prompt and "continue" not in bob.prompt:
            bob.type(usual_answer(bob.prompt))
        assert "(forced)" in bob.text and "Pile " not in bob.text and "fingerprint" in bob.text


def test_nobody_waits_while_another_reads_the_show(player):
    read = Event()

    def slow_reader(screen):
        if screen.endswith("[Enter] > ") and "hand:" in screen:
            read.wait(PATIENCE)
        return usual_answer(screen)

    ann = player("ann", "host", *LOCAL, *SHORT, "--hints")
    bob = player("bob", "join", ann.link, answer=slow_reader)
    ann.wait_for("Deal 2.*Waiting for Guest to discard")
    assert "Deal 2" not in bob.words
    read.set()
    assert (ann.exit_code(), bob.exit_code()) == (0, 0)


def test_refusals_exit_1(url, table):
    code = table(url)[0].lobby["code"]
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{unused.getsockname()[1]}/"
        for args, cause in [
            (["join"], "not sat"),
            (["join", "nonsense!!x"], "not a room code"),
            (["join", code], "whole link"),
            (["join", f"{url}#0000-0000"], "no table"),
            (["join", code, "--server", url], "full"),
            (["join", f"{nowhere}#{code}"], "cannot be reached"),
            (["host", "--server", url], "CRIBBAGE_KEY"),
            (["serve"], "CRIBBAGE_KEY"),
        ]:
            result = run(*args)
            assert result.code == 1, args
            assert cause in result.err, args


@pytest.mark.parametrize(
    "options",
    [
        "--seats open,open",
        "--seats A,B",
        "--players 3 --match 5",
        "--seats A,open --players 3",
        "--seats A",
    ],
)
def test_bad_terms_are_wrong_usage(options):
    assert run("host", *LOCAL, *options.split()).code == 2


@posix_only
def test_tokens_and_tables_are_private(save):
    assert run("host", *LOCAL, "--seats", "Ann,computer").code == 0
    kept = [*save.parent.glob("seats/*.json"), save.with_name("hosted.sqlite3")]
    assert [file.stat().st_mode & 0o777 for file in kept] == [0o600] * 2


def test_a_whole_game_through_nginx_with_tls_on_the_second_of_two_servers(player, stack, tmp_path):
    nginx = need(shutil.which("nginx"), "nginx")
    openssl = need(shutil.which("openssl"), "openssl")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    names = (
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(
        [openssl, *f"req -x509 -newkey rsa:2048 -nodes -days 1 {names}".split()],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    site = (ROOT / "docs" / "nginx.conf").read_text().replace("443", f"127.0.0.1:{port}")
    site = site.replace("/etc/letsencrypt/live/cribbage.example", str(tmp_path))
    for path, usual in (("one", 4121), ("two", 4122)):
        public = f"https://127.0.0.1:{port}/{path}"
        server = player(
            path, "serve", "--port", 0, "--trust-proxy", "--public-url", public, CRIBBAGE_KEY=KEY
        )
        site = site.replace(f"http://127.0.0.1:{usual}/", server.wait_for(r"http://127\S+/"))
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    alone = "daemon off; master_process off; pid pid; events {}"
    whole = f"{alone} http {{ access_log off; {folders}\n{site} }}"
    (tmp_path / "nginx.conf").write_text(whole)
    proxy = stack.enter_context(
        subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    )
    stack.callback(proxy.terminate)
    while not (tmp_path / "pid").exists():
        assert proxy.poll() is None
        time.sleep(0.02)
    trusting = {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
    ann = player("ann", "host", "--server", public, *SHORT, CRIBBAGE_KEY=KEY, **trusting)
    assert ann.link.startswith(f"{public}/#")
    assert "certificate" in run("join", ann.link).err
    assert "no table" in player("cy", "join", ann.link.replace("two", "one"), **trusting).wait_for(
        "no table"
    )
    bob = player("bob", "join", ann.link, **trusting)
    assert (ann.exit_code(), bob.exit_code()) == (0, 0)
    assert "The seed was demo" in bob.words


def test_the_record_against_each_friend_at_a_shared_keyboard(ungraded_stats):
    for seats in ("Ann,Bob", "bob,ann", "Ann,Cy,Bob,computer"):
        run("play", "--seats", seats, "--to", 61, "--count", "auto", typed=usual_answer)
    friends = json.loads(run("stats", "--json").out)["friends"]
    assert [(f["player"], f["name"], f["games"], f["won"] + f["lost"]) for f in friends] == [
        ("Ann", "Bob", 2, 2),
        ("Ann", "Cy", 1, 1),
        ("Bob", "Cy", 1, 1),
    ]
