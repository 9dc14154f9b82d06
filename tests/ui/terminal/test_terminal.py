"""The game in a real pseudo-terminal."""

import os
import re
import shlex
import sys

import pytest

from tests.support.commands import CRIBBAGE, log, play_until
from tests.support.terminal import Terminal

DEMO = ("play", "--seed", "demo", "--speed", "instant")
COLOUR = rb"\x1b\[(\d+;)*(3\d|2)(;\d+)*m"


@pytest.mark.parametrize("columns", [80, 40])
def test_a_whole_game_its_review_and_another(columns):
    with Terminal(*DEMO, "--to", "61", columns=columns) as terminal:
        terminal.play_until("Another game?")
        assert "♥" in terminal.text
        assert b"38;5;33m" in terminal.raw
        assert b"38;5;208m" in terminal.raw
        terminal.type("v")
        assert "chance of winning" in terminal.text
        assert "costliest" in terminal.text
        terminal.type("y")
        assert terminal.prompt.startswith("Discard 2"), terminal.text
        terminal.type("quit")  # This deal has no set seed, and with a queen in it q would ask.
        assert terminal.exit_code() == 0


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 0)])
def test_ctrl_c_and_ctrl_d_leave_the_game_saved(key, code):
    with Terminal(*DEMO) as terminal:
        terminal.type("1 2")
        terminal.keys(key)
        assert terminal.exit_code() == code
        assert terminal.text.endswith("cribbage resume"), terminal.text
    assert log(kind="starter")


def test_editing_and_completion():
    with Terminal(*DEMO) as terminal:
        terminal.type("1 5\x7f4")
        assert "You put 4♥ 8♥" in terminal.text, terminal.text
        terminal.type("sp\t")
        assert "speed is now normal" in terminal.text, terminal.text


def test_no_color_is_honoured():
    with Terminal(*DEMO, NO_COLOR="1") as plain:
        assert not re.search(COLOUR, plain.raw)
    with Terminal(*DEMO) as coloured:
        assert re.search(COLOUR, coloured.raw)


def test_a_latin_1_terminal_gets_letters_for_suits():
    with Terminal(*DEMO, "--seats", "東,computer", PYTHONIOENCODING="latin-1") as terminal:
        assert "4H    6D" in terminal.text, terminal.text


@pytest.mark.parametrize(("answer", "kept"), [("", True), ("n", True), ("y", False)])
def test_it_asks_before_putting_a_game_aside(answer, kept):
    play_until("Play a card", "--seed", "demo")
    with Terminal("play", "--new") as terminal:
        assert "[y/N]" in terminal.prompt
        terminal.type(answer)
    assert bool(log(kind="starter")) == kept


def test_a_hand_is_gone_before_the_next_person_looks():
    south = ["4♥", "6♦", "6♣", "8♥", "9♥", "K♦"]
    north = ["3♠", "5♥", "6♠", "6♥", "10♠"]

    def seen(hand):
        return [card for card in hand if card in terminal.text]

    with Terminal(*DEMO, "--seats", "South,North") as terminal:
        assert "Pass the keyboard to South" in terminal.prompt
        assert seen(south + north) == []
        terminal.type("")
        for line in ("h", "r", "r", "l"):  # Enough to push the hand into the scrollback.
            terminal.type(line)
        assert (seen(south), seen(north)) == (south, [])
        terminal.type("4♥ K♦")
        assert "Pass the keyboard to North" in terminal.prompt
        assert seen(south + north) == [], terminal.text
        assert "Deal 1." in terminal.text
        terminal.type("")
        terminal.type("l")
        assert (seen(south), seen(north)) == ([], north)
        terminal.type("q")
        assert seen(south + north) == [], terminal.text


HELD_IN_EACH_PAUSE = """
import os, time
from cribbage.__main__ import main

def hold(_seconds):
    print("paused", end="\\r", flush=True)
    with open(os.environ["GATE"]) as gate:
        gate.read()

time.sleep = hold
main()
"""


@pytest.fixture
def gate(tmp_path):
    """A named pipe that holds the program in each pause, until the test opens it."""
    if not hasattr(os, "mkfifo"):
        pytest.skip("It needs a POSIX system.")
    os.mkfifo(tmp_path / "gate")
    return tmp_path / "gate"


def held_in_each_pause(gate, *args):
    command = [sys.executable, "-c", HELD_IN_EACH_PAUSE]
    return Terminal(*args, command=command, ready=False, GATE=str(gate))


