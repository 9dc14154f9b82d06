import pytest

from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import board
from cribbage.ui.words.names import Names
from cribbage.user_text import read_seats

WIDE = """\
             10          20          30          40          50          60
You ..... ..... ..... ....o ..... ..O.. ..... ..... ..... ..... ..... .....
Cpu ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....
             70          80          90|skunk   100         110         120
You ..... ..... ..... ..... ..... .....|..... ..... ..... ..... ..... ..... ( )
Cpu ..... ..... ..... ..... ..... .....|..... ..... ..... ..... ..... ....o (O)
"""
NARROW = """\
             10          20          30
You ..... ..... ..... ....o ..... ..O..
Cpu ..... ..... ..... ..... ..... .....
             40          50          60
You ..... ..... ..... ..... ..... .....
Cpu ..... ..... ..... ..... ..... .....
             70          80          90
You ..... ..... ..... ..... ..... .....
Cpu ..... ..... ..... ..... ..... .....
   |skunk   100         110         120
You|..... ..... ..... ..... ..... .....
Cpu|..... ..... ..... ..... ..... ....o
Game hole: You ( ) Cpu (O)
"""


@pytest.mark.parametrize(("columns", "picture"), [(80, WIDE), (40, NARROW)])
def test_the_board(columns, picture, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", str(columns))
    board.draw(Screen(), [board.Lane("You", 28, 20), board.Lane("Cpu", 121, 120)], 121)
    assert capsys.readouterr().out == picture


@pytest.mark.parametrize(
    ("seats", "names", "tags"),
    [
        ("computer,You", "Computer,You", "You,Cpu"),
        ("You,computer,computer", "You,West,East", "You,West,East"),
        ("You,computer,computer,computer", "You,West,North,East", "Us,Them"),
        ("east,computer,computer", "east,West,Computer 1", "east,West,Cpu"),
        ("Northeast,Northwest", "Northeast,Northwest", "Nor1,Nor2"),
        ("東西南,computer", "東西南,Computer", "東西,Cpu"),
    ],
)
def test_every_seat_and_lane_has_a_name_of_its_own(seats, names, tags):
    table = Names(read_seats(seats), you=None)
    assert [table[seat] for seat in range(table.players)] == names.split(",")
    assert table.tags() == tags.split(",")
