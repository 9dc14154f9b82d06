"""The shipped tables against the rules."""

from hashlib import sha256

import numpy as np
import pytest

from cribbage.engine import deal_quality, version
from cribbage.engine.data_files import DATA
from cribbage.engine.expert import beliefs, priors
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import PASS
from cribbage.rules.seats import round_from
from tests.support.games import positions, random_game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_arrays_follow_the_turn_the_count_and_the_points_as_the_rules_do(players):
    tables = expert().data
    for seed in range(10):
        for game, move in positions(random_game(seed, players, moves=12 * players)):
            if move.kind != "play":
                continue
            view = game.view(move.seat)
            actions, states = beliefs.play_so_far(tables, view)
            public = (
                states[-2].after(tables.piles, np.array(actions[-1:])) if actions else states[0]
            )
            held = [len(game.view(seat).hand) for seat in round_from(game.dealer, players)]
            assert (public.place, tables.piles.counts[public.pile]) == (view.place, view.count)
            assert public.needs.ravel().tolist() == priors.needs_by_side(view).tolist()
            assert public.cards_left.ravel().tolist() == held
            assert [a for a in actions if a != PASS] == [card.rank for _, card in view.plays]


def test_the_tables_stay_small():
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 15_000_000


def test_a_fair_deck_deals_six_thirteenths_of_a_five():
    assert deal_quality.fair()["fives"][0] == pytest.approx(6 / 13, abs=1e-6)


def test_new_tables_take_a_new_engine_version():
    digest = sha256(b"".join(file.read_bytes() for file in sorted(DATA.glob("*.npz")))).hexdigest()
    assert (version.VERSION, digest[:12]) == (9, "96edc67dcf14")
