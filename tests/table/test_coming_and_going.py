"""Anyone can go at any moment, come back, and know what happened."""

import pytest

from cribbage.rules import events
from cribbage.rules.moves import Offer
from cribbage.table.messages import (
    AskPass,
    Error,
    Here,
    Move,
    Ready,
    Remove,
    Say,
    Sit,
    StandIn,
    Start,
    Update,
    Withdraw,
)
from cribbage.table.news import GameFinished, SeatTakenBack
from cribbage.table.private_table import TableState
from tests.support.evening import Evening, Person


def of_type(kind, things):
    return [thing for thing in things if isinstance(thing, kind)]


def names(person):
    return [chair.name for chair in person.look().session.lobby.chairs]


def stand_in_for(evening, absent, asker):
    absent.disconnect()
    evening.wait(60)
    assert asker.send(StandIn(absent.seat)) == []


def in_the_show(**terms):
    """Bob is looking at the second hand, and Ann has gone on as far as she can."""
    evening, ann, bob = Evening.full(**terms)
    evening.play(ann, bob, until=lambda: bob.question.kind == "confirm")
    bob.answer()
    evening.play(ann)
    return evening, ann, bob.look()


def test_a_player_returns_to_the_hand_that_they_were_reading():
    _, _, bob = in_the_show()
    showing = bob.question.view.showing
    bob.restart().connect().look()
    assert (bob.question.kind, bob.question.view.showing) == ("confirm", showing)
    bob.answer()
    assert bob.look().question.view.showing.crib
    bob.answer()
    assert bob.look().question.kind == "discard"


def test_a_pipe_is_shown_what_it_missed_without_a_stop():
    _, _, bob = in_the_show()
    bob.restart(stops_in_replay=False).connect().look()
    assert len(bob.shown) > 3
    assert bob.question.kind == "discard"


def test_a_show_that_came_while_the_line_was_down_is_not_skipped():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob, until=lambda: bob.question.is_move and len(bob.question.view.hand) == 1)
    bob.answer()
    bob.flush()
    bob.disconnect()
    evening.play(ann)
    stops = []
    while not bob.connect().look().question.is_move and len(stops) < 9:
        stops.append(bob.question.kind)
        bob.answer()
        bob.disconnect()
    assert stops.count("confirm") == 3


def test_a_game_is_finished_only_for_someone_who_has_read_its_end():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob, until=lambda: bob.session.has_unread_end)
    assert bob.history == [1]
    assert not bob.session.ticket.bookmark.is_finished
    evening.play(bob.restart().connect())
    assert bob.history == [1]
    assert bob.session.ticket.bookmark.is_finished
    assert not bob.session.has_unread_end
    assert bob.restart().connect().look().session.endings[1].sat_at == 1


def test_a_game_that_began_while_a_player_was_away_is_told_from_its_start():
    evening = Evening("person,open,open")
    bob = evening.join("Bob").restart()
    evening.join("Cy").answer()
    evening.people[-1].look()
    first = of_type(Update, bob.connect().look().heard)[0]
    assert isinstance(first.events[-1], events.Deal)


def test_chat_is_shown_once_however_often_a_player_restarts():
    _, ann, bob = Evening.full()
    ann.send(Say("one"))
    bob.look().restart()
    ann.send(Say("two"))
    assert bob.connect().look().chat() == ["two"]
    assert bob.restart().connect().look().chat() == []


def test_a_returning_player_is_told_what_the_computer_chose():
    evening, ann, bob = Evening.full()
    bob.answer()
    bob.look()
    stand_in_for(evening, bob, ann)
    evening.play(ann, until=lambda: evening.record.game.turn_of(1) == 3)
    (stood_in,) = of_type(SeatTakenBack, bob.restart().connect().look().shown)
    assert [play.card for play in stood_in.choices] == [*evening.record.view(1).played_by(1)]
    assert len(stood_in.choices) == 2
    assert not stood_in.began_earlier
    assert bob.notices()[-2:] == [("stand_in", "Bob"), ("took_back", "Bob")]
    assert ann.look().notices()[-1] == ("took_back", "Bob")
    assert of_type(SeatTakenBack, ann.shown) == []


