from unittest.mock import patch

import pytest

from cribbage.store import tickets
from cribbage.ui.friends.invitation import Invitation
from cribbage.ui.friends.joining import own_name
from cribbage.ui.terminal.screen import Screen

URL = "https://table.test/"
CODE = "K7QM-3XWD"
PASS = "0" * 32


@pytest.fixture(autouse=True)
def qr_code_as_a_word():
    with patch("cribbage.ui.friends.invitation.qr_code.draw", lambda screen, _: screen.line("QR")):
        yield


def test_a_tables_link_comes_last_under_its_qr_code(capsys):
    Invitation(URL).show(Screen(), CODE, with_qr_code=True)
    lines = capsys.readouterr().out.splitlines()
    assert lines[-3:] == ["QR", "Send your friends this link:", f"{URL}#{CODE}"]


def test_a_seats_link_stands_apart_with_its_qr_code_and_its_words(capsys):
    screen = Screen()
    screen.line("Before")
    Invitation(URL).show_seat(screen, CODE, PASS, "For Bob:")
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["Before", "", "QR", "For Bob:", f"{URL}#{CODE}/{PASS}"]


def test_a_name_is_remembered_for_the_computers_owner_and_never_for_a_visitor():
    screen = Screen()
    assert own_name(screen, None, "Guest") == "Guest"
    assert [own_name(screen, name, "Guest") for name in ("Ann", None, "Bo")] == ["Ann", "Ann", "Bo"]
    assert own_name(screen, None, "Guest", is_visitor=True) == "Guest"
    assert own_name(screen, "Cy", "Guest", is_visitor=True) == "Cy"
    assert tickets.remembered_name() == "Bo"
