"""A little training from nothing."""

import numpy as np
import pytest

from tests.support.needs import need_dev_extra

need_dev_extra("jax")

import jax
import jax.numpy as jnp

from cribbage.engine.expert import beliefs
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.engine import expert, from_folder
from cribbage.engine.expert.holdings import HOLDING_COUNTS
from cribbage.engine.generate import dealing, discard_training, stages, training, untrained
from cribbage.rules.cards import RANKS
from tests.support.commands import run
from tests.support.games import discard_view, play, stacked

SHIPPED = expert().data


def test_a_short_refitting_discards_nearly_as_the_expert_does(tmp_path, monkeypatch):
    monkeypatch.setitem(stages._DISCARD_FITTING, 2, stages._Training(steps=300, deals=400))
    monkeypatch.setattr(untrained, "_WIDTH", 32)
    stages.Generator(tmp_path, lessons=tmp_path, effort=0.5).discards(2)
    dealt = dealing.Deals.at(2, jnp.full((2, 40), 121), jax.random.key(9))
    wins = discard_training.rate_every_discard(
        SHIPPED, jax.tree.map(np.asarray, dealt), range(40)
    ).wins

    def cost(tables):
        chosen = np.argmax(dealt.worths(jax.device_put(tables.model(2))), axis=1, keepdims=True)
        return (wins.max(axis=1, keepdims=True) - np.take_along_axis(wins, chosen, 1)).mean()

    at_random = (wins.max(axis=1) - wins.mean(axis=1)).mean()
    assert cost(SHIPPED) < 0.0005 < cost(ExpertData(tmp_path)) < at_random / 3


def test_a_little_training_learns_the_first_things_and_the_arena_plays_it(tmp_path, monkeypatch):
    monkeypatch.setitem(stages._SELF_PLAY, 2, stages._Training(steps=400, deals=256))
    monkeypatch.setitem(untrained._PEGGING_WIDTHS, 2, untrained.Widths((32, 32), (16,)))
    monkeypatch.setattr(untrained, "_WIDTH", 32)
    monkeypatch.setattr(training, "_LEARNING_RATE", 0.03)
    stages.Generator(tmp_path, lessons=tmp_path, effort=0.5).players(2)
    fresh, leading = from_folder(tmp_path), stacked("4S 5H 9D KC", "2S 6H 7D JC").view(0)
    belief = beliefs.infer(fresh.data, leading).by_place[1]
    assert belief.weight @ belief.hands.points > 6.5  # Four cards at random count 4.8.
    belief = beliefs.infer(
        fresh.data, play(stacked("KS 5H 9D 4C", "2S 6H 7D 9C"), "KS 9C").view(0)
    ).by_place[1]
    assert belief.weight @ HOLDING_COUNTS[belief.hands.held, RANKS.index("5")] < 0.15
    for dealer, pegs in ((False, -1.3), (True, 1.3)):
        best = fresh.rate_discards(discard_view("4S 6H 7D QC 2S 9H", dealer))[0]
        assert best.peg == pytest.approx(pegs, abs=0.8)

    options = ("--games", 2, "--to", 61, "--seed", "s", "--jobs", 1, "--json")
    new, shipped = (
        run("arena", bot, "normal", *options).json for bot in (f"expert:{tmp_path}", "expert")
    )
    assert new["bots"][0]["points"] != shipped["bots"][0]["points"]
