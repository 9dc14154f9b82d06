"""Each request is done once, or is given back as not done."""

import pytest

from cribbage.table.limits import IDS_KEPT
from cribbage.table.messages import AskPass, Done, Here, Pass, Ready, Remove, Say, Sit, Withdraw
from cribbage.table.news import RequestRefused
from cribbage.table.outbox import Outbox
from tests.support.evening import Evening


@pytest.fixture(params=["offline", "lost", "answer lost", "server restarted"])
def on_a_bad_line(request):
    def ask(person, *requests):
        person.look()
        if request.param == "offline":
            person.disconnect()
        for one in requests:
            person.session.outbox.add(one)
        if request.param == "lost":
            person.session.take_requests()
        else:
            person.flush()
        if request.param == "server restarted":
            person.evening.restart()
        else:
            person.disconnect()
        for one in person.evening.people:
            if not one.guest:
                one.connect().look()
        assert person.session.unanswered == []

    return ask


@pytest.mark.parametrize("lines", [1, 2 * IDS_KEPT + 1])
def test_chat_arrives_once_and_in_order(on_a_bad_line, lines):
    _, ann, bob = Evening.full()
    said = [str(number) for number in range(lines)]
    on_a_bad_line(bob, *map(Say, said))
    assert ann.look().chat() == said


def test_a_move_to_another_seat_is_not_refused_for_being_done(on_a_bad_line):
    (ann,) = Evening("person,open,open").people
    on_a_bad_line(ann, Sit(2))
    assert (ann.seat, [news for news in ann.shown if isinstance(news, RequestRefused)]) == (2, [])


def test_leaving_for_good_is_not_lost(on_a_bad_line):
    _, ann, bob = Evening.full()
    on_a_bad_line(bob, Withdraw())
    assert bob.session.final_error.about == "withdraw"
    assert ann.look().session.lobby.chairs[1].vacated


def test_a_pass_is_announced_once_and_the_one_that_arrives_works(on_a_bad_line):
    evening, ann, bob = Evening.full()
    on_a_bad_line(bob, AskPass(1))
    (given,) = [news for news in bob.shown if isinstance(news, Pass)]
    assert ann.look().notices().count(("reopened", "Bob")) == 1
    assert evening.join(None, seat_pass=given.seat_pass).seat == 1


def test_a_repeated_remove_spares_whoever_has_sat_down_since():
    evening = Evening("person,open,open")
    evening.join("Bob")
    evening.people[0].send(Remove(1, id="a"))
    cy = evening.join("Cy")
    assert evening.people[0].send(Remove(1, id="a")) == []
    assert cy.look().session.final_error is None


def test_a_request_that_changes_nothing_is_answered_too():
    _, _, bob, _ = Evening.full("person,open,open", waits=True)
    for request in (Sit(2, id="a"), Sit(2, id="b"), Say(" ", id="c")):
        assert bob.send(request) == []
        assert bob.heard[-1] == Done(request.id)


def test_chat_that_a_full_disk_refused_is_said_once_if_it_is_sent_again():
    evening, ann, bob = Evening.full()
    evening.disk.is_full = True
    assert bob.send(Say("hi", id="a")) == ["unsaved"]
    evening.disk.is_full = False
    bob.send(Say("hi", id="a"))
    bob.send(Say("hi", id="a"))
    assert ann.look().chat() == ["hi"]


def test_a_refusal_gives_back_the_request_that_it_is_about():
    _, ann, bob = Evening.full()
    for text in ("fine", "x" * 201, "also fine"):
        bob.session.outbox.add(Say(text))
    (refused,) = [news for news in bob.look().shown if isinstance(news, RequestRefused)]
    assert (refused.request.text, ann.look().chat()) == ("x" * 201, ["fine", "also fine"])
    assert bob.session.unanswered == []


def test_nothing_is_handed_to_a_line_that_is_down():
    _, _, bob = Evening.full()
    bob.disconnect()
    bob.session.outbox.add(Say("later"))
    assert not bob.session.has_requests_to_send
    assert bob.session.take_requests() == []
    assert bob.session.outbox.has_unsent


def test_someone_who_is_leaving_is_still_given_answers_but_no_more_of_the_game():
    _, ann, bob = Evening.full()
    ann.answer()
    ann.look()
    ann.send(Say("stay"))
    bob.session.outbox.add(Say("x" * 201))
    bob.session.outbox.add(AskPass(1))
    bob.flush()
    while bob.post:
        bob.take_in()
    bob.session.stop_showing()
    assert [type(news) for news in bob.session.news()] == [RequestRefused, Pass]


def test_only_what_would_be_lost_by_leaving_is_unanswered():
    _, _, bob = Evening.full()
    bob.answer()
    bob.flush()
    bob.session.outbox.add(Here())
    bob.session.outbox.add(Say("bye"))
    assert [type(request) for request in bob.session.unanswered] == [Say]
    assert bob.session.outbox.has_unsent
    bob.flush()
    assert not bob.session.outbox.has_unsent


def test_an_answer_is_matched_to_its_own_request():
    outbox = Outbox()
    outbox.add(Ready(1))
    outbox.add(Say("one"))
    outbox.add(Say("two"))
    assert outbox.with_id(outbox.requests[2].id).text == "two"
    assert outbox.with_id(None) is outbox.with_id("another") is None
