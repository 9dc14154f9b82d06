"""What is said of a position before a question about it."""

from cribbage.ui.reports import position_words
from cribbage.ui.terminal.screen import Screen
from tests.support.games import discard_view, stacked


def said(view, capsys):
    position_words.situation(Screen(), position_words.names_for(view), view)
    return " ".join(capsys.readouterr().out.split())


def test_before_a_discard_it_says_who_deals(capsys):
    assert said(discard_view("4S 6H 7D QC 2S 9H", dealer=True), capsys) == "You deal."


def test_in_the_play_the_discard_says_whose_crib_it_is_instead(capsys):
    words = said(stacked("4S 5H 9D KC", "2S 6H 7D JC").view(0), capsys)
    assert "crib" in words
    assert "deal" not in words
