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


class Guest(Thread):
    def __init__(self, ticket, greeting, stop):
        super().__init__(daemon=True)
        self.session = Session(ticket)
        self.stop = stop
        self.made = []
        self.games = {}
        self.said = 0
        self.heard = []
        self.client = Client(self.session, greeting)
        while not self.session.lobby:
            self.client.exchange(wait=True)

    def run(self):
        session = self.session
        offered = None
        while not self.stop.is_set():
            self.client.exchange()
            assert not session.final_error, session.final_error
            for news in self.client.news():
                if (
                    isinstance(news, Notice)
                    and news.text
                    and news.name == session.ticket.identity.name
                ):
                    self.heard.append(int(news.text))
                if isinstance(news, GameAdvanced):
                    self.games[news.game.number] = news.game
                    if offered and news.game.shown.turn > offered[0]:
                        self.made.append((news.game.number, offered[1]))
                        offered = None
            question = session.question
            if question.is_move:
                offer = json_form.read(Offer, first_offer(json_form.plain(question.view)))
                offered = session.game.shown.turn, offer
                session.answer(offer)
                session.outbox.add(Say(str(self.said)))
                self.said += 1
            elif question.kind == "another":
                session.agree_to_another()
            else:
                self.client.exchange(wait=True)
        self.client.close()


def audit(guest, store):
    """How many of its moves were acknowledged, and how many of its games differ from the kept."""
    me = guest.session.lobby.seat
    wrong = 0
    for number, seen in guest.games.items():
        game = store.game(guest.session.ticket.code, number).game
        made = [offer for made_in, offer in guest.made if made_in == number]
        kept = [Offer(move.cards, move.claim) for move in game.moves_of(me)]
        told = events.seen_by(seen.received, me)
        in_flight = 0 if seen.view().ask == "over" else 1
        wrong += not (
            kept[: len(made)] == made
            and len(kept) <= len(made) + in_flight
            and events.seen_by(game.events, me)[: len(told)] == told
        )
    return len(guest.made), wrong


def kills_and_cuts(folder):
    def serve(port):
        server = Player(folder / "server", "serve", "--port", port, CRIBBAGE_KEY=KEY)
        return server, server.wait_for(r"http://\S+/")

    (server, url) = serve(0)
    stop = Event()
    guests = []
    random = Random(1)
    try:
        with closing(Relay(url)) as relay:
            for _ in range(TABLES):
                host, guest = (new_ticket(url=relay.url, role=role) for role in ("host", "guest"))
                terms = TableTerms(61, counting="self")
                guests.append(
                    Guest(
                        host,
                        Open(1, host.identity.token, "A", ("person", "open"), terms, key=KEY),
                        stop,
                    )
                )
                guests.append(
                    Guest(guest, Hello(1, host.code, guest.identity.token, "B", notices=0), stop)
                )
            for guest in guests:
                guest.start()
            for kill in random.sample([True] * KILLS + [False] * CUTS, KILLS + CUTS):
                moves = sum(len(g.made) for g in guests)
                deadline = time.monotonic() + 20
                while sum(len(g.made) for g in guests) == moves:  # Strike only while moves flow.
                    assert time.monotonic() < deadline
                    time.sleep(0.001)
                time.sleep(random.uniform(0, 0.1))
                if kill:
                    server.kill()
                    server, _ = serve(url.split(":")[2].rstrip("/"))
                else:
                    relay.cut()
            assert all(guest.is_alive() for guest in guests)
            stop.set()
            for guest in guests:
                guest.join(10)
    finally:
        server.kill()
    with table_store.opened(folder / "server" / "served.sqlite3") as store:
        moves, wrong = map(sum, zip(*(audit(guest, store) for guest in guests), strict=True))
    print(f"{KILLS} kills and {CUTS} cuts: {moves} acknowledged moves, {wrong} games that differ")
    answered = [guest.said - len(guest.session.unanswered) for guest in guests]
    garbled = sum(
        guest.heard != list(range(len(guest.heard))) or len(guest.heard) < lines
        for guest, lines in zip(guests, answered, strict=True)
    )
    print(f"{sum(answered)} acknowledged lines of chat, {garbled} guests with one lost or doubled")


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
