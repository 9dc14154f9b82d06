import os
from unittest.mock import patch

from cribbage.store import tickets
from cribbage.store.tickets import Ticket


def test_two_terminals_can_keep_one_ticket_at_the_same_moment():
    first, second = (Ticket("guest", "K7QM-3XWD", "0" * 32, url) for url in ("first", "second"))

    def meanwhile(_descriptor):
        with patch("os.fsync"), patch("os.getpid", return_value=os.getpid() + 1):
            second.keep()

    with patch("os.fsync", meanwhile):
        first.keep()
    assert [ticket.url for ticket in tickets.kept("guest")] in (["first"], ["second"])
