from unittest.mock import patch

import pytest

from cribbage.rules.terms import SPEEDS
from cribbage.ui.terminal.screen import GLUE, Screen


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
