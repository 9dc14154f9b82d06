"""A game that was played here, written down and read back."""

import json
from random import Random

import pytest

from cribbage.errors import CribbageError
from cribbage.notation import writing
from cribbage.notation.reader import game_reader
from cribbage.notation.replaying import played_on
from cribbage.rules.match import Match
from tests.support.games import CASES, cards, play, random_game, stacked
from tests.support.needs import slow
from tests.support.written import EXAMPLE, games, moves

NAMES = ["Cut", "Bob 2", 'Zo\u00eb "Z", Jr: *', "Mary Ann"]


def written(game, sees=(0,), match=None):
    return writing.write(game, NAMES[: game.setup.players], 1, match, sees)


@pytest.mark.parametrize("seed", range(60))
def test_a_game_is_read_back_as_it_was_played(seed):
    players = 2 + seed % 3
    match = Match(7, points=(2, 3)) if seed % 6 == 0 else None
    rules = {"stinkhole": True, "scores": (59,) * players} if seed % 5 == 0 else {}
    game = random_game(seed, players, 61, muggins=seed % 2, **rules)
    text = written(game, match=match)
    read = game_reader.read(text)
    again = games(text)
    assert (read.names, read.seat, read.match) == (NAMES[:players], 1, match)
    assert [each.setup.stinkhole for each in again] == [bool(rules)] * len(again)
    assert moves(again) == moves([game])
    assert again[-1].end.scores == game.end.scores


@pytest.mark.parametrize("seed", range(150))
def test_an_unfinished_game_has_only_what_was_seen_and_is_taken_up_where_it_stood(seed):
    players = 2 + seed % 3
    game = random_game(seed, players, moves=Random(seed).randrange(players, 6 * players))
    text = written(game)
    view = game.view(0)
    lines = [line for line in text.splitlines()[5:] if not line.startswith(("Play", "Not"))]
    given = [line.rpartition(":")[2] for line in lines]
    assert set(cards(" ".join(given))) <= set(view.seen)
    again = played_on(game_reader.read(text), "another seed").view(0)
    assert again.plays == view.plays
    assert again.starter == view.starter
    assert sorted(again.hand) == sorted(view.hand)
    assert sorted(again.discarded) == sorted(view.discarded)
    assert (again.scores, again.pile) == (view.scores, view.pile)
    if view.ask != "discard":
        assert again.waiting == view.waiting


@slow
@pytest.mark.parametrize("seed", range(8))
def test_a_spoiled_game_is_read_or_refused_in_one_line(seed):
    random = Random(seed)
    refused = 0
    whole = written(
        random_game(seed, 2 + seed % 3, 61, muggins=True, scores=(40,) * (2 + seed % 3))
    )
    for _ in range(80):
        text = list(random.choice([whole, EXAMPLE]))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text[at : at + random.choice([0, 1, 1, 9, 30])] = random.choice(
                ["", *'"\\*(),:|\n0 59KH\u00b2']
            )
        try:
            played_on(game_reader.read("".join(text)), "seed")
        except CribbageError as error:
            refused += str(error).startswith("Line")
            assert "\n" not in str(error)
    assert refused > 30


@pytest.mark.parametrize(
    "name",
    ["Jack", "A", "Hand", "Deal", "Go", "go", "Dealer", "Ace of Spades", "Game to", "Rules Guy",
     "Not counted", "Players", "he", "v", "**b**", "# hi", "1. x", "best of three", "\u674e\u660e"],
)  # fmt: skip
def test_any_name_is_read_back(name):
    for names in ([name, "You"], ["Me", name]):
        game = random_game(3, target=61, moves=26, muggins=True)
        text = writing.write(game, names, 1, None, sees=(0, 1))
        read = game_reader.read(text)
        assert (read.names, read.seat, read.passed_over) == (names, 1, [])
        assert moves(games(text)) == moves([game])


def test_what_the_last_release_wrote_is_read_with_the_same_moves():
    for case in json.loads((CASES / "released_logs.json").read_text("utf-8")):
        made = [move for game in games(case["text"]) for move in game.moves]
        plays = " ".join(f"{move.seat}{move.cards[0]}" for move in made if move.kind == "play")
        assert plays == case["plays"]
        assert [[m.seat, m.claim, m.muggins] for m in made if m.kind == "show"] == case["shows"]


@pytest.mark.parametrize("seed", range(12))
def test_a_count_that_is_waiting_is_not_made_though_it_would_go_out(seed):
    whole = random_game(seed, 2 + seed % 3, 61, muggins=True)
    last_count = max(number for number, move in enumerate(whole.moves) if move.kind == "show")
    game = whole.rewound(last_count)
    again = played_on(game_reader.read(written(game)), "seed")
    assert (again.scores, again.waiting) == (game.scores, game.waiting)
    assert sorted(again.view(0).showing.cards) == sorted(game.view(0).showing.cards)


def test_the_play_is_written_with_a_note_only_where_points_are_pegged():
    game = play(stacked("KS 5S 6S 2H", "QD 4D 5C 9C"), "KS 5C 6S QD 2H 4D 5S 9C")
    notes = "KS 5C (15-2) 6S QD (31-2) 2H 4D 5S 9C (20-1)"
    assert f"Play: {notes}" in written(game).splitlines()
