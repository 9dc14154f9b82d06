"""The tables that need no self-play, against what ships."""

import numpy as np
from click.testing import CliRunner

from cribbage.engine.data_files import DATA
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.piles import ILLEGAL
from cribbage.engine.generate import stages
from cribbage.engine.generate.__main__ import generate
from cribbage.engine.generate.pile_machine import pile_machine
from tests.support.games import cards

SHIPPED = expert().data


def test_the_last_piles_of_a_count_are_those_that_ship():
    """Every pile that can follow these cards. The whole machine takes half a minute."""
    start, shipped, state = cards("9 5 3 4"), SHIPPED.piles, SHIPPED.piles.empty
    fresh = pile_machine(start)
    for card in start:
        state = shipped.step[state, card.rank]
    pairs = [(fresh.empty, state)]
    for own, other in pairs:
        assert fresh.counts[own] == shipped.counts[other]
        assert fresh.points[own].tolist() == shipped.points[other].tolist()
        assert ((fresh.step[own] == ILLEGAL) == (shipped.step[other] == ILLEGAL)).all()
        following = set(zip(fresh.step[own], shipped.step[other], strict=True))
        pairs += following - {*pairs, (ILLEGAL, ILLEGAL), (fresh.empty, shipped.empty)}
    assert len(pairs) > 40


def test_the_generator_gives_the_shipped_exact_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "pile_machine", lambda: SHIPPED.piles)
    folder = tmp_path / "new"
    words = ["scoring", "fair", "par", "cribs", "--folder", str(folder)]
    assert CliRunner().invoke(generate, words).exit_code == 0
    for name in ("fair.json", "par.json", "cribs.json"):
        assert (folder / name).read_text() == (DATA / name).read_text()
    with np.load(folder / "scoring.npz") as fresh:
        np.testing.assert_equal(dict(fresh), SHIPPED.file("scoring"))
