"""What each side scores, and in what order, in deals that the model plays at one score."""

import jax
import numpy as np

from cribbage.engine.expert import tree
from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.tables import Tables
from cribbage.engine.generate.score_chances import Scored
from cribbage.engine.generate.self_play import ALL_ROUNDS, Dealt, Play

_ONE_LINE_A_DEAL = tree.Manner(tries=0, grain=1, stinkhole=False)


def _at_the_lead(players: int, shows: Array, piles: Piles, model: Model, needs: Array) -> Play:
    """Every score gets the same cards, so that chance makes no steps between one and the next."""
    dealt = Dealt.at(players, needs, jax.random.key(0))
    return dealt.only(dealt.worths(model).argmax(axis=1, keepdims=True)).play(shows, piles)


_quick_lead = jax.jit(_at_the_lead, static_argnums=0)


def scored(tables: Tables, players: int, needs: Array, deals: int) -> list[Scored]:
    """The pegging stops when a side is out."""
    policy, sides = tables.policy(players), len(needs)
    lead = _quick_lead(players, tables.shows, *policy, needs[:, None].repeat(deals, axis=1))
    public, hands, crib = jax.tree.map(np.asarray, lead)
    pegged = np.zeros((ALL_ROUNDS * players, deals), int)
    for starter in range(RANK_COUNT):
        rows = np.flatnonzero(public.starter == starter)
        start = public.take(rows[:1]), hands.take(rows), np.ones(len(rows))
        turns, ends = tree.grow(policy, _ONE_LINE_A_DEAL, *start)
        pegged[: len(turns), rows[ends.guess]] = tree.lines(turns, ends)[1]
    in_turn = (Scored(at % sides, points) for at, points in enumerate([*pegged, *hands.points]))
    heels, dealer = needs[-1] - public.needs[-1], sides - 1
    return [Scored(dealer, heels), *(s for s in in_turn if s.points.any()), Scored(dealer, crib)]
