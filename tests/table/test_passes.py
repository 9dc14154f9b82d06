"""Nobody comes by another's cards, role or record by arriving first. Everyone has a way back."""

import pytest

from cribbage.table.messages import (
    AskPass,
    Ending,
    Pass,
    Ready,
    Refused,
    Remove,
    Say,
    Sit,
    StandIn,
    Start,
    Update,
    Withdraw,
    read_request,
)
from cribbage.table.news import SeatTakenBack
from cribbage.user_text import NAME_LIMIT
from tests.support.evening import Evening, Person


def chairs(person, fact):
    return [getattr(chair, fact) for chair in person.look().session.lobby.chairs]


def refusal(person):
    return person.look().session.final_error.refusal


def with_key(evening, token):
    evening.people.append(Person(evening, None, token))
    return evening.people[-1].connect(has_key=True).look()


@pytest.mark.parametrize("by", ["Ann", "Bob"])
def test_a_pass_takes_its_seat_once_and_the_tables_link_never_does(by):
    evening, ann, bob = Evening.full()
    hand = bob.question.view.hand
    token = bob.session.ticket.identity.token
    if by == "Ann":
        assert ann.send(AskPass(1)) == ["illegal"]
        bob.disconnect()
    seat_pass = {"Ann": ann, "Bob": bob}[by].pass_to(1)
    assert ann.look().notices()[-1] == ("reopened", "Bob")
    assert chairs(ann, "reopened") == [False, True]
    assert any(isinstance(report, Pass) for report in ann.heard) == (by == "Ann")
    assert seat_pass not in evening.disk.stored_seating
    evening.restart()
    assert refusal(evening.join("Bob")) == "full"
    ann.connect()
    phone = evening.join(None, seat_pass=seat_pass)
    assert (phone.question.view.hand, chairs(ann, "reopened")) == (hand, [False, False])
    assert ann.notices()[-1] == ("took_over", "Bob")
    assert refusal(evening.join(None, seat_pass=seat_pass)) == "code"
    old = Person(evening, "Bob", token).connect().look().session
    assert (old.final_error.refusal, old.final_error.message.split()[0]) == ("replaced", by)
    assert not old.ticket.seated
    assert old.ticket.identity.token != token
    evening.play(ann, phone.restart().connect(seat_pass=seat_pass))  # As a reload does.
    assert (ann.history, phone.history, evening.record.helped) == ([1], [1], set())


def test_the_seat_is_its_owners_until_the_link_is_used():
    evening, _, bob = Evening.full()
    seat_pass = bob.pass_to(1)
    bob.restart().connect(seat_pass=seat_pass).look().answer()
    bob.look()
    assert (len(evening.record.game.moves), bob.session.final_error) == (1, None)
    assert evening.join(None, seat_pass=seat_pass).seat == 1
    assert refusal(bob) == "replaced"


def test_two_who_come_back_in_the_other_order_get_their_own_hands():
    evening, ann, bob, cy = Evening.full("person,open,open")
    hands = [one.question.view.hand for one in (cy, bob)]
    bob.disconnect()
    cy.disconnect()
    passes = [ann.pass_to(seat) for seat in (1, 2)]
    assert [evening.join(None, seat_pass=p).question.view.hand for p in passes[::-1]] == hands


def test_the_hosts_part_goes_only_to_the_same_person():
    evening = Evening("person,open,open,open")
    seat_pass = evening.people[0].pass_to(0)
    bob = evening.join("Bob")
    phone = evening.join(None, seat_pass=seat_pass)
    assert (bob.seat, chairs(bob, "is_host")) == (1, [True, False, False, False])
    evening.join("Zed", seat_pass=phone.pass_to(0))
    assert chairs(bob, "is_host") == [False, True, False, False]
    assert bob.notices()[-1] == ("host", "Bob")


