import pytest

from cribbage.engine.expert.engine import expert
from cribbage.notation.positions import in_the_play
from cribbage.rules import events
from cribbage.rules.view import View
from tests.support.commands import run
from tests.support.games import cards, play, positions, random_game, stacked


def options(*args):
    return run("peg", *args, "--json").json["options"]


@pytest.mark.parametrize("own_goes", [True, False])
def test_every_point_of_a_real_deal_is_read_back_as_it_stood(own_goes):
    for seed in range(12):
        for game, move in positions(random_game(seed)):
            if move.kind == "play":
                view = game.view(move.seat)
                turned = max(
                    at for at, e in enumerate(game.events) if isinstance(e, events.Starter)
                )
                steps = []
                for event in game.events[turned:]:
                    if isinstance(event, events.Play):
                        steps.append(event.card)
                    elif isinstance(event, events.Go) and (own_goes or event.seat != view.seat):
                        steps.append("go")
                    elif isinstance(event, events.Score) and event.source == "go":
                        steps.append("|")
                start = View("play", view.seat, view.dealer, view.scores, 121, view.kept)
                read = in_the_play(start, steps)
                assert (read.plays, read.pile) == (view.plays, view.pile)


def test_with_everything_given_it_is_the_experts_rating():
    game = play(stacked("KS 9D 7S 3D", "QH 2C 4H AS", throws=["2H 6H", "8H 10H"]), "KS 4H")
    given = options(
        "KS 9D 7S 3D", "--played", "KS 4H (14)", "--starter", "8C", "--discarded", "2H 6H", "--pone"
    )
    rated = expert().rate_plays(game.view(0))
    assert [(o["card"], o["win"]) for o in given] == [(r.card, r.chances.win) for r in rated]
    assert all(option["why"].endswith(".") and option["now"] == 0 for option in given)


def test_a_missing_starter_or_discard_is_averaged_over():
    position = ("5S 4H 9D KC", "--played", "6H", "--scores", "100*-100")
    by_starter = [
        options(*position, "--discarded", "2S 7D", "--starter", s)[0]["win"]
        for s in cards("A23456789TJQK")
    ]
    assert options(*position, "--discarded", "2S 7D")[0]["win"] == pytest.approx(
        sum(by_starter) / 13, abs=0.02
    )
    best = options(*position)[0]
    assert best["card"] == "9D"
    assert best["now"] == 2
    assert min(by_starter) < best["win"] < max(by_starter)


def test_cards_without_suits_are_rated_as_those_with_mixed_suits():
    rest = ("--scores", "105-108*")
    suited = options(
        "4S 5H 6D KC", "--played", "4S 9H 6D 3C", "--starter", "2H", "--discarded", "QS 8D", *rest
    )
    plain = options("4 5 6 K", "--played", "4 9 6 3", "--starter", "2", "--discarded", "Q 8", *rest)
    assert plain[0]["win"] == pytest.approx(suited[0]["win"], abs=0.025)


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("7H", "you did not hold 7H"),
        ("KS", "their turn"),
        ("KS 9D", "9D is yours"),
        ("KS go", "any card fits"),
        ("KS QH 3D go 2S 6C", "6C"),
        ("KS 8H go", "you could still play"),
        ("KS 5H | 9D", "you could still play"),
        ("KS QH 9D 5C", "over 31"),
        ("KS 5H 3D 5H", "5H is there twice"),
    ],
)
def test_an_impossible_sequence_is_refused_with_its_cause(played, cause):
    result = run("peg", "KS 9D 2S 3D", "--pone", "--played", played)
    assert result.code == 2, result.err
    assert result.out == "", result.err
    assert cause in result.err, result.err


@pytest.mark.parametrize("command", ["discard 5-6-9-Q-Q-K", "peg 5-6-9-Q"])
def test_far_behind_the_question_is_the_skunk(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    words = (*command.split(), "--scores", "80-115*")
    table = run(*words).out
    assert "Skunked" in table
    assert max(map(len, table.splitlines())) <= 40
    best = run(*words, "--json").json["options"][0]
    assert best["win"] < 0.01
    assert best["skunk"] == 0
    assert 0.2 < best["skunked"] < 0.9
