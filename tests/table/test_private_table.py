"""The server's state machine, one rule at a time."""

import pytest
from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.rules.moves import Offer
from cribbage.table import messages
from cribbage.table.messages import Error, Move, Notice, Ready, Say, StandIn
from cribbage.table.private_table import TableState
from cribbage.table.seating import NOTICES_KEPT
from tests.support.evening import Evening, Person


def discard(person, **more):
    return Move(1, 0, Offer(person.question.view.hand[:2], **more))


def test_the_three_states():
    evening = Evening()
    assert evening.table.state == TableState.LOBBY
    assert evening.people[0].look().question.kind == "lobby"
    ann = evening.people[0]
    bob = evening.join("Bob")
    assert evening.table.state is TableState.PLAYING
    evening.play(ann, bob)
    assert evening.table.state is TableState.BETWEEN_GAMES
    ann.send(Ready(1))
    assert (evening.table.state, ann.question.kind) == (TableState.BETWEEN_GAMES, "rematch")
    bob.send(Ready(1))
    assert (evening.table.state, bob.session.game.number) == (TableState.PLAYING, 2)


@pytest.mark.parametrize(
    ("request_", "in_lobby", "in_game"),
    [
        (Move(1, 5, Offer()), ["stale"], ["stale"]),
        (Move(2, 0, Offer()), ["stale"], ["stale"]),
        (StandIn(1), ["illegal"], ["illegal"]),
        (messages.Sit(0), ["illegal"], ["illegal"]),
        (Ready(0), [], []),
        (Ready(1), [], []),
        (messages.Ping(), ["illegal"], ["illegal"]),
        (messages.Remove(0), ["illegal"], ["illegal"]),
        (messages.Remove(7), ["illegal"], ["illegal"]),
        (Say(" "), [], []),
    ],
)
def test_a_request_out_of_place_changes_nothing(request_, in_lobby, in_game):
    evening = Evening()
    for expected in (in_lobby, in_game):
        before = evening.disk.stored_seating, dict(evening.disk.games)
        assert evening.people[0].send(request_) == expected
        assert (evening.disk.stored_seating, evening.disk.games) == before
        evening.join("Bob")


def test_readiness_is_for_one_finished_game_only():
    evening, ann, bob = Evening.full()
    ann.send(Ready(1))
    evening.play(ann, bob)
    assert bob.send(Ready(1)) + ann.send(Ready(0)) == []
    assert evening.table.state is TableState.BETWEEN_GAMES
    ann.send(Ready(1))
    evening.play(ann, bob)
    bob.send(Ready(2))
    assert (evening.table.state, evening.table.seating.game_number) == (TableState.BETWEEN_GAMES, 2)


def test_a_match_goes_on_from_game_to_game():
    evening, ann, bob = Evening.full(match=7, stinkhole=True)
    evening.play(ann, bob)
    ann.send(Ready(1))
    bob.send(Ready(1))
    setup = evening.record.game.setup
    assert evening.record.match.number == 2
    assert setup.seed == "demo/2"
    assert setup.stinkhole


def test_a_stand_in_is_allowed_after_a_minute_and_not_before():
    evening, ann, bob = Evening.full()
    evening.wait(30)
    bob.disconnect()
    evening.wait(59)
    assert ann.send(StandIn(1)) == ["illegal"]
    assert ann.notices()[-1] == ("away", "Bob")
    evening.wait(1)
    assert ann.look().notices()[-1] == ("may_stand_in", "Bob")
    assert ann.send(StandIn(1)) == []
    evening.play(ann)
    assert ann.question.kind == "another"


def test_a_stand_ins_late_move_is_not_played_after_its_owner_is_back():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    evening.wait(60)
    ann.send(StandIn(1))
    view = evening.table.automatic_turn
    bob.connect()
    evening.deliver(evening.table.computer_chose(view, view.hand[:2], evening.now))
    assert (evening.record.game.moves, bob.look().question.kind) == ([], "discard")


def test_a_computers_move_stands_though_a_person_discarded_meanwhile():
    evening, ann = Evening.full("person,computer")
    view = evening.table.automatic_turn
    ann.send(discard(ann))
    evening.deliver(evening.table.computer_chose(view, view.hand[:2], evening.now))
    assert len(evening.record.game.moves) == 2


def test_a_removed_player_gets_a_stand_in_and_cannot_return():
    evening, ann, bob = Evening.full()
    assert bob.send(messages.Remove(0)) + bob.send(messages.Start()) == ["illegal"]
    ann.send(messages.Remove(1))
    assert bob.look().session.final_error.refusal == "removed"
    assert bob.restart().connect().look().session.final_error.refusal == "removed"
    evening.play(ann)
    assert (ann.question.kind, ann.notices()[-1]) == ("another", ("removed", "Bob"))


