"""The solver against plain loops over the rules, on a deck small enough for them."""

from collections import Counter, defaultdict
from copy import deepcopy
from itertools import product
from math import perm, prod
from typing import NamedTuple

import numpy as np
import pytest

from tests.support.needs import need_dev_extra

need_dev_extra("numba")

from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import KEEPS, PASS
from cribbage.engine.generate.solver import lessons, scores_to_solve
from cribbage.engine.generate.solver.deal import deal_at
from cribbage.engine.generate.solver.hands import DEALER, PONE
from cribbage.rules.cards import RANKS, SUITLESS
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import pile_parts, total

SEVEN = RANKS.index("7")
SMALL_DEALS = {
    "pairs and goes": ({"A": 2, "5": 2, "T": 2, "K": 3}, (3, 4)),
    "runs and the show": ({"6": 2, "7": 3, "8": 2, "9": 2}, (9, 7)),
}
"""The cards of each rank in the deck, and what pone and the dealer need."""


class World(NamedTuple):
    """One pair of keeps, part of the way through its play."""

    keeps: tuple[int, int]
    pegging: Pegging
    needs: tuple[int, int]
    weight: float

    def after(self, card, chance=1.0):
        pegging = deepcopy(self.pegging)
        needs = list(self.needs)
        seat = pegging.turn
        played = pegging.play(seat, card)
        needs[seat] = max(needs[seat] - total(pile_parts(played.pile)) - played.last_card, 0)
        return World(self.keeps, pegging, tuple(needs), self.weight * chance)

    def known_to(self, seat):
        return self.keeps[seat], tuple((player, card.rank) for player, card in self.pegging.plays)

    def choices(self):
        pile_count = sum(card.value for card in self.pegging.pile)
        held = set(self.pegging.held[self.pegging.turn])
        return sorted((card for card in held if pile_count + card.value <= 31), key=RANKS.index)


class PlainBestResponse:
    """One player's best play against the solution's policy for the other, by the rules alone."""

    def __init__(self, deal, policy, seat):
        self.deal = deal
        self.policy = policy
        self.seat = seat
        self.wins = {}

    def weighted_wins(self, worlds):
        wins = 0
        own_turns = defaultdict(list)
        while worlds:
            world = worlds.pop()
            turn = world.pegging.turn
            if turn is None or 0 in world.needs:
                wins += world.weight * self.result(world)
            elif turn == self.seat:
                own_turns[world.known_to(turn)].append(world)
            else:
                cards = world.choices()
                chances = self.policy[world.known_to(turn)] if len(cards) > 1 else [1.0]
                worlds += map(world.after, cards, chances)
        for known, alike in own_turns.items():
            by_card = [
                self.weighted_wins([world.after(card) for world in alike])
                for card in alike[0].choices()
            ]
            weight = sum(world.weight for world in alike)
            self.wins[known] = (np.array(by_card) / max(weight, 1e-300), weight)
            wins += max(by_card)
        return wins

    def result(self, world):
        points = self.deal.points[(PONE, DEALER), world.keeps]
        pone_wins = self.deal.pone_wins[(*world.needs, *points)]
        return pone_wins if self.seat == PONE else 1 - pone_wins


def every_world(deal):
    """Each pair of keeps, as likely as their likings and the ways to draw them."""
    keeps = [
        n for n, keep in enumerate(KEEPS) if (np.bincount(keep, None, 13) <= deal.unseen).all()
    ]
    for pair in product(keeps, repeat=2):
        copies = Counter(KEEPS[list(pair)].ravel())
        ways = prod(perm(deal.unseen[rank], drawn) for rank, drawn in copies.items())
        if ways:
            weight = ways * float(deal.likings[(PONE, DEALER), pair].prod())
            hands = [[SUITLESS[rank] for rank in KEEPS[keep]] for keep in pair]
            yield World(pair, Pegging(hands, DEALER), deal.needs, weight)


