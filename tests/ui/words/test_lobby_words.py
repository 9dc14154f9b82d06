import pytest

from cribbage.table.messages import Notice
from cribbage.ui.words import lobby_words
from tests.support.evening import Evening


@pytest.mark.parametrize(
    ("kind", "name", "other", "words"),
    [
        ("reopened", "Bob", "Ann", "Ann made a link to your seat while you were away."),
        ("reopened", "Bob", "Bob", ""),
        ("reopened", "Ann", "Ann", "Ann has made a link, to move to another device."),
        ("reopened", "Cy", "Bob", "You have made a link that takes Cy's seat."),
        ("reopened", "Cy", "Ann", "Ann has made a link that takes Cy's seat."),
        ("wants_swap", "Bob", "Ann", "You ask to swap seats with Ann."),
        ("wants_swap", "Ann", "Bob", "Ann asks to swap seats with you."),
        ("away", "Ann", None, "Ann, the host, is away. The seat is held."),
    ],
)
def test_a_notice_as_bob_reads_it(kind, name, other, words):
    _, _, bob, _ = Evening.full("person,open,open")
    assert lobby_words.notice(Notice(kind, name, other=other), bob.session.lobby) == words


def test_a_notice_gives_the_seat_that_was_taken_then_and_not_the_present_one():
    _, _, bob, _ = Evening.full("person,open,open")
    assert bob.session.lobby.chairs[0].name == "Ann"
    said = lobby_words.notice(Notice("sat", "Ann", seat=2), bob.session.lobby)
    assert said == "Ann sits down in seat 3."
