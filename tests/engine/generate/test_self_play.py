"""Self-play against the rules and what ships."""

from statistics import fmean, stdev

import numpy as np
import pytest

from tests.support.needs import need_dev_extra

need_dev_extra("jax")

import jax
import jax.numpy as jnp

from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.pegging_policy import TEMPERATURE
from cribbage.engine.generate import dealing, self_play, stages, training
from cribbage.rules.cards import DECK, without
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import side_count
from cribbage.rules.setup import Setup
from cribbage.rules.view import View

SHIPPED = expert().data
NEEDS = [(3, 4, 2), (10, 13, 9), (21, 27, 16), (55, 49, 60)]
DEALS = 2000


def by_seat(needs, players):
    return tuple(121 - int(needs[seat % len(needs)]) for seat in range(players))


def by_the_rules(played, deal):
    """The game after that deal, with the same cards and choices."""
    dealt, players = played.deals, len(played.deals.kept)
    hands = np.concatenate([dealt.kept[:, 0, deal], dealt.thrown[:, 0, deal]], axis=1)
    starter, for_the_crib = dealt.deck[deal, :2]
    top = [DECK[card] for card in (*hands.T.ravel(), *[for_the_crib] * (players == 3), starter)]
    setup = Setup("", players, dealer=players - 1, scores=by_seat(dealt.needs[:, deal], players))
    game = Game(setup, deck=lambda *_: (*top, *without(DECK, top)))
    for seat, hand in enumerate(hands):
        game.apply(Move(seat, "discard", tuple(DECK[card] for card in hand[4:])))
    asked, rows = played.choices.public, np.arange(len(played.ranks[0])) * DEALS + deal
    chosen = {
        (asked.place[row], asked.cards_left[asked.place[row], row]): rank
        for row, rank in zip(rows, played.ranks[0, :, deal], strict=True)
    }
    while not game.end and game.deal_number == 1:
        view = game.view(game.waiting[0])
        rank = chosen.get((view.seat, len(view.hand)))
        in_order = sorted(view.playable, key=lambda card: (card.rank != rank, card.rank))
        game.apply(Move(view.seat, view.ask, () if view.showing else (in_order[0],)))
    return game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deal_ends_as_the_rules_have_it_and_as_the_table_of_chances_foretold(players):
    sides, key = side_count(players), jax.random.key(0)
    needs = jnp.asarray(NEEDS * (DEALS // len(NEEDS))).T[:sides]
    played = jax.jit(self_play.play)(
        *(SHIPPED.rank_points, SHIPPED.piles, SHIPPED.model(players)),
        *(dealing.Deals.at(players, needs, key), jax.random.key(1), TEMPERATURE),
    )
    left, played = np.asarray(played.end.needs_after_show()), jax.tree.map(np.asarray, played)
    for deal in range(200):
        assert tuple(by_the_rules(played, deal).scores) == by_seat(left[:, deal], players)

    def chance(needs, dealer):
        if not all(needs):
            return float(needs[0] == 0)
        return expert().before_deal(View("discard", 0, dealer, by_seat(needs, players), 121, ()))

    for at, start in enumerate(NEEDS):
        sound = [d for d in range(at, DEALS, len(NEEDS)) if played.random_discarder[d] >= players]
        later = [chance(left[:, deal], 0) for deal in sound]
        margin = 3 * stdev(later) / len(later) ** 0.5
        assert chance(start[:sides], players - 1) == pytest.approx(fmean(later), abs=margin)


@pytest.mark.parametrize("crib", [False, True])
def test_hands_are_counted_as_the_rules_count_them(crib):
    decks = np.random.default_rng(0).random((300, len(DECK))).argsort()[:, :22]
    decks[:200] = [sorted(deck, key=lambda card: card % 4) for deck in decks[:200]]
    by_rules = [show_points([DECK[c] for c in deck[:4]], DECK[deck[4]], crib) for deck in decks]
    assert (
        dealing.counted(SHIPPED.rank_points, decks[:, :4], decks[:, 4], crib).tolist() == by_rules
    )


def test_a_coarse_table_of_chances_is_close_to_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.setitem(stages._BLOCKS, 2, (4, 12, 30, 121))
    stages.Generator(tmp_path, lessons=tmp_path, effort=0.1).chances(2)
    fresh, shipped = ExpertData(tmp_path).file("chances2"), SHIPPED.file("chances2")
    for name in ("wins", "skunks"):
        assert 0 < np.abs(fresh[name] - shipped[name]).mean() < 0.004
    assert fresh["wins"][0, 3, 3] == pytest.approx(shipped["wins"][0, 3, 3], abs=0.025)


def test_a_deals_result_is_a_win_a_skunk_or_the_next_deals_chances_from_one_place_on():
    chances = np.random.default_rng(0).random((121, 121, 2, 2))
    won, skunked, later = training._results(chances, jnp.array([[0, 31, 5], [30, 0, 9]]))
    assert (won.tolist(), skunked.tolist()) == ([[1, 0], [0, 0]], [[0, 0], [0, 1]])
    assert later == pytest.approx(chances[9 - 1, 5 - 1][:, ::-1])


def test_a_point_is_worth_the_mean_slope_of_the_chances():
    own, theirs = np.indices((121, 121))
    first = 0.5 - 0.003 * own + 0.001 * theirs
    chances = np.stack([first, 1 - first], axis=-1)[:, :, None]
    worth = training.point_worth(chances, np.array([[50], [60]]))
    assert worth == pytest.approx(np.full((2, 1), 0.002 + training._TIE_BREAK))


def test_training_starts_from_every_need_and_mostly_from_close_games_near_the_end():
    needs = np.asarray(training.training_scores(2, 5000, jax.random.key(0)))
    assert needs.min(axis=1).tolist() == [1, 1] and needs.max(axis=1).tolist() == [121, 121]
    assert 0.4 < (needs.max(axis=0) <= 18).mean() < 0.6
    assert np.mean(needs[0] - needs[1]) == pytest.approx(0, abs=1)
    assert 0.02 < (abs(needs[0] - needs[1]) > 36).mean() < 0.07
