"""Kills a server, cuts its lines and locks its disk at random moments, and plays over a slow line.

python -m tests.benchmarks.resilience

It is all on loopback, and the guests are the product's own client. Every event that one was told,
and every move of its own that was acknowledged, is then looked for in the games that the server
kept. Each guest also counts aloud, once a move. Both at the table must hear each number once,
unless its sender was told that it was not sent, and then neither may.
"""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Thread
from urllib.parse import urlsplit

from cribbage.net.client import Client
from cribbage.rules import events, json_form
from cribbage.rules.moves import Offer
from cribbage.store import table_store
from cribbage.table.messages import Hello, Notice, Open, Say, TableTerms
from cribbage.table.news import GameAdvanced, RequestRefused
from cribbage.table.session import Session
from tests.support.page import LossyRelay
from tests.support.tables import KEY, LOCAL, Player, Relay, first_offer, new_ticket

FAULTS = ["kill"] * 100 + ["cut"] * 100 + ["lock"] * 25
LOCK_SECONDS = (2.5, 4.5)
"""A lock lasts between these, which is longer than the server waits for one."""
SETTLING_SECONDS = 5
TABLES = 6
DELAY = 0.3


class PlayingGuest(Thread):
    """Plays game after game with the product's own client, and notes what the server confirms."""

    def __init__(self, ticket, greeting, stop):
        super().__init__(daemon=True)
        self.session = Session(ticket)
        self.stop = stop
        self.games = {}
        self.acknowledged = []
        """The game's number and the offer, for each move that an update has confirmed."""
        self.unacknowledged = None
        """The turn and the offer of the move that is on its way."""
        self.is_to_speak = Event()
        self.lines_said = 0
        self.lines_refused = set()
        self.lines_heard = {"A": [], "B": []}
        self.client = Client(self.session, greeting)
        while not self.session.lobby:
            self.client.exchange(wait=True)

    def run(self):
        while not self.stop.is_set():
            self.take_news()
            self.answer(self.session.question)
            if self.is_to_speak.is_set():
                self.is_to_speak.clear()
                self.session.outbox.add(Say(str(self.lines_said)))
                self.lines_said += 1
        settled = time.monotonic() + SETTLING_SECONDS
        while time.monotonic() < settled:
            self.take_news(wait=True)
        self.client.close()

    def take_news(self, wait=False):
        self.client.exchange(wait)
        assert not self.session.final_error, self.session.final_error
        for news in self.client.news():
            self.note(news)

    def note(self, news):
        if isinstance(news, Notice) and news.text:
            self.lines_heard[news.name].append(int(news.text))
        if isinstance(news, RequestRefused) and isinstance(news.request, Say):
            self.lines_refused.add(int(news.request.text))
        if isinstance(news, GameAdvanced):
            self.games[news.game.number] = news.game
            if self.unacknowledged:
                turn, offer = self.unacknowledged
                if news.game.shown.turn > turn:
                    self.acknowledged.append((news.game.number, offer))
                    self.unacknowledged = None

    def answer(self, question):
        if question.is_move:
            offer = json_form.read(Offer, first_offer(json_form.plain(question.view)))
            self.unacknowledged = (self.session.game.shown.turn, offer)
            self.session.answer(offer)
            self.is_to_speak.set()
        elif question.kind == "another":
            self.session.agree_to_another()
        else:
            self.client.exchange(wait=True)

    @property
    def lines_acknowledged(self):
        assert self.session.unanswered == []
        return [line for line in range(self.lines_said) if line not in self.lines_refused]

    def has_heard_each_line_once(self, speaker):
        name = speaker.session.ticket.identity.name
        return sorted(self.lines_heard[name]) == speaker.lines_acknowledged


def games_that_differ(guest, store):
    """Return the numbers of the guest's games that the server has not kept as they were told."""
    seat = guest.session.lobby.seat
    differing = []
    for number, seen in guest.games.items():
        game = store.game(guest.session.ticket.code, number).game
        made = [offer for made_in, offer in guest.acknowledged if made_in == number]
        kept = [Offer(move.cards, move.claim) for move in game.moves_of(seat)]
        told = events.seen_by(seen.received, seat)
        in_flight = 0 if seen.view().ask == "over" else 1
        has_same_moves = kept[: len(made)] == made and len(kept) <= len(made) + in_flight
        has_same_events = events.seen_by(game.events, seat)[: len(told)] == told
        if not (has_same_moves and has_same_events):
            differing.append(number)
    return differing


