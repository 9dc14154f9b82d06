import re
import sqlite3
from contextlib import closing
from dataclasses import FrozenInstanceError
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from cribbage.coach.review.game_review import review_game
from cribbage.coach.review.review_json import as_json
from cribbage.engine import version
from cribbage.engine.levels import choose
from cribbage.rules import autoplay
from cribbage.rules.game import Game
from cribbage.rules.match import Match
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup
from tests.support.commands import log, play_out, play_until, run
from tests.support.games import (
    computer_game,
    positions,
    random_game,
    random_move,
    record_of,
    stacked,
)
from tests.support.needs import slow


def last_deal(starter, **more):
    """Seat 0 needs 9, with 4 in hand, and the dealer is sure to count out after it."""
    game = stacked(
        "4S 4H 6D 6C", "5S 5H JD KH", starter=starter, throws=["9C KC", "2C 3D"], scores=[112, 108]
    )
    deck = game._deck("", 1)
    with patch("cribbage.store.record.Game", partial(Game, deck=lambda *_: deck)):
        game = Game(replace(game.setup, scores=(112, 108)), game.moves, deck=lambda *_: deck)
        autoplay.play_to_end(game, partial(choose, "expert"))
        return review_game(record_of(game, **more), 0)


def test_a_known_cut_has_a_known_worth():
    """A five makes the hand 24 and all but wins. A queen leaves it 4, and all but loses."""
    lucky = last_deal("5D")
    unlucky = last_deal("QD")
    before = lucky.start + lucky.luck.deal
    seen = lucky.track[2].chance
    assert 0.2 < seen < 0.7
    assert before == pytest.approx(unlucky.start + unlucky.luck.deal)
    assert lucky.luck.starter == pytest.approx(1 - seen, abs=0.02)
    assert -seen < unlucky.luck.starter < -0.1


@slow
def test_over_many_games_luck_averages_nothing_and_errors_explain_the_results():
    """Seat 0 plays at random in the last deal or two, and so loses far more than its share."""
    reviews = []
    for seed in range(40):
        game = Game(Setup(f"luck/{seed}", scores=(105, 105)))
        random = Random(seed)
        while not game.end:
            move = random_move(game, random)
            if move.seat and move.cards:
                move = Move(1, move.kind, choose("normal", game.view(1)))
            game.apply(move)
        reviews.append(review_game(record_of(game), 0))
    totals = [sum(review.luck) for review in reviews]
    by_source = zip(*(review.luck for review in reviews), strict=True)
    for luck in (totals, *by_source):
        assert abs(fmean(luck)) < 2.5 * stdev(luck) / sqrt(len(luck))
    assert fmean(review.errors[0] - review.errors[1] for review in reviews) > 0.12
    assert fmean(review.result - review.start for review in reviews) < -0.05


def test_a_match_leaves_the_luck_alone_and_shows_what_it_adds_apart():
    game = random_game(5, scores=(76, 108))
    alone, in_match = (as_json(review_game(record_of(game, match=m), 0)) for m in (None, Match(7)))
    assert in_match["luck"] == pytest.approx(alone["luck"], abs=0.005)
    assert in_match["errors"] == pytest.approx(alone["errors"], abs=0.005)
    assert alone["match_errors"] == alone["errors"]
    assert in_match["match_errors"][0] > in_match["errors"][0] + 0.05
    assert min(move["cost"] for move in in_match["moves"]) == 0


def test_the_expert_makes_no_errors_and_the_easy_level_does():
    review = review_game(record_of(computer_game("gap", "expert", "easy")), 0)
    assert review.errors[0] == 0
    assert review.errors[1] > 0.02


def test_both_sides_are_graded_alike():
    game = random_game(1, target=61)
    mine = review_game(record_of(game), 0)
    theirs = review_game(record_of(game), 1)
    assert mine.choices == theirs.choices
    assert mine.luck.deal == pytest.approx(-theirs.luck.deal)


def test_forced_moves_are_not_graded():
    game = random_game(2, target=61)
    free = [
        set(move.cards)
        for before, move in positions(game)
        if len({card.rank for card in before.view(move.seat).playable}) > 1 and move.cards
    ]
    assert [
        set(choice.grade.made.cards) for choice in review_game(record_of(game), 0).choices
    ] == free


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
    report = run("review")
    moves = run("review", "--json").json["moves"]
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
def test_each_seats_errors_are_booked_at_their_stake(players, stakes):
    game = random_game(players, players, 61, muggins=True, scores=(40,) * players)
    review = as_json(review_game(record_of(game), 1))
    costs = [sum(m["cost"] for m in review["moves"] if m["seat"] == s) for s in range(players)]
    assert (review["stakes"], review["errors"]) == (stakes, pytest.approx(costs))
    errors = sum(stake * cost for stake, cost in zip(stakes, costs, strict=True))
    assert review["start"] + review["luck"] - errors == pytest.approx(int(game.scores[1] == 61))
    assert min(costs) > 0


def test_a_partners_errors_and_miscounts_stand_apart():
    play_out("--seed", "demo", "--players", 4, "--to", 61, "--level", "easy", "--count", "muggins")
    own, partner, miscounts = re.split("North's costliest|Miscounts", run("review").words)
    assert "North held" not in own
    assert "You held" not in partner
    assert "counted" not in own + partner
    assert re.search(r"you counted .* as 6, but it is", miscounts)
    assert run("stats", "--json").json["errors"]["games"] == 1


def test_each_choice_is_booked_to_its_deal_its_kind_and_its_luck():
    game = random_game(2, target=61, muggins=True)
    review = review_game(record_of(game), 0)
    deals = {len(before.moves): before.deal_number for before, _ in positions(game)}
    assert [made.deal for made in review.choices] == [deals[made.number] for made in review.choices]
    assert [deal for deal, _ in review.track] == sorted(deal for deal, _ in review.track)
    assert all(0.01 < abs(luck) < 0.7 for luck in review.luck)
    moves = as_json(review)["moves"]
    assert all(bool(move["kind"]) == bool(move["cost"]) for move in moves)
    early = [wrong.cost / wrong.points for wrong in review.miscounts if max(wrong.view.scores) < 30]
    assert 0.01 < min(early) < max(early) < 0.05
    assert all(wrong.cost <= wrong.chance for wrong in review.miscounts)
    for deal in range(1, game.deal_number + 1):
        one = as_json(review, deal)
        assert one["moves"] == [move for move in moves if move["deal"] == deal]
        assert [e["number"] for e in one["events"] if e["event"] == "deal"] == [deal]
    assert one["events"][-1]["event"] == "end"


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


def test_a_deal_starts_from_the_scores_before_it_and_only_the_last_has_cards_never_counted():
    game = random_game(1, target=61, scores=(20, 25))
    review = review_game(record_of(game))
    replay = game.rewound(13)
    assert [deal.start.scores for deal in review.deals[:2]] == [(20, 25), tuple(replay.scores)]
    assert len(review.deals) == game.deal_number
    assert review.deals[0].ended_game is None
    assert review.deals[-1].ended_game is game


def test_a_review_cannot_be_changed():
    review = review_game(record_of(random_game(1, target=61, scores=(55, 55))))
    with pytest.raises(FrozenInstanceError):
        review.result = 1
