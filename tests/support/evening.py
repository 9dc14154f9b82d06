"""Wires a private table to its guests' sessions, with no socket, thread or clock."""

from collections import deque

from msgspec.structs import replace

from cribbage.engine.levels import choose
from cribbage.errors import CribbageError
from cribbage.rules import json_form
from cribbage.rules.moves import Offer
from cribbage.store import save_format
from cribbage.store.tickets import Ticket
from cribbage.table import codes, messages
from cribbage.table.limits import Limits
from cribbage.table.messages import Error, Notice, Open, Refused, TableTerms
from cribbage.table.news import GameFinished
from cribbage.table.private_table import PrivateTable, TableState
from cribbage.table.seating import Seating
from cribbage.table.session import Session
from cribbage.table.stream import Guest
from tests.support.tables import first_offer, new_ticket


class Disk:
    """A table's storage in memory. Like the real one, it keeps only what JSON can spell."""

    def __init__(self):
        self.stored_seating = None
        self.games = {}
        self.is_full = False

    def save(self, seating, record):
        self.save_move(seating.code, seating.game_number, record)
        self.stored_seating = json_form.write(seating)

    def save_move(self, _code, number, record):
        if self.is_full:
            raise Refused("unsaved", "Full.")
        if record:
            self.games[number] = save_format.encode(record)

    def game(self, _code, number):
        return save_format.decode(self.games[number])

    def seating(self):
        return json_form.read(Seating, json_form.parse(self.stored_seating))


class Person:
    """One guest's device. What the table sends waits in `post` until it is taken in.

    `heard` then lists those reports, `shown` the session's news, and `history` the games recorded.
    """

    def __init__(self, evening, name, token=None):
        self.evening = evening
        self.name = name
        self.session = Session(new_ticket(evening.code, token=token))
        self.guest = None
        self.post = deque()
        self.heard = []
        self.shown = []
        self.history = []
        self.first_game = 0
        self.sent = []

    @property
    def seat(self):
        return self.session.lobby.seat

    @property
    def question(self):
        return self.session.question

    def connect(self, has_key=False, **more):
        self.guest = Guest(replace(self.session.hello(), **{"name": self.name} | more))
        try:
            self.evening.deliver(self.evening.table.arrive(self.guest, self.evening.now, has_key))
        except CribbageError as error:
            self.guest = None
            self.post.append(messages.as_error(error))
        return self

    def disconnect(self):
        """Drop the connection, and lose whatever was on its way."""
        guest = self.guest
        self.guest = None
        self.post.clear()
        if guest:
            self.evening.deliver(self.evening.table.depart(guest, self.evening.now))
            self.session.connection_dropped()

    def restart(self, **how):
        """End the program, and start it again with only its ticket."""
        self.disconnect()
        ticket = json_form.parse(json_form.write(self.session.ticket.as_json()))
        self.session = Session(Ticket.from_json(ticket), **how)
        self.shown = []
        return self

    def send(self, request):
        """Send a request past the outbox, and return the reasons of any refusals."""
        self.look()
        seen = len(self.heard)
        self.offer(request)
        self.look()
        return [report.refusal for report in self.heard[seen:] if isinstance(report, Error)]

    def take_in(self):
        """Give the session one report from the post, by way of JSON."""
        self.heard.append(messages.read_report(json_form.write(self.post.popleft())))
        self.session.receive(self.heard[-1])

    def flush(self):
        """Send what is in the outbox."""
        for request in self.session.take_requests():
            self.sent.append(request)
            self.offer(request)

    def offer(self, request):
        if self.guest:
            request = messages.read_request(json_form.write(request))
            self.evening.deliver(self.evening.table.request(self.guest, request, self.evening.now))

    def pass_to(self, seat):
        """Ask for a pass to that seat, and return it."""
        assert self.send(messages.AskPass(seat)) == []
        return self.heard[-1].seat_pass

    def show(self):
        for news in self.session.news():
            self.shown.append(news)
            if isinstance(news, GameFinished):
                self.history.append(news.number)
                self.session.note_recorded(news)

    def look(self):
        """Send and take in everything, and show the news."""
        self.flush()
        while self.post:
            self.take_in()
            self.flush()
        self.show()
        return self

    def answer(self):
        """Make a move or read on, if the game asks for either, and return whether it did."""
        question = self.question
        if question.is_move:
            offer = first_offer(json_form.plain(question.view))
            self.session.answer(json_form.read(Offer, offer))
        elif question.kind in ("confirm", "pause"):
            self.session.read_on()
        return question.is_move or question.kind in ("confirm", "pause")

    def notices(self):
        return [(news.kind, news.name) for news in self.shown if isinstance(news, Notice)]

    def chat(self):
        return [news.text for news in self.shown if isinstance(news, Notice) and news.text]


class Evening:
    """A table that Ann has opened, the people who have come to it, and a clock to put forward."""

    def __init__(self, seats="person,open", seed="demo", standing=True, waits=False, **terms):
        self.standing = standing
        self.disk = Disk()
        self.now = 0.0
        token = codes.new_token()
        terms = TableTerms(**{"target": 61, "level": "easy"} | terms)
        asked = Open(1, token, "Ann", tuple(seats.split(",")), terms, seed, wait_for_start=waits)
        self.code = PrivateTable.open(asked, self.disk)
        self.people = [Person(self, "Ann", token)]
        self.restart()
        self.people[0].connect()

    @classmethod
    def full(cls, seats="person,open", **how):
        """Return an evening with every open seat taken, and then each of its people."""
        evening = cls(seats, **how)
        for name in ("Bob", "Cy", "Di")[: seats.count("open")]:
            evening.join(name)
        return evening, *[person.look() for person in evening.people]

    @property
    def record(self):
        return self.disk.game(self.code, self.disk.seating().game_number)

    def join(self, name, **more):
        person = Person(self, name)
        self.people.append(person)
        person.first_game = self.table.seating.game_number
        if self.table.state is TableState.BETWEEN_GAMES:
            person.first_game += 1
        return person.connect(**more).look()

    def restart(self):
        """Restart the server from what is on the disk."""
        self.table = PrivateTable(self.disk.seating(), self.disk, Limits(), self.now, self.standing)
        for person in self.people:
            person.disconnect()

    def deliver(self, outgoing):
        for guest, report in outgoing:
            (person,) = [person for person in self.people if person.guest is guest]
            person.post.append(report)

    def think(self):
        """Make a computer's move if one is due, and return whether it was."""
        if view := self.table.automatic_turn:
            self.deliver(self.table.computer_chose(view, choose("easy", view), self.now))
        return bool(view)

    def wait(self, seconds):
        """Put the clock forward, and wake the table only at the times that it asks for."""
        until = self.now + seconds
        while (next_tick := self.table.next_tick) is not None and next_tick <= until:
            self.now = next_tick
            self.deliver(self.table.tick(self.now))
        self.now = until

    def play(self, *people, until=lambda: False):
        """Play for those people and the computers, until `until` is true or nobody can move."""
        while True:
            moved = False
            for person in people:
                person.look()
                if until():
                    return
                moved |= person.answer()
            if not (self.think() or moved or any(person.post for person in people)):
                return
