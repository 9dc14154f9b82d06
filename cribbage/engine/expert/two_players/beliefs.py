"""What the opponent probably kept and threw, given what this seat has seen."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.holdings import KEEPS, LESS, PASS, Array, unseen_ranks, ways
from cribbage.engine.expert.piles import ILLEGAL, Positions
from cribbage.engine.expert.tables import DEALER, PONE, Tables
from cribbage.engine.expert.two_players import habits
from cribbage.engine.expert.two_players.habits import SIXES
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.engine.expert.two_players.policy import Hands, Public
from cribbage.rules.cards import JACK, unseen_cards
from cribbage.rules.scoring import HEELS
from cribbage.rules.view import View

_ANY_HAND = 0.002
"""This much of the weight is shared evenly, so that a card which loses to any hand shows it."""


class Prior(NamedTuple):
    """What the opponent may have kept and thrown, before it plays a card."""

    splits: Array
    """[keep, throw]: how likely it is to be dealt those ranks and to split them so."""
    keeps: Array
    """[keep]: the sum of those."""
    flush: Array
    """[keep]: how often it is one."""


class Belief(NamedTuple):
    """The hands that the opponent may hold, and where the play stands."""

    hands: Hands
    weight: Array
    throws: Array
    """[throw]: the chance that it is their half of the crib."""
    public: Public
    role: int
    """Who acts next."""


@lru_cache(maxsize=4)
def prior(tables: Tables, role: int, needs: tuple[int, int], unseen: tuple[int, ...]) -> Prior:
    """`needs` are theirs and mine, as the deal began."""
    chances, flush = habits.splits(tables, role, needs)
    splits = ways(SIXES.factors, np.array(unseen)).take(SIXES.of_split) * chances
    return Prior(splits, splits @ np.ones(splits.shape[1], np.float32), flush)


def their_role(view: View) -> int:
    return PONE if view.own_crib else DEALER


def actions_so_far(positions: Positions, view: View) -> list[tuple[int, int]]:
    """The play so far as alternating (position, action), pone first."""
    actions: list[tuple[int, int]] = []
    position = positions.start

    def mover() -> int:
        return (view.dealer + 1 + len(actions)) % 2

    def act(action: int) -> None:
        nonlocal position
        actions.append((position, action))
        position = int(positions.step[position, action])

    def pass_until(seat: int, rank: int) -> None:
        while mover() != seat or positions.step[position, rank] == ILLEGAL:
            act(PASS)

    for seat, card in view.plays:
        pass_until(seat, card.rank)
        act(card.rank)
    if view.plays and view.playable:
        # After a restart even my highest card fits. Before it, my lowest did not.
        pass_until(view.seat, view.playable[0].rank)
    return actions


def infer(tables: Tables, view: View) -> Belief:
    """Weigh each hand by how well it explains the opponent's cards and goes so far.

    The view is from the start of the play, one of this seat's turns, or the show.
    """
    assert view.starter
    positions, them, played = tables.positions, their_role(view), view.played_by(1 - view.seat)
    moves = actions_so_far(positions, view)
    now = np.array([view.needs(1 - view.dealer), view.needs(view.dealer)])
    needs = now.copy()
    for turn, move in enumerate(moves):
        needs[turn % 2] += positions.points[move]
    heels = HEELS * (view.starter.rank == JACK)
    dealt = np.minimum(needs + np.array([0, heels]), GOAL).tolist()
    unseen = unseen_ranks((*view.kept, *view.discarded, view.starter))
    before = prior(tables, them, (dealt[them], dealt[1 - them]), unseen)

    hidden, left = unseen_cards(view.seen), np.arange(len(KEEPS))
    points, fit = shows.ways_to_count(tables.shows, before.flush, view.starter, played, hidden)
    for card in played:
        left = np.where(left < 0, left, LESS[left, card.rank])
    keeps, way = np.nonzero((fit * before.keeps * (left >= 0)).T)
    hands, fit = Hands(keeps, points[way, keeps]), fit[way, keeps]
    public = Public(np.array([positions.start]), np.minimum(needs, GOAL)[:, None])
    for turn, (_, action) in enumerate(moves):
        if turn % 2 == them:
            actions, chances = tables.policy.chances(public.take(0 * keeps), them, hands)
            fit, hands = fit * (chances * (actions == action)).sum(axis=0), hands.after(action)
        public = public.after(positions, turn % 2, np.array([action]))

    keeps, hands, fit = keeps[fit > 0], hands.take(np.flatnonzero(fit)), fit[fit > 0]
    weight = fit * before.keeps[keeps]
    fit = (1 - _ANY_HAND) * fit / weight.sum() + _ANY_HAND / len(fit) / before.keeps[keeps]
    throws = fit @ before.splits[keeps]
    public = public._replace(needs=now[:, None])
    return Belief(hands, fit * before.keeps[keeps], throws, public, len(moves) % 2)
