"""A table and several sessions, through whatever an evening can bring, in any order."""

import re

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cribbage.rules import events, json_form
from cribbage.table import messages
from cribbage.table.messages import Update
from cribbage.table.private_table import State
from tests.support.evening import Evening

anyone = st.integers(0, 11)
SEATS = ["person,open", "open,person,open", "person,open,computer,open"]


NAMING_A_SEAT = [messages.StandIn, messages.Sit, messages.Remove, messages.Reopen]
PLAIN_REQUESTS = [messages.Start(), messages.Say("hi"), messages.Here(), messages.Withdraw()]


class WholeEvening(RuleBasedStateMachine):
    @initialize(
        seats=st.sampled_from(SEATS),
        counting=st.sampled_from(["confirm", "muggins"]),
        guests=st.integers(0, 2),
        standing=st.booleans(),
        waits=st.booleans(),
    )
    def open(self, seats, counting, guests, standing, waits):
        self.evening = Evening(seats, counting=counting, standing=standing, waits=waits)
        self.moves, self.checked, self.offers = {}, {}, []
        for _ in range(guests):
            self.join()

    @property
    def seated(self):
        return [person for person in self.evening.people if not person.session.closed]

    def person(self, who):
        return (self.seated or self.evening.people)[who % max(len(self.seated), 1)]

    @rule()
    def join(self):
        self.evening.join(f"P{len(self.evening.people)}")

    @rule(who=anyone, looks=st.booleans())
    def answer(self, who, looks):
        person = self.person(who)
        person.look() if looks else person.show()
        if person.question.kind == "another":
            person.session.agree_to_another()
        person.answer()
        self.offers += [(person, request) for request in person.session.outbox]

    @rule(who=anyone)
    def send(self, who):
        self.person(who).flush()

    @rule(who=anyone)
    def take_one_in(self, who):
        if self.person(who).post:
            self.person(who).take_in()

    @rule(steps=st.sampled_from([5, 30, 120, 1000]))
    def play_on(self, steps):
        left = iter(range(steps, -1, -1))
        self.evening.play(
            *self.seated, until=lambda: self.evening.disk.is_full or not next(left, 0)
        )

    @precondition(lambda self: self.offers)
    @rule(which=anyone)
    def resend(self, which):
        person, request = self.offers[-1 - which % len(self.offers)]
        if person.guest:
            person.session.outbox.append(request)

    @rule(who=anyone, restarts=st.booleans())
    def go_away(self, who, restarts):
        self.person(who).restart() if restarts else self.person(who).disconnect()

    @rule(who=anyone)
    def come_back(self, who):
        if not self.person(who).guest:
            self.person(who).connect()

    @rule(who=anyone, seat=st.integers(0, 3), kind=st.sampled_from(NAMING_A_SEAT))
    def name_a_seat(self, who, seat, kind):
        if self.person(who).guest:
            self.person(who).send(kind(seat))

    @rule(who=anyone)
    def touch_a_key(self, who):
        self.person(who).session.stir()

    @rule(who=anyone, request=st.sampled_from(PLAIN_REQUESTS))
    def ask(self, who, request):
        if self.person(who).guest:
            self.person(who).send(request)

    @rule(seconds=st.sampled_from([5, 60, 180]))
    def wait(self, seconds):
        self.evening.wait(seconds)

    @rule()
    def think(self):
        self.evening.think()

    @rule(is_full=st.sampled_from([True, False, False]))
    def fill_or_clear_the_disk(self, is_full):
        self.evening.disk.is_full = is_full

    @rule()
    def restart_the_server(self):
        self.evening.restart()

    def games(self):
        disk = self.evening.disk
        return {number: disk.game(None, number).game for number in disk.games}

    @invariant()
    def no_move_is_lost_and_each_guest_is_told_only_its_share_of_what_is_saved(self):
        games = self.games()
        for number, game in games.items():
            earlier = self.moves.get(number, [])
            assert game.moves[: len(earlier)] == earlier
            self.moves[number] = game.moves
        for person in self.evening.people:
            for report in person.heard[self.checked.get(person, 0) :]:
                if isinstance(report, Update | messages.Ending):
                    assert report.game >= person.first_game
                if isinstance(report, Update):
                    self.check(report, games[report.game])
            self.checked[person] = len(person.heard)

    def check(self, update, game):
        seat, end = update.view.seat, update.since + len(update.events)
        known = events.seen_by(game.events[:end], seat)
        assert events.seen_by(update.events, seat) == known[update.since :]
        if update.view.ask != "over":
            assert list(update.events) == known[update.since :]
            dealt = max(at for at, event in enumerate(known) if isinstance(event, events.Deal))
            in_view = set(re.findall(r'"\w[SHDC]"', json_form.write(update.view)))
            if update.view.showing and update.view.showing.crib:
                in_view -= {f'"{card}"' for card in update.view.showing.cards}
            assert in_view <= set(re.findall(r'"\w[SHDC]"', json_form.write(known[dealt:])))
        made = [e for e in known if getattr(e, "seat", None) == seat and is_a_move(e)]
        assert update.turn == len(made)

    def teardown(self):
        """Whatever has happened, the game can be finished, and all agree on how it went."""
        if not hasattr(self, "evening"):
            return
        evening = self.evening
        evening.disk.is_full = False
        evening.wait(5)
        for person in self.seated:
            if not person.look().guest:
                person.connect().look()
        while any(one.reopened or one.filler == "open" for one in evening.table.seating.occupants):
            self.join()
        if not self.seated:
            return  # Everyone has withdrawn.
        (host,) = [
            person for person in self.seated if person.look().session.lobby.own_chair.is_host
        ]
        host.send(messages.Start())
        for person in self.seated:
            person.send(messages.Here())
        evening.play(*self.seated)
        assert evening.table.state is State.BETWEEN_GAMES
        game, number = evening.record.game, evening.table.seating.game
        for person in self.seated:
            session = person.session
            assert person.question.kind in ("another", "rematch")
            assert person.first_game > number or session.game.view().scores == tuple(game.scores)
            assert None not in session.endings.values()
            assert person.history == list(range(max(person.first_game, 1), number + 1))
        refusals = {p.session.closed.refusal for p in evening.people if p.session.closed}
        assert refusals <= {"full", "removed", "replaced", "unsaved"}


def is_a_move(event):
    shown = isinstance(event, events.Score) and event.source in ("hand", "crib")
    return shown or isinstance(event, events.Discard | events.Play)


TestWholeEvening = WholeEvening.TestCase
TestWholeEvening.settings = settings(
    max_examples=60,
    stateful_step_count=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
