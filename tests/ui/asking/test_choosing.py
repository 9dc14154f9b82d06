"""On a terminal, a player gets the cards that they meant, whether by position or by rank."""

import json

import pytest
from msgspec.structs import replace

from cribbage.notation.reading import read_cards
from cribbage.store import paths, progress
from cribbage.ui.asking.choosing import CardChooser
from cribbage.ui.asking.numbers import NumberMeanings
from cribbage.ui.asking.prompts import Prompter
from cribbage.ui.terminal.keyboard import NoAnswer
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.names import Names
from tests.support.commands import run
from tests.support.games import discard_view
from tests.support.terminal import Terminal

DEMO = ("play", "--seed", "demo", "--speed", "instant")  # The hand is 4H 6D 6C 8H 9H KD.
LESSON = "3H 5D 9H 10S 10D JD"
SEED_WITH_A_QUEEN = "queens"
QUEENS = "2S 5H 7D 9C QH KS"


class Typist:
    """A terminal's keyboard that types these lines, and keeps each prompt and the hand above it."""

    def __init__(self, lines):
        self.lines = list(lines)
        self.prompts = []
        self.hands = []

    def read(self, prompt, preview, stop, pinned):
        line = self.lines.pop(0)
        self.prompts.append(" ".join(prompt.split()))
        if isinstance(line, str):
            self.hands.append([" ".join(row.split()) for row in pinned(line)])
        return line


def chooser_for(hand, lines, meaning=None, pile=""):
    """Return a chooser, its keyboard and what it stores. Four cards or fewer are for a play."""
    view = discard_view(hand)
    if len(view.hand) <= 4:
        view = replace(view, ask="play", pile=read_cards(pile))
    screen = Screen()
    screen.is_terminal = True
    typist = Typist(lines)
    stored = {"you": meaning} if meaning else {}
    numbers = NumberMeanings(stored, stored.__setitem__, from_option=None, is_terminal=True)
    prompter = Prompter(screen, typist, numbers)
    return CardChooser(prompter, Names(("You", None), 0), view), typist, stored


@pytest.mark.parametrize(
    ("hand", "meaning", "lines", "cards"),
    [
        ("4C 5C 6S 10D", None, ["4", "r"], "4C"),
        ("4C 5C 6S 10D", None, ["4", "", "4", "p"], "10D"),
        ("4C 5C 6S 10D", None, ["5"], "5C"),
        ("4C 5C 6S 10D", None, ["2"], "5C"),
        ("2C 3S 3H 10D", None, ["3"], "3H"),
        ("4C 5C 6S 10D", "position", ["4"], "10D"),
        ("4C 5C 6S 10D", "position", ["5", "6", "10"], "10D"),
        ("4C 5C 6S 10D", "rank", ["1", "2", "4"], "4C"),
        ("4C 5C 6S 10D", "position", ["choose", "4"], "4C"),
        ("4C 5C 6S 10D", "rank", ["choose positions", "4"], "10D"),
        (LESSON, None, ["3 5", "rank"], "3H 5D"),
        (LESSON, None, ["35", "position"], "9H 10D"),
        (LESSON, None, ["3", "r", "5"], "3H 5D"),
        (LESSON, None, ["3 j", "r"], "3H JD"),
        (LESSON, "position", ["3 j"], "9H JD"),
        ("AS 2H 5D 5C 9H KD", None, ["5 5"], "5D 5C"),
        ("AS 2H 5D 5C 9H KD", None, ["1 2"], "AS 2H"),
        ("AS 2H 5D 5C 9H QD", "rank", ["12", "1 9"], "AS 9H"),
        (QUEENS, "rank", ["2 q"], "2S QH"),
        (QUEENS, "position", ["q 2"], "5H QH"),
        (QUEENS, None, ["q", "", "y", "k"], "QH KS"),
        ("2S 8H 9D JH JC KC", "rank", ["j k", "h"], "JH KC"),
        ("2S 8H 9D JH JC KC", "position", ["j k", "clubs"], "JC KC"),
    ],
)
def test_the_cards_chosen_are_those_that_were_meant(hand, meaning, lines, cards):
    chooser, typist, _ = chooser_for(hand, lines, meaning)
    assert chooser.ask() == read_cards(cards)
    assert typist.lines == []


def test_the_question_shows_both_readings_and_outlasts_an_interruption(capsys):
    chooser, typist, stored = chooser_for(LESSON, ["3 5", NoAnswer.INTERRUPTED, "r"])
    assert chooser.ask() is NoAnswer.INTERRUPTED
    assert chooser.ask() == ("3H", "5D")
    assert "9H 10D (by position) or 3H 5D (by rank)?" in typist.prompts[-1]
    assert stored == {"you": "rank"}
    assert capsys.readouterr().out.count("--choose") == 1


