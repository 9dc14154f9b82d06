"""The generators of the two-player tables, at a tiny size, against the rules and what ships."""

import json
import re
from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import KEEPS, holding
from cribbage.engine.expert.policy import ILLEGAL, Piles, Policy
from cribbage.engine.expert.shows import POINTS
from cribbage.engine.expert.tables import DEALER, LEANS, PONE, Tables
from cribbage.engine.expert.two_players import habits
from cribbage.engine.expert.two_players.rollout import Manner, play_out
from cribbage.engine.generate import dealing, discard_model, selfplay, stages, state_machines
from cribbage.engine.generate.__main__ import generate
from cribbage.engine.generate.score_chances import Region
from cribbage.engine.generate.stages import Workshop
from cribbage.engine.generate.two_player_deals import BLOCKS, Sample, is_a_race
from cribbage.rules.cards import DECK, RANKS
from cribbage.rules.scoring import show_points
from tests.support.games import cards

TABLES = expert().tables


@pytest.fixture(scope="module")
def crib_means():
    return discard_model.usual_crib_means(TABLES.shows, TABLES.discard_chances)


@pytest.fixture
def workshop(tmp_path, crib_means):
    """It is handed the cribs' means, which take a second to work out."""
    workshop = Workshop(tmp_path, effort=0.06)
    workshop.crib_means = crib_means
    return workshop


@pytest.mark.parametrize("crib", [False, True])
def test_hands_are_counted_as_the_rules_count_them(crib):
    decks = dealing.shuffled(np.random.default_rng(0), 300)
    decks[:200] = [sorted(deck[:22], key=lambda card: card % 4) + [0] * 30 for deck in decks[:200]]
    by_rules = [show_points([DECK[c] for c in deck[:4]], DECK[deck[4]], crib) for deck in decks]
    assert dealing.counted(TABLES.shows, decks[:, :4], decks[:, 4], crib).tolist() == by_rules


def test_the_last_piles_of_a_count_are_those_that_ship():
    """Every pile that can follow these cards. The whole machine takes half a minute."""
    start, shipped, state = cards("9 5 3 4"), TABLES.piles, TABLES.piles.empty
    fresh = Piles(*state_machines.pile_machine(start))
    for card in start:
        state = shipped.step[state, card.rank]
    pairs = [(fresh.empty, state)]
    for own, other in pairs:
        assert fresh.counts[own] == shipped.counts[other]
        assert fresh.points[own].tolist() == shipped.points[other].tolist()
        assert fresh.fitting(own).tolist() == shipped.fitting(other).tolist()
        following = set(zip(fresh.step[own], shipped.step[other], strict=True))
        pairs += following - {*pairs, (ILLEGAL, ILLEGAL)}
    assert len(pairs) > 40


def test_the_generator_gives_the_shipped_exact_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(state_machines, "pile_machine", lambda: TABLES.piles)
    folder = tmp_path / "new"
    words = ["scoring", "fair", "par", "--folder", str(folder)]
    assert CliRunner().invoke(generate, words).exit_code == 0
    for name in ("fair.json", "par.json"):
        assert (folder / name).read_text() == (DATA / name).read_text()
    with np.load(folder / "scoring.npz") as fresh:
        np.testing.assert_equal(dict(fresh), TABLES.file("scoring"))


def test_the_normal_levels_crib_table_stays_close_to_the_generators(workshop):
    workshop.cribs()
    folders = workshop.folder, DATA
    fresh, shipped = (json.loads((folder / "cribs.json").read_bytes()) for folder in folders)
    for players, seats in shipped.items():
        for own, other in zip(seats, fresh[players], strict=True):
            assert own == pytest.approx(other, abs=0.15)


def test_the_usual_shows_are_those_that_ship(workshop):
    workshop.usual()
    with np.load(workshop.folder / "usual.npz") as fresh:
        for name, shipped in TABLES.usual._asdict().items():
            assert fresh[name] == pytest.approx(shipped, abs=0.012)


