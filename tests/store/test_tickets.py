import os
from unittest.mock import patch

import pytest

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


def test_a_seat_that_the_first_release_kept_without_a_name_is_the_remembered_persons():
    Ticket("guest", "K7QM-3XWD", "0" * 32, "", seated=True).keep()
    assert tickets.kept("guest")[0].name == "Guest"
    tickets.remember_name("Bob")
    assert [tickets.kept("guest")[0].belongs_to(name) for name in ("bob", "Cat")] == [True, False]


def test_a_damaged_file_matters_only_if_it_may_be_the_one_meant(save):
    Ticket("guest", "K7QM-3XWD", "0" * 32, "").keep()
    (damaged := save.parent / "seats" / "0000-0000.1.guest.json").write_text("[]")
    os.utime(damaged, (1, 1))
    assert [tickets.damaged("guest", code) for code in (None, "K7QM-3XWD")] == [None, None]
    assert tickets.damaged("guest", "0000-0000").path == damaged


def test_listening_everywhere_is_kept_only_if_it_was_chosen():
    stored = [tickets.Serving("0.0.0.0", 1, None, is_listen_chosen=on) for on in (True, False)]
    assert [serving.listen for serving in stored] == ["0.0.0.0", None]


@pytest.mark.parametrize(
    ("role", "facts", "is_unfinished"),
    [
        ("guest", {}, False),
        ("guest", {"seated": True}, True),
        ("host", {}, True),
        ("host", {"finished": True}, False),
        ("host", {"is_lost": True}, False),
    ],
)
def test_there_is_a_table_to_come_back_to_until_it_is_finished_or_lost(role, facts, is_unfinished):
    assert Ticket(role, "K7QM-3XWD", "0" * 32, "", **facts).is_unfinished == is_unfinished


def test_a_seat_keeps_its_own_name_whoever_is_remembered():
    Ticket("guest", "K7QM-3XWD", "0" * 32, "", seated=True, name="Cat").keep()
    tickets.remember_name("Bob")
    assert tickets.kept("guest")[0].name == "Cat"


def test_a_damaged_file_is_not_the_one_meant_if_any_good_one_is_newer(save):
    for code, used in (("K7QM-3XWD", 10), ("K7QM-3XWE", 30)):
        with patch("time.time", return_value=used):
            Ticket("guest", code, "0" * 32, "").keep()
    (damaged := save.parent / "seats" / "0000-0000.1.guest.json").write_text("[]")
    os.utime(damaged, (20, 20))
    assert tickets.damaged("guest") is None
