"""Where `host` listens, what it remembers of that, and how a server's file is left."""

import json
import os
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from unittest.mock import patch

import pytest

from cribbage.net import listening
from tests.support.commands import posix_only, run
from tests.support.tables import KEY, LOCAL

TABLE = ("--seats", "Ann,computer", "--port", 0)
has_more_loopback = pytest.mark.skipif(sys.platform != "linux", reason="It needs 127.0.0.2.")


def host(*options, home="127.0.0.2"):
    """The addresses that it asks to listen on, and what it says."""
    asked = []
    listen = listening.listen

    def on_loopback(address, port):
        asked.append(address)
        return listen(address if address.startswith("127.") else "127.0.0.1", port)

    with (
        patch.object(listening, "listen", on_loopback),
        patch.object(listening, "home_addresses", return_value=[home]),
    ):
        result = run("host", *options)
    assert "Discard 2" in result.out, result
    return asked, result.words


@has_more_loopback
def test_a_host_listens_only_where_the_link_points_and_finds_that_again():
    for options, home in ((TABLE, "127.0.0.2"), ((), "127.0.0.3")):
        asked, words = host(*options, home=home)
        assert asked == [home, "127.0.0.1"]
        assert f"http://{home}:" in words
    assert host(home="127.0.0.1")[0] == ["127.0.0.1"]
    for options in (("--listen", "0.0.0.0"), ()):
        assert host(*options)[0] == ["0.0.0.0"]
    assert host("--listen", "")[0] == ["127.0.0.2", "127.0.0.1"]


@has_more_loopback
def test_a_table_stored_with_the_old_default_gets_the_new_one(save):
    host(*TABLE)
    (file,) = save.parent.glob("seats/*.json")
    old = {"listen": "0.0.0.0", "port": 0, "public_url": None, "trust_proxy": False}
    file.write_text(json.dumps(json.loads(file.read_text()) | {"serving": old}))
    assert host()[0] == ["127.0.0.2", "127.0.0.1"]


@has_more_loopback
def test_a_tunnel_is_said_to_be_reused_until_it_is_dropped():
    asked, words = host(*TABLE, "--public-url", "https://t.test", "--trust-proxy")
    assert asked == ["127.0.0.1"]
    assert "still has" not in words
    assert "still has --public-url https://t.test/ and --trust-proxy." in host()[1]
    for options in (("--public-url", ""), ()):
        asked, words = host(*options)
        assert len(asked) == 2
        assert "still has" not in words
        assert "t.test" not in words


def test_a_table_that_the_host_has_left_for_another_is_closed(player, client):
    old = re.search(r"#(\S+)", run("host", *LOCAL, "--seats", "Ann,computer").out)[1]
    url = player("data/cribbage", "host", *LOCAL, "--new").link.split("#")[0]
    for refusal in (
        client(url).hello(old).next(),
        client(url).send("look", version=1, code=old).next(),
    ):
        assert refusal["reason"] == "closed"
        assert "opened another" in refusal["message"]
    assert client(url).open(key="").next()["reason"] == "key"


@posix_only
@pytest.mark.parametrize("number", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_server_can_be_backed_up_as_it_runs_and_leaves_one_whole_file(
    player, table, tmp_path, number
):
    server = player("server", "serve", "--port", 0, CRIBBAGE_KEY=KEY)
    ann, _ = table(server.wait_for(r"http://\S+/"))
    file = tmp_path / "server" / "served.sqlite3"
    with closing(sqlite3.connect(file)) as running:
        running.execute("VACUUM INTO ?", [str(tmp_path / "backup")])
    server.process.send_signal(getattr(signal, number))
    assert server.exit_code() in (130, -getattr(signal, number))
    assert len(server.out.strip().splitlines()) == 1
    with pytest.raises(Exception, match="going away"):  # With no goodbye, so guests try again.
        ann.next("error")
    for copy in (tmp_path / "backup", shutil.copy(file, tmp_path / "copy")):
        with closing(sqlite3.connect(copy)) as database:
            assert database.execute("SELECT count(*) FROM games").fetchone() == (1,)


@pytest.mark.parametrize("name", ["hosted.sqlite3", "hosted.sqlite3-shm"])
def test_the_file_that_is_read_only_is_named_and_allowing_writing_mends_it(save, name):
    run("host", *LOCAL, "--seats", "Ann,computer")
    file = save.with_name(name)
    before = os.access
    file.touch()
    files = set(save.parent.iterdir())
    # The tests may be run by root, whom no mode stops.
    with patch("os.access", lambda path, mode: path != file and before(path, mode)):
        refused = run("host")
    assert refused.code == 1
    assert f"read-only:\n  {file}\n" in refused.err
    assert "aside" not in refused.err
    assert set(save.parent.iterdir()) == files
    assert "Discard 2" in run("host").out
