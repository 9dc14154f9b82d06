"""Turns the points still to come in a deal into what they are worth to one seat.

The *worth* of a result is set by a `Goal`, and for the plain goal it is the chance of winning the
game. A side's *need* is the points that it lacks to win. Sides are counted round the table from the
seat's own, which is side 0, and a *place* counts the seats from 0 on the dealer's left. Many cases
are worked out at once, one to a *row*.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import distributions
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.score_table import ScoreTable, score_table
from cribbage.rules.seats import side_count
from cribbage.rules.setup import SKUNK_NEED
from cribbage.rules.view import View

OWN_SIDE = 0
_NO_SKUNK = 0
"""A need at which the loser is not skunked."""


class Count(NamedTuple):
    """One moment of a deal at which a side scores, such as the count of its hand."""

    side: int
    points: Array
    """[row, points]: a distribution."""
    is_pegged: bool = False


def side_at(view: View, place: int) -> int:
    """Return the side of the player in that place."""
    return (place - view.place) % side_count(view.players)


def dealers_side(view: View) -> int:
    """Return the side that has the crib."""
    return side_at(view, view.players - 1)


def needs_own_first(view: View) -> Array:
    """Return what each side needs, by [side], starting with the seat's own."""
    seats = range(view.seat, view.seat + side_count(view.players))
    return np.array([view.needs(seat % view.players) for seat in seats])


def _next_deal(data: ExpertData, view: View, goal: Goal) -> ScoreTable:
    """Return the table for the next deal. The deal passes left, so this seat's place is earlier."""
    return score_table(data, view.players, goal, view.place - 1)


def worth_after_play(
    data: ExpertData, view: View, goal: Goal, needs: Array, hands: Array, crib: Array
) -> Array:
    """Return the worth of each row, where the play is over and only the crib is in doubt.

    `needs[side, row]` are as the play left them, `hands[place, row]` are the points that each
    player will count, and `crib[n]` is the chance that the crib counts n.
    """
    is_pegged_out = needs.min(axis=0) <= 0
    needs = _after_hands(view, needs, hands)
    if_won, if_lost = _worth_of_each_result(goal, needs, is_pegged_out)
    if_over_already = np.where(needs[OWN_SIDE] <= 0, if_won, if_lost)

    # Otherwise the crib takes the dealer out, or the game goes on to the next deal.
    dealer = dealers_side(view)
    crib_at_least = np.append(crib[::-1].cumsum()[::-1], 0)  # [n]: the chance of n or more.
    crib_is_enough = crib_at_least.take(needs[dealer], mode="clip")
    by_the_crib = crib_is_enough * (if_won if dealer == OWN_SIDE else if_lost)
    before_the_crib = _next_deal(data, view, goal).before_scoring(dealer, crib)
    # A row that is over already is looked up at a need of 1, and its figure is not used.
    in_later_deals = before_the_crib.at(needs.clip(min=1))
    return np.where((needs > 0).all(axis=0), by_the_crib + in_later_deals, if_over_already)


def _after_hands(view: View, needs: Array, hands: Array) -> Array:
    """Return `needs[side, row]` once `hands[place, row]` are counted in turn, until one is out."""
    needs = needs.copy()
    for place, points in enumerate(hands):
        game_goes_on = (needs > 0).all(axis=0)
        needs[side_at(view, place)] -= np.where(game_goes_on, points, 0)
    return needs


def _worth_of_each_result(goal: Goal, needs: Array, is_pegged_out: Array) -> tuple[Array, Array]:
    """Return what each row is worth if this side wins in this deal, and if it loses.

    The loser's need says whether it is a skunk, which only a table of two sides asks about.
    """
    own_need = needs[OWN_SIDE]
    their_need = needs[1]
    if_won = np.where(
        is_pegged_out,
        goal.worth_of_win(their_need, "we_peg"),
        goal.worth_of_win(their_need, "we_count"),
    )
    if_lost = np.where(
        is_pegged_out,
        goal.worth_of_loss(own_need, "they_peg"),
        goal.worth_of_loss(own_need, "they_count"),
    )
    return if_won, if_lost


def worth_of_counts(data: ExpertData, view: View, goal: Goal, counts: Sequence[Count]) -> Array:
    """Return the worth of each row, where the rest of the deal is those counts in that order.

    The counts are taken as independent, and the first side to reach the end wins.
    """
    needs = needs_own_first(view)
    # For each side, the distribution of its points so far. It is cut off at the side's need, so
    # it sums to the chance that the side is not yet out.
    scored = [np.ones((1, 1))] * len(needs)

    def chance_still_short(side: int, holes: int = 0) -> Array:
        """Return the chance that a side is still more than so many holes from the end."""
        return np.asarray(scored[side][:, : max(needs[side] - holes, 0)].sum(axis=1))

    worth = np.zeros(1)
    for side, points, is_pegged in counts:
        chance_in_before = chance_still_short(side)
        total = distributions.summed(scored[side], points[:, : needs[side]])
        scored[side] = total[:, : needs[side]]
        chance_out_now = chance_in_before - chance_still_short(side)

        # What its going out is worth: that of a plain result, and more if the loser is skunked.
        if side == OWN_SIDE:
            for_the_end = goal.worth_of_win(_NO_SKUNK, "we_peg" if is_pegged else "we_count")
            for_a_skunk = goal.skunk * chance_still_short(side=1, holes=SKUNK_NEED)
        else:
            for_the_end = goal.worth_of_loss(_NO_SKUNK, "they_peg" if is_pegged else "they_count")
            for_a_skunk = goal.skunked * chance_still_short(OWN_SIDE, holes=SKUNK_NEED)
        # Going out ends the game only if no other side is out already.
        for other in set(range(len(needs))) - {side}:
            for_the_end = for_the_end * chance_still_short(other)
        worth = worth + chance_out_now * (for_the_end + for_a_skunk)
    return worth + _next_deal(data, view, goal).expected_worth(needs, scored)
