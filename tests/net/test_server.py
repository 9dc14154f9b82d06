"""Who gets in, and the limits."""

import json
import sqlite3
import urllib.request
from contextlib import closing
from random import Random
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock, patch

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cribbage.errors import CribbageError
from cribbage.net import listening, web
from cribbage.net.guest_line import GuestLine
from cribbage.table import codes
from cribbage.table.limits import Limits
from tests.support.games import spoiled
from tests.support.tables import KEY, play_together, served

WRONG = "0000-0000"


@pytest.mark.parametrize(("key", "offered"), [(KEY, "wrong"), (KEY, ""), (None, ""), (None, KEY)])
def test_only_the_key_opens_a_table_and_a_host_has_none(serve, client, key, offered):
    assert client(serve(key=key)).open(key=offered).next()["reason"] == "key"


@pytest.mark.parametrize(("version", "who"), [(0, "You need"), (2, "server needs")])
def test_a_version_mismatch_says_who_must_upgrade(url, client, version, who):
    assert who in client(url).send("other", version=version).next()["message"]


def test_wrong_codes_lock_out_an_address_but_not_its_seated_players(url, table, client):
    ann, _ = table(url)
    reasons = [
        client(url, additional_headers={"X-Forwarded-For": f"192.0.2.{n}"})
        .hello(WRONG)
        .next()["reason"]
        for n in range(11)
    ]
    assert reasons == ["code"] * 10 + ["busy"]
    assert client(url).hello(ann.lobby["code"]).next()["reason"] == "busy"
    assert client(url, ann.token).hello(ann.lobby["code"]).next()["type"] == "lobby"
    with patch("cribbage.net.wrong_tries._MINUTE", 0):
        assert client(url).hello(WRONG).next()["reason"] == "code"


def test_a_trusted_proxy_is_believed_only_for_the_address_that_it_adds(serve, client):
    url = serve(trust_proxy=True, wrong_codes_a_minute=1)
    chains = ["192.0.2.7, 192.0.2.1", "192.0.2.8, 192.0.2.1", "192.0.2.2"]
    tries = [
        client(url, additional_headers={"X-Forwarded-For": c}).hello(WRONG).next() for c in chains
    ]
    assert [error["reason"] for error in tries] == ["code", "busy", "code"]


def test_a_silent_or_long_winded_connection_is_dropped(serve, client):
    url = serve(hello_seconds=1)
    assert "in time" in client(url).next()["message"]
    with pytest.raises(ConnectionClosed, match="1009"):
        client(url).hello("x" * 4096).next()


def test_the_caps_on_connections_and_tables(serve, table, client):
    url = serve(connections=3, tables=1)
    table(url)
    assert client(url).open().next()["reason"] == "busy"
    with pytest.raises(InvalidStatus, match="503"):
        [client(url) for _ in range(3)]


def test_fast_messages_are_slowed_and_not_refused(serve, table):
    ann, _ = table(serve(messages_a_second=0.001, burst=6))
    with patch("cribbage.net.server.asyncio.sleep", AsyncMock()) as sleep:
        assert [ann.sync() for _ in range(8)] == [[]] * 8
    assert [round(call.args[0], -3) for call in sleep.call_args_list][-3:] == [1000, 2000, 3000]


def test_a_guest_who_stops_reading_is_cut_off():
    line = Mock(**{"transport.get_write_buffer_size.return_value": Limits().unsent_bytes + 1})
    GuestLine(line, Limits()).send({})
    line.transport.abort.assert_called_once()


@pytest.mark.parametrize(("key", "answer"), [(KEY, "error"), (None, "lobby")])
def test_only_a_standing_server_forgets_old_tables(tmp_path, table, client, key, answer):
    with served(tmp_path / "old") as url:
        ann, _ = table(url)
    with closing(sqlite3.connect(tmp_path / "old")) as database, database:
        database.execute("UPDATE tables SET used = used - 31 * 86400")
    with served(tmp_path / "old", key=key) as url:
        assert client(url, ann.token).hello(ann.lobby["code"]).next()["type"] == answer