def test_a_returning_player_is_told_how_each_missed_game_ended():
    evening, ann, bob = Evening.full()
    stand_in_for(evening, bob, ann)
    for number in (1, 2):
        evening.play(ann)
        ann.send(Ready(number))
    evening.think()
    bob.restart().connect().look()
    told = [(news.number, news.was_missed) for news in of_type(GameFinished, bob.shown)]
    assert told == [(1, False), (2, True)]
    (stood_in,) = of_type(SeatTakenBack, bob.shown)
    assert len(stood_in.choices) == 1
    assert stood_in.began_earlier


def test_withdrawing_opens_a_seat_in_the_lobby_and_passes_on_the_hosts_part():
    evening = Evening("person,open,open")
    ann = evening.people[0]
    bob = evening.join("Bob")
    assert ann.send(Withdraw()) == ["removed"]
    assert names(bob) == [None, "Bob", None]
    assert bob.notices()[-2:] == [("withdrew", "Ann"), ("host", "Bob")]
    bob.send(Withdraw())
    assert "start" in evening.join("Cy").question.commands
    assert "start" not in evening.join("Di").question.commands


def test_a_computer_plays_for_one_who_withdraws_and_has_the_seat_from_the_next_game():
    evening, ann, bob = Evening.full()
    bob.session.outbox.add(Withdraw())
    assert bob.question.kind == "wait"
    evening.play(bob.look(), ann)
    assert bob.history == []
    assert not bob.session.ticket.is_unfinished
    ann.send(Ready(1))
    assert (evening.record.seats, evening.table.state) == (("Ann", None), TableState.PLAYING)


def test_withdrawing_declines_a_rematch_so_nobody_waits():
    evening, ann, bob, cy = Evening.full("person,open,open")
    evening.play(ann, bob, cy)
    ann.send(Ready(1))
    cy.send(Ready(1))
    bob.send(Withdraw())
    assert ("withdrew", "Bob") in ann.look().notices()
    assert ann.question.kind == "discard"


def test_a_host_who_runs_the_server_cannot_withdraw_and_has_no_deputy():
    _, ann, bob = Evening.full(standing=False)
    ann.session.outbox.add(Withdraw())
    assert (ann.look().heard[-1].refusal, ann.question.kind) == ("illegal", "discard")
    ann.disconnect()
    assert bob.send(AskPass(0)) == ["illegal"]


def test_the_next_person_here_may_start_but_make_no_pass_while_the_host_is_away():
    evening = Evening("open,person,open,open")
    ann = evening.people[0]
    bob = evening.join("Bob")
    cy = evening.join("Cy")
    assert cy.send(Start()) == ["illegal"]
    ann.disconnect()
    assert ["start" in one.look().question.commands for one in (bob, cy)] == [False, True]
    assert bob.send(Start()) + cy.send(Remove(0)) == ["illegal"] * 2
    assert cy.send(Start()) == []
    assert evening.table.state == TableState.PLAYING
    assert cy.send(AskPass(1)) == ["illegal"]


def test_a_computer_may_play_for_someone_idle_for_three_minutes_until_any_key():
    evening, ann, bob = Evening.full()
    evening.wait(500)  # While both are to discard, neither keeps the other waiting.
    ann.answer()
    ann.look()
    evening.wait(100)
    bob.send(Here())
    evening.wait(179)
    bob.look().session.note_activity()
    assert bob.session.outbox.requests == []
    assert ann.send(StandIn(1)) == ["illegal"]
    evening.wait(1)
    assert ann.look().notices()[-1] == ("may_stand_in", "Bob")
    assert ann.send(StandIn(1)) == []
    evening.think()
    bob.look().session.note_activity()
    bob.session.note_activity()
    assert [type(request) for request in bob.session.outbox.requests] == [Here]
    assert not bob.look().session.lobby.own_chair.stand_in
    assert [len(news.choices) for news in of_type(SeatTakenBack, bob.shown)] == [1]


