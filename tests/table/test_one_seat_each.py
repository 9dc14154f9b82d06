"""One person has one seat, whatever they open the link in, and chooses a partner by name."""

import pytest

from cribbage.rules.moves import Offer
from cribbage.table.messages import Error, Notice, Sit, StandIn, Start, Withdraw
from cribbage.table.news import RequestRefused, SeatTakenBack
from cribbage.table.session_state import SessionState
from tests.support.evening import Evening, Person


def names(person):
    return [chair.name for chair in person.look().session.lobby.chairs]


def same_token(person, **hello):
    """Connect with that person's token, as another tab or terminal would."""
    other = Person(person.evening, person.name, person.session.ticket.identity.token)
    person.evening.people.append(other)
    return other.connect(**hello).look()


# A name that is taken.


@pytest.mark.parametrize("name", ["Eve", " eve ", "EVE"])
def test_a_name_that_is_seated_can_be_refused_in_place_of_being_numbered(name):
    evening = Evening("person,open,open")
    ann = evening.people[0]
    evening.join("Eve")
    again = evening.join(name, if_name_taken="refuse")
    assert again.session.state is SessionState.NAME_TAKEN
    assert again.session.final_error.message == "Eve already has a seat at this table."
    assert ann.look().notices()[-1] == ("sat", "Eve")
    assert evening.join("Cy", if_name_taken="refuse").seat == 2


def test_by_default_a_name_that_is_seated_gets_a_number():
    evening = Evening("person,open,open")
    evening.join("Eve")
    assert names(evening.join("Eve")) == ["Ann", "Eve", "Eve 2"]


def test_someone_who_asks_for_their_own_seat_gets_none_and_the_host_is_told_once():
    evening = Evening("person,open,open")
    ann = evening.people[0]
    eve = evening.join("Eve")
    ann.disconnect()
    for _ in range(3):
        again = evening.join("eve", if_name_taken="ask_host")
        assert again.session.lobby is None
        assert "The host has been told" in again.session.final_error.message
    assert ann.connect().look().notices().count(("wants_link", "Eve")) == 1
    assert names(eve) == ["Ann", "Eve", None]
    eve.disconnect()
    evening.join("Eve", if_name_taken="ask_host")
    assert ann.look().notices().count(("wants_link", "Eve")) == 2


def test_the_hosts_own_name_is_not_sent_to_the_host_for_a_link():
    again = Evening().join("Ann", if_name_taken="ask_host")
    assert "reopen" in again.session.final_error.message
    assert "The host" not in again.session.final_error.message


def test_the_name_of_someone_who_has_left_for_good_is_not_asked_about():
    evening, _, bob = Evening.full()
    bob.send(Withdraw())
    assert evening.join("Bob", if_name_taken="refuse").session.final_error.refusal == "full"


# Two tabs, or two terminals.


def test_an_earlier_visit_does_not_take_the_seat_from_a_later_one_that_is_connected():
    _, ann, bob = Evening.full()
    new_tab = same_token(bob, visit=2)
    seen = len(ann.look().heard)
    old_tab = same_token(bob, visit=1)
    assert old_tab.session.state is SessionState.REPLACED
    assert new_tab.look().session.state is SessionState.ONLINE
    assert ann.look().heard[seen:] == []
    new_tab.disconnect()
    assert same_token(bob, visit=1).session.state is SessionState.ONLINE


@pytest.mark.parametrize(("first", "second"), [(2, 2), (2, 3), (2, None), (None, 1)])
def test_any_other_connection_with_the_token_takes_the_seat(first, second):
    _, _, bob = Evening.full()
    earlier = same_token(bob, visit=first)
    assert same_token(bob, visit=second).session.state is SessionState.ONLINE
    assert earlier.look().session.state is SessionState.REPLACED


# What is shown after a change.


def test_a_takeover_renames_the_seat_before_the_next_move():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    evening.join("Cy", seat_pass=ann.pass_to(1))
    assert ann.look().session.game.terms.seats == ("Ann", "Cy")
    ann.answer()
    assert ann.look().session.game.terms.seats == ("Ann", "Cy")


def test_a_finished_game_keeps_the_names_of_those_who_played_it():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    bob.disconnect()
    evening.join("Cy", seat_pass=ann.pass_to(1))
    assert ann.look().session.game.terms.seats == ("Ann", "Bob")


