"""`cribbage enter`."""

from random import Random

import pytest

from cribbage.notation import replaying
from cribbage.notation.partial_cards import labels
from cribbage.notation.reader.game_reader import read
from cribbage.rules import events
from cribbage.store import paths
from tests.support.commands import posix_only, run
from tests.support.games import random_game
from tests.support.terminal import Terminal
from tests.support.written import EXAMPLE, PROSE, games, moves

OPENING = ["Ann, Dave", "45-52", "dave"]
DEAL = ["4h 5s 6d 9d qc ks", "9 k", "5d", "4 8 q 7 5 8 6 3", "2h 10c"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.txt"


@pytest.fixture
def enter(file):
    def typing(*answers):
        result = run("enter", file, typed="".join(f"{answer}\n" for answer in answers))
        assert result.code == 0, result.err
        return result

    return typing


def last_question(result):
    return " ".join(
        result.out.rpartition(" > ")[0].rpartition("\n\n")[2].rpartition("> ")[2].split()
    )


def test_a_deal_takes_five_answers_and_shows_its_points_as_they_come(enter):
    result = enter(*OPENING, *DEAL)
    assert "Dave plays 7: 29. Dave pegs 1 for the go." in result.words
    assert "Dave pegs 1 for last. Your hand, 4H 5S 6D QC, counts 16." in result.words
    assert "Dave's crib, 2H 9D 10C KS, counts 4. Deal 2. Your crib. You 61, Dave 66" in result.words
    assert not paths.history_file().exists()


def answers_for(game):
    """Return what the player in seat 0 would type, with every name before its card."""
    answers = []
    for deal in events.by_deal(game.events):
        thrown = {each.seat: each.cards for each in deal if isinstance(each, events.Discard)}
        plays = [each for each in deal if isinstance(each, events.Play)]
        (starter,) = [each.card for each in deal if isinstance(each, events.Starter)]
        answers += [labels(deal[0].hands[0]), labels(thrown[0]), starter]
        answers += [", ".join(f"P{play.seat} {play.card}" for play in plays)] if plays else []
        answers += [labels(each.cards) for each in deal if getattr(each, "source", "") == "crib"]
    return answers


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_ends_as_it_did_wherever_the_player_leaves_and_comes_back(enter, file, seed):
    players = 2 + seed % 3
    game = random_game(seed, players, 61, scores=(35,) * players)
    scores = "-".join(["35"] * (3 if players == 3 else 2))
    names = ", ".join(f"P{seat}" for seat in range(players))
    answers = [names, f"{scores} to 61", f"p{game.events[0].dealer}", *answers_for(game)]
    left_at = Random(seed).randrange(1, len(answers))
    enter(*answers[:left_at], "quit")
    assert "Is that how it ended?" in enter(*answers[left_at:]).words
    assert replaying.replayed(read(file.read_text()))[-1].scores_after == game.end.scores
    assert moves(games(file.read_text()))[1][:4] == moves([game])[1][:4]


def test_each_answer_is_saved_and_can_be_taken_back_even_in_a_later_sitting(enter, file):
    saved = []
    for answer in [*OPENING, *DEAL, "2 3 10 k 7 7"]:
        enter(answer)
        saved.append(file.read_text())
    assert len(set(saved)) == len(saved)
    for text in reversed(saved[:-1]):
        assert "Taken back:" in enter("back").out
        assert file.read_text() == text
    assert "There is no answer here to take back." in enter("back", "back").out


def test_every_answer_may_be_dont_know(enter, file):
    result = enter(
        "?", "don't know", "dk", "?", "forgot", "?", "?", "?", DEAL[0], "?", "done", "y", "y"
    )
    assert "Without its scores, a deal cannot be graded." in result.words
    assert "Not graded: every choice" in result.words
    assert "It is kept as game 1" in result.words


@pytest.mark.parametrize(
    ("answers", "question"),
    [
        (["4h 5s 6d qc"], "You threw"),
        (["4h 5s 6d qc (9d ks)"], "The starter"),
        (["?"], "The starter"),
        ([*DEAL[:3], "4 8"], "Count 12, your turn. The next cards"),
        ([*DEAL[:3], "?"], "Scores after that deal, yours first"),
        ([*DEAL[:3], "4 8", "?"], "Scores after that deal, yours first"),
        ([DEAL[0], "?", *DEAL[2:4]], "The crib: Dave's 2 cards, or its points"),
        (["?", *DEAL[2:4]], "The crib: its 4 cards, or its points"),
        ([*DEAL[:2], "?", DEAL[3]], "Scores after that deal, yours first"),
        ([*DEAL[:4], "?"], "Scores after that deal, yours first"),
        ([*DEAL[:4], "4 points"], "You 61, Dave 66 Your 6 cards"),
        ([*DEAL[:4], "?", "dave 66, me 61"], "You 61, Dave 66 Your 6 cards"),
        ([*DEAL, "score 62-66"], "You 62, Dave 66 Your 6 cards"),
        ([*DEAL, "?", "?", "?", "70-80"], "Deal 3. Dave's crib. You 70, Dave 80 Your 6 cards"),
        ([*DEAL[:4], "?", "?"], "Deal 2. Your crib. Your 6 cards"),
        ([*DEAL, "score 121-100"], "You win: You 121, Dave 100. Is that how it ended?"),
    ],
)
def test_only_what_cannot_be_worked_out_is_asked(enter, answers, question):
    assert question in last_question(enter(*OPENING, *answers))


def test_the_play_shows_who_dealt_if_that_was_not_known(enter):
    assert "Deal 2. Your crib." in enter("Ann, Dave", "", "?", *DEAL).words


@pytest.mark.parametrize(
    ("answers", "refusal"),
    [
        (["Ann"], "Give 2, 3 or 4 names"),
        (["Ann, ann"], "Two players have the same name."),
        (["Ann, \x1b[2J"], "An answer may not hold control characters."),
        (["Ann, Dave", "45"], "Type 2 scores with yours first"),
        (["Ann, Dave", "0-0 to 91"], "A game is to 121 or 61."),
        (["Ann, Dave", "70-0 to 61"], "a score is from 0 to 60."),
        (["Ann, Dave", "", "Jim"], "Type one of the names: Ann, Dave."),
        ([*OPENING, "4 5 6"], "That is 3 cards."),
        ([*OPENING, "4h 4h 5 6 7 8"], "4H is there twice."),
        ([*OPENING, ""], "Type the answer, or ? if you don't know."),
        ([*OPENING, "4" * 201], "200 characters at most"),
        ([*OPENING, "score 1-2"], "Scores are put right between deals."),
        ([*OPENING, DEAL[0], "9 2"], "9 2 does not fit your cards"),
        ([*OPENING, DEAL[0], "9"], "A discard is 2 of the cards, not 1."),
        ([*OPENING, *DEAL[:2], "5s"], "5S is there twice."),
        ([*OPENING, *DEAL[:2], "q"], "Type Q or queen for the card, or quit to leave."),
        ([*OPENING, *DEAL[:3], "4 8 k"], "The K comes on your turn, with only 5S 6D QC left"),
        ([*OPENING, *DEAL[:3], "banana"], '"banana" is not'),
        ([*OPENING, *DEAL[:3], DEAL[3] + " banana"], '"banana" is not'),
        ([*OPENING, *DEAL[:4], "2 3 4"], "Type the crib's 4 cards"),
        ([*OPENING, *DEAL[:4], "?", "a 2 3 4 5 6"], "Type 2 scores"),
    ],
)
def test_an_impossible_answer_is_refused_at_once_and_is_not_saved(enter, file, answers, refusal):
    enter(*answers[:-1])
    before = file.read_text() if file.exists() else None
    words = enter(answers[-1]).words
    assert refusal in words
    assert "Line" not in words
    assert (file.read_text() if file.exists() else None) == before


@pytest.mark.parametrize(
    "names", ["jack and dealer", "Score, Threw", "A, Q", "Dave, me", "Cut, Play"]
)
def test_any_names_will_do(enter, names):
    assert "You 61" in enter(names, "45-52", "him", *DEAL).words.partition("Deal 2. Your crib.")[2]


def test_it_ends_by_offering_the_review_and_to_keep_the_game(enter):
    declined = enter(*OPENING, *DEAL[:2], "done", "n", "n").words
    assert "chance of winning" not in declined
    assert "cribbage enter" in declined
    assert not paths.history_file().exists()
    accepted = enter("done", "", "").words
    assert "You kept 4H 5S 6D QC. You threw 9D KS. The starter >" in accepted
    assert "chance of winning" in accepted
    assert accepted.endswith(
        "It is kept as game 1, and counts towards your rating and your practice."
    )


def test_it_carries_on_from_a_text_in_the_players_own_words_and_leaves_those_alone(enter, file):
    file.write_bytes(PROSE.replace("Dave", "M\u00e9m\u00e9").encode("utf-16"))
    words = enter("back", *DEAL[3:]).words
    assert "There is no answer here to take back." in words
    assert "You 61, M\u00e9m\u00e9 66" in words
    assert file.read_text("utf-8").startswith(PROSE.replace("Dave", "M\u00e9m\u00e9"))


@pytest.mark.parametrize("text", ["Milk, eggs, bread\n", EXAMPLE.replace("QC", "QZ")])
def test_a_file_that_holds_something_else_is_left_untouched(file, text):
    file.write_text(text)
    assert run("enter", file, typed="Ann, Dave\n").code == 2
    assert file.read_text() == text


def test_a_change_made_to_the_file_meanwhile_is_not_overwritten(enter, file):
    enter(*OPENING)
    answers = iter([DEAL[0], None])

    def answer(_screen):
        if not file.read_text().endswith("QC\n"):
            file.write_text(file.read_text() + "Ann: 2 3 4 QC\n")
        return next(answers)

    assert "has been changed meanwhile" in run("enter", file, typed=answer).words
    assert file.read_text().endswith("Ann: 2 3 4 QC\n")


def test_after_a_change_made_meanwhile_the_next_answer_is_added_to_it(enter, file):
    enter(*OPENING)
    answers = iter([DEAL[0], "9 k", None])

    def answer(_screen):
        if "Ann: 2" not in file.read_text():
            file.write_text(file.read_text() + "Ann: 2 3 4 QC\n")
        return next(answers)

    assert run("enter", file, typed=answer).words.count("changed meanwhile") == 1
    assert "9 K" in file.read_text().partition("QC\n")[2]


def test_a_file_that_cannot_be_made_is_refused_before_any_question(tmp_path):
    assert run("enter", tmp_path / "nowhere" / "game.txt")[:2] == (1, "")
    assert run("enter", "-")[:2] == (2, "")


@posix_only
def test_on_a_terminal_the_count_shows_beside_the_play_as_it_is_typed(enter, file):
    enter(*OPENING, *DEAL[:3])
    with Terminal("enter", str(file)) as terminal:
        terminal.press("5 10")
        terminal.wait_for("5 10 [15 for 2]")
        terminal.press(" k ")
        terminal.wait_for("The K comes on your turn")


@pytest.mark.parametrize("scores", ["45 52", "45, 52", "45/52", "45 to 52", "45 - 52."])
def test_scores_are_taken_with_any_mark_between_them(enter, scores):
    assert "You 61" in enter("Ann, Dave", scores, "dave", *DEAL).words
