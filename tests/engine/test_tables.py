"""The shipped tables against the rules."""

from hashlib import sha256

import numpy as np
import pytest

from cribbage.engine import deal_quality, odds, version
from cribbage.engine.data_files import DATA
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.public_play import PublicPlay
from cribbage.engine.expert.two_players import beliefs
from cribbage.rules import events
from cribbage.rules.game import Game
from cribbage.rules.seats import round_from
from tests.support.games import positions, random_game


def pegged_this_deal(game):
    start = max(at for at, event in enumerate(game.events) if isinstance(event, events.Deal))
    scores = [e for e in game.events[start:] if isinstance(e, events.Score) and e.source != "heels"]
    return [sum(score.points for score in scores if score.seat == seat) for seat in (0, 1)]


def test_the_two_player_machine_pegs_as_the_rules_do():
    machine = expert().tables.positions
    for seed in range(10):
        for game, move in positions(random_game(seed)):
            if move.kind == "play":
                actions = beliefs.actions_so_far(machine, game.view(move.seat))
                pone, dealer = (
                    sum(machine.points[act] for act in actions[turn::2]) for turn in (0, 1)
                )
                assert pegged_this_deal(game) == ([dealer, pone], [pone, dealer])[game.dealer]


@pytest.mark.parametrize("players", [3, 4])
def test_the_larger_tables_follow_the_count_and_the_order_of_go_as_the_rules_do(players):
    piles, reader = expert().tables.piles, Learned(expert().tables, players).reader
    for seed in range(10):
        for game, move in positions(random_game(seed, players, moves=5 * players)):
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
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 15_000_000


def test_a_fair_deck_deals_six_thirteenths_of_a_five():
    assert deal_quality.fair()["fives"][0] == pytest.approx(6 / 13, abs=1e-6)


def test_new_tables_take_a_new_engine_version():
    digest = sha256(b"".join(file.read_bytes() for file in sorted(DATA.glob("*.npz")))).hexdigest()
    assert (version.VERSION, digest[:12]) == (7, "38f49ebcb962")
