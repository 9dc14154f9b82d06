"""Who gets in, and the limits."""

import gc
import json
import socket
import sqlite3
import urllib.request
from contextlib import ExitStack, closing
from random import Random
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock, patch
from urllib.parse import urlsplit

import pytest
import websockets
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cribbage.errors import CribbageError
from cribbage.net import hosting, listening, web
from cribbage.net.guest_connection import GuestConnection
from cribbage.net.server import ServerSettings
from cribbage.store.table_store import TableStore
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
    with patch("cribbage.net.guess_limiter._WINDOW_SECONDS", 0):
        assert client(url).hello(WRONG).next()["reason"] == "code"


def test_a_trusted_proxy_is_believed_only_for_the_address_that_it_adds(serve, client):
    url = serve(trust_proxy=True, wrong_codes_a_minute=1)
    chains = ["192.0.2.7, 192.0.2.1", "192.0.2.8, 192.0.2.1", "192.0.2.2"]
    tries = [
        client(url, additional_headers={"X-Forwarded-For": c}).hello(WRONG).next() for c in chains
    ]
    assert [error["reason"] for error in tries] == ["code", "busy", "code"]


def test_a_silent_or_long_winded_connection_is_dropped(url, client):
    # The server has started already, so a handshake still has the usual time.
    with patch.object(Limits, "hello_seconds", 0):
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
    GuestConnection(line, Limits()).send_raw({})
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
        *({"type": kind, "seat": 0} for kind in ("sit", "remove", "standin", "start", "here")),
        {"type": "ask_pass", "seat": 5, "id": "a"},
        {"type": "ready", "game": 1},
        {"type": "say", "text": "hi"},
        {"type": "ask", "about": "review"},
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
        first | {"type": "hello", "code": ann.lobby["code"], "pass": "p", "key": "k"},
        {"type": "look", "version": 1, "code": ann.lobby["code"], "pass": "p"},
        first
        | {"type": "open", "key": KEY, "seats": ["person", "open"], "seed": "s", "terms": terms},
    ):
        for value in spoiled(request):
            stranger = client(url)
            stranger.socket.send(json.dumps(value))
            assert stranger.next()["type"] in ("error", "lobby", "glimpse")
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
    assert sum(map(len, web._page_files().values())) < 120_000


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
    assert codes.read_link(text) == ("http://h:1/" if "#" in text else None, "K7QM-3XW0", None)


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
        codes.read_link(text)


def test_codes_use_all_of_their_40_bits():
    made = [codes.new_code().replace("-", "") for _ in range(2000)]
    assert [len(set(column)) for column in zip(*made, strict=True)] == [32] * 8


@pytest.fixture(autouse=True)
def no_real_adapters(monkeypatch):
    """This machine's own may have the same name as a mock adapter, and be down."""
    monkeypatch.setattr("psutil.net_if_stats", dict)


def adapters(listed):
    """Each has its driver's name, the address's name after any slash, and the address."""
    return [
        SimpleNamespace(
            nice_name=name.split("/")[0],
            ips=[SimpleNamespace(ip=ip, nice_name=name.split("/")[-1])],
        )
        for name, ip in listed.items()
    ]


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("lo", "127.0.0.1"),
        ("eth1", "169.254.0.9"),
        ("docker0", "192.168.99.1"),
        ("bridge100", "192.168.64.1"),
        ("lxdbr0", "10.200.0.1"),
        ("podman0", "10.88.0.1"),
        ("ztabc123", "192.168.192.5"),
        ("Meta", "198.18.0.1"),
        ("eth2", "100.100.0.1"),
        ("WireGuard Tunnel/work", "192.168.7.2"),
        ("TAP-Windows Adapter V9/Ethernet 2", "192.168.255.6"),
        ("Some driver/vEthernet (WSL)", "192.168.160.1"),
    ],
)
@pytest.mark.parametrize("home", ["10.0.0.5", "172.20.10.2", "192.0.2.4"])
def test_the_link_names_the_address_that_a_phone_can_reach(name, address, home):
    with patch("ifaddr.get_adapters", return_value=adapters({name: address, "wlan0": home})):
        assert listening.home_address() == home


def test_of_two_real_adapters_the_likelier_home_network_wins():
    listed = {"eth0": "172.17.0.2", "eth1": "10.1.1.1", "wlan0": "192.168.1.20"}
    for expected in ("192.168.1.20", "10.1.1.1", "172.17.0.2", "127.0.0.1"):
        with patch("ifaddr.get_adapters", return_value=adapters(listed)):
            assert listening.home_address() == expected
        listed = {name: ip for name, ip in listed.items() if ip != expected}


