"""What each command at a private table asks of it, and what the player is told."""

import pytest

from cribbage.errors import CribbageError
from cribbage.table.messages import AskPass, Notice, Remove, Say, Sit, StandIn, Start, Withdraw
from cribbage.ui.friends.table_commands import TableCommands
from cribbage.ui.friends.table_news import TableNews, as_typed
from cribbage.ui.terminal.screen import Screen
from tests.support.evening import Evening


def typed(person, line):
    """The requests that it makes, without their ids."""
    name, _, words = line.partition(" ")
    commands = TableCommands(Screen(), person.session, print).available_at(person.look().question)
    next(command for command in commands if command.spellings == name).run(words)
    return [as_typed(request) for request in person.session.outbox.requests]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("say good luck", Say("good luck")),
        ("sit 3", Sit(2)),
        ("stay", Sit(0)),
        ("remove bob", Remove(1)),
        ("start", Start()),
        ("reopen", AskPass(0)),
        ("withdraw", Withdraw()),
    ],
)
def test_a_command_in_the_lobby_makes_its_request(line, meant):
    evening = Evening("person,open,open")
    evening.join("Bob")
    assert typed(evening.people[0], line) == [as_typed(meant)]


def test_a_seat_that_was_given_up_is_still_known_by_its_players_name():
    evening = Evening("person,open,open")
    evening.join("Bob").send(Withdraw())
    ann = evening.people[0]
    for unclear in ("reopen", "reopen Cy"):
        with pytest.raises(CribbageError, match="Say which seat"):
            typed(ann, unclear)
    assert typed(ann, "reopen bob") == ["reopen 2"]


def test_a_computer_stands_in_for_whoever_is_overdue():
    evening, ann, bob = Evening.full()
    bob.disconnect()
    with pytest.raises(CribbageError, match="away a minute"):
        typed(ann, "computer")
    evening.wait(61)
    assert typed(ann, "computer") == [as_typed(StandIn(1))] == ["computer 2"]


def test_what_is_typed_with_no_line_is_said_to_wait(capsys):
    _, ann, bob = Evening.full()
    bob.disconnect()
    for person, waits in ((ann, False), (bob, True)):
        typed(person, "say hello")
        assert ("when the connection is back" in capsys.readouterr().out) == waits


def test_a_host_who_has_cards_is_told_of_no_lobby_command(capsys):
    for seats, has_tips in (("person,open,open,open", True), ("person,computer", False)):
        ann = Evening(seats).people[0].look()
        TableNews(Screen()).show(ann.shown[0], ann.session.lobby)
        told = " ".join(capsys.readouterr().out.split())
        assert ("Type partner" in told, "Type start" in told) == (has_tips, has_tips)


def last_notice(person, capsys):
    """The words in which that person's terminal shows the last notice that they have."""
    *_, notice = [news for news in person.look().shown if isinstance(news, Notice)]
    TableNews(Screen()).show(notice, person.session.lobby)
    return " ".join(capsys.readouterr().out.split())


def test_a_partner_is_asked_for_by_name_and_each_is_told_what_to_type(capsys):
    _, ann, bob, cy, _ = Evening.full("person,open,open,open", waits=True)
    assert typed(bob, "partner ann") == ["partner 1"]
    assert [last_notice(person, capsys) for person in (bob, ann, cy)] == [
        "You ask to be partners with Ann. To take that back, type stay.",
        "Bob asks to be partners with you. Type partner 2 to agree.",
        "Bob asks to be partners with Ann.",
    ]
    typed(bob, "stay")
    assert [last_notice(person, capsys) for person in (bob, ann)] == [
        "You no longer ask to move.",
        "Bob no longer asks to move.",
    ]
    typed(bob, "partner 1")
    bob.look()
    typed(ann, "partner 2")
    assert [last_notice(person, capsys) for person in (ann, bob, cy)] == [
        "You and Bob are now partners.",
        "Ann is now partners with you.",
        "Ann is now partners with Bob.",
    ]


def test_the_host_and_the_seats_player_are_told_how_to_move_a_seat(capsys):
    evening, ann, bob, cy = Evening.full("person,open,open")
    evening.join("Bob", if_name_taken="ask_host")
    assert last_notice(bob, capsys).endswith("If that is you, type reopen 2 for a link.")
    assert "still connected" in last_notice(ann, capsys)
    assert last_notice(cy, capsys) == ""
    bob.disconnect()
    assert last_notice(ann, capsys) == "Bob is away. The seat is held."
    evening.join("Bob", if_name_taken="ask_host")
    assert last_notice(ann, capsys) == (
        "Someone who gives the name Bob wants that seat on another device. "
        "To let them, type reopen 2, and send the link only to Bob."
    )


def test_old_news_of_sitting_down_gives_the_seat_that_was_taken_then(capsys):
    evening = Evening("person,open,open,open")
    evening.join("Bob").send(Sit(3))
    assert last_notice(evening.people[0], capsys) == "Bob sits down in seat 2."