def test_only_the_host_asks_for_anothers_and_only_for_a_persons():
    evening, ann, bob, cy = Evening.full("person,open,open,computer")
    cy.disconnect()
    assert bob.send(AskPass(2)) + ann.send(AskPass(3)) + ann.send(AskPass(4)) == ["illegal"] * 3
    assert Evening().people[0].send(AskPass(1)) == ["illegal"]
    assert "reopen" in evening.join("Di").session.final_error.message


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda ann, bob: bob.pass_to(1),
        lambda ann, bob: bob.send(Sit(2)),
        lambda ann, bob: (bob.send(Sit(0)), ann.send(Sit(1))),
        lambda ann, bob: bob.send(Withdraw()),
        lambda ann, bob: ann.send(Remove(1)),
        lambda ann, bob: (ann.send(Start()), ann.send(Remove(1))),
    ],
)
def test_a_pass_lapses(meanwhile):
    evening = Evening("person,open,open")
    bob = evening.join("Bob")
    seat_pass = bob.pass_to(1)
    meanwhile(evening.people[0], bob)
    assert refusal(evening.join(None, seat_pass=seat_pass)) == "code"


def test_the_hosts_pass_for_another_lapses_for_good_if_they_come_back_first():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    seat_pass = ann.pass_to(1)
    bob.connect()
    evening.restart()
    assert refusal(evening.join(None, seat_pass=seat_pass)) == "code"


def test_a_pass_that_could_not_be_saved_as_used_still_works():
    evening, _, bob = Evening.full()
    seat_pass = bob.pass_to(1)
    evening.disk.is_full = True
    assert not evening.join(None, seat_pass=seat_pass).guest
    evening.disk.is_full = False
    assert bob.look().session.final_error is None
    assert evening.join(None, seat_pass=seat_pass).seat == 1


@pytest.mark.parametrize("seats", ["person,open", "person,open,open"], ids=["game", "lobby"])
def test_a_removed_player_can_be_let_back_even_on_the_same_token(seats):
    evening = Evening(seats)
    ann = evening.people[0]
    bob = evening.join("Bob")
    ann.send(Remove(1))
    ann.send(Say("secret"))
    bob.look().restart().connect(seat_pass=ann.pass_to(1), name=None).look()
    assert chairs(ann, "name")[1] == "Bob"
    assert chairs(ann, "vacated")[1] is False
    assert (evening.table.automatic_turn, bob.chat()) == (None, [])
    bob.send(Withdraw())
    assert bob.session.final_error.about == "withdraw"


def test_someone_who_declined_a_rematch_can_be_let_into_it():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    bob.send(Withdraw())
    seat_pass = ann.pass_to(1)
    ann.send(Ready(1))
    evening.think()
    assert (chairs(ann, "filler")[1], chairs(ann, "left_by")[1]) == ("computer", "Bob")
    back = evening.join(None, seat_pass=seat_pass)
    evening.play(ann, back)
    assert (evening.record.seats, evening.record.helped, back.history) == (("Ann", "Bob"), {0}, [2])


def test_a_new_device_is_told_what_a_stand_in_did():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    evening.wait(60)
    ann.send(StandIn(1))
    evening.think()
    phone = evening.join(None, seat_pass=ann.pass_to(1))
    assert [len(news.choices) for news in phone.shown if isinstance(news, SeatTakenBack)] == [1]


def test_whoever_takes_over_is_not_judged_by_the_earlier_moves_nor_the_earlier_hint():
    evening, ann, bob = Evening.full(hints=True)
    evening.play(ann, bob, until=lambda: bob.session.game.shown.turn > 6 and bob.question.is_move)
    earlier = {at for at, move in enumerate(evening.record.game.moves) if move.seat == 1}
    evening.table.note_hint(bob.guest)
    evening.play(ann, evening.join("Rob", seat_pass=bob.pass_to(1)))
    assert (evening.record.seats, evening.record.helped) == (("Ann", "Rob"), earlier)


def test_only_the_same_person_gets_a_seats_finished_games_and_chat():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    ann.send(Say("secret"))
    phone = evening.join(None, seat_pass=bob.pass_to(1))
    assert (phone.history, phone.chat(), phone.question.kind) == ([1], ["secret"], "another")
    rob = evening.join("Rob", seat_pass=phone.pass_to(1))
    assert (rob.question.kind, evening.record.seats) == ("rematch", ("Ann", "Bob"))
    ann.send(Remove(1))
    again = evening.join(None, seat_pass=ann.pass_to(1))
    for one in (rob, again):
        assert not any(isinstance(r, Update | Ending) for r in one.heard)
        assert one.chat() == []


