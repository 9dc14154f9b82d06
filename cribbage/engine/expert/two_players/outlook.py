"""Turns the points still to come in a two-player deal into what they are worth."""

from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.tables import DEALER, PONE, Tables
from cribbage.rules.view import View

GOAL = 121
"""Only the holes left matter, so a game to 61 is one to 121 that starts from 60."""
_ONE_MORE_PEG = 0.7
"""Roughly the chance that a side which has pegged so many points pegs another."""


def needs(view: View) -> tuple[int, int]:
    return view.needs(view.seat), view.needs(1 - view.seat)


@lru_cache(maxsize=16)
def before_deal(tables: Tables, goal: Goal, i_deal: bool) -> Array:
    """[my score, theirs]"""
    worth = goal.win * (1 - tables.wins if i_deal else tables.wins).astype(float)
    if goal.skunk or goal.skunked:
        mine, theirs = (DEALER, PONE) if i_deal else (PONE, DEALER)
        worth += goal.skunk * tables.skunks[mine] + goal.skunked * tables.skunks[theirs]
    return np.asarray(worth.T if i_deal else worth)


@lru_cache(maxsize=16)
def _after_deal(tables: Tables, goal: Goal, i_deal: bool) -> Array:
    """[my score, theirs] with everything counted, to twice the goal. It is 0 where pone is out."""
    worth, left = np.zeros((2 * GOAL, 2 * GOAL), np.float32), GOAL - np.arange(GOAL)
    worth[:GOAL, :GOAL] = before_deal(tables, goal, not i_deal)
    if i_deal:
        worth[GOAL:, :GOAL] = goal.won(left, "we_count")
    else:
        worth[:GOAL, GOAL:] = goal.lost(left, "they_count")[:, None]
    return worth


class Outlook:
    """A deal ends in one of three ways: someone pegs out, pone counts out, or all is counted."""

    def __init__(self, tables: Tables, goal: Goal, i_deal: bool, needs: tuple[int, int]) -> None:
        self._goal, self._i_deal, (self._my_need, self._their_need) = goal, i_deal, needs
        mine, theirs = GOAL - self._my_need, GOAL - self._their_need
        self.counted = _after_deal(tables, goal, i_deal)[mine:, theirs:]
        """[my points, theirs] for the last way. It is 0 for the others: see `with_early_ends`."""

    def by_their_hand(self, my_hand: Array, crib: Array, pegs: int) -> Array:
        """[their hand, my pegging, theirs]: the mean worth, over distributions of the rest."""
        mine = shows.shifts(np.convolve(my_hand, crib) if self._i_deal else my_hand, pegs)
        theirs = shows.shifts(np.ones(1) if self._i_deal else crib, pegs + shows.POINTS - 1)
        worth = mine @ self.counted[: mine.shape[1], : theirs.shape[1]] @ theirs.T
        by_hand = sliding_window_view(worth, pegs, axis=1).transpose(1, 0, 2)
        return self.with_early_ends(by_hand, np.eye(shows.POINTS) if self._i_deal else my_hand)

    def with_early_ends(self, worth: Array, pone_show: Array) -> Array:
        """Complete `worth[..., my pegging, theirs]`, which is a mean of `counted` over the shows.

        `pone_show[..., points]` is a distribution. If both seem to peg out, the dealer does: it
        pegs more, and heels come before anything.
        """
        pegs = np.arange(worth.shape[-1])
        if min(self._my_need, self._their_need) > pegs[-1] + pone_show.shape[-1]:
            return worth
        mine, theirs = self._my_need - pegs, self._their_need - pegs
        points, goal = np.arange(pone_show.shape[-1])[:, None], self._goal
        i_peg_out, they_peg_out = (mine <= 0)[:, None], theirs <= 0
        won, lost = goal.won(theirs, "we_peg"), goal.lost(mine, "they_peg")[:, None]
        if self._i_deal:
            counts_out = (pone_show @ (points >= theirs))[..., None, :]
            worth = worth + counts_out * goal.lost(mine, "they_count")[:, None]
            return np.where(i_peg_out, won, np.where(they_peg_out, lost, worth))
        counts_out = (pone_show @ (points >= mine))[..., :, None]
        worth = worth + counts_out * goal.won(theirs, "we_count")
        return np.where(they_peg_out, lost, np.where(i_peg_out, won, worth))


@cache
def soon(pegs: int) -> Array:
    """[my points, their points]: a rough picture of the pegging still to come."""
    each = _ONE_MORE_PEG ** np.arange(pegs)
    return np.asarray(np.outer(each, each) / each.sum() ** 2)


def pegging_point_worth(worth: Array, likely: Array) -> tuple[Array, Array]:
    """What one more point pegged by me adds, and one more by them.

    Both arrays end in [my points, their points]: the worth of that end of the pegging, and how
    likely that end is.
    """
    here, likely = worth[..., :-1, :-1], likely[..., :-1, :-1]
    mine, theirs = worth[..., 1:, :-1] - here, worth[..., :-1, 1:] - here
    return (mine * likely).sum(axis=(-2, -1)), (theirs * likely).sum(axis=(-2, -1))
