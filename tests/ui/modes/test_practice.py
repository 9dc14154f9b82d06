import pytest

from tests.support.commands import run


@pytest.mark.parametrize(
    ("seats", "scores", "standing", "dealer"),
    [
        ("Ann,computer", "95-103*", ["Ann 95", "Computer 103"], "Computer's crib"),
        ("computer,Ann", "95-103*", ["Ann 95", "Computer 103"], "Computer's crib"),
        ("computer,Ann", "95*-103", ["Ann 95", "Computer 103"], "Ann's crib"),
        ("computer,Ann,Bo", "95-103*-80", ["Ann 95", "Bo 103", "South 80"], "Bo's crib"),
        ("computer,Ann,computer,Bo", "95*-103", ["Ann & Bo 95"], "Ann's crib"),
    ],
)
def test_the_first_score_is_the_persons_wherever_they_sit(seats, scores, standing, dealer):
    words = run("play", "--seats", seats, "--scores", scores).words
    assert [each for each in (*standing, f"Deal 1. {dealer}") if each not in words] == []


def test_a_written_game_opens_by_saying_whose_seat_is_played(tmp_path):
    (tmp_path / "deal").write_text("Ann 110, Bob 115*")
    assert run("play", "--from", tmp_path / "deal", "--seat", "bob").out.startswith(
        "You play as Bob."
    )