@pytest.mark.parametrize("name", [None, "Zed"])
def test_the_key_and_the_openers_token_take_the_hosts_seat_back(name):
    evening, ann, bob = Evening.full()
    hand = ann.question.view.hand
    token = ann.session.ticket.identity.token
    phone = evening.join(name, seat_pass=ann.pass_to(0))
    assert refusal(with_key(evening, None)) == "key"
    back = with_key(evening, token)
    assert (back.question.view.hand, refusal(phone)) == (hand, "replaced")
    assert (chairs(bob, "name"), chairs(bob, "is_host")) == (["Ann", "Bob"], [True, False])


def test_on_the_hosts_own_server_the_key_is_enough_and_it_follows_a_swap():
    evening = Evening("person,open,open", standing=False)
    evening.people[0].send(Sit(2))
    evening.join("Bob", seat=0)
    assert with_key(evening, None).seat == 2


def test_the_key_never_takes_the_seat_of_the_next_host():
    evening, ann, bob = Evening.full()
    token = ann.session.ticket.identity.token
    ann.send(Withdraw())
    evening.restart()
    assert (refusal(with_key(evening, token)), bob.connect().look().seat) == ("removed", 1)


def test_a_lobby_has_a_vacancy_while_any_seat_is_open():
    evening = Evening("person,open,computer")
    assert evening.people[0].look().session.lobby.has_vacancy
    assert not evening.join("Bob").session.lobby.has_vacancy


def test_a_summary_names_the_seat_of_a_pass_and_no_other():
    evening, _, bob = Evening.full()
    seat_pass = bob.pass_to(1)
    summaries = [evening.table.seating.summary(each) for each in (None, seat_pass)]
    assert [(each.host, each.name) for each in summaries] == [("Ann", None), ("Ann", "Bob")]


def test_a_request_that_a_later_release_has_added_says_to_upgrade():
    with pytest.raises(Refused, match="no such request"):
        read_request('{"type": "shuffle"}')


def test_the_table_hears_who_sat_down_who_came_back_and_who_took_over():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    bob.connect()
    bob.disconnect()
    evening.wait(60)
    ann.send(StandIn(1))
    evening.think()
    evening.join("Rob", seat_pass=ann.pass_to(1))
    kinds = [kind for kind, name in ann.look().notices() if name != "Ann"]
    assert (kinds[0], kinds[-1]) == ("sat", "took_over") and kinds.count("back") == 1


def test_someone_who_takes_over_between_games_plays_the_next_one():
    evening, ann, bob = Evening.full()
    evening.play(ann, bob)
    rob = evening.join("Rob", seat_pass=bob.pass_to(1))
    assert not any(isinstance(report, Update | Ending) for report in rob.heard)
    ann.send(Ready(1))
    assert (rob.look().question.kind, evening.record.seats) == ("discard", ("Ann", "Rob"))


def test_a_wish_to_swap_ends_when_the_other_seat_changes_hands():
    evening = Evening("person,open,open")
    ann = evening.people[0]
    bob = evening.join("Bob")
    ann.send(Sit(1))
    rob = evening.join("Rob", seat_pass=bob.pass_to(1))
    rob.send(Sit(0))
    assert chairs(ann, "name")[:2] == ["Ann", "Rob"]


def test_a_seat_is_vacated_only_when_its_player_has_gone_for_good():
    evening, ann, bob = Evening.full("person,open,computer")
    bob.disconnect()
    evening.wait(60)
    ann.send(StandIn(1))
    assert chairs(ann, "vacated") == [False, False, False]
    ann.send(Remove(1))
    assert chairs(ann, "vacated") == [False, True, False]


def test_a_long_name_that_is_taken_gets_its_number_within_the_limit():
    evening = Evening("person,open,open")
    name = "W" * NAME_LIMIT
    evening.join(name)
    assert chairs(evening.join(name), "name")[2] == f"{name[:-2]} 2"
