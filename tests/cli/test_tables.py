"""The options of `host`, `join` and `serve` reach the table."""

from tests.support.commands import run
from tests.support.tables import KEY, LOCAL


def test_host_opens_the_table_that_its_options_ask_for(player, client):
    options = "--to 61 --count self --match 3 --level easy --stinkhole --hints --seed s --players 4"
    ann = player("ann", "host", *LOCAL, "--name", "Ann", *options.split())
    url, code = ann.link.split("#")
    lobby = client(url).hello(code).next("lobby")
    assert lobby["terms"] == {
        "target": 61, "counting": "self", "match": 3, "level": "easy", "stinkhole": True,
        "hints": True,
    }  # fmt: skip
    names = [chair["name"] for chair in lobby["chairs"]]
    assert names == ["Ann", "Bob", None, None]
    assert lobby["fixed_cards"] is True


def test_join_takes_a_code_in_two_words_a_server_and_a_seat(url, client, player):
    ann = client(url).open("person,open,open")
    code = ann.next("lobby")["code"]
    player("bob", "join", *code.split("-"), "--server", url, "--seat", 3, "--name", "Bob")
    assert [chair["name"] for chair in ann.next("lobby")["chairs"]] == ["Ann", None, "Bob"]


def test_serve_needs_a_key():
    refused = run("serve", "--port", 0)
    assert refused.code == 1
    assert "CRIBBAGE_KEY" in refused.err


def test_serve_listens_on_loopback_and_names_its_public_address(player, client):
    public = "https://cribbage.example/one/"
    server = player("server", "serve", "--port", 0, "--public-url", public, CRIBBAGE_KEY=KEY)
    url = server.wait_for(rf"http://127\.0\.0\.1:\d+/(?= as {public})")
    assert ":4121/" not in url
    assert client(url).open().next()["type"] == "lobby"
    assert client(url).open(key="wrong").next()["reason"] == "key"