def seat_two(url, far_url, stop):
    """Open a table, and return its two guests: A, and B who comes by the far address."""
    host_ticket = new_ticket(url=url, role="host")
    terms = TableTerms(61, counting="self")
    opening = Open(1, host_ticket.identity.token, "A", ("person", "open"), terms, key=KEY)
    host = PlayingGuest(host_ticket, opening, stop)
    ticket = new_ticket(url=far_url)
    hello = Hello(1, host_ticket.code, ticket.identity.token, "B", notices=0)
    return [host, PlayingGuest(ticket, hello, stop)]


def count_moves(guests):
    return sum(len(guest.acknowledged) for guest in guests)


def wait_for_a_move(guests):
    moves = count_moves(guests)
    deadline = time.monotonic() + 20
    while count_moves(guests) == moves:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def lock_while_one_is_away(path, tables, far_relay, seconds):
    """Hold the server's file as another program might. Meanwhile each A talks, and B is cut off."""
    with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        far_relay.loses = "up down"
        for talker, _ in tables:
            talker.is_to_speak.set()
        time.sleep(seconds)
    far_relay.loses = ""
    far_relay.cut()


def kills_cuts_and_locks(folder):
    tables_file = folder / "server" / "served.sqlite3"

    def serve(port):
        server = Player(folder / "server", "serve", "--port", port, CRIBBAGE_KEY=KEY)
        return server, server.wait_for(r"http://\S+/")

    server, url = serve(0)
    stop = Event()
    random = Random(1)
    try:
        with closing(Relay(url)) as relay, closing(LossyRelay(url)) as far_relay:
            tables = [seat_two(relay.url, far_relay.url, stop) for _ in range(TABLES)]
            guests = [guest for table in tables for guest in table]
            for guest in guests:
                guest.start()
            for fault in random.sample(FAULTS, len(FAULTS)):
                wait_for_a_move(guests)  # A fault proves something only while moves are flowing.
                time.sleep(random.uniform(0, 0.1))
                if fault == "kill":
                    server.kill()
                    server, _ = serve(urlsplit(url).port)
                elif fault == "cut":
                    relay.cut()
                    far_relay.cut()
                else:
                    seconds = random.uniform(*LOCK_SECONDS)
                    lock_while_one_is_away(tables_file, tables, far_relay, seconds)
            assert all(guest.is_alive() for guest in guests)
            stop.set()
            for guest in guests:
                guest.join(4 * SETTLING_SECONDS)
    finally:
        server.kill()
    with table_store.opened(tables_file) as store:
        wrong = sum(len(games_that_differ(guest, store)) for guest in guests)
    moves = count_moves(guests)
    faults = ", ".join(f"{FAULTS.count(fault)} {fault}s" for fault in dict.fromkeys(FAULTS))
    print(f"{faults}: {moves} acknowledged moves, {wrong} games that differ")
    lines = sum(len(guest.lines_acknowledged) for guest in guests)
    refused = sum(len(guest.lines_refused) for guest in guests)
    garbled = [
        guest
        for table in tables
        for guest in table
        if not all(guest.has_heard_each_line_once(speaker) for speaker in table)
    ]
    print(f"{lines} lines of chat acknowledged and {refused} refused")
    print(f"{len(garbled)} guests with a line lost or doubled")


def slow_line(folder, delay):
    ann = Player(folder / f"ann {delay}", "host", *LOCAL, "--to", 61, "--seed", "slow")
    try:
        with closing(Relay(ann.link, delay)) as relay:
            started = time.perf_counter()
            bob = Player(folder / f"bob {delay}", "join", f"{relay.url}#{ann.link[-9:]}")
            assert (bob.exit_code(), ann.exit_code()) == (0, 0), bob.out
    finally:
        ann.kill()
    print(f"a game to 61 with {1e3 * delay:.0f} ms each way: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        os.environ["CRIBBAGE_DATA"] = name
        for delay in (0, DELAY):
            slow_line(Path(name), delay)
        kills_cuts_and_locks(Path(name))