def test_a_coarse_table_of_chances_is_close_to_the_shipped_one(workshop, monkeypatch, capsys):
    edges = [range(1, 12), range(12, 60), range(60, 122)]
    monkeypatch.setattr(stages, "BLOCKS", list(product(edges, repeat=2)))
    monkeypatch.setattr(stages, "_PASSES", (50_000,))
    workshop.wins()
    moved = re.search(r"moved by more than (\d\.\d+)", capsys.readouterr().out)
    assert 0.01 < float(moved[1]) < 0.2
    fresh = Tables(workshop.folder)
    assert 0 < np.abs(fresh.wins - TABLES.wins)[:105, :105].max() < 0.04
    assert np.abs(fresh.skunks - TABLES.skunks)[:, :105, :105].mean() < 0.008


@pytest.mark.parametrize("needs", [(1, 2), (4, 3), (7, 4), (10, 13), (21, 27), (55, 49)])
def test_the_shipped_chances_have_settled(needs, sample):
    """One more deal, played by those chances, gives them again."""
    block = next(
        b for b in BLOCKS if all(need in some for need, some in zip(needs, b, strict=True))
    )
    assert is_a_race(block)
    dealer_wins_next = TABLES.wins[::-1, ::-1].T
    later = np.array([[1 - dealer_wins_next, dealer_wins_next]] * 2)
    fresh = Region(block, sample.heeding(block)).chances(later)[0, PONE, 0, 0]
    assert fresh == pytest.approx(TABLES.wins[121 - needs[0], 121 - needs[1]], abs=0.01)


@pytest.fixture(scope="module")
def sample():
    return Sample(TABLES, np.random.default_rng(7), 12_000)


@pytest.mark.parametrize("role", [PONE, DEALER])
@pytest.mark.parametrize("needs", [(121, 121), (7, 5), (4, 15)])
def test_the_model_of_discards_keeps_the_hands_that_real_cards_bring(sample, role, needs):
    """The model is of ranks, with a share of flushes, and slips now and then."""
    chances, flush = habits.splits(TABLES, role, needs)
    keeps = (chances * habits.SIXES.usual).sum(axis=1)
    plain, suited = (hands @ np.arange(POINTS) for hands in TABLES.hands_by_keep)
    best = sample.best_splits(role, habits.tastes(TABLES, role, needs))
    real = sample.shows(np.array([best, best]))[0][role]
    model = np.average(plain + flush * (suited - plain), weights=keeps)
    assert model == pytest.approx(real.mean(), abs=0.12)
    assert habits.SIXES.total(chances) == pytest.approx(1, abs=1e-4)


def test_neither_role_is_taken_to_peg_better_than_the_other_expects():
    """Pone's mean net pegging and the dealer's cancel. With a loose opponent they left 0.3."""
    nets, every = [], np.arange(len(KEEPS))
    for role in (PONE, DEALER):
        keeps = (habits.splits(TABLES, role, (121, 121)).chances * habits.SIXES.usual).sum(axis=1)
        pegs = TABLES.pegging_outcomes(role, every)[LEANS.index(0)]
        nets.append(np.average(stages.net_pegs(pegs), weights=keeps))
    assert nets[DEALER] > 1 and abs(sum(nets)) < 0.05


@pytest.fixture(scope="module")
def frequencies():
    return discard_model.frequencies(TABLES.discard_chances).sum(axis=2)


def test_a_keep_pegs_as_the_shipped_table_says(frequencies):
    keep = holding(cards("2 3 7 Q"))
    theirs = selfplay.facing(frequencies[PONE])[keep]
    for lean, shipped in zip(LEANS, TABLES.pegging_outcomes(DEALER, [keep]), strict=True):
        ends = selfplay.keep_ends(TABLES.policy, DEALER, keep, theirs, lean)
        assert ends.spread(np.zeros(len(KEEPS), int), 1) == pytest.approx(shipped, abs=0.012)


def test_a_little_self_play_teaches_pone_not_to_lead_a_five(frequencies):
    """Untaught, it leads its lowest card, which is the five from half of the keeps with one."""
    shipped = TABLES.policy
    blank = np.zeros((2, len(shipped.gain)), np.float32)
    policy = Policy(shipped.step, shipped.points, shipped.first_slot, *blank)
    selfplay.Learner(policy, np.random.default_rng(0)).learn(frequencies, 40_000)
    five = RANKS.index("5")
    keeps = np.flatnonzero((five == KEEPS).any(axis=1))
    weights, manner = frequencies[PONE, keeps], Manner(record=True)
    ends = play_out(policy, policy.start, keeps, keeps, weights, my_turn=True, manner=manner)
    assert np.average(ends.actions[0] == five, weights=ends.weight) < 0.1