def test_an_unanswered_rematch_counts_as_keeping_the_others_waiting():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    evening.wait(500)
    ann.send(Ready(1))
    assert ann.send(StandIn(1)) == ["illegal"]
    evening.wait(180)
    assert ann.send(StandIn(1)) == []
    assert evening.table.seating.game_number == 2


def test_going_away_wins_an_idle_player_no_more_time():
    evening, ann, bob = Evening.full()
    ann.answer()
    ann.look()
    evening.wait(170)
    bob.disconnect()
    evening.wait(10)
    assert ann.send(StandIn(1)) == []


def test_a_table_can_wait_for_start_so_that_two_may_swap():
    evening, ann, bob, cy, di = Evening.full("person,open,open,open", waits=True)
    assert ann.question.kind == "lobby"
    assert bob.send(Sit(2)) == []
    assert bob.seat == 1
    assert cy.look().session.lobby.chairs[1].wants_seat == 2
    di.send(Sit(1))
    cy.send(Sit(1))
    assert (names(ann), bob.look().seat) == (["Ann", "Cy", "Bob", "Di"], 2)
    cy.send(Sit(3))  # Di asked for that seat when it was Bob's.
    assert names(ann) == ["Ann", "Cy", "Bob", "Di"]
    evening.restart()
    bob.connect(wait_for_start=False)
    ann.connect()
    assert evening.table.state is TableState.LOBBY
    ann.send(Start())
    assert evening.record.seats == ("Ann", "Cy", "Bob", "Di")


def test_a_host_who_comes_back_in_a_pipe_is_not_waited_for():
    evening, ann, *_ = Evening.full("person,open,open,open", waits=True)
    ann.restart().connect(wait_for_start=False)
    assert evening.table.state is TableState.PLAYING


def test_with_if_away_a_token_gets_its_seat_only_if_nobody_is_in_it():
    evening, _, bob = Evening.full()
    token = bob.session.ticket.identity.token
    assert (
        Person(evening, "Cy", token).connect(if_away=True).look().session.final_error.refusal
        == "full"
    )
    assert bob.restart().connect(if_away=True).look().question.kind == "discard"


def test_a_claim_of_19_is_nothing_and_can_be_sent_twice():
    evening, ann, bob = Evening.full(counting="muggins")
    evening.play(ann, bob, until=lambda: bob.question.kind == "claim")
    move = Move(1, bob.session.game.shown.turn, Offer(claim=19))
    assert bob.send(move) + bob.send(move) == []
    assert evening.record.game.moves_of(1)[-1].claim == 0


def test_a_ready_that_could_not_be_saved_is_sent_again_and_complained_of_once():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    bob.send(Ready(1))
    evening.disk.is_full = True
    ann.session.agree_to_another()
    for _ in range(2):
        assert ann.look().session.outbox.has_postponed
        assert len(of_type(Error, ann.shown)) == 1
        ann.session.outbox.resend_postponed()
    evening.disk.is_full = False
    assert ann.look().question.kind == "discard"
    assert not ann.session.outbox.has_postponed
    assert len(of_type(Error, ann.shown)) == 1


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\uffa0\u115f", "\U000e0100"])
def test_a_name_that_draws_as_nothing_is_refused(name):
    evening = Evening()
    assert evening.join(name).heard[-1].message == "A name is empty."
    assert names(evening.join("Ann\u3164")) == ["Ann", "Ann 2"]


def test_someone_who_has_moved_to_an_open_seat_is_not_taken_for_away():
    evening = Evening("person,open,open", waits=True)
    ann = evening.people[0]
    bob = evening.join("Bob")
    bob.send(Sit(2))
    ann.send(Start())
    evening.wait(61)
    assert [chair.may_stand_in for chair in ann.look().session.lobby.chairs] == [False] * 3
