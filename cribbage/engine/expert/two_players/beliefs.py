"""What the opponent probably kept and threw, given what this seat has seen."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.holdings import LESS, PASS, Array, unseen_ranks, ways
from cribbage.engine.expert.policy import ILLEGAL, Policy
from cribbage.engine.expert.tables import DEALER, PONE, Tables
from cribbage.engine.expert.two_players import habits
from cribbage.engine.expert.two_players.habits import SIXES
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import HEELS
from cribbage.rules.view import View


class Prior(NamedTuple):
    """What the opponent may have kept and thrown, before it plays a card."""

    splits: Array
    """[keep, throw]: how likely it is to be dealt those ranks and to split them so."""
    keeps: Array
    """[keep]: the sum of those."""
    flush: Array
    """[keep]: how often it is one."""


class Belief(NamedTuple):
    """The opponent's possible keeps, and the position that the play has reached."""

    keeps: Array
    held: Array
    """What is left of each."""
    weight: Array
    flush: Array
    """The chance that each is one."""
    throws: Array
    """[throw]: the chance that it is their half of the crib."""
    position: int
    my_turn: bool


@lru_cache(maxsize=4)
def prior(tables: Tables, role: int, needs: tuple[int, int], unseen: tuple[int, ...]) -> Prior:
    """`needs` are theirs and mine, as the deal began."""
    chances, flush = habits.splits(tables, role, needs)
    splits = ways(SIXES.factors, np.array(unseen)).take(SIXES.of_split) * chances
    return Prior(splits, splits @ np.ones(splits.shape[1], np.float32), flush)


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
    assert view.starter
    policy, role, played = tables.policy, their_role(view), view.played_by(1 - view.seat)
    actions, position = actions_so_far(policy, view)
    theirs, mine = actions[role::2], actions[1 - role :: 2]
    needs = (
        _need_at_the_deal(policy, view, 1 - view.seat, theirs),
        _need_at_the_deal(policy, view, view.seat, mine),
    )
    before = prior(tables, role, needs, unseen_ranks((*view.kept, *view.discarded, view.starter)))
    keeps = held = np.flatnonzero(before.keeps)
    for card in played:
        held = LESS[held, card.rank]
        keeps, held = keeps[held >= 0], held[held >= 0]

    fit, flush = shows.read_suits(before.flush[keeps], played)
    held, hands = keeps, tables.shows[keeps, view.starter.rank]
    leans = habits.leans(tables, role, needs)[hands]
    need = view.needs(1 - view.seat) + _pegged(policy, theirs)
    for move in theirs:
        fit = fit * _likelihood(policy, opponent, move, held, leans, need)
        held, need = LESS[held, move[1]], need - int(policy.points[move])

    possible = np.flatnonzero(fit)
    keeps, held, fit, flush = (column[possible] for column in (keeps, held, fit, flush))
    fit = fit / fit.max()
    weight, throws = fit * before.keeps[keeps], fit.astype(np.float32) @ before.splits[keeps]
    my_turn = len(actions) % 2 == view.own_crib
    return Belief(
        keeps, held, weight / weight.sum(), flush, throws / throws.sum(), position, my_turn
    )


def _pegged(policy: Policy, moves: list[tuple[int, int]]) -> int:
    return sum(int(policy.points[move]) for move in moves)


def _need_at_the_deal(policy: Policy, view: View, seat: int, moves: list[tuple[int, int]]) -> int:
    need = view.needs(seat) + _pegged(policy, moves)
    if seat == view.dealer and view.starter and view.starter.rank == JACK:
        need += HEELS
    return min(need, GOAL)


def _likelihood(
    policy: Policy,
    opponent: OpponentModel,
    move: tuple[int, int],
    held: Array,
    leans: Array,
    need: int,
) -> Array:
    """[row]: the chance of that (position, action) from each holding."""
    position, action = move
    positions = np.full(len(held), position)
    lowest, choosing = policy.lowest(positions, held)
    likelihood: Array = (lowest == action).astype(float)
    if len(choosing):
        options = policy.options(
            positions[choosing], held[choosing], leans[choosing], np.array(need)
        )
        sound, slip = options.chances(opponent.reading_temperature), opponent.slip
        chances = (1 - slip) * sound + slip / options.legal.sum(axis=0)
        likelihood[choosing] = (chances * (options.actions == action)).sum(axis=0)
    return likelihood
