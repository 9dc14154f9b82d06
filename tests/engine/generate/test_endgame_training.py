"""From a solved deal to the two networks of the endgame, on a small deck."""

import numpy as np
import pytest

from tests.support.needs import need_dev_extra, slow

need_dev_extra("numba")
need_dev_extra("jax")

import click
import jax

from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import DISTINCT_RANKS, HOLDING_COUNTS, KEEPS
from cribbage.engine.generate import endgame_training, examples, stages, untrained
from cribbage.engine.generate.solver import lessons
from cribbage.engine.generate.solver.deal import deal_at
from cribbage.rules.cards import RANKS

SHIPPED = expert().data
DECK = {"A": 3, "4": 3, "5": 3, "T": 3, "K": 3}
NEEDS = (3, 4)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder with the lessons of one deal."""
    unseen = np.array([DECK.get(rank, 0) for rank in RANKS])
    deal = deal_at(SHIPPED, NEEDS, RANKS.index("7"), seed=0)
    deal = deal._replace(unseen=unseen, likings=np.ones((2, len(KEEPS)), np.float32))
    folder = tmp_path_factory.mktemp("lessons")
    lessons.from_solving(SHIPPED.piles, deal, seed=0).save(folder / "deal.npz")
    return folder


@pytest.fixture(scope="module")
def choices(folder):
    stored = examples.read(SHIPPED.piles, [folder / "deal.npz"]).choices
    return jax.tree.map(endgame_training._widened, stored)


@slow
def test_each_example_is_a_position_that_its_player_could_be_in(choices):
    positions = choices.positions
    rows = np.arange(len(positions.keep))
    place = positions.public.place
    held = HOLDING_COUNTS[positions.hands.held]
    assert (held <= HOLDING_COUNTS[positions.keep]).all()
    assert (held.sum(axis=1) == positions.public.cards_left[place, rows]).all()
    played_by_them = HOLDING_COUNTS[positions.their_cards].sum(axis=1)
    assert (played_by_them == 4 - positions.public.cards_left[1 - place, rows]).all()
    assert set(place) == {0, 1}


@slow
def test_a_little_training_learns_the_solved_chances(folder, choices, tmp_path, monkeypatch):
    monkeypatch.setattr(endgame_training, "_CHANCES_WIDTH", 32)
    stages.Generator(tmp_path, lessons=folder, effort=0.02).solved_chances()
    column, row = np.nonzero(~np.isnan(choices.wins))
    before = choices.positions.take(row)
    after = before.after(SHIPPED.piles, DISTINCT_RANKS[column, before.hands.held])
    solved = choices.wins[column, row].astype(float)
    learned = ExpertData(tmp_path).solved_chances.wins(SHIPPED.piles, after)
    error_of_a_constant = np.abs(solved - solved.mean()).mean()
    assert np.abs(learned - solved).mean() < 0.7 * error_of_a_constant


@slow
def test_a_little_training_learns_the_solved_policy(folder, choices, tmp_path, monkeypatch):
    monkeypatch.setattr(endgame_training, "_POLICY_WIDTHS", untrained.Widths((32, 32), (32,)))
    stages.Generator(tmp_path, lessons=folder, effort=0.015).solved_policy()
    policy = ExpertData(tmp_path).pegging_policy(2, solved_share=1)
    public, hands, *_ = choices.positions
    _, chances = policy.chances(public, np.arange(len(hands.held)), hands)
    costs = np.nanmax(choices.wins, axis=0) - choices.wins
    learned_cost = (chances * np.nan_to_num(costs)).sum(axis=0).mean()
    assert learned_cost < np.nanmean(costs, axis=0).mean() / 3


def test_training_with_no_lessons_says_what_to_run_first(tmp_path):
    with pytest.raises(click.ClickException, match="Run `solve` first"):
        stages.Generator(tmp_path, lessons=tmp_path).solved_policy()
