"""The product's own client: its line, its ticket and its history."""

import time
from http import HTTPStatus
from threading import Thread
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from websockets.sync.server import serve as serve_sockets

from cribbage.errors import CribbageError
from cribbage.net.client import Client
from cribbage.net.connection import Connection, fetch_summary
from cribbage.rules import json_form
from cribbage.rules.moves import Offer
from cribbage.store import history, tickets
from cribbage.store.table_store import TableStore
from cribbage.store.tickets import Ticket
from cribbage.table.messages import Error, Look, Open, Say, TableTerms
from cribbage.table.news import ConnectionChanged
from cribbage.table.session import NONSENSE, Session
from tests.support.tables import KEY, PATIENCE, Relay, first_offer, new_ticket, served


@pytest.fixture(autouse=True)
def no_delays(monkeypatch):
    """These tests wait for the server, and never for a pause or for a ticket to reach the disk."""
    monkeypatch.setattr("cribbage.net.client._WAIT_SECONDS", 0.005)
    monkeypatch.setattr("cribbage.net.client._RETRY_SECONDS", 0)
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


@pytest.fixture
def sit(stack):
    def seated(url, code=None):
        session = Session(new_ticket(code or "", url))
        greeting = replace(session.hello(), name="Bob")
        if not code:
            terms = TableTerms(61, "easy", "auto")
            greeting = Open(1, greeting.token, "Ann", ("person", "computer"), terms, "demo", KEY)
        client = Client(session, greeting)
        stack.callback(client.close)
        return client

    return seated


def follow(client, until, plays=False):
    """Run the client until that is so, and return the news that came meanwhile."""
    session = client.session
    news = []
    deadline = time.monotonic() + PATIENCE
    while not until():
        assert time.monotonic() < deadline
        client.exchange(wait=not plays or session.question.kind in ("wait", "lobby", "rematch"))
        news += client.news()
        if plays and session.question.is_move:
            view = json_form.plain(session.question.view)
            session.answer(json_form.read(Offer, first_offer(view)))
        session.read_on()
    return news


def to_the_end(client):
    return follow(client, lambda: client.session.question.kind == "another", plays=True)


def games_kept():
    with history.reading() as games:
        return len(list(games.latest()))


def test_a_dropped_line_is_made_again_and_the_game_reaches_the_history(url, sit, stack):
    relay = Relay(url)
    stack.callback(relay.close)
    client = sit(relay.url)
    follow(
        client, lambda: client.session.game and client.session.game.events_shown > 20, plays=True
    )
    assert tickets.load_all("guest")[0].bookmark.events_read == client.session.game.events_shown
    relay.cut()
    news = to_the_end(client)
    assert [item.is_up for item in news if isinstance(item, ConnectionChanged)] == [False, True]
    assert games_kept() == 1
    assert tickets.load_all("guest")[0].bookmark.is_finished


def test_a_game_that_ends_as_the_player_leaves_is_kept_but_stays_unread(url, sit):
    client = sit(url)
    with patch.object(history, "writing", side_effect=CribbageError("It is locked.")):
        news = to_the_end(client)
    assert ["when you next join" in one.message for one in news if isinstance(one, Error)] == [True]
    (ticket,) = tickets.load_all("guest")
    again = Client(session := Session(ticket), session.hello())
    while not session.endings:
        again.exchange(wait=True)
    again.close()
    assert games_kept() == 1
    assert session.game is None
    assert tickets.load_all("guest")[0].bookmark.last_recorded == 1


def test_a_ticket_that_cannot_be_written_is_complained_of_once(url, sit):
    client = sit(url)
    with patch.object(Ticket, "save", side_effect=CribbageError("The disk is full.")):
        errors = [item for item in to_the_end(client) if isinstance(item, Error)]
    assert [error.message for error in errors] == ["The disk is full."]


def test_a_ready_that_the_server_could_not_save_is_sent_again(url, sit):
    client = sit(url)
    session = client.session
    to_the_end(client)
    assert not client.has_work()
    with patch.object(TableStore, "save", side_effect=CribbageError("Full.")):
        session.agree_to_another()
        assert client.has_work()
        follow(client, lambda: session.outbox.has_postponed)
    follow(client, lambda: session.game.number == 2)


def test_the_hosts_goodbye_ends_the_line_for_good(tmp_path, sit):
    with served(tmp_path / "own") as url:
        client = sit(url)
        follow(client, lambda: client.session.lobby)
        client.session.outbox.add(Say("bye"))
    news = follow(client, lambda: client.session.final_error)
    assert client.session.final_error.refusal == "closed"
    assert ConnectionChanged(is_up=False) not in news


def test_a_server_that_stays_out_of_reach_is_given_up(url, sit):
    relay = Relay(url)
    client = sit(relay.url)
    follow(client, lambda: client.session.lobby)
    with patch("cribbage.net.connection._GIVE_UP_SECONDS", 0.001):
        relay.close()
        follow(client, lambda: client.session.final_error)
    assert "out of reach" in client.session.final_error.message


@pytest.fixture
def odd_server(stack):
    def started(says=(), status=None, location=None):
        def screen(connection, _request):
            if not status:
                return None
            response = connection.respond(status, "")
            if location:
                response.headers["Location"] = location
            return response

        def recite(line):
            line.recv()
            for message in says:
                line.send(message)

        server = stack.enter_context(serve_sockets(recite, "127.0.0.1", 0, process_request=screen))
        Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.socket.getsockname()[1]}/"

    return started


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"status": HTTPStatus.FOUND, "location": "/elsewhere"}, "HTTP 302. That is a redirect"),
        ({"status": HTTPStatus.FOUND, "location": "mailto:x"}, "cannot be reached"),
        ({"status": HTTPStatus.BAD_GATEWAY}, "HTTP 502. Is the host's game running?"),
        ({}, "did not answer as a table does"),
        ({"says": ['{"type": "done", "id": "a"}']}, NONSENSE.message),
        ({"says": ['{"type": "new"}', '{"type":"error","reason":"new","message":"No."}']}, "No."),
    ],
)
def test_a_server_that_gives_no_seat_is_explained(odd_server, sit, how, words):
    client = sit(odd_server(**how), "K7QM-3XWD")
    follow(client, lambda: client.session.final_error)
    assert words in client.session.final_error.message


def test_a_player_who_leaves_waits_for_what_was_asked_but_not_for_ever(url, sit):
    client = sit(url)
    follow(client, lambda: client.session.lobby)
    client.session.outbox.add(Say("bye"))
    client.finish_sending()
    assert not client.session.unanswered
    with patch.object(Connection, "send"), patch("cribbage.net.client._PARTING_SECONDS", 0.001):
        client.session.outbox.add(Say("lost"))
        client.finish_sending()
    assert [request.text for request in client.session.unanswered] == ["lost"]


def test_a_look_gives_a_summary_or_else_nothing(url, sit):
    client = sit(url)
    follow(client, lambda: client.session.lobby)
    assert fetch_summary(url, Look(1, client.session.lobby.code)).host == "Ann"
    assert fetch_summary(url, Look(1, "K7QM-3XWD")) is None