def test_a_player_is_asked_only_once_whether_q_is_the_queen():
    play_queens = ("play", "--new", "--seed", SEED_WITH_A_QUEEN)
    with Terminal(*play_queens) as terminal:
        terminal.type("q")
        terminal.type("y")
        assert "Q" in terminal.prompt
    with Terminal("resume") as terminal:
        terminal.type("Q")
        assert terminal.prompt.startswith("Discard Q")
        terminal.type("quit")
        assert terminal.exit_code() == 0


def test_a_rank_that_passes_31_is_refused_and_not_taken_for_a_position(capsys):
    chooser, _, _ = chooser_for("AS 2H 2D 3C", ["3", "r", "1"], pile="K Q 9")
    assert chooser.ask() == ("AS",)
    assert "over 31" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("hand", "pile", "lines"),
    [(QUEENS, "", ["q", "n"]), (QUEENS, "", ["q", "q"]), (QUEENS, "", ["quit"]),
     (LESSON, "", ["q"]), ("2S 3S QH", "K K 5", ["q"])],
)  # fmt: skip
def test_q_leaves_at_once_unless_a_queen_could_be_chosen(hand, pile, lines):
    chooser, typist, _ = chooser_for(hand, lines, pile=pile)
    assert chooser.ask() is NoAnswer.LEFT
    assert typist.lines == []


@pytest.mark.parametrize(
    ("meaning", "line", "rows"),
    [
        ("position", "3 5", ["1 2 3 4 5 6", "3H 5D [9H] 10S [10D] JD"]),
        ("rank", "3  J", ["[3H] 5D 9H 10S 10D [JD]"]),
        ("rank", "junk", ["3H 5D 9H 10S 10D JD"]),
        (None, "3", ["1 2 3 4 5 6", "3H? 5D 9H? 10S 10D JD"]),
    ],
)
def test_the_hand_marks_what_a_line_would_choose(meaning, line, rows):
    chooser, typist, _ = chooser_for(LESSON, [line, NoAnswer.LEFT], meaning)
    chooser.ask()
    assert typist.hands[0] == rows


def test_an_answer_holds_in_the_next_run_and_hints_then_name_cards():
    with Terminal(*DEMO, means_positions=False, columns=40) as terminal:
        terminal.type("4 9")
        terminal.type("r")
        assert "You put 4♥ 9♥" in terminal.text
    with Terminal("resume", NO_COLOR="1") as terminal:
        terminal.press("8")
        terminal.wait_for("6♦ 6♣ [8♥] K♦")
        assert "1     2" not in terminal.text
        terminal.type("\x7fh")
        assert any(f"(type {name})" in terminal.text for name in ("6d", "6c", "8", "k"))


def test_each_name_at_a_shared_keyboard_has_its_own_meaning():
    progress.keep("choose", "north", "rank")
    with Terminal(*DEMO, "--seats", "South,North") as terminal:
        for line in ("", "4 9", "", "3 5"):
            terminal.type(line)
    assert progress.kept("choose") == {"north": "rank", "south": "position"}
    moves = json.loads(paths.usual_save().read_text())["moves"]
    assert [move["cards"] for move in moves] == [["8H", "9H"], ["3S", "5H"]]


@pytest.mark.parametrize(
    ("command", "names"),
    [("play", ["you"]), ("play --seats Ann,Bob", ["ann", "bob"]), ("learn", ["you"]),
     ("drill count", ["you"]), ("play --seats Ann,computer", ["you"])],
)  # fmt: skip
def test_the_option_is_remembered(command, names):
    assert run(*command.split(), "--choose", "rank").code == 0
    assert progress.kept("choose") == dict.fromkeys(names, "rank")


def test_a_pipe_reads_numbers_as_ever():
    before = run(*DEMO, typed="4 6\n").out
    paths.usual_save().unlink()
    assert run(*DEMO, "--choose", "rank", typed="4 6\n").out == before
    assert "You put 8H KD" in before


def test_a_damaged_record_of_practice_stops_no_game():
    paths.data_folder().mkdir(parents=True)
    paths.practice_file().write_text("not a database" * 20)
    with Terminal(*DEMO, "--choose", "rank") as terminal:
        terminal.type("4 9")
        terminal.wait_for("holds only until you leave")
        assert "You put 4♥ 9♥" in terminal.text
