"""The problem that the solver is given: one score and one starter, with every keep.

A player's *need* is the points that they lack to win. A *keep* is the four ranks that a player
holds on to, and a *throw* the two that they discard, each known by its number. A keep's *liking* is
how readily a player keeps it, apart from how often it is dealt.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import outlook, priors, shows
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.distributions import POINTS
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.holdings import KEEP_COUNTS, KEEPS, unseen_ranks
from cribbage.engine.expert.model import FULL_GAME
from cribbage.engine.generate.solver.hands import DEALER, PONE, ordered_draws
from cribbage.engine.generate.usual_hands import usual_crib
from cribbage.rules.cards import JACK, RANKS, SUITS, Card, unseen_cards
from cribbage.rules.scoring import HEELS
from cribbage.rules.view import View

_LEAST_LIKING = 1e-6
"""Every keep is liked this much or more, so that the solution says how to play even a poor one."""


class Deal(NamedTuple):
    """All that the solver knows of a deal as pone is about to lead."""

    needs: tuple[int, int]
    """The points that pone and the dealer need, after any heels."""
    starter: int
    """The starter's rank."""
    unseen: Array
    """[rank]: how many cards of it the keeps are drawn from."""
    likings: Array
    """[place, keep]: a pair of keeps is as likely as their two likings, times the number of ways
    to draw both."""
    points: Array
    """[place, keep]: what it counts in the show."""
    pone_wins: Array
    """[pone's need, the dealer's need, pone's hand, the dealer's hand]: pone's chance of winning
    when the play ends at those needs and the hands count those points. It allows for the crib and
    for the deals to come. A need of 0 has pegged out."""


def deal_at(
    data: ExpertData, needs: tuple[int, int], starter: int, seed: int, with_flushes: bool = True
) -> Deal:
    """Return the deal with those needs and that starter, as sound players would discard in it.

    The solver has one hand for each set of ranks. So the `seed` settles, once for each keep,
    whether it has nobs or a flush, each as often as it would in a real deal.
    """
    starter_card = Card(RANKS[starter] + SUITS[0])
    unseen = unseen_ranks([starter_card])
    hidden = unseen_cards([starter_card])
    heels = HEELS if starter == JACK else 0
    needs_at_discard = (needs[PONE], needs[DEALER] + heels)
    random = np.random.default_rng(seed)

    likings = []
    points = []
    for place in (PONE, DEALER):
        splits, flush = priors.prior(data, 2, place, needs_at_discard, unseen)
        likings.append(_likings(splits.sum(axis=1), np.array(unseen)))
        if not with_flushes:
            flush = np.zeros_like(flush)
        counts, weights = shows.hand_counts(data.rank_points, flush, starter_card, (), hidden)
        points.append(_drawn(counts, weights, random))

    crib = usual_crib(data, starter, needs_at_discard)
    return Deal(
        needs=needs,
        starter=starter,
        unseen=np.array(unseen),
        likings=np.array(likings, np.float32),
        points=np.array(points, np.uint8),
        pone_wins=_pone_wins(data, needs, crib),
    )


def _likings(keep_chances: Array, unseen: Array) -> Array:
    """Return each keep's chance with the ways to draw it divided out, on a scale from 0 to 1."""
    ways = ordered_draws(unseen, KEEP_COUNTS)
    likings = keep_chances / np.maximum(ways, 1)
    return np.asarray(np.maximum(likings / likings.max(), _LEAST_LIKING))


def _drawn(counts: Array, weights: Array, random: np.random.Generator) -> Array:
    """Return one of each keep's `counts[way, keep]`, drawn by `weights[way, keep]`."""
    running_total = weights.cumsum(axis=0)
    draws = random.random(len(KEEPS)) * running_total[-1]
    way = (running_total < draws).sum(axis=0)
    return np.asarray(counts[way, np.arange(len(KEEPS))])


def _pone_wins(data: ExpertData, needs: tuple[int, int], crib: Array) -> Array:
    """Return `Deal.pone_wins`, for every pair of needs up to those given."""
    pone_view = View("play", seat=PONE, dealer=DEALER, scores=(0, 0), target=FULL_GAME, hand=())
    grid = np.indices((needs[PONE] + 1, needs[DEALER] + 1, POINTS, POINTS))
    cases = grid.reshape(len(grid), -1)
    chances = outlook.worth_after_play(
        data, pone_view, WIN, needs=cases[:2], hands=cases[2:], crib=crib
    )
    return chances.reshape(grid.shape[1:]).clip(0, 1)