def type_during_the_pause(terminal, gate, keys):
    """The pause lasts until the gate has been opened and closed again."""
    terminal.wait_for_prompt("paused")
    assert terminal.prompt == "paused", terminal.text
    with gate.open("w"):
        terminal.press_and_see_echoed(keys)


def test_keys_typed_during_a_pause_answer_nothing(gate):
    with held_in_each_pause(gate, "play", "--seed", "demo") as terminal:
        terminal.wait_for_prompt(">")
        terminal.press("1 2\r1\r")
        terminal.wait_for("in the crib")
        type_during_the_pause(terminal, gate, "1\r2")
        terminal.wait_for("your lead) >")
        terminal.type("q")
        assert terminal.exit_code() == 0
    assert log(kind="play") == []


def test_a_second_enter_does_not_show_the_next_hand(gate):
    with held_in_each_pause(gate, *DEMO, "--seats", "South,North") as terminal:
        type_during_the_pause(terminal, gate, "")
        terminal.wait_for("South, then press Enter >")
        terminal.type("")
        terminal.press("1 2\r")
        terminal.wait_for("South discards")
        type_during_the_pause(terminal, gate, "\r")
        terminal.wait_for("North, then press Enter >")
        terminal.type("q")
        assert terminal.exit_code() == 0
        assert b"North's cards" not in terminal.raw


def test_a_private_hand_never_scrolls_off_where_the_scrollback_cannot_be_wiped(monkeypatch):
    monkeypatch.setattr("pyte.HistoryScreen._reset_history", lambda _: None)
    with Terminal(*DEMO, "--seats", "South,North") as terminal:
        for line in ("", "h", "r", "r show", *["junk"] * 15, "1 2"):
            terminal.type(line)
        assert "THE SHOW" in terminal.text
        assert "South's cards" not in terminal.text
        assert "9♥    K♦" not in terminal.text  # The rules have a K♦ of their own.
        assert b"\x1b[2J" not in terminal.raw


def test_a_forced_card_needs_no_handover():
    play_until("Play \\w+ \\[Enter", "--seed", "demo", "--seats", "South,North")
    played = len(log(kind="play"))
    with Terminal("resume", "--speed", "instant"):
        assert len(log(kind="play")) > played


def test_the_cards_picked_show_before_enter():
    with Terminal(*DEMO, columns=40) as terminal:
        terminal.press("3 4")
        terminal.wait_for("= 6♣ 8♥")


def test_ctrl_z_suspends():
    with Terminal("-i", command=["sh"], PS1="$ ", ready=False) as terminal:
        terminal.keys(f"{shlex.join(CRIBBAGE)} play\r")
        terminal.press("\x1a")
        terminal.wait_for("Stopped")


def test_the_question_before_a_match_is_put_aside_gives_its_score():
    play_until("Game 2", "--seed", "m", "--match", 5, "--to", 61, "--count", "auto")
    with Terminal("play", "--new") as terminal:
        assert re.search("match to 5: You [023], Computer [023]", terminal.text)


def test_ctrl_z_at_the_pager_suspends_and_turns_no_page():
    with Terminal("-i", command=["sh"], PS1="$ ", ready=False, turns_pages=False) as terminal:
        terminal.keys(f"{shlex.join(CRIBBAGE)} rules\r")
        terminal.turn_page("\x1a")
        terminal.wait_for("Stopped")
        rows_before = len(terminal.text.splitlines())
        terminal.keys("fg\r")
        assert terminal.has_more
        assert len(terminal.text.splitlines()) < rows_before + 6


@pytest.mark.parametrize("keys", ["1 5\x7f4", "1 5\b4", "2 3\x151 \x1b[D4"])
def test_a_dumb_terminal_plays_the_line_that_it_shows(keys):
    with Terminal(*DEMO, ready=False, TERM="dumb") as terminal:
        terminal.wait_for_prompt(">")
        terminal.press(f"{keys}\r")
        terminal.wait_for("help) > 1 4 You put 4♥ 8♥")
        assert b"\x1b" not in terminal.raw


def test_a_dumb_terminal_scrolls_a_hand_out_of_sight():
    with Terminal(*DEMO, "--seats", "South,North", ready=False, TERM="dumb") as terminal:
        terminal.wait_for("South, then press Enter >")
        terminal.press("\r")
        terminal.wait_for("Discard 2")
        terminal.press("4h kd\r")
        terminal.wait_for("North, then press Enter >")
        assert not re.search("[♥♦♣]|4h", "".join(terminal.screen.display))
        assert b"\x1b" not in terminal.raw
        terminal.press("\x03")
        assert terminal.exit_code() == 130
