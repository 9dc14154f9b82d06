"""The pegs stay in view on a terminal, and leave no copy behind."""

from unittest.mock import patch

import pytest

from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.store.record import Record, Settings
from cribbage.table.host import Host
from cribbage.ui.playing.tabletop import Tabletop
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import board, situation
from cribbage.ui.words.board import Lane
from cribbage.ui.words.names import Names
from cribbage.ui.words.scene import Scene
from tests.support.commands import log, play_until
from tests.support.games import pegs_drawn
from tests.support.terminal import Terminal


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize("target", [61, 121])
def test_a_stretch_has_both_pegs_of_each_side_in_their_holes(columns, target, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    screen = Screen()
    for front in range(2, target):
        for points in (1, 12, 29):
            rear = max(front - points, 1)
            lanes = [Lane("Them", front, rear), Lane("Us", 41, 37)]
            lines = screen.captured(lambda: board.draw_stretch(screen, lanes, target))  # noqa: B023
            assert pegs_drawn(lines) == [(rear, front), (37, 41)], lines
            assert max(map(len, lines)) <= columns


def test_in_the_show_the_front_peg_walks_from_the_rear_one(capsys):
    game = Game(Setup("demo", scores=(55, 40)))
    (seat,) = Host(Record(game, ("You", None), Settings()), save=lambda _: None).seats()
    screen = Screen()
    screen.is_terminal = True
    scene = Scene(screen, [seat])
    scene.catch_up()
    frames = []
    screen.pause = lambda _, draw: frames.append(pegs_drawn(screen.captured(draw)))
    with patch.object(scene.narrator, "lanes", lambda: [Lane("You", 63, 59), Lane("Cpu", 40, 38)]):
        Tabletop(scene, screen).move_peg(0)
    assert frames == [[(59, hole), (38, 40)] for hole in (60, 61, 62, 63)]


def test_the_pegs_of_pauses_and_of_the_show_leave_no_copy():
    options = ("--seed", "demo", "--speed", "fast", "--count", "auto", "--scores", "90-80")
    with Terminal("play", *options, columns=40) as terminal:
        terminal.type("1 2")
        terminal.play_until("Discard")
        in_the_show = terminal.raw.partition(b" score")[2].partition(b"Deal 2")[0]
        assert b"|oO..." in in_the_show.partition(b"|o.O..")[0]  # It pegs 2, from hole 91.
        terminal.type("quit")
        whole_boards = terminal.text.count("Game hole")
        assert terminal.text.count("Cpu .") + terminal.text.count("Cpu O") <= 4 * whole_boards
        assert "holds" not in terminal.text


def test_the_cards_left_stand_apart_from_a_number_in_a_name(capsys):
    view = Game(Setup("demo", players=3)).view(0)
    situation.draw_cards_held(Screen(), Names(("Ann", "Bob", None), you=0), view, seats=[1, 2])
    assert capsys.readouterr().out == "Cards left: Bob 4, Computer 3 (4).\n"


def test_a_saved_game_has_its_pegs_and_board_before_any_of_it_is_told():
    play_until("Deal 2", "--seed", "demo")
    totals = {event["seat"]: event["total"] for event in log(kind="score")}
    with Terminal("play", "--new") as terminal:
        fronts = [front for _, front in pegs_drawn(terminal.text.splitlines())]
        assert fronts == [totals[0], totals[1]]
        terminal.type("b")
        assert "skunk" in terminal.text
        assert "[y/N]" in terminal.prompt
