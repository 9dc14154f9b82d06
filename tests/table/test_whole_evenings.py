"""A table and several sessions, through whatever an evening can bring, in any order."""

import re
from functools import partial

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cribbage.rules import events, json_form
from cribbage.table import messages
from cribbage.table.messages import Update
from cribbage.table.private_table import TableState
from tests.support.evening import Evening

anyone = st.integers(0, 11)
SEATS = ["person,open", "open,person,open", "person,open,computer,open"]


NAMING_A_SEAT = [
    messages.StandIn,
    messages.Sit,
    partial(messages.Sit, as_partner=True),
    messages.Remove,
    messages.AskPass,
]
PLAIN_REQUESTS = [messages.Start(), messages.Say("hi"), messages.Here(), messages.Withdraw()]


class WholeEvening(RuleBasedStateMachine):
    was_away = None
    """The opener, once the key has brought them back past games that were not theirs."""

    @initialize(
        seats=st.sampled_from(SEATS),
        counting=st.sampled_from(["confirm", "muggins"]),
        guests=st.integers(0, 2),
        standing=st.booleans(),
        waits=st.booleans(),
    )
    def open(self, seats, counting, guests, standing, waits):
        self.evening = Evening(seats, counting=counting, standing=standing, waits=waits)
        self.moves = {}
        self.checked = {}
        self.said = 0
        self.told = []
        self.seat_of = {token_of(self.evening.people[0]): seats.split(",").index("person")}
        """The seat to which each token has a right, by this test's own reckoning."""
        self.passes = []
        self.live = {}
        """Every pass with its seat; and by seat, the newest that is still unused."""
        self.deliver = self.evening.deliver
        self.evening.deliver = self.watch
        for _ in range(guests):
            self.join()

    def watch(self, outgoing):
        """Follow seats and passes in the reports, as they leave the table."""
        moved = {}
        for guest, report in outgoing:
            token = guest.hello.token
            if (
                isinstance(report, messages.Lobby)
                and not report.game_number
                and token in self.seat_of
            ):
                moved[self.seat_of[token]] = report.seat
            if isinstance(report, messages.Pass):
                assert report.seat == self.seat_of[token] or self.is_hosts_to_give(token, report)
                self.passes.append((report.seat, report.seat_pass))
                self.live[report.seat] = report.seat_pass
            if isinstance(report, Update):
                self.told.append((token, report.view.seat))
        for seat, to in moved.items():
            if seat != to:  # Only in the lobby, where there are no cards.
                swapped = {seat: to, to: seat}
                self.seat_of = {one: swapped.get(at, at) for one, at in self.seat_of.items()}
                self.live.pop(seat, None)
                self.live.pop(to, None)
                break
        self.deliver(outgoing)

    def is_hosts_to_give(self, token, given):
        (asker,) = [one for one in self.seated if one.guest and one.guest.hello.token == token]
        lobbies = [one for one in [*asker.heard, *asker.post] if isinstance(one, messages.Lobby)]
        return lobbies[-1].own_chair.is_host and not lobbies[-1].chairs[given.seat].present

    @property
    def seated(self):
        return [person for person in self.evening.people if not person.session.final_error]

    def person(self, who):
        return (self.seated or self.evening.people)[who % max(len(self.seated), 1)]

    @rule()
    def join(self):
        vacant = self.evening.table.seating.open_seats
        person = self.evening.join(f"P{len(self.evening.people)}")
        if person.guest:
            assert person.seat in vacant
            self.give(person.seat, person)

    def give(self, seat, person):
        self.seat_of = {token: at for token, at in self.seat_of.items() if at != seat}
        self.seat_of[token_of(person)] = seat
        self.live.pop(seat, None)

    @rule(who=anyone, seat=st.integers(0, 3), is_own=st.booleans())
    def ask_for_a_pass(self, who, seat, is_own):
        if (person := self.person(who).look()).guest and not person.session.final_error:
            person.send(messages.AskPass(person.seat if is_own else seat))

    @precondition(lambda self: self.passes)
    @rule(which=st.sampled_from([0, 0, 0, 1, 2]), is_same_person=st.booleans())
    def use_a_pass(self, which, is_same_person):
        seat, seat_pass = self.passes[-1 - which % len(self.passes)]
        evening = self.evening
        before = evening.table.seating.occupants[seat]
        name = None if is_same_person else f"P{len(evening.people)}"
        person = evening.join(name, seat_pass=seat_pass)
        if person.guest:
            assert (person.seat, seat_pass) == (seat, self.live.get(seat))
            self.give(seat, person)
            assert not evening.join(None, seat_pass=seat_pass).guest
            if is_same_person and before.name:
                person.first_game = before.first_game
                assert person.session.lobby.own_chair.name == before.name

    @rule()
    def use_the_key(self):
        ann = self.evening.people[0]
        seats = [one.is_openers_seat for one in self.evening.table.seating.occupants]
        if ann.look().session.final_error and ann.restart().connect(has_key=True, name=None).guest:
            ann.look()
            assert seats[ann.seat] and ann.session.lobby.own_chair.is_host
            self.give(ann.seat, ann)
            self.was_away = ann

    @rule(who=anyone)
    def talk(self, who):
        self.said += 1
        self.person(who).session.outbox.add(messages.Say(str(self.said)))

    @rule(who=anyone, looks=st.booleans())
    def answer(self, who, looks):
        person = self.person(who)
        if looks:
            person.look()
        else:
            person.show()
        if person.question.kind == "another":
            person.session.agree_to_another()
        person.answer()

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

    @rule(who=anyone, which=anyone)
    def resend(self, who, which):
        if sent := self.person(who).sent:
            self.person(who).offer(sent[-1 - which % len(sent)])

    @rule(who=anyone, restarts=st.booleans())
    def go_away(self, who, restarts):
        if restarts:
            self.person(who).restart()
        else:
            self.person(who).disconnect()

    @rule(who=anyone)
    def come_back(self, who):
        self.reconnect(self.person(who))

    def reconnect(self, person):
        # A real client reads the answer to one hello before it sends another.
        if person.guest or person.look().session.final_error:
            return
        open_seats = self.evening.table.seating.open_seats
        had_seat = self.evening.table.seating.seat_of(token_of(person)) is not None
        person.connect()
        if person.guest and not had_seat:  # A full disk had kept them from sitting down.
            assert person.look().seat in open_seats
            self.give(person.seat, person)

    @rule(who=anyone, seat=st.integers(0, 3), kind=st.sampled_from(NAMING_A_SEAT))
    def name_a_seat(self, who, seat, kind):
        if self.person(who).guest:
            self.person(who).send(kind(seat))

    @rule(who=anyone)
    def touch_a_key(self, who):
        self.person(who).session.note_activity()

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

    @invariant()
    def a_seats_cards_go_only_to_the_token_that_has_a_right_to_it(self):
        told = self.told
        self.told = []
        assert [(token, seat) for token, seat in told if self.seat_of.get(token) != seat] == []

    @invariant()
    def nothing_is_said_twice(self):
        said = [one.text for one in self.evening.disk.seating().notices if one.text.isdigit()]
        assert len(said) == len(set(said))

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
        seat = update.view.seat
        end = update.since + len(update.events)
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
            self.reconnect(person.look())
            person.look()
        while evening.table.seating.open_seats:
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
        assert evening.table.state is TableState.BETWEEN_GAMES
        game = evening.record.game
        number = evening.table.seating.game_number
        for person in self.seated:
            session = person.session
            assert person.question.kind in ("another", "rematch")
            assert person.first_game > number or session.game.view().scores == tuple(game.scores)
            assert None not in session.endings.values()
            due = range(max(person.first_game, 1), number + 1)
            assert person is self.was_away or person.history == list(due)
            assert person.session.unanswered == []
        refusals = {p.session.final_error.refusal for p in evening.people if p.session.final_error}
        assert refusals <= {"full", "code", "removed", "replaced", "unsaved"}


def token_of(person):
    return person.session.ticket.identity.token


def is_a_move(event):
    shown = isinstance(event, events.Score) and event.source in ("hand", "crib")
    return shown or isinstance(event, events.Discard | events.Play)


TestWholeEvening = WholeEvening.TestCase
TestWholeEvening.settings = settings(
    max_examples=60,
    stateful_step_count=50,
    derandomize=True,
    phases=[Phase.generate],  # Shrinking a failure takes five minutes.
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
