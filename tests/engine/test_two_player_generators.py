"""The generators of the two-player tables, at a tiny size, against the rules and what ships."""

import re
from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import KEEPS, holding
from cribbage.engine.expert.piles import ILLEGAL, Piles
from cribbage.engine.expert.shows import POINTS
from cribbage.engine.expert.tables import DEALER, PONE, ROLES, Tables
from cribbage.engine.expert.two_players import habits
from cribbage.engine.expert.two_players.pegging_ends import PEGS, SHORT, UNKNOWN
from cribbage.engine.expert.two_players.policy import Hands, Public
from cribbage.engine.generate import dealing, stages, state_machines
from cribbage.engine.generate.__main__ import generate
from cribbage.engine.generate.score_chances import Region
from cribbage.engine.generate.stages import Workshop
from cribbage.engine.generate.two_players import training
from cribbage.engine.generate.two_players.deals import BLOCKS, Sample, tastes_at
from cribbage.rules.cards import DECK, RANKS
from cribbage.rules.scoring import show_points
from tests.support.games import cards

TABLES = expert().tables


@pytest.fixture
def workshop(tmp_path):
    return Workshop(tmp_path, effort=0.06)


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
    words = ["scoring", "fair", "par", "cribs", "--folder", str(folder)]
    assert CliRunner().invoke(generate, words).exit_code == 0
    for name in ("fair.json", "par.json", "cribs.json"):
        assert (folder / name).read_text() == (DATA / name).read_text()
    with np.load(folder / "scoring.npz") as fresh:
        np.testing.assert_equal(dict(fresh), TABLES.file("scoring"))


def test_the_usual_shows_are_those_that_ship(workshop):
    workshop.usual()
    with np.load(workshop.folder / "usual.npz") as fresh:
        for name, shipped in TABLES.usual._asdict().items():
            assert fresh[name] == pytest.approx(shipped, abs=0.25 if "means" in name else 0.012)


def test_a_coarse_table_of_chances_is_close_to_the_shipped_one(workshop, monkeypatch, capsys):
    edges = [range(1, 12), range(12, 60), range(60, 122)]
    monkeypatch.setattr(stages, "BLOCKS", list(product(edges, repeat=2)))
    monkeypatch.setattr(stages, "_FINE_DEALS", 50_000)
    workshop.wins()
    moved = re.search(r"moved by more than (\d\.\d+)", capsys.readouterr().out)
    assert 0.01 < float(moved[1]) < 0.5
    fresh = Tables(workshop.folder)
    assert 0 < np.abs(fresh.wins - TABLES.wins)[:105, :105].max() < 0.04
    assert np.abs(fresh.skunks - TABLES.skunks)[:, :105, :105].mean() < 0.008


@pytest.mark.parametrize("needs", [(1, 2), (4, 3), (7, 4), (10, 13), (21, 27), (55, 49)])
def test_the_shipped_chances_have_settled(needs, sample):
    """One more deal, played by those chances, gives them again."""
    block = next(
        b for b in BLOCKS if all(need in some for need, some in zip(needs, b, strict=True))
    )
    dealer_wins_next = TABLES.wins[::-1, ::-1].T
    later = np.array([[1 - dealer_wins_next, dealer_wins_next]] * 2)
    fresh = Region(block, sample.scored(block)).chances(later)[0, PONE, 0, 0]
    assert fresh == pytest.approx(TABLES.wins[121 - needs[0], 121 - needs[1]], abs=0.01)


@pytest.fixture(scope="module")
def sample():
    return Sample(TABLES, np.random.default_rng(7), 12_000)


@pytest.mark.parametrize("role", [PONE, DEALER])
@pytest.mark.parametrize("needs", [(121, 121), (12, 14), (18, 25)])
def test_the_model_of_discards_keeps_the_hands_that_real_cards_bring(sample, role, needs):
    """The model is of ranks, with a share of flushes, and slips now and then. Where the pegging
    will end the game, a hand's points are no measure of it."""
    chances, flush = habits.splits(TABLES, role, needs)
    keeps = (chances * habits.SIXES.usual).sum(axis=1)
    plain, suited = (hands @ np.arange(POINTS) for hands in TABLES.hands_by_keep)
    best = sample.best_splits(tastes_at(TABLES, needs if role == PONE else needs[::-1]))
    real = sample.hands(best)[role].points
    model = np.average(plain + flush * (suited - plain), weights=keeps)
    assert model == pytest.approx(real.mean(), abs=0.12)
    assert habits.SIXES.total(chances) == pytest.approx(1, abs=1e-4)


def test_neither_role_is_taken_to_peg_better_than_the_other_expects():
    """Pone's mean net pegging and the dealer's cancel. With a loose opponent they left 0.3."""
    nets, pegs = [], np.arange(PEGS)
    for role in ROLES:
        keeps = (habits.splits(TABLES, role, (121, 121)).chances * habits.SIXES.usual).sum(axis=1)
        ends = TABLES.pegging_ends.of(role, np.arange(len(KEEPS)), (121, 121), (SHORT, UNKNOWN))
        nets.append(np.average((ends * (pegs[:, None] - pegs)).sum(axis=(1, 2)), weights=keeps))
    assert nets[DEALER] > 1 and abs(sum(nets)) < 0.1


def test_a_little_self_play_gives_prospects_close_to_those_that_ship(workshop, monkeypatch):
    monkeypatch.setattr(stages, "_PROSPECT_ROUNDS", (1_000_000,) * 3)
    workshop.prospects()
    fresh, shipped = Tables(workshop.folder).policy.prospects, TABLES.policy.prospects
    np.testing.assert_allclose(fresh[:, 2:].astype(int), shipped[:, 2:], atol=1)
    positions = TABLES.positions
    after_a_lead = positions.slot(positions.step[positions.start, :13], holding(cards("2 9 K")))
    gain, loss = fresh[after_a_lead, :2].T.astype(int)
    assert (gain - loss).argmin() == RANKS.index("5")


def test_a_little_self_play_teaches_pone_not_to_lead_a_five(workshop, monkeypatch):
    block = (range(1, 122),) * 2
    for name, value in (("BLOCKS", [block]), ("EDGES", [1, 122])):
        monkeypatch.setattr(training, name, value)
    for name, value in (("BLOCKS", [block]), ("_STUDIES", 1), ("_STEPS", 1500)):
        monkeypatch.setattr(stages, name, value)
    workshop.players2()
    tables, five = Tables(workshop.folder), RANKS.index("5")
    keeps = np.flatnonzero((five == KEEPS).sum(axis=1) == 1)
    public = Public(np.full(len(keeps), tables.positions.start), np.full((2, len(keeps)), 60))
    actions, chances = tables.policy.chances(public, PONE, Hands(keeps, 0 * keeps + 6))
    assert (chances * (actions == five)).sum(axis=0).mean() < 0.15