def test_a_move_that_a_stand_in_has_overtaken_is_dropped_without_a_complaint():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    bob.session.answer(Offer(bob.question.view.hand[::-1][:2]))
    evening.wait(60)
    ann.send(StandIn(1))
    evening.think()
    bob.connect().look()
    assert "stale" in [report.refusal for report in bob.heard if isinstance(report, Error)]
    assert [news for news in bob.shown if isinstance(news, Error | RequestRefused)] == []
    assert any(isinstance(news, SeatTakenBack) for news in bob.shown)


def test_a_notice_of_sitting_down_keeps_the_seat_that_was_taken_then():
    evening = Evening("person,open,open,open", waits=True)
    evening.join("Bob").send(Sit(3))
    *_, sat = [news for news in evening.people[0].look().shown if isinstance(news, Notice)]
    assert sat.seat == 1


# Partners.


def four_in_the_lobby():
    return Evening.full("person,open,open,open", waits=True)


def test_two_who_ask_for_each_other_become_partners():
    _, ann, bob, cy, di = four_in_the_lobby()
    for _ in range(2):
        assert bob.send(Sit(2, as_partner=True)) == []
    assert names(ann) == ["Ann", "Bob", "Cy", "Di"]
    assert ann.session.lobby.chairs[1].wants_partner == 0
    assert ann.notices().count(("wants_partner", "Bob")) == 1
    assert cy.send(Sit(1)) == []  # Bob did not ask Cy for a swap.
    assert names(ann) == ["Ann", "Bob", "Cy", "Di"]
    assert ann.send(Sit(3, as_partner=True)) == []
    assert names(di) == ["Di", "Bob", "Cy", "Ann"]
    assert (ann.look().seat, di.seat, di.notices()[-1]) == (3, 0, ("partners", "Ann"))
    chairs = di.session.lobby.chairs
    assert [chair.wants_partner for chair in chairs] == [None] * 4


def test_the_open_seat_across_from_a_friend_is_taken_at_once():
    evening = Evening("person,open,open,open", waits=True)
    bob = evening.join("Bob")
    assert bob.send(Sit(2, as_partner=True)) == []
    assert names(bob) == ["Ann", None, "Bob", None]


def test_two_friends_may_be_partners_in_place_of_a_computer():
    _, ann, bob = Evening.full("person,open,computer,computer", waits=True)
    bob.send(Sit(2, as_partner=True))
    ann.send(Sit(3, as_partner=True))
    ann.send(Start())
    assert (names(bob), bob.question.kind) == ([None, "Bob", None, "Ann"], "discard")


@pytest.mark.parametrize(
    ("asked", "agreed"), [(Sit(0), Sit(1)), (Sit(2, as_partner=True), Sit(3, as_partner=True))]
)
def test_a_request_that_is_taken_back_can_no_longer_be_agreed_to(asked, agreed):
    _, ann, bob, *_ = four_in_the_lobby()
    assert bob.send(asked) + bob.send(Sit(1)) == []
    assert ann.look().notices()[-1] == ("stays", "Bob")
    assert bob.send(Sit(1)) == ["illegal"]
    ann.send(agreed)
    assert names(ann) == ["Ann", "Bob", "Cy", "Di"]


def test_a_guest_has_one_request_at_a_time_and_it_lapses_when_its_friend_goes():
    _, ann, bob, *_ = four_in_the_lobby()

    def bobs_requests():
        chair = ann.look().session.lobby.chairs[1]
        return chair.wants_seat, chair.wants_partner

    bob.send(Sit(0))
    bob.send(Sit(0, as_partner=True))
    assert bobs_requests() == (None, 2)
    bob.send(Sit(0))
    assert bobs_requests() == (0, None)
    bob.send(Sit(0, as_partner=True))
    bob.evening.people[2].send(Withdraw())
    assert bobs_requests() == (None, None)
    bob.send(Sit(2))
    bob.send(Sit(1, as_partner=True))
    ann.send(Start())
    assert {chair.wants_partner for chair in ann.session.lobby.chairs} == {None}


@pytest.mark.parametrize(
    ("seats", "target", "why"),
    [
        ("person,open,open", 2, "Only a table of four has partners."),
        ("person,open,open,open", 3, "You cannot be your own partner."),
        ("person,open,open,open", 1, "You are partners already."),
        ("person,open,computer,open", 0, "Nobody sits there."),
        ("person,open,open,open", 9, "There is no such seat."),
    ],
)
def test_a_partner_who_cannot_be_had_is_refused(seats, target, why):
    _, _, bob, *_ = Evening.full(seats, waits=True)
    assert bob.send(Sit(target, as_partner=True)) == ["illegal"]
    assert bob.heard[-1].message == why
