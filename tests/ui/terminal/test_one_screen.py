"""A game needs no scrolling back, and no key that is not a choice."""

import re

import pytest
from msgspec.structs import replace

from cribbage.store import save_format
from cribbage.ui.terminal.display import SYMBOLS
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words import situation
from cribbage.ui.words.names import Names
from tests.support.commands import log, play_out, usual_answer
from tests.support.games import pegs_drawn, play, stacked
from tests.support.terminal import Terminal

FAST = ("--seed", "demo", "--speed", "instant")
TRACK = r"[.oO]{5} [.oO]{5}.*"
LONG = ("Alexandra Montgomery", "Bartholomew_Higgins3", "Alexandra Fitzgerald", "東" * 20)


def drawn(some):
    return " ".join(card.label.translate(SYMBOLS) for card in some)


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_that_a_play_depends_on_is_just_above_the_hand(players, columns, save):
    seats = ",".join([LONG[0], *["computer"] * (players - 1)])
    needs_shown = set()
    sides = 3 if players == 3 else 2
    rows_of_a_board = sides if columns == 80 else 2 * sides
    with Terminal("play", *FAST, "--seats", seats, "--to", 61, columns=columns) as terminal:
        while "Another game?" not in terminal.prompt:
            view = save_format.decode(save.read_bytes()).view(0)
            if not re.search(TRACK, "\n".join(terminal.screen.display)):
                assert terminal.screen.cursor.y > 16, terminal.text  # The news left no room.
                terminal.type("c")  # Any answer shows that the news has been read.
            rows = [row.rstrip() for row in terminal.screen.display[: terminal.screen.cursor.y]]
            rows_pinned = rows[len(rows) - rows[::-1].index("") :]
            fronts = [front for _, front in pegs_drawn(rows_pinned)]
            if fronts or view.ask != "discard":
                assert fronts == list(view.scores[:sides]), terminal.text
            else:
                assert len(re.findall(TRACK, "\n".join(rows))) == rows_of_a_board, terminal.text
            is_a_choice = view.ask == "play" and not terminal.prompt.startswith("Go on")
            if is_a_choice:
                assert view.has_choice
                (held,) = [row for row in rows_pinned if re.search("holds|Cards left", row)]
                others = range(1, players)
                assert re.findall(r"\d", held) == [str(view.cards_left(seat)) for seat in others]
                above = " ".join(rows[-2 - 160 // columns : -2])
                pile = f"Pile {drawn(view.pile) or 'empty'}, count {view.count}."
                assert f"{pile} Starter {drawn([view.starter])}. " in above
                assert bool(re.search(r"Alex[\w …]*'s crib", above)) == (view.dealer == 0)
                figures = re.findall(r" (\d+)(?: \(needs? (\d+)\))?", above.partition("crib.")[2])
                assert [int(score) for score, _ in figures] == list(view.scores[: len(figures)])
                assert all(int(score) + int(need) == 61 for score, need in figures if need)
                needs_shown.add(bool(figures[0][1]))
            terminal.type(usual_answer("\n".join(terminal.screen.display)))
        assert needs_shown == {False, True}
        assert "Pile " not in terminal.text
        boards = terminal.text.count("Deal ") + 1
        assert len(re.findall(TRACK, terminal.text)) == rows_of_a_board * boards
        assert "fingerprint" not in terminal.text
        assert terminal.text.count("(forced)") > 2
        assert "The seed" not in terminal.text
        terminal.type("l")
        assert "fingerprint" in terminal.text
        assert "The seed was demo" in terminal.text


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_long_names_give_way_to_the_figures(players, columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    keeps = ["AS 2S 3S 4S", "AH 2H 3H 4H", "AD 2D 3D 4D", "AC 2C 3C 4C"][:players]
    view = play(stacked(*keeps, starter="10S"), " ".join(k[:2] for k in keeps)).view(0)
    view = replace(view, scores=(101, 102, 103 if players == 3 else 101, 102)[:players])
    screen = Screen()
    lines = screen.captured(lambda: situation.draw(screen, Names(LONG[:players], None), view))
    assert len(lines) <= 160 // columns
    assert max(map(len, lines)) <= columns
    assert all(figures in " ".join(lines) for figures in ("101 (need", " 20)", "102 (need", " 19)"))


@pytest.mark.parametrize(
    ("names", "width", "short"),
    [
        (("The Right Honourable", "Dr Jo"), 12, ["The Right H…", "Dr Jo"]),
        (("Bartholomew the 2nd", "Bartholomew the 3rd"), 12, ["Bartholo…2nd", "Bartholo…3rd"]),
        (("Alexandra Montgomery", "Alexandra"), 10, ["Alex…Mont…", "Alexandra"]),
        (("Alexandra Montgomery", "alexandra"), 6, ["Al…Mo…", "alexa…"]),
        (("Christopherson", "Christophersen"), 8, ["Chris…on", "Chris…en"]),
        (("東" * 10, "Ann"), 10, ["東東東東…", "Ann"]),
        (
            ("Annabel x1", "Annabel x2", "Annabel y1", "Annabel y2"),
            4,
            ["An…1", "An…2", "An…3", "An…4"],
        ),
    ],
)
def test_a_cut_in_a_name_is_marked_and_keeps_it_apart_from_the_others(names, width, short):
    shortened = Names(names, None).shortened(width)
    assert [shortened[seat] for seat in range(len(names))] == short


def test_a_screen_reader_hears_only_what_has_changed():
    with Terminal("play", *FAST, "--spoken") as terminal:
        terminal.type("1 6")
        terminal.type("4")
        said = " ".join(terminal.text.split())
        assert [said.count(fact) for fact in ("Pile ", "Starter two", "You 0, Computer 0.")] == [
            2,
            1,
            2,
        ]


@pytest.mark.parametrize("command", ["rules", "review", "log", "stats --details"])
def test_long_text_opens_at_its_first_line_and_needs_no_other_program(command):
    play_out("--seed", "demo", "--to", 61)
    how = {"columns": 40, "turns_pages": False, "PATH": "", "LESS": "-X", "PAGER": "absent"}
    with Terminal(*command.split(), **how) as terminal:
        assert terminal.has_more, terminal.text
        assert not terminal.screen.history.top, terminal.text
        assert terminal.screen.display[-1].startswith("Enter for more")
        terminal.turn_page()
        terminal.read_until(lambda: terminal.screen.history.top)
        assert terminal.screen.history.top
        assert "[31m" not in terminal.text


def test_no_card_scrolls_away_before_the_player_has_had_a_prompt_under_it():
    """In this deal the player has three forced cards, and the news alone overfills the screen."""
    options = ("--seed", "a", "--speed", "instant", "--players", 3, "--choose", "position")
    with Terminal("play", *options, columns=40) as terminal:
        while "to your score" not in terminal.prompt:
            terminal.type(usual_answer("\n".join(terminal.screen.display)))
            since_the_answer = terminal.text.rsplit(">", 2)[1]
            assert since_the_answer.count("\n") <= terminal.screen.lines, terminal.text
        assert "(forced)" in terminal.text


def test_a_hint_in_the_play_needs_no_second_page_and_the_table_comes_back_with_a_key():
    with Terminal("play", *FAST, "--players", 3, turns_pages=False, columns=40) as terminal:
        terminal.type("1")
        terminal.type("h")
        assert terminal.prompt.startswith("Play a card"), terminal.text
        assert "Hint:" in "".join(terminal.screen.display)
        assert "Now is" in " ".join(terminal.text.split())
        terminal.press("1")
        terminal.read_until(lambda: re.search(TRACK, terminal.text.partition("Hint:")[2]))
        assert re.search(TRACK, terminal.text.partition("Hint:")[2])


def test_a_card_typed_between_pages_is_said_to_be_unused():
    with Terminal("play", *FAST, turns_pages=False, columns=40) as terminal:
        terminal.type("r show")
        terminal.turn_page("5\r")
        terminal.wait_for("What you typed was not used.")


def test_a_deal_gives_the_score_once_and_a_count_says_whose_it_is():
    with Terminal("play", *FAST) as terminal:
        assert terminal.text.count("You 0, Computer 0") == 1
        terminal.play_until("Add ")
        assert re.match(r"Add \d+ to (your|Computer's) score", terminal.prompt)


def test_q_stops_the_pages_and_the_game_goes_on():
    with Terminal("play", *FAST, turns_pages=False, columns=40) as terminal:
        terminal.type("r show")
        terminal.turn_page("q")
        terminal.wait_for_prompt(">")
        terminal.type("1 6")
    assert log(kind="starter")
