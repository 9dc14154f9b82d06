"""What each side scores, and in what order, in deals that the model plays at one score.

A side's *need* is the points that it lacks to win. Sides are counted from the dealer's left.
"""

import jax
import numpy as np

from cribbage.engine.expert import endgame, search
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.holdings import RANK_COUNT
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.pegging_policy import PeggingPolicy
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.sampling import Samples
from cribbage.engine.generate.dealing import LONGEST_PLAY, Deals, Plays
from cribbage.engine.generate.score_chances import Scored

_ONE_LINE_A_DEAL = search.SearchSettings(searched_turns=0, resolution=1, stinkhole=False)


def _at_the_lead(
    players: int, rank_points: Array, piles: Piles, model: Model, needs: Array
) -> Plays:
    """Deal once for each column of `needs`, and make the model's best discards."""
    # Every score gets the same cards, so that luck makes no steps between one score and the next.
    deals = Deals.at(players, needs, jax.random.key(0))
    best_splits = deals.worths(model).argmax(axis=1, keepdims=True)
    return deals.with_splits(best_splits).at_the_lead(rank_points, piles)


_compiled_lead = jax.jit(_at_the_lead, static_argnums=0)


def points_in_order(data: ExpertData, players: int, needs: Array, deal_count: int) -> list[Scored]:
    """Play that many deals from `needs[side]`, and return each moment at which a side may score.

    The pegging stops when a side is out.
    """
    every_need = needs[:, None].repeat(deal_count, axis=1)
    lead = _compiled_lead(players, data.rank_points, data.piles, data.model(players), every_need)
    plays = Plays(*jax.tree.map(np.asarray, lead))
    solved_share = endgame.share_at(data, needs) if players == 2 else 0
    policy = data.pegging_policy(players, solved_share)
    sides = len(needs)
    dealers_side = sides - 1

    moments = [Scored(dealers_side, needs[dealers_side] - plays.public.needs[dealers_side])]
    # The turns of the play and then the hands both go round the table from the dealer's left.
    for turn, points in enumerate([*_pegged(policy, plays), *plays.hands.points]):
        if points.any():
            moments.append(Scored(turn % sides, points))
    moments.append(Scored(dealers_side, plays.crib))
    return moments


def _pegged(policy: PeggingPolicy, plays: Plays) -> Array:
    """Play the deals out by that policy, and return the points pegged by [turn, deal]."""
    public = plays.public
    pegged = np.zeros((LONGEST_PLAY * public.players, len(public.starter)), int)
    # The search, set to follow one line for each deal, is the quickest way to play many at once.
    # It starts from one public state, which the deals with one starter share.
    for starter_rank in range(RANK_COUNT):
        deals = np.flatnonzero(public.starter == starter_rank)
        samples = Samples(plays.hands.take(deals), weight=np.ones(len(deals)))
        tree = search.grow(policy, _ONE_LINE_A_DEAL, public.take(deals[:1]), samples)
        deal_of_each_line = deals[tree.leaves.sample]
        pegged[: len(tree.turns), deal_of_each_line] = search.lines(tree).points
    return pegged
