"""What the opponent probably kept and threw, given what this seat has seen."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import (
    KEEPS,
    LESS,
    PASS,
    THROWS,
    Array,
    deal_factors,
    joined,
    rank_sets,
    unseen_ranks,
    ways,
)
from cribbage.engine.expert.policy import ILLEGAL, Policy
from cribbage.engine.expert.tables import DEALER, PONE, Tables
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.rules.view import View

SIXES = np.array(rank_sets(6))
SIX_OF = joined(KEEPS, THROWS)
SIX_FACTORS = deal_factors(SIXES)


class Belief(NamedTuple):
    """The opponent's possible keeps, and the position that the play has reached."""

    keeps: Array
    held: Array
    """What is left of each."""
    weight: Array
    throws: Array
    """[throw]: the chance that it is their half of the crib."""
    position: int
    my_turn: bool


@lru_cache(maxsize=4)
def keep_and_throw_weights(tables: Tables, role: int, unseen: tuple[int, ...]) -> Array:
    """[keep, throw]: how likely a player is to be dealt those ranks and to split them so."""
    weights: Array = ways(SIX_FACTORS, np.array(unseen)).take(SIX_OF) * tables.discard_chances[role]
    return weights


def their_role(view: View) -> int:
    return PONE if view.own_crib else DEALER


def actions_so_far(policy: Policy, view: View) -> tuple[list[tuple[int, int]], int]:
    """The play so far as alternating (position, action), pone first, and the position now."""
    actions: list[tuple[int, int]] = []
    position = policy.start

    def mover() -> int:
        return (view.dealer + 1 + len(actions)) % 2

    def act(action: int) -> None:
        nonlocal position
        actions.append((position, action))
        position = int(policy.step[position, action])

    def pass_until(seat: int, rank: int) -> None:
        while mover() != seat or policy.step[position, rank] == ILLEGAL:
            act(PASS)

    for seat, card in view.plays:
        pass_until(seat, card.rank)
        act(card.rank)
    if view.plays and view.playable:
        # After a restart even my highest card fits. Before it, my lowest did not.
        pass_until(view.seat, view.playable[0].rank)
    return actions, position


def infer(tables: Tables, opponent: OpponentModel, view: View) -> Belief:
    """Weigh each keep by how well it explains the opponent's cards and goes so far.

    The view is from the start of the play, one of this seat's turns, or the show.
    """
    policy, own = tables.policy, (*view.kept, *view.discarded)
    prior = keep_and_throw_weights(
        tables, their_role(view), unseen_ranks((*own, *filter(None, [view.starter])))
    )
    prior_keeps = prior.sum(axis=1)
    keeps = held = np.flatnonzero(prior_keeps)
    for card in view.played_by(1 - view.seat):
        held = LESS[held, card.rank]
        keeps, held = keeps[held >= 0], held[held >= 0]
    actions, position = actions_so_far(policy, view)
    theirs = actions[0 if view.own_crib else 1 :: 2]
    needs = view.needs(1 - view.seat) + sum(int(policy.points[move]) for move in theirs)
    held, fit, temperature = keeps, np.ones(len(keeps)), opponent.temperature(view)
    for before, action in theirs:
        fit *= _likelihood(policy, (before, action), held, needs, temperature, opponent.slip)
        held = LESS[held, action]
        needs -= int(policy.points[before, action])
    possible = np.flatnonzero(fit)
    keeps, held, fit = keeps[possible], held[possible], fit[possible]
    weight, throws = fit * prior_keeps[keeps], fit.astype(np.float32) @ prior[keeps]
    my_turn = len(actions) % 2 == view.own_crib
    return Belief(keeps, held, weight / weight.sum(), throws / throws.sum(), position, my_turn)


def _likelihood(
    policy: Policy, move: tuple[int, int], held: Array, needs: int, temperature: float, slip: float
) -> Array:
    """[row]: the chance of that (position, action) from each holding."""
    position, action = move
    positions = np.full(len(held), position)
    lowest, choosing = policy.lowest(positions, held)
    likelihood: Array = (lowest == action).astype(float)
    if len(choosing):
        options = policy.options(positions[choosing], held[choosing], needs=np.array(needs))
        chances = (1 - slip) * options.chances(temperature) + slip / options.legal.sum(axis=0)
        likelihood[choosing] = (chances * (options.actions == action)).sum(axis=0)
    return likelihood
