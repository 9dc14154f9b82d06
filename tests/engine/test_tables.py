"""The tables against the rules, and against their generator."""

import json
import subprocess
import sys
from hashlib import sha256

import numpy as np
import pytest

from cribbage.engine import deal_quality, odds, version
from cribbage.engine.data_files import DATA
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.network import activations, logistic
from cribbage.engine.expert.three_or_four.public_play import PublicPlay
from cribbage.engine.expert.two_players import beliefs
from cribbage.engine.generate.learning import Learner
from cribbage.engine.generate.stages import Workshop
from cribbage.engine.generate.three_or_four.training import Trainer
from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.seats import round_from
from tests.support.commands import run
from tests.support.games import positions, random_game


def pegged_this_deal(game):
    start = max(at for at, event in enumerate(game.events) if isinstance(event, events.Deal))
    scores = [e for e in game.events[start:] if isinstance(e, events.Score) and e.source != "heels"]
    return [sum(score.points for score in scores if score.seat == seat) for seat in (0, 1)]


def test_the_two_player_machine_pegs_as_the_rules_do():
    policy = expert().tables.policy
    for seed in range(25):
        for game, move in positions(random_game(seed)):
            if move.kind == "play":
                actions, _ = beliefs.actions_so_far(policy, game.view(move.seat))
                pone, dealer = (
                    sum(policy.points[act] for act in actions[turn::2]) for turn in (0, 1)
                )
                assert pegged_this_deal(game) == ([dealer, pone], [pone, dealer])[game.dealer]


@pytest.mark.parametrize("players", [3, 4])
def test_the_larger_tables_follow_the_count_and_the_order_of_go_as_the_rules_do(players):
    piles, reader = expert().tables.piles, Learned(expert().tables, players).reader
    for seed in range(5):
        for game, move in positions(random_game(seed, players)):
            if move.kind != "play":
                continue
            view, rank = game.view(move.seat), np.array([move.cards[0].rank])
            public = PublicPlay.of(piles, reader, view)
            assert piles.counts[public.pile[0]] == view.count
            after = Game(game.setup, [*game.moves, move])
            if after.ask == "play":
                public.play(rank)
                held = [after.view(seat).hand for seat in round_from(game.dealer, players)]
                hands = np.array(
                    [[np.bincount([c.rank for c in h], minlength=13) for h in held]], int
                )
                place, restarts = public.next_turn(hands)
                following = after.view(after.waiting[0])
                assert (place[0], restarts[0]) == (following.place, not following.pile)
                assert not (hands * public.cannot_hold).any()
                goes = [
                    e.seat for e in after.events[len(game.events) :] if isinstance(e, events.Go)
                ]
                replier = [*goes, following.seat][0]
                assert (
                    not following.pile or replier == move.seat or replier == odds.next_player(view)
                )


def test_the_tables_stay_small():
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 8_000_000


def test_a_fair_deck_deals_six_thirteenths_of_a_five():
    assert deal_quality.fair()["fives"][0] == pytest.approx(6 / 13, abs=1e-6)


def test_the_generator_gives_the_shipped_exact_tables(tmp_path):
    command = [
        sys.executable,
        "-m",
        "cribbage.engine.generate",
        "scoring",
        "fair",
        "par",
        "--folder",
        tmp_path,
    ]
    subprocess.run(command, check=True, capture_output=True)
    for name in ("fair.json", "par.json"):
        assert (tmp_path / name).read_text() == (DATA / name).read_text()
    np.testing.assert_equal(Tables(tmp_path).file("scoring"), Tables().file("scoring"))


def test_self_play_is_reproducible():
    def learned():
        learner = Trainer(3, expert().tables.piles, expert().tables.shows, seed=1)
        learner.learn(1, lambda: None)
        return [*learner.table.pegging_layers, *learner.table.reader.layers]

    np.testing.assert_equal(learned(), learned())


def test_training_lowers_the_error():
    random = np.random.default_rng(0)
    inputs, learner = random.normal(size=(200, 5)).astype(np.float32), Learner((5, 16, 1), random)
    targets = (inputs[:, :1] > inputs[:, 1:2]).astype(np.float32)

    def error():
        return ((logistic(activations(learner.layers, inputs)[-1]) - targets) ** 2).mean()

    before = error()
    for _ in range(100):
        learner.descend(inputs, lambda scores: logistic(scores) - targets, 1e-2)
    assert error() < before / 5


def test_a_later_stage_builds_in_a_new_folder_and_the_arena_plays_its_tables(tmp_path):
    command = [sys.executable, "-m", "cribbage.engine.generate", "players4", "--effort", "0.001"]
    subprocess.run([*command, "--folder", tmp_path], check=True, capture_output=True)
    options = ("--players", 4, "--games", 2, "--to", 61, "--seed", "s", "--jobs", 1, "--json")
    fresh, shipped = run("arena", f"expert:{tmp_path}", "expert", *options).json["bots"]
    assert fresh["points"] != shipped["points"]


def test_the_normal_levels_crib_table_stays_close_to_the_generators(tmp_path):
    Workshop(tmp_path).cribs()
    fresh, shipped = (
        json.loads((folder / "cribs.json").read_bytes()) for folder in (tmp_path, DATA)
    )
    for players, seats in shipped.items():
        for own, other in zip(seats, fresh[players], strict=True):
            assert own == pytest.approx(other, abs=0.15)


def test_new_tables_take_a_new_engine_version():
    digest = sha256(b"".join(file.read_bytes() for file in sorted(DATA.glob("*.npz")))).hexdigest()
    assert (version.VERSION, digest[:12]) == (5, "a65fbe459f6f")
