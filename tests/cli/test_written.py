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
    assert run("review", file, "--seat", "zo\u00eb").words.startswith("Zo\u00eb lost, 118 to 121.")
    assert not paths.history_file().exists()
    assert not paths.usual_save().exists()


def test_the_log_is_read_back_with_the_same_grades(saved_as):
    store(record_of(random_game(1, target=61, scores=(35, 35))))
    file = saved_as(run("log", "--written").out)
    assert run("review", file, "--json").json["moves"] == run("review", "--json").json["moves"]
    for options in ([], ["--all"], ["--deal", 2]):
        assert run("review", file, *options).out == run("review", *options).out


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
    ],
    ids=range(9),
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
