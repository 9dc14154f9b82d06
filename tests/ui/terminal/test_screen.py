from unittest.mock import patch

import pytest

from cribbage.rules.terms import SPEEDS
from cribbage.ui.terminal.display import GLUE
from cribbage.ui.terminal.screen import Screen


@pytest.mark.parametrize(("is_terminal", "waits"), [(True, [1, 0.15, 0]), (False, [])])
def test_only_a_terminal_pauses_and_instant_never_does(is_terminal, waits):
    screen = Screen()
    screen.is_terminal = is_terminal
    with patch("time.sleep") as sleep:
        for speed in SPEEDS:
            screen.speed = speed
            screen.pause(1)
    assert [call.args[0] for call in sleep.call_args_list] == waits


def test_text_folds_by_cells_and_keeps_glued_words_together(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "20")
    Screen().say(f"東京太郎 holds 5S{GLUE}5H{GLUE}JD", right="You 3")
    assert capsys.readouterr().out == "東京太郎 holds\n5S 5H JD       You 3\n"


@pytest.mark.parametrize(
    ("key", "shown"), [(" ", 9), ("\x1b[B", 9), ("q", 4), ("q\r", 4), ("\x1b", 4), ("\x04\r", 4)]
)
def test_long_text_waits_for_a_key_at_each_full_screen(key, shown, monkeypatch, capsys):
    """The first line is just wide enough to take one row, and the second takes two."""
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("LINES", "6")
    screen = Screen()
    lines = ["a" * 20, "a" * 21, *"aaaaaaa"]
    screen.is_terminal = True
    with patch("click.getchar", return_value=key) as getchar, screen.paged():
        for line in lines:
            screen.line(line)
    assert (getchar.call_count, capsys.readouterr().out.count("a\n")) == (1, shown)