def test_only_a_hinted_move_is_marked():
    evening, ann, bob = Evening.full(hints=True)
    evening.table.note_hint(bob.guest)
    ann.send(discard(ann))
    bob.send(discard(bob))
    evening.table.note_hint(bob.guest)  # It is not his turn.
    evening.play(ann, bob)
    assert evening.record.helped == {1}
    evening, ann, bob = Evening.full()
    ann.send(discard(ann, helped=True))
    assert evening.record.helped == {0}
    with pytest.raises(Illegal, match="not allowed hints"):
        evening.table.note_hint(bob.guest)


def test_a_resent_move_is_made_once_and_a_different_one_is_stale():
    evening, ann, _ = Evening.full()
    move = discard(ann)
    other = replace(move, offer=Offer(ann.question.view.hand[2:4]))
    assert [ann.send(request) for request in (move, move, other)] == [[], [], ["stale"]]
    assert len(evening.record.game.moves) == 1


def test_on_a_full_disk_nothing_is_told_that_was_not_saved():
    evening, ann, bob = Evening.full("person,open,computer")
    evening.disk.is_full = True
    seen = len(bob.heard)
    ann.answer()
    assert (ann.look().question.kind, ann.heard[-1].about) == ("discard", "move")
    evening.think()
    assert evening.table.automatic_turn is None
    assert ann.send(Say("oh dear")) == ["unsaved"]
    assert [type(report) for report in bob.look().heard[seen:]] == [Error]
    evening.disk.is_full = False
    evening.wait(5)
    evening.play(ann, bob)
    assert (bob.question.kind, bob.chat()) == ("another", [])


def test_a_line_of_chat_that_is_acknowledged_reaches_someone_who_was_away():
    evening, ann, bob, cy = Evening.full("person,open,open")
    evening.disk.is_full = True
    cy.disconnect()
    assert ann.look().notices()[-1] == ("away", "Cy")
    line = Say("hello", id="a")
    assert bob.send(line) == ["unsaved"]
    evening.disk.is_full = False
    assert bob.send(line) == []
    assert [person.look().chat() for person in (ann, bob, cy.connect())] == [["hello"]] * 3


def test_the_newest_connection_for_a_seat_wins_without_a_word_to_the_others():
    evening, ann, bob = Evening.full()
    again = Person(evening, "Robert", bob.session.ticket.identity.token)
    seen = len(ann.heard)
    evening.people.append(again)
    again.connect().look()
    assert (bob.look().session.final_error.refusal, again.seat) == ("replaced", 1)
    bob.disconnect()
    assert ann.look().heard[seen:] == []


def test_closed_is_every_guests_last_report():
    evening, ann, bob = Evening.full()
    evening.deliver(evening.table.close())
    ann.disconnect()
    assert bob.look().heard[-1].refusal == "closed"


def test_a_hello_without_notices_is_taken_as_having_none():
    evening = Evening("person,open,open")
    ann = evening.people[0]
    bob = evening.join("Bob", notices=None)
    bob.disconnect()
    ann.send(Say("one"))
    assert bob.connect(notices=None).look().chat() == ["one"]


def test_notices_have_one_order_outlast_a_restart_and_are_bounded():
    evening = Evening()
    (ann,) = evening.people
    ann.send(Say("before Bob"))
    bob = evening.join("Bob")
    bob.disconnect()
    ann.send(Say("first"))
    for _ in range(NOTICES_KEPT):
        ann.disconnect()
        ann.connect()
    ann.send(Say("second"))
    evening.restart()
    assert bob.connect().look().chat() == ["first", "second"]
    bob.disconnect()
    ann.connect()
    for number in range(2 * NOTICES_KEPT):
        ann.send(Say(str(number)))
    assert len(bob.connect().look().chat()) == 2 + NOTICES_KEPT - 1
    numbers = [report.number for report in bob.heard if isinstance(report, Notice)]
    assert numbers == sorted(set(numbers))


def test_seats_names_and_starting_in_the_lobby():
    evening = Evening("person,open,open,open")
    ann = evening.people[0]
    bob = evening.join("ann", seat=3)
    assert bob.seat == 3
    assert bob.send(messages.Sit(2)) == []
    assert bob.seat == 2
    assert bob.send(messages.Start()) == ["illegal"]
    assert evening.join(None).session.final_error.refusal == "code"
    ann.send(messages.Start())
    assert evening.record.seats == ("Ann", None, "ann 2", None)
    assert evening.join("Cy").session.final_error.refusal == "full"
