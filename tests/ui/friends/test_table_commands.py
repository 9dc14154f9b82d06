"""What each command at a private table asks of it, and what the player is told."""

import pytest

from cribbage.errors import CribbageError
from cribbage.table.messages import AskPass, Remove, Say, Sit, StandIn, Start, Withdraw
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
        assert ("Type sit" in told, "Type start" in told) == (has_tips, has_tips)