def test_no_message_however_wrong_disturbs_a_table(serve, table, client):
    url = serve(wrong_codes_a_minute=10_000)
    ann, bob = table(url)
    seated = [
        {
            "type": "move",
            "game": 1,
            "turn": 5,
            "offer": {"cards": ["5S"], "claim": 1, "helped": True},
        },
        *({"type": kind, "seat": 0} for kind in ("sit", "remove", "standin", "start")),
        {"type": "ready", "game": 1},
        {"type": "say", "text": "hi"},
        {"type": "ask", "about": "rules", "topic": "go"},
    ]
    random = Random(1)
    junk = ["[" * 4000, '{"a":' * 800, "", "9" * 4000, *(random.randbytes(n) for n in range(99))]
    for text in junk:
        bob.socket.send(text)
    assert bob.sync() == ["malformed"] * len(junk)
    for request in seated:
        for value in spoiled(request):
            bob.socket.send(json.dumps(value))
    assert set(bob.sync()) == {"malformed", "illegal", "stale"}
    first = {"version": 1, "token": codes.new_token(), "name": "Cy"}
    terms = {"target": 61, "match": 3, "level": "easy"}
    for request in (
        first | {"type": "hello", "code": ann.lobby["code"], "seat": 1, "since": 1, "page": True},
        first
        | {"type": "open", "key": KEY, "seats": ["person", "open"], "seed": "s", "terms": terms},
    ):
        for value in spoiled(request):
            stranger = client(url)
            stranger.socket.send(json.dumps(value))
            assert stranger.next()["type"] in ("error", "lobby")
            stranger.close()
    play_together([ann, bob])


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "https://evil.example", "null"])
def test_a_websocket_from_another_page_is_refused(serve, client, origin):
    url = serve(public_url="https://table.example/crib/")
    with pytest.raises(InvalidStatus, match="403"):
        client(url, origin=origin)
    for own in (url.rstrip("/"), "https://table.example"):
        assert client(url, origin=own).open().next()["type"] == "lobby"


def test_the_page_is_small_self_contained_and_under_a_strict_policy(url):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with fetch(f"{url}any/prefix/?x=1") as page:
        assert b"<title>Cribbage" in page.read()
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    for path in ("../web.py", "%2e%2e%2fweb.py", "types.d.ts"):
        with pytest.raises(OSError, match="404"):
            fetch(url + path)
    assert sum(file.stat().st_size for file in web.PAGE.iterdir()) < 50_000


@pytest.mark.parametrize(
    "text",
    [
        "k7qm3xw0",
        "K7QM-3XWO",
        " k7qm 3xw0.",
        "K7QM\u20133XW0",
        "<http://h:1/#K7QM-3XW0>",
        "H:1#k7qm3xwo",
    ],
)
def test_a_code_is_taken_however_it_is_written(text):
    assert codes.read_invitation(text) == ("http://h:1/" if "#" in text else None, "K7QM-3XW0")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "K7QM",
        "UUUU-UUUU",
        "http://h/",
        "ftp://h/#K7QM3XW0",
        "http://h:x/#K7QM3XW0",
        "http://[/#K7QM3XW0",
    ],
)
def test_a_malformed_invitation_is_refused(text):
    with pytest.raises(CribbageError):
        codes.read_invitation(text)


def test_codes_use_all_of_their_40_bits():
    made = [codes.new_code().replace("-", "") for _ in range(2000)]
    assert [len(set(column)) for column in zip(*made, strict=True)] == [32] * 8


def test_the_home_address_is_a_real_adapters():
    listed = {
        "lo": "127.0.0.1",
        "docker0": "192.168.99.1",
        "wlan0": "192.168.1.20",
        "eth1": "169.254.0.9",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()
    ]
    with patch("ifaddr.get_adapters", return_value=adapters):
        assert listening.home_address() == "192.168.1.20"