def adapters_that_are(**is_up):
    states = {name: SimpleNamespace(isup=state) for name, state in is_up.items()}
    return patch("psutil.net_if_stats", return_value=states)


def test_an_adapter_that_is_down_is_passed_over():
    listed = {"Realtek GbE/Ethernet": "192.168.1.20", "Intel AX201/WiFi": "10.0.0.5"}
    with patch("ifaddr.get_adapters", return_value=adapters(listed)):
        with adapters_that_are(Ethernet=True, WiFi=True):
            assert listening.home_addresses() == ["192.168.1.20", "10.0.0.5"]
        with adapters_that_are(Ethernet=False, WiFi=True):
            assert listening.home_addresses() == ["10.0.0.5"]
        with adapters_that_are(Ethernet=False, WiFi=False):
            assert listening.home_address() == "127.0.0.1"
        with patch("psutil.net_if_stats", side_effect=PermissionError):
            assert listening.home_address() == "192.168.1.20"


def test_only_an_address_of_this_machine_can_be_listened_on():
    assert listening.can_listen_on("127.0.0.1")
    with patch("socket.socket.bind", side_effect=OSError):
        assert not listening.can_listen_on("127.0.0.1")


def test_a_connection_sends_small_messages_at_once():
    with (
        listening.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def raw(url, request):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as line:
        line.sendall(request.encode())
        return line.makefile("rb").read()


@pytest.mark.parametrize("path", ["/", "/missing"])
@pytest.mark.skipif(websockets.__version__ < "17", reason="It needs websockets 17.")
def test_head_is_answered_without_a_body(url, path):
    get, head = (raw(url, f"{verb} {path} HTTP/1.1\r\nHost: h\r\n\r\n") for verb in ("GET", "HEAD"))
    body = get.partition(b"\r\n\r\n")[2]
    assert body
    assert head.partition(b"\r\n\r\n")[2] == b""
    assert f"Content-Length: {len(body)}".encode() in head


def test_the_policy_names_the_pages_own_websocket_and_nothing_that_a_visitor_slips_in(url):
    assert b"'self' ws://h:1 wss://h:1\r\n" in raw(url, "GET / HTTP/1.1\r\nHost: h:1\r\n\r\n")
    assert b"evil" not in raw(url, "GET / HTTP/1.1\r\nHost: h; script-src evil\r\n\r\n")


def test_closed_is_the_last_word_and_a_silent_connection_does_not_hold_it_up(tmp_path, table):
    with ExitStack() as stack:
        with served(tmp_path / "own", hello_seconds=1000) as url:
            _, bob = table(url)
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))
            bob.sync()
        assert [json.loads(text).get("reason") for text in bob.socket][-1:] == ["closed"]


def test_a_visit_without_a_move_renews_a_tables_thirty_days(tmp_path, table, client):
    with served(tmp_path / "old") as url:
        ann, _ = table(url)
    for _ in range(2):
        with closing(sqlite3.connect(tmp_path / "old")) as database, database:
            database.execute("UPDATE tables SET used = used - 20 * 86400")
        with served(tmp_path / "old") as url:
            assert client(url, ann.token).hello(ann.lobby["code"]).next()["type"] == "lobby"


@pytest.mark.parametrize(
    ("damage", "guest_hears", "owner_hears"),
    [
        ("UPDATE games SET record = '{'", "damaged", "game 1 cannot be opened: it is cut short"),
        ("UPDATE tables SET seating = '{}'", "damaged", '"code" is missing'),
        ("UPDATE games SET record = replace(record, 'ion\": 1', 'ion\": 9')", "upgrade", "newer"),
    ],
)
def test_a_damaged_row_is_named_to_whoever_runs_the_server(
    tmp_path, table, client, damage, guest_hears, owner_hears
):
    with served(tmp_path / "old") as url:
        ann, _ = table(url)
    with closing(sqlite3.connect(tmp_path / "old")) as database, database:
        database.execute(damage)
    complaints = []
    with served(tmp_path / "old", log_error=complaints.append) as url:
        for _ in range(2):
            error = client(url, ann.token).hello(ann.lobby["code"]).next()
            assert error["reason"] == "busy"
            assert guest_hears in error["message"]
    assert [owner_hears in str(complaint) for complaint in complaints] == [True]


