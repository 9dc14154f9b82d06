"""`--why`, beside the same figures from `--json`."""

import re

import pytest

from tests.support.commands import run

PLAY = "peg 2S-5H-8D-JC --scores 116*-113 --played 4 --starter 6S --discarded 9C-KD"
DISCARD = "discard AD-2D-3H-5H-QC-KH --pone"


def rows(command):
    """Each row's figures, by its label."""
    out = run(*command.split(), "--why").out
    table = out[out.index("\nPoints ") :]
    found = (re.split(r"  +", line.strip()) for line in table.splitlines())
    return {label: cells for label, *cells in found if cells}


def compared(command, heads):
    rated = run(*command.split(), "--json").json["options"]
    by_cards = {" ".join(o.get("discard") or [o["card"]]).replace("T", "10"): o for o in rated}
    assert by_cards[heads[0]] == rated[0]
    return rated[0], by_cards[heads[1]]


def test_a_discard_is_split_into_hand_crib_and_pegging():
    table = rows(DISCARD)
    best, other = compared(DISCARD, table["Points"])
    for label, key, sign in (("Hand", "hand", 1), ("Crib", "crib", -1), ("Pegging", "peg", 1)):
        points = [float(cell) for cell in table[label][:2]]
        assert points == pytest.approx([sign * best[key], sign * other[key]], abs=0.06)
        assert table[label][2] == f"{other['parts'][label.lower()]:+.1%}"
    assert table["Win"][:2] == [f"{best['win']:.1%}", f"{other['win']:.1%}"]
    assert not {"This deal", "Reply", "Points now"} & table.keys()


def test_a_play_near_the_end_has_its_ends_and_its_replies():
    table = rows(PLAY)
    best, other = compared(PLAY, table["Points"])
    assert table["We peg out"] == [f"{option['ends']['we_peg']:.1%}" for option in (best, other)]
    assert table["Position"] == [f"{other['parts']['position']:+.1%}"]
    assert float(table["The reply"][0]) < 0
    for reply in best["replies"]:
        if reply["chance"] > 0.01:
            often, win, *_ = table[reply["reply"].replace("T", "10")]
            assert (often.split()[0], win) == (f"{reply['chance']:.0%}", f"{reply['win']:.0%}")
    assert table[best["card"][0]][0].endswith("(2)")


@pytest.mark.parametrize("command", [PLAY, DISCARD])
def test_it_fits_40_columns_and_can_be_spoken(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert max(map(len, run(*command.split(), "--why").out.splitlines())) <= 40
    spoken = run("--spoken", *command.split(), "--why")
    assert "Gain" in spoken.out
    assert "   " not in spoken.out


def test_it_is_one_key_from_a_hint_and_from_a_drills_answer():
    assert "Gain" not in run("play", "--seed", "demo", typed="h\n").out
    assert "4H KD  8H KD" in run("play", "--seed", "demo", typed="w\n").out
    drill = run("drill", "endgame", "--seed", "a", "--rounds", 2, typed="w\n1 2\nw\n").words
    assert drill.index("only just after") < drill.index("Question 2") < drill.index("Gain")


def test_a_drills_working_is_shown_under_its_own_hand():
    out = run("drill", "discard", "--seed", "x", "--rounds", 2, typed="1 2\nw\n").out
    first, _, again = (
        part.partition("   1     2")[2].splitlines()[1] for part in out.split("Question")[1:4]
    )
    assert first == again
    assert out.index("Gain") > out.index("Question 1 was this.")


def test_the_tables_say_what_they_mean():
    words = run(*PLAY.split(), "--why").words
    assert "Position is the rest" in words
    assert "How often each reply comes, with what" in words


def test_points_that_only_one_choice_pegs_have_a_row():
    table = rows("peg 5S-9H-8D-JC --dealer --played K --starter 6S --discarded 9C-KD --chose 9H")
    assert table["Points now"][:2] == ["+2.0", "+0.0"]


def test_a_rivals_reply_counts_against_a_partnership():
    table = rows("peg 5S-9H-8D-JC --pone --starter 6S --discarded 9C --players 4 --chose 5S")
    assert float(table["The reply"][1]) < -1


def test_an_analysis_ranks_every_card_before_it_gives_the_best():
    out = run("peg", "3S-5H-9D-QC", "--starter", "8C", "--discarded", "7H-KS", "--pone").out
    ranking = out.partition("Best:")[0]
    assert all(card in ranking for card in ("3S", "5H", "9D", "QC"))
    assert ranking.count("%") == 4
