"""Turns the points still to come in a deal into what they are worth. Side 0 is the seat's own."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.tables import Tables
from cribbage.rules.seats import side_count
from cribbage.rules.setup import SKUNK_NEED
from cribbage.rules.view import View


def side_at(view: View, place: int) -> int:
    return (place - view.place) % side_count(view.players)


def needs_from(view: View) -> Array:
    """[side]"""
    seats = range(view.seat, view.seat + side_count(view.players))
    return np.array([view.needs(seat % view.players) for seat in seats])


class ScoreTable(NamedTuple):
    """The worth before a deal, by what each side needs.

    For three sides, 121 x 121 x 121 would be too many to ship. So each need is spelled as a short
    row, and the core has an axis of that length for each side: a Tucker decomposition.
    """

    spellings: list[Array]
    """[side, need - 1, term]"""
    core: Array

    def at(self, needs: Array) -> Array:
        """[row], from `needs[side, row]`. Only the block that holds them is worked out."""
        block, least = self.core, needs.min(axis=1)
        for rows, low, high in zip(self.spellings, least, needs.max(axis=1), strict=True):
            block = np.tensordot(block, rows[low - 1 : high], axes=(0, 1))
        return np.asarray(block[tuple(needs - least[:, None])])

    def mean(self, needs: Array, points: Sequence[Array]) -> Array:
        """[row], over each side's distribution of `points[row]`, which fall short of its need."""
        left: Array = self.core.reshape(1, -1)
        for rows, need, spread in zip(self.spellings, needs, points, strict=True):
            row = (spread @ rows[need - 1 :: -1][: spread.shape[-1]]).astype(np.float32)
            left = left.reshape(len(left), row.shape[-1], -1)
            left = row @ left[0] if len(left) == 1 else (row[:, None] @ left)[:, 0]
        return left[:, 0]

    def after(self, side: int, points: Array) -> "ScoreTable":
        """Before that side scores this distribution of points. If it goes out, that adds 0."""
        spellings, size = self.spellings.copy(), len(self.spellings[side])
        spellings[side] = shows.shifts(points, size)[:, :size].T.astype("f4") @ spellings[side]
        return self._replace(spellings=spellings)


@lru_cache(maxsize=64)
def score_table(tables: Tables, players: int, goal: Goal, place: int) -> ScoreTable:
    stored, sides = tables.file(f"chances{players}"), side_count(players)
    side, skunks = place % sides, stored["skunks"]
    core = goal.win * stored["wins"][side]
    if goal.skunk or goal.skunked:
        core = core + goal.skunk * skunks[side] + goal.skunked * skunks[1 - side]
    own_first = np.ascontiguousarray(core.transpose(np.roll(range(sides), -side)))
    return ScoreTable([stored["spellings"]] * sides, own_first)


def _next_deal(tables: Tables, view: View, goal: Goal) -> ScoreTable:
    """The deal passes to the left, so this seat will be one place earlier."""
    return score_table(tables, view.players, goal, view.place - 1)


def of_hands(
    tables: Tables, view: View, goal: Goal, needs: Array, hands: Array, crib: Array
) -> Array:
    """[row], from `needs[side, row]` after the play, `hands[place, row]` and the crib's chances."""
    pegged_out, needs, dealer = (needs <= 0).any(axis=0), needs.copy(), side_at(view, -1)
    for place, points in enumerate(hands):
        needs[side_at(view, place)] -= points * (needs > 0).all(axis=0)
    we = np.where(pegged_out, goal.won(needs[1], "we_peg"), goal.won(needs[1], "we_count"))
    they = np.where(pegged_out, goal.lost(needs[0], "they_peg"), goal.lost(needs[0], "they_count"))
    is_enough = np.append(crib[::-1].cumsum()[::-1], 0).take(needs[dealer], mode="clip")
    later = _next_deal(tables, view, goal).after(dealer, crib).at(needs.clip(1))
    by_the_crib = is_enough * (they if dealer else we) + later
    return np.where((needs > 0).all(axis=0), by_the_crib, np.where(needs[0] <= 0, we, they))


class Count(NamedTuple):
    side: int
    points: Array
    """[row, points]: a distribution."""
    is_pegged: bool = False


def of_counts(tables: Tables, view: View, goal: Goal, counts: Sequence[Count]) -> Array:
    """[row]. The counts are taken in order, and as independent. The first side home wins."""
    needs = needs_from(view)
    points, total = [np.ones((1, 1))] * len(needs), np.zeros(1)

    def short_by(side: int, holes: int = 0) -> Array:
        """The chance that a side still needs more than so many."""
        return np.asarray(points[side][:, : max(needs[side] - holes, 0)].sum(axis=1))

    for side, spread, is_pegged in counts:
        before = short_by(side)
        points[side] = shows.summed(points[side], spread[:, : needs[side]])[:, : needs[side]]
        if side == 0:
            plain = goal.won(0, "we_peg" if is_pegged else "we_count")
            by_skunk = goal.skunk * short_by(1, SKUNK_NEED)
        else:
            plain = goal.lost(0, "they_peg" if is_pegged else "they_count")
            by_skunk = goal.skunked * short_by(0, SKUNK_NEED)
        for other in set(range(len(needs))) - {side}:
            plain = plain * short_by(other)
        total = total + (before - short_by(side)) * (plain + by_skunk)
    return total + _next_deal(tables, view, goal).mean(needs, points)
