"""A line about the whole game is read or refused, and is never passed over as a title."""

import pytest

from cribbage.notation.reader.game_reader import read
from cribbage.rules.match import Match
from tests.support.written import DEAL, PROSE, refusals


@pytest.mark.parametrize("rest", [DEAL, PROSE])
@pytest.mark.parametrize(
    "line",
    [
        "To: 61", "to 61", "Game to 61", "Target: 61", "Target 61", "Length: 61", "First to 61.",
        "We were playing to 61", "A 61-point game", "Once round the board", "Friendly (to 61)",
        "Red Lion, game to 61, table 2",
    ],
)  # fmt: skip
def test_the_length(line, rest):
    assert read(f"{line}\n{rest}").target == 61


def test_the_length_may_come_late_and_is_used_for_what_each_player_needs():
    game = read("I needed 9 and Dave needed 4. He dealt.\nI had 2 3 4 5 6 7. It was a game to 61.")
    assert game.deals[0].scores == (52, 57)


@pytest.mark.parametrize(
    ("line", "match"),
    [
        ("Match: 7 (2-3)", Match(7, points=(2, 3))),
        ("Match 7 (2-3)", Match(7, points=(2, 3))),
        ("Match to 5", Match(5)),
        ("A 7 point match, 4-0", Match(7, points=(4, 0))),
        ("Match 3 at the club", None),
    ],
)
def test_the_match(line, match):
    assert read(f"{line}\n{DEAL}").match == match


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("Rules: stinkhole", ["stinkhole"]),
        ("Rule: Stinkhole", ["stinkhole"]),
        ("We play the stinkhole rule", ["stinkhole"]),
        ("Standard rules, no stinkhole", []),
    ],
)
def test_the_house_rules(line, rules):
    assert read(f"{line}\n{DEAL}").rules == rules


@pytest.mark.parametrize(("line", "is_muggins"), [("We play muggins", True), ("No muggins", False)])
def test_counts_in_a_game_of_muggins_are_under_it(line, is_muggins):
    game = read(f"{line}\n{PROSE}Play: 4 8 Q 7 5 8 6 3\nI counted 14.")
    assert game.deals[0].claims == {0: (14, is_muggins)}


@pytest.mark.parametrize("line", ["Seat: S", "Seat S", "my seat is s.", "I was S."])
def test_the_seat(line):
    assert read(f"{line}\n{DEAL}").seat == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("To: 91", "A game is to 121 or 61."),
        ("To: sixty", "A game is to 121 or 61."),
        ("Game to 31", "A game is to 121 or 61."),
        ("To: 61, game to 121", "A game is to 121 or 61."),
        ("Game to 61, target 121", "The length has been given already"),
        ("A short game with Jim", '"short game" may be the length.'),
        ("Ann v Jim to 91", '"to 91" may be the length.'),
        ("Seat: W", "W is not one of the players"),
        ("Seat 3", "3 is not one of the players"),
        ("Goes: none", "Goes: all says"),
        ("Rules: lowball", "The house rules are: stinkhole."),
        ("Five-card cribbage", "The house rules are: stinkhole."),
        ("Rules: skunks count double", "The house rules are: stinkhole."),
        ("Match: 7 (7-2)", "Write a match"),
        ("Match 7", "Write a match"),
        ("Match to 7, where I have 2 to his 3", "Write a match"),
        ("Best of three", "Write a match"),
    ],
)
def test_what_cannot_be_read_is_refused(line, cause):
    (refusal,) = refusals(f"{line}\n{DEAL}")
    assert refusal.startswith(f"Line 1: {cause}")


def test_two_seats_are_refused():
    assert refusals(f"Seat: N\nSeat: S\n{DEAL}")[0].startswith("Line 2: Another seat")