def test_a_full_disk_is_named_to_whoever_runs_the_server_once_each_time(serve, table):
    complaints = []
    ann, bob = table(serve(log_error=complaints.append))
    for person in (ann, bob):
        with patch.object(TableStore, "save", side_effect=CribbageError("The disk is full.")):
            assert person.move().move().sync() == ["unsaved"] * 2
        assert person.move().sync() == []
    assert [str(complaint) for complaint in complaints] == ["The disk is full."] * 2


def test_a_pages_hello_with_since_is_answered_whole(url, table, client):
    ann, bob = table(url)
    ann.move().sync()
    page = client(url, bob.token).hello(bob.lobby["code"], page=True, game=1, since=2, read=1)
    assert page.next("step")["game"] == 1
    assert page.sync() + ann.sync() == []


def look(client, code, **more):
    return client.send("look", version=1, code=code, **more).next()


def test_a_look_says_whose_table_it_is_and_takes_nothing(url, client):
    ann = client(url).open("person,open,computer")
    code = ann.next("lobby")["code"]
    seat_pass = ann.send("ask_pass", seat=0).next("pass")["pass"]
    seen = look(client(url), code.lower(), **{"pass": seat_pass})
    assert [seen[key] for key in ("host", "players", "open_seats", "name")] == ["Ann", 3, 1, "Ann"]
    client(url).hello(code).next("lobby")
    assert (look(client(url), code)["open_seats"], look(client(url), code)["name"]) == (0, None)
    assert client(url).hello(code, None, **{"pass": seat_pass}).next()["seat"] == 0


def test_wrong_looks_passes_and_keys_count_as_wrong_codes(serve, table, client):
    url = serve(wrong_codes_a_minute=4)
    ann, _ = table(url)
    code = ann.lobby["code"]
    wrong = {"pass": "0" * 32}
    tries = [
        look(client(url), WRONG),
        look(client(url), code, **wrong),
        client(url).hello(code, **wrong).next(),
        client(url).hello(code, key="wrong").next(),
        look(client(url), code),
    ]
    assert [error["reason"] for error in tries] == ["code", "code", "code", "key", "busy"]
    assert client(url, ann.token).hello(code, key="wrong", **wrong).next()["type"] == "lobby"


def test_guesses_that_come_together_get_no_more_tries(serve, client):
    url = serve(wrong_codes_a_minute=3)
    guessers = [client(url) for _ in range(12)]
    for number, guesser in enumerate(guessers):
        guesser.hello(f"{number:08}")
    assert [guesser.next()["reason"] for guesser in guessers].count("code") == 3


def test_a_request_that_is_not_known_says_to_upgrade(url, table):
    assert "Upgrade" in table(url)[0].send("reopen", seat=0).next("error")["message"]


@pytest.mark.parametrize(
    "end", ["K7QM-3XW0/abc", "http://h:1/#k7qm3xw0/abc/", "'h:1#K7QM-3XW0/a bc'"]
)
def test_a_seats_link_is_the_tables_a_slash_and_the_pass(end):
    assert codes.read_link(end)[1:] == ("K7QM-3XW0", "abc")


def test_an_address_that_is_given_twice_is_listened_on_once():
    with patch.object(listening, "listen", wraps=listening.listen) as listen:
        (only,) = listening.listen_on_all(["127.0.0.1", "127.0.0.1"], 0)
    with only:
        assert only.getsockname()[0] == "127.0.0.1" and listen.call_count == 1


def test_a_hosts_own_server_has_closed_its_other_tables(tmp_path, client):
    with served(tmp_path / "tables") as url:
        codes_made = [client(url).open().next("lobby")["code"] for _ in range(2)]
    with listening.listen("127.0.0.1", 0) as listener:
        service = hosting.Service(tmp_path / "tables", [listener], ServerSettings(), Mock(), print)
        with hosting.in_background(service, only_table=codes_made[1]):
            url = listening.url_of(listener, for_others=False)
            old, new = (client(url).hello(code).next() for code in codes_made)
    assert (old["reason"], new["type"]) == ("closed", "lobby")


def test_a_standing_server_seldom_stops_to_look_through_all_of_its_memory(tmp_path):
    usual = gc.get_threshold()
    with listening.listen("127.0.0.1", 0) as listener, patch("gc.set_threshold") as set_threshold:
        service = hosting.Service(tmp_path / "tables", [listener], ServerSettings(KEY), None, print)
        with pytest.raises(KeyboardInterrupt):
            hosting.serve_forever(service, on_ready=Mock(side_effect=KeyboardInterrupt))
    set_threshold.assert_called_once_with(*usual[:2], 100)
