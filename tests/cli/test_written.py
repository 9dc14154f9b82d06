"""`review FILE`, `log --written` and `play --from`."""

import pytest

from cribbage.store import paths
from cribbage.store.saved_games import SavedGames
from tests.support.commands import run, usual_answer
from tests.support.games import CASES, random_game, record_of

EXAMPLE = (CASES / "written_game.txt").read_text()
POSITION = "Ann 110, Bob 115*\nAnn: 5 5 J 9 (2 K)\nCut: 4\nPlay: 9 6"


def store(record):
    saves = SavedGames(None)
    with saves.playing():
        saves.save.write(record)


@pytest.fixture
def saved_as(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "game.txt").write_bytes(text.encode(encoding))
        return tmp_path / "game.txt"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_reviewed_in_any_encoding_and_nothing_is_stored(saved_as, encoding):
    file = saved_as(EXAMPLE.replace("South", "Zo\u00eb").replace("-", "\u2013"), encoding)
    words = run("review", file, "--seat", "zo\u00eb").words
    assert words.startswith("You lost, 118 to 121.")
    assert "You are Zo\u00eb, in a game to 121." in words
    assert not paths.history_file().exists()
    assert not paths.usual_save().exists()


@pytest.mark.parametrize("name", ["M\u00e9m\u00e9", "Ren\u00e9e", "\u00c5sa"])
def test_a_short_file_from_windows_keeps_its_accents(saved_as, name):
    file = saved_as(f"{name} 10, Bob 20*\r\n{name}: 2 3 4 5 6 7\r\n", "cp1252")
    assert f"You are {name}," in run("review", file).words


def test_each_line_that_is_refused_has_a_line_of_its_own(saved_as):
    result = run("review", saved_as("To: 91\n" + POSITION.replace("Cut: 4", "Cut: 4Z")))
    assert (result.code, [line[:7] for line in result.err.splitlines()]) == (
        2,
        ["Line 1:", "Line 4:"],
    )


def test_a_long_file_shows_its_progress_beside_the_result(saved_as):
    assert (
        run("review", saved_as("Ann 1, Bob 2*\nAnn 3, Bob 4\nAnn 5, Bob 6")).err
        == "Grading deals\n"
    )
    assert run("review", saved_as(POSITION)).err == "Grading deals\n"
    assert run("review", saved_as(EXAMPLE)).err == ""


def test_playing_on_says_what_was_passed_over(saved_as):
    words = run("play", "--from", saved_as("Club night\nMe 110, Bob 115*")).words
    assert words.startswith(
        'Cards that are not written are dealt at random. Passed over: "Club night"'
    )


def test_the_log_is_read_back_with_the_same_grades(saved_as):
    store(record_of(random_game(1, target=61, scores=(35, 35))))
    file = saved_as(run("log", "--written").out)
    assert run("review", file, "--json").json["moves"] == run("review", "--json").json["moves"]
    for options in ([], ["--all"], ["--deal", 2]):
        terms = "This is a game to 61. It starts at you 35, Computer 35, with Computer's crib. "
        words = run("review", file, *options).words
        assert words.replace(terms, "") == run("review", *options).words != words


def test_an_unfinished_game_at_a_shared_keyboard_is_written_with_no_hand():
    game = random_game(1, moves=3)
    store(record_of(game, seats=("Ann", "Bob")))
    keys = [
        line.partition(":")[0] for line in run("log", "--written").out.splitlines() if ":" in line
    ]
    assert keys == ["To", "Seat", "Goes", "Cut", "Play"]


def test_play_goes_on_from_the_end_of_the_text_and_leaves_no_trace(saved_as):
    played = run("play", "--from", saved_as(POSITION), "--seed", "x", typed=usual_answer)
    assert played.code == 0
    assert "the game!" in played.out
    assert played.out.startswith("You play as Ann. Cards that are not written are dealt at random.")
    assert "You 110, Computer 117" in played.out
    assert "You play 9" in played.out
    assert not paths.history_file().exists()
    assert not paths.usual_save().exists()
    assert "You 117, Computer 110" in run("play", "--from", saved_as(POSITION), "--seat", "Bob").out


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("review {}", "#" * 2**20 + EXAMPLE, "1 MB at most"),
        ("review {}", EXAMPLE.replace("North", "N\x1b[2J"), "Line 4: A name may not hold control"),
        ("review {} --seat West", EXAMPLE, "West is not one of the players"),
        ("review {} --game 1", EXAMPLE, "--game without"),
        ("review --seat North", "", "--seat goes with a FILE"),
        ("play --from {}", EXAMPLE, "That game is over"),
        ("play --from {} --to 61", POSITION, "gives its own"),
        ("play --from {} --scores 1-2", POSITION, "--scores without"),
        ("log --written --json", "", "not both"),
        ("review --keep", "", "as does --keep"),
        ("review --forget", "", "--forget needs --game"),
    ],
    ids=range(11),
)
def test_what_cannot_be_done_is_refused_with_its_cause(saved_as, command, text, cause):
    result = run(*(word.format(saved_as(text)) for word in command.split()))
    assert result.code == 2, result.err
    assert result.out == "", result.err
    assert cause in result.err, result.err


def test_with_json_the_remarks_go_beside_it(saved_as):
    result = run("review", saved_as(POSITION), "--json")
    assert result.json["luck"] is None
    assert "Not graded" in result.err


def test_a_file_that_is_not_text_is_called_so(tmp_path):
    (tmp_path / "picture").write_bytes(bytes(range(256)) * 9 + b"\x81")
    assert "not plain text" in run("review", tmp_path / "picture").err


def test_scores_alone_start_a_practice_game():
    assert "You 110, Computer 100" in run("play", "--scores", "110-100*").out
