"""The tables against the rules, and against their generator."""

import subprocess
import sys

import numpy as np
import pytest

from cribbage.engine import deal_quality
from cribbage.engine.data_files import DATA
from cribbage.engine.expert import beliefs, tables, three_or_four
from cribbage.engine.expert.pegging_model import activations
from cribbage.engine.generate.three_or_four_training import Trainer
from cribbage.rules import events
from tests.support.games import positions, random_game


def pegged_this_deal(game):
    start = max(at for at, event in enumerate(game.events) if isinstance(event, events.Deal))
    scores = [e for e in game.events[start:] if isinstance(e, events.Score) and e.reason != "heels"]
    return [sum(score.points for score in scores if score.seat == seat) for seat in (0, 1)]


def test_the_two_player_machine_pegs_as_the_rules_do():
    policy = tables.policy()
    for seed in range(25):
        for game, move in positions(random_game(seed)):
            if move.kind == "play":
                actions, _ = beliefs.actions_so_far(game.view(move.seat))
                pone, dealer = (
                    sum(policy.points[act] for act in actions[turn::2]) for turn in (0, 1)
                )
                assert pegged_this_deal(game) == ([dealer, pone], [pone, dealer])[game.dealer]


@pytest.mark.parametrize("players", [3, 4])
def test_the_pile_machine_follows_the_count(players):
    piles = tables.piles()
    for seed in range(5):
        for game, move in positions(random_game(seed, players)):
            if move.kind == "play":
                view = game.view(move.seat)
                assert piles.counts[three_or_four.public_play(view).pile[0]] == view.count


def test_the_tables_stay_small():
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 5_000_000


def test_a_fair_deck_deals_six_thirteenths_of_a_five():
    assert deal_quality.fair()["fives"][0] == pytest.approx(6 / 13, abs=1e-6)


def test_the_generator_gives_the_shipped_exact_tables(tmp_path):
    command = [
        sys.executable,
        "-m",
        "cribbage.engine.generate",
        "scoring",
        "fair",
        "--folder",
        tmp_path,
    ]
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "fair.json").read_text() == (DATA / "fair.json").read_text()
    np.testing.assert_equal(tables.load("scoring", tmp_path), tables.load("scoring", DATA))


def test_self_play_is_reproducible():
    def learned():
        learner = Trainer(3, tables.piles(), tables.shows(), seed=1)
        learner.learn(1, lambda: None)
        return learner.layers

    np.testing.assert_equal(learned(), learned())


def test_training_lowers_the_error():
    trainer, random = Trainer(3, tables.piles(), tables.shows(), seed=1), np.random.default_rng(0)
    inputs = random.normal(size=(200, 5)).astype(np.float32)
    targets, trainer.layers = inputs[:, 0] - inputs[:, 1], trainer._new_layers(5)

    def error():
        return ((activations(trainer.layers, inputs)[-1] - targets) ** 2).mean()

    before = error()
    for _ in range(100):
        trainer._descend(inputs, targets, 1e-3)
    assert error() < before / 10