def every_play_out(deal):
    """Each pair of keeps in every order of play, so that the lessons hold every choice."""

    def orders(keep):
        ranks = len(set(KEEPS[keep]))
        options = [min(ranks, cards) for cards in (4, 3, 2, 1)]
        return product(*((np.arange(count) + 0.5) / count for count in options))

    keeps = []
    draws = []
    for world in every_world(deal):
        for both in product(*map(orders, world.keeps)):
            keeps.append(world.keeps)
            draws.append(both)
    return np.array(keeps), np.array(draws)


def by_what_is_known(taught, figures):
    found = {}
    for history, keep, row in zip(taught.history.tolist(), taught.keep, figures, strict=True):
        plays = tuple((turn % 2, rank) for turn, rank in enumerate(history) if 0 <= rank < PASS)
        found[keep, plays] = row.astype(float)
    return found


@pytest.mark.parametrize(("deck", "needs"), SMALL_DEALS.values(), ids=SMALL_DEALS)
def test_the_solution_is_an_equilibrium_and_its_chances_are_those_of_the_rules(
    deck, needs, monkeypatch
):
    data = expert().data
    unseen = np.array([deck.get(rank, 0) for rank in RANKS])
    likings = np.random.default_rng(0).uniform(0.2, 1, (2, len(KEEPS))).astype(np.float32)
    deal = deal_at(data, needs, SEVEN, seed=0)._replace(unseen=unseen, likings=likings)
    monkeypatch.setattr(lessons, "_random_play_outs", lambda *_: every_play_out(deal))
    taught = lessons.from_solving(data.piles, deal, seed=0, rounds=100, slip=1)
    policy = by_what_is_known(taught, taught.policy)
    solved_wins = by_what_is_known(taught, taught.wins)

    whole_weight = sum(world.weight for world in every_world(deal))
    best_responses = []
    for seat in (PONE, DEALER):
        plain = PlainBestResponse(deal, policy, seat)
        best_responses.append(plain.weighted_wins(list(every_world(deal))) / whole_weight)
        solved = taught.keep_chances[seat] @ taught.lead_wins[seat]
        assert solved == pytest.approx(best_responses[seat], abs=0.001)
        choices = {known: wins for known, (wins, weight) in plain.wins.items() if len(wins) > 1}
        assert len(choices) > 100
        for known, wins in choices.items():
            assert solved_wins[known][: len(wins)] == pytest.approx(wins, abs=0.004), known
    assert 0.05 < best_responses[PONE] < 0.95
    assert sum(best_responses) == pytest.approx(1, abs=0.003)


def test_a_keep_has_nobs_or_a_flush_about_as_often_as_in_a_real_deal():
    data = expert().data
    jacks = (RANKS.index("J") == KEEPS).sum(axis=1)
    plain = data.rank_points[:, SEVEN]
    bonus = deal_at(data, (9, 9), SEVEN, seed=0, with_flushes=False).points - plain
    assert set(bonus.ravel()) == {0, 1}
    assert not bonus[:, jacks == 0].any()
    assert bonus[:, jacks == 1].mean() == pytest.approx(1 / 4, abs=0.04)
    assert ((deal_at(data, (9, 9), SEVEN, seed=0).points - plain) >= 4).sum() > 40


def test_the_hands_count_in_order_and_then_the_crib():
    pone_wins = deal_at(expert().data, (6, 8), SEVEN, seed=0).pone_wins
    assert pone_wins[6, 8, 6, 29] == pone_wins[0, 1, 0, 29] == 1
    assert pone_wins[6, 8, 5, 8] == pone_wins[1, 0, 29, 0] == 0
    assert 0 < pone_wins[6, 8, 5, 6] < pone_wins[6, 8, 5, 0] < 1


def test_every_score_near_the_end_is_taught_and_no_deal_twice():
    taught = scores_to_solve.for_teaching()
    starters = Counter((each.pone_needs, each.dealer_needs) for each in taught)
    assert len(set(taught)) == len(taught)
    assert all(starters[needs] >= 1 for needs in product(range(1, 13), repeat=2))
    assert all(starters[needs] >= 3 for needs in product(range(1, 7), repeat=2))
