"""Kills a server and cuts its lines at random moments, and plays over a slow line. On loopback.

python -m tests.benchmarks.resilience

The guests are the product's own client. Every event that one was told, and every move of its own
that was acknowledged, is then looked for in the games that the server kept. Each guest also counts
aloud, once a move, and must hear every number of its own, once and in order.
"""

import os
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
from cribbage.table.news import GameAdvanced
from cribbage.table.session import Session
from tests.support.tables import KEY, LOCAL, Player, Relay, first_offer, new_ticket

KILLS = CUTS = 100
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
        self.lines_said = 0
        self.own_lines_heard = []
        self.client = Client(self.session, greeting)
        while not self.session.lobby:
            self.client.exchange(wait=True)

    def run(self):
        while not self.stop.is_set():
            self.client.exchange()
            assert not self.session.final_error, self.session.final_error
            for news in self.client.news():
                self.note(news)
            self.answer(self.session.question)
        self.client.close()

    def note(self, news):
        own_name = self.session.ticket.identity.name
        if isinstance(news, Notice) and news.text and news.name == own_name:
            self.own_lines_heard.append(int(news.text))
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
            self.session.outbox.add(Say(str(self.lines_said)))
            self.lines_said += 1
        elif question.kind == "another":
            self.session.agree_to_another()
        else:
            self.client.exchange(wait=True)

    @property
    def lines_acknowledged(self):
        return self.lines_said - len(self.session.unanswered)

    @property
    def has_heard_each_line_once(self):
        heard = self.own_lines_heard
        return heard == list(range(len(heard))) and len(heard) >= self.lines_acknowledged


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


def seat_two(url, stop):
    """Open a table, and return its two guests."""
    host_ticket = new_ticket(url=url, role="host")
    terms = TableTerms(61, counting="self")
    opening = Open(1, host_ticket.identity.token, "A", ("person", "open"), terms, key=KEY)
    host = PlayingGuest(host_ticket, opening, stop)
    ticket = new_ticket(url=url)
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


def kills_and_cuts(folder):
    def serve(port):
        server = Player(folder / "server", "serve", "--port", port, CRIBBAGE_KEY=KEY)
        return server, server.wait_for(r"http://\S+/")

    server, url = serve(0)
    stop = Event()
    random = Random(1)
    try:
        with closing(Relay(url)) as relay:
            guests = [guest for _ in range(TABLES) for guest in seat_two(relay.url, stop)]
            for guest in guests:
                guest.start()
            for is_kill in random.sample([True] * KILLS + [False] * CUTS, KILLS + CUTS):
                wait_for_a_move(guests)  # A fault proves something only while moves are flowing.
                time.sleep(random.uniform(0, 0.1))
                if is_kill:
                    server.kill()
                    server, _ = serve(urlsplit(url).port)
                else:
                    relay.cut()
            assert all(guest.is_alive() for guest in guests)
            stop.set()
            for guest in guests:
                guest.join(10)
    finally:
        server.kill()
    with table_store.opened(folder / "server" / "served.sqlite3") as store:
        wrong = sum(len(games_that_differ(guest, store)) for guest in guests)
    moves = count_moves(guests)
    print(f"{KILLS} kills and {CUTS} cuts: {moves} acknowledged moves, {wrong} games that differ")
    lines = sum(guest.lines_acknowledged for guest in guests)
    garbled = [guest for guest in guests if not guest.has_heard_each_line_once]
    print(f"{lines} acknowledged lines of chat, {len(garbled)} guests with one lost or doubled")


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
        kills_and_cuts(Path(name))
