import json
import os
from unittest.mock import patch

import pytest

from cribbage.store import paths, tickets
from cribbage.store.tickets import Bookmark, Hosting, Identity, Serving, Ticket
from tests.support.tables import new_ticket

CODE = "K7QM-3XWD"
EVERY_KEY = {
    "role": "host",
    "code": CODE,
    "token": "a" * 32,
    "url": "http://127.0.0.1:4121/",
    "serving": {
        "listen": "127.0.0.1",
        "port": 4121,
        "public_url": "https://table.test/",
        "trust_proxy": True,
        "is_listen_chosen": True,
    },
    "asked_for": {"target": 61},
    "seated": True,
    "finished": True,
    "recorded": 2,
    "fingerprints": {"3": "2a97516c354b6884"},
    "used": 10.0,
    "name": "Ann 2",
    "typed_name": "Ann",
    "others": ["Ann"],
    "game": 3,
    "read": 17,
    "notices": 5,
    "hinted": [3, 4],
    "sharer": 1,
    "is_lost": True,
    "pass_hash": "b" * 64,
}
"""A seat's file as release 2.0.0 writes it, with no key at its default."""


def seated_guest(name=""):
    ticket = new_ticket(CODE)
    ticket.seated = True
    ticket.identity.name = name
    return ticket


def write_damaged_file(modified):
    """Write a damaged ticket for table 0000-0000, last changed at that time."""
    path = paths.seats_folder() / "0000-0000.1.guest.json"
    path.write_text("[]")
    os.utime(path, (modified, modified))
    return path


def test_a_seats_file_opens_whole_and_is_written_back_with_the_same_keys():
    path = paths.seats_folder() / f"{CODE}.1.host.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(EVERY_KEY))
    (ticket,) = tickets.load_all("host")
    assert ticket.identity == Identity("a" * 32, "Ann 2", "Ann", sharer=1, pass_hash="b" * 64)
    assert ticket.bookmark == Bookmark(
        game=3,
        events_read=17,
        last_notice=5,
        last_recorded=2,
        is_finished=True,
        fingerprints={"3": "2a97516c354b6884"},
        hinted_turn=(3, 4),
    )
    assert ticket.hosting == Hosting(Serving(**EVERY_KEY["serving"]), {"target": 61})
    path.unlink()
    ticket.save()
    assert json.loads(path.read_text()) == EVERY_KEY | {"used": ticket.used}


@pytest.mark.parametrize("key", ["token", "read", "serving", "seated"])
def test_a_wrong_value_in_any_part_is_named_by_its_key_in_the_file(key):
    path = paths.seats_folder() / f"{CODE}.host.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(EVERY_KEY | {key: []}))
    assert tickets.find_damaged("host").cause == f'"{key}" is missing or has a wrong value'


def test_two_terminals_can_save_one_ticket_at_the_same_moment():
    first = new_ticket(CODE, url="first")
    second = new_ticket(CODE, url="second")

    def meanwhile(_descriptor):
        with patch("os.fsync"), patch("os.getpid", return_value=os.getpid() + 1):
            second.save()

    with patch("os.fsync", meanwhile):
        first.save()
    assert [ticket.url for ticket in tickets.load_all("guest")] in (["first"], ["second"])


def test_a_seat_that_the_first_release_kept_without_a_name_is_the_remembered_persons():
    seated_guest().save()
    assert tickets.load_all("guest")[0].identity.name == "Guest"
    tickets.remember_name("Bob")
    (ticket,) = tickets.load_all("guest")
    assert ticket.identity.has_name("bob")
    assert not ticket.identity.has_name("Cat")


def test_a_seat_keeps_its_own_name_whoever_is_remembered():
    seated_guest("Cat").save()
    tickets.remember_name("Bob")
    assert tickets.load_all("guest")[0].identity.name == "Cat"


def test_a_damaged_file_matters_only_if_it_may_be_the_one_meant():
    new_ticket(CODE).save()
    damaged = write_damaged_file(modified=1)
    assert tickets.find_damaged("guest") is None
    assert tickets.find_damaged("guest", CODE) is None
    assert tickets.find_damaged("guest", "0000-0000").path == damaged


def test_a_damaged_file_is_not_the_one_meant_if_any_good_one_is_newer():
    for code, used in ((CODE, 10), ("K7QM-3XWE", 30)):
        with patch("time.time", return_value=used):
            new_ticket(code).save()
    write_damaged_file(modified=20)
    assert tickets.find_damaged("guest") is None


@pytest.mark.parametrize(("is_chosen", "listen"), [(True, "0.0.0.0"), (False, None)])
def test_listening_everywhere_is_kept_only_if_it_was_chosen(is_chosen, listen):
    serving = Serving(listen="0.0.0.0", port=1, public_url=None, is_listen_chosen=is_chosen)
    assert serving.listen == listen


@pytest.mark.parametrize(
    ("role", "facts", "is_unfinished"),
    [
        ("guest", {}, False),
        ("guest", {"seated": True}, True),
        ("host", {}, True),
        ("host", {"bookmark": Bookmark(is_finished=True)}, False),
        ("host", {"is_lost": True}, False),
    ],
)
def test_there_is_a_table_to_come_back_to_until_it_is_finished_or_lost(role, facts, is_unfinished):
    ticket = Ticket(role=role, code=CODE, url="", identity=Identity("0" * 32), **facts)
    assert ticket.is_unfinished == is_unfinished
