import re
import sqlite3
from contextlib import closing

import pytest

from cribbage.coach.review import Review
from cribbage.engine import version
from cribbage.rules.match import Match
from tests.support.commands import log, play_out, play_until, run
from tests.support.games import computer_game, positions, random_game, record_of


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("seed", range(6))
def test_the_books_balance(seed, seat):
    game = random_game(seed, target=(61, 121)[seed % 2], muggins=seed < 3, stinkhole=seed == 4)
    review = Review(record_of(game), seat).as_json()
    mine, theirs = review["errors"][seat], review["errors"][1 - seat]
    assert review["start"] + review["luck"] - mine + theirs == pytest.approx(review["result"])
    assert review["result"] == (game.end.winner == seat)
    for each in (0, 1):
        costs = [move["cost"] for move in review["moves"] if move["seat"] == each]
        assert min(costs) >= 0
        assert sum(costs) == pytest.approx(review["errors"][each])


def test_the_expert_makes_no_errors_and_the_easy_level_does():
    review = Review(record_of(computer_game("gap", "expert", "easy")), 0)
    assert review.errors[0] == 0
    assert review.errors[1] > 0.02


def test_both_sides_are_graded_alike():
    game = random_game(1, target=61)
    mine, theirs = Review(record_of(game), 0), Review(record_of(game), 1)
    assert mine.choices == theirs.choices
    assert mine.luck["deal"] == pytest.approx(-theirs.luck["deal"])


def test_forced_moves_are_not_graded():
    game = random_game(2, target=61)
    free = [
        set(move.cards)
        for before, move in positions(game)
        if len({card.rank for card in before.view(move.seat).playable}) > 1 and move.cards
    ]
    assert [set(choice.cards) for choice in Review(record_of(game), 0).choices] == free


def test_a_discard_is_judged_as_the_discard_command_judges_it_before_the_starter():
    play_out("--seed", "demo", "--to", 61)
    first = run("review", "--json").json["moves"][0]
    options = run("discard", *log(kind="deal")[0]["hands"][0], "--pone", "--to", 61, "--json").json[
        "options"
    ]
    made = next(option for option in options if option["discard"] == first["cards"])
    assert first["best"] == options[0]["discard"]
    assert first["cost"] == pytest.approx(options[0]["win"] - made["win"])


@pytest.mark.parametrize(("counting", "costly"), [("muggins", True), ("self", False)])
def test_points_lost_to_muggins_are_errors(counting, costly):
    play_out("--seed", "demo", "--to", 61, "--count", counting)
    moves = run("review", "--json").json["moves"]
    assert any(move["cost"] > 0.01 for move in moves if move["ask"] == "show") == costly


def test_the_report():
    play_out("--seed", "demo", "--level", "easy")
    report, moves = run("review"), run("review", "--json").json["moves"]
    assert re.match(
        r"You lost, \d+ to 121. The cards were [a-z ]+. You played .* the easy level", report.words
    )
    assert report.out.count("Better:") == 4
    ledger = [float(n) for n in re.findall(r"([-+]?[\d.]+)%$", report.out, re.MULTILINE)][-7:]
    assert sum(ledger[:6]) == pytest.approx(ledger[6], abs=1e-9)
    assert len(re.findall(r"^\d+ +(You|Cpu) ", run("review", "--all").out, re.MULTILINE)) == len(
        moves
    )


@pytest.mark.parametrize(("players", "stakes"), [(3, [-0.5, 1, -0.5]), (4, [-1, 1, -1, 1])])
def test_the_books_balance_at_every_table(players, stakes):
    game = random_game(players, players, 61, muggins=True)
    review = Review(record_of(game, match=Match(5) if players == 4 else None), 1).as_json()
    errors = sum(stake * cost for stake, cost in zip(stakes, review["errors"], strict=True))
    assert review["start"] + review["luck"] - errors == pytest.approx(review["result"])
    assert review["result"] == (game.scores[1] == 61)
    assert min(review["errors"]) > 0


def test_a_partners_errors_and_miscounts_stand_apart():
    play_out("--seed", "demo", "--players", 4, "--to", 61, "--level", "easy", "--count", "muggins")
    own, partner, miscounts = re.split("North's costliest|Miscounts", run("review").words)
    assert ("North held" in own, "You held" in partner, "counted" in own + partner) == (False,) * 3
    assert re.search(r"you counted .* as 6, but it is", miscounts)
    assert run("stats", "--json").json["errors"]["games"] == 1


def test_each_choice_is_booked_to_its_deal_its_kind_and_its_luck():
    game = random_game(2, target=61, muggins=True)
    review = Review(record_of(game), 0)
    deals = {len(before.moves): before.deal_number for before, _ in positions(game)}
    assert [made.deal for made in review.choices] == [deals[made.number] for made in review.choices]
    assert [deal for deal, _ in review.track] == sorted(deal for deal, _ in review.track)
    assert all(0.01 < abs(luck) < 0.7 for luck in review.luck.values())
    moves = review.as_json()["moves"]
    assert all(bool(move["kind"]) == bool(move["cost"]) for move in moves)
    for kind, cost in review.costs_by_kind().items():
        own = [move["cost"] for move in moves if (move["seat"], move["kind"]) == (0, kind)]
        assert cost == pytest.approx(sum(own), abs=1e-4)
    assert sum(review.costs_by_kind().values()) == pytest.approx(review.errors[0], abs=1e-3)
    assert all(0 <= made.cost < 0.1 * made.points for made in review.choices if made.claim)


def test_following_every_hint_is_not_flawless_play():
    def hinted(screen):
        if hint := re.search(r"\(type ([\d ]+)\)", " ".join(screen.rsplit(">", 2)[-2].split())):
            return hint[1]
        return "" if screen.endswith("[Enter] > ") else "h"

    run("play", "--seed", "demo", "--to", 61, typed=hinted)
    own = [move for move in run("review", "--json").json["moves"] if move["seat"] == 0]
    assert {(move["helped"], move["cost"]) for move in own} == {(True, 0)}
    assert "played as well" not in run("review").words
    assert run("stats", "--json").json["errors"] is None


def test_stored_grades_name_the_engines_version(save):
    play_out("--to", 61)
    run("stats")
    with closing(sqlite3.connect(save.with_name("history.sqlite3"))) as database:
        kinds = [kind for (kind,) in database.execute("SELECT kind FROM notes")]
    assert any(kind.endswith(f"engine-{version.VERSION}") for kind in kinds)


def test_it_says_why_a_game_cannot_be_reviewed():
    def refusal(*args):
        result = run("review", *args)
        assert (result.code, result.out, len(result.err.splitlines())) == (1, "", 1)
        return result.err

    assert "no saved game" in refusal()
    play_until("Play a card")
    assert "not finished" in refusal()
    assert "no game 2" in refusal("--game", 2)


def test_an_earlier_game_opens_from_the_history():
    play_out("--to", 61)
    first = run("review", "--json").json
    play_out()
    assert run("review", "--game", 1, "--json").json == first != run("review", "--json").json
