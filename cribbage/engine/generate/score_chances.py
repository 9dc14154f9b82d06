"""Chances of winning by score at any table, worked back from the end over samples of deals.

Side 0 is on the dealer's left, and a side's *need* is the points that it lacks to win. An array *by
score* has an axis for each side, indexed by its need less one. A *block* is a span of needs for
each side, over which one sample of deals serves. A *result* is a win or, where there are two sides,
a win by a skunk.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.rules.setup import SKUNK_NEED

_WIN = 0
_SKUNK = 1
_SETTLED = 1e-6
"""The working back stops when no chance moves by more."""
_TERMS = 48
"""The width of the factor matrix for three sides, which leaves errors of about 0.001."""
_QUICK_MULTIPLE = 16
"""The Fourier transform is slow on lengths with a large prime factor, and quick on these."""


class Scored(NamedTuple):
    """One moment of every deal at which a side may score."""

    side: int
    points: Array
    """[deal]"""


class Block(NamedTuple):
    """A block of scores, and what one deal does from them."""

    cells: tuple[slice, ...]
    """Where it lies in an array by score."""
    ends: Array
    """[result, side, score in the block]: the chance that the side gets it in this very deal."""
    points: Array
    """It has an axis for each side's points in the deal, and gives their joint chance."""

    def chances(self, after_the_deal: Array) -> Array:
        """Return the chances [result, side, score] before a deal from this block's scores.

        `after_the_deal` gives the same for every score, once this deal is over. To average that
        over the points scored is a convolution, which is done by the Fourier transform.
        """
        # For each side: the needs that a deal can leave it with, and where the block lies in those.
        reachable = []
        own_cells = []
        for cells, point_values in zip(self.cells, self.points.shape, strict=True):
            lowest = max(cells.start - point_values + 1, 0)
            reachable.append(slice(lowest, cells.stop))
            own_cells.append(slice(cells.start - lowest, cells.stop - lowest))
        later = after_the_deal[_every_result_at(reachable)]
        axes = range(-len(self.cells), 0)
        lengths = [_quick_length(later.shape[axis] + self.points.shape[axis]) for axis in axes]
        spectrum = np.fft.rfftn(later, lengths, axes) * np.fft.rfftn(self.points, lengths, axes)
        in_later_deals = np.fft.irfftn(spectrum, lengths, axes)[_every_result_at(own_cells)]
        return np.asarray(self.ends + in_later_deals)


def block_of(needs: Sequence[range], moments: Sequence[Scored]) -> Block:
    """Return the block in which each side has those needs, given what sample deals score."""
    sides = len(needs)
    totals = np.zeros((sides, len(moments[0].points)), int)
    ends = np.zeros((_result_count(sides), sides, *map(len, needs)))
    joint = _joint_chances(totals, needs)
    for side, points in moments:
        before = joint
        totals[side] += points
        joint = _joint_chances(totals, needs)
        # A deal in which nobody was out before this moment, and someone is now, is this side's win.
        ends[_WIN, side] += _all_short(before, needs) - _all_short(joint, needs)
        if sides == 2:
            # It is a skunk if the rival is short of the skunk line too.
            rival = needs[1 - side]
            to_the_line = list(needs)
            to_the_line[1 - side] = range(rival.start - SKUNK_NEED, rival.stop - SKUNK_NEED)
            ends[_SKUNK, side] += _all_short(before, to_the_line) - _all_short(joint, to_the_line)
    cells = tuple(slice(span.start - 1, span.stop - 1) for span in needs)
    return Block(cells, ends, joint)


def _every_result_at(cells: Sequence[slice]) -> tuple[slice, ...]:
    """Return an index of every result and side, at those scores."""
    return slice(None), slice(None), *cells


def _result_count(sides: int) -> int:
    """Return how many results are worked out. Three sides have no skunks here."""
    return 2 if sides == 2 else 1


def _quick_length(size: int) -> int:
    """Return the size rounded up to a length on which the Fourier transform is quick."""
    return size + -size % _QUICK_MULTIPLE


def _joint_chances(totals: Array, needs: Sequence[range]) -> Array:
    """Return the chance of each combination of `totals[side, deal]`, with an axis for each side.

    A deal is left out once some side has enough for its greatest need.
    """
    greatest_needs = np.array([span[-1] for span in needs])
    unfinished_totals = totals[:, (totals < greatest_needs[:, None]).all(axis=0)]
    shape = unfinished_totals.max(axis=1, initial=0) + 1
    counts = np.bincount(
        np.ravel_multi_index(tuple(unfinished_totals), shape), minlength=shape.prod()
    )
    return np.asarray(counts.reshape(shape) / totals.shape[1])


def _all_short(joint: Array, needs: Sequence[range]) -> Array:
    """Return, by score, the chance that every side has fewer points than it needs.

    `joint` has an axis for each side's points, and gives the chance of each combination.
    """
    for axis, span in enumerate(needs):
        # Entry n along this axis becomes the chance of fewer than n points.
        fewer_than = np.insert(joint.cumsum(axis), 0, values=0, axis=axis)
        joint = fewer_than.take(span, axis, mode="clip")
    return joint


def work_back(blocks: Iterable[Block]) -> Array:
    """Return the chance of each result before a deal, by [result, side, score].

    A block depends on those nearer the end, and on itself, so all are gone over until they settle.
    """
    nearest_first = sorted(blocks, key=lambda block: sum(cells.stop for cells in block.cells))
    furthest = nearest_first[-1]
    sides = len(furthest.cells)
    shape = (_result_count(sides), sides, *(cells.stop for cells in furthest.cells))

    # In the next deal each side is one place earlier. So one array serves as the chances after a
    # deal and, with its axes turned, as those before one. Its sides stay in the former order.
    after_a_deal = np.zeros(shape)
    before_a_deal = np.moveaxis(after_a_deal, 2, -1)
    one_place_earlier = np.roll(range(sides), 1)
    change = 1.0
    while change > _SETTLED:
        change = 0
        for block in nearest_first:
            cells = _every_result_at(block.cells)
            fresh = block.chances(after_a_deal)[:, one_place_earlier]
            change = max(change, np.abs(fresh - before_a_deal[cells]).max())
            before_a_deal[cells] = fresh
    return np.asarray(np.roll(before_a_deal, -1, axis=1).clip(0, 1))


def stored(chances: Array) -> dict[str, Array]:
    """Return the chances from `work_back` as the arrays that `score_table` reads.

    Three sides' wins are compressed into `factors` and a core, and have no skunks. Two sides' are
    stored whole, with the identity for their factors.
    """
    wins = chances[_WIN].astype(np.float32)
    if len(wins) == 3:
        factors, core = _tucker_decomposition(wins)
        return {"factors": factors, "wins": core, "skunks": wins[:0]}
    first_side = _monotonic(wins[0])
    return {
        "factors": np.eye(len(first_side), dtype="f4"),
        "wins": np.array([first_side, 1 - first_side]),
        "skunks": chances[_SKUNK].astype(np.float32),
    }


def _tucker_decomposition(wins: Array) -> tuple[Array, Array]:
    """Return one factor matrix for all three needs of `wins[side, score]`, and the core.

    The factors are the main eigenvectors of the table's covariance along its axes of needs.
    """
    need_axes = (1, 2, 3)
    covariance = np.zeros((wins.shape[1], wins.shape[1]))
    for axis in need_axes:
        by_need = np.moveaxis(wins, axis, 0).reshape(wins.shape[1], -1).astype(float)
        covariance += by_need @ by_need.T
    factors = np.linalg.eigh(covariance).eigenvectors[:, -_TERMS:].astype("f4")
    core = wins
    for _ in need_axes:  # Each product moves its axis to the end, so all come round in turn.
        core = np.tensordot(core, factors, axes=(1, 0))
    return factors, core


def _monotonic(wins: Array) -> Array:
    """Return the first side's chances, evened out wherever noise has made a point do harm.

    With the first axis reversed, they should rise along both. The result is halfway between the
    nearest rising table above them and the nearest below.
    """
    above = wins[::-1]
    below = wins[::-1]
    for axis in (0, 1):
        above = np.maximum.accumulate(above, axis)
        below = np.flip(np.minimum.accumulate(np.flip(below, axis), axis), axis)
    return np.asarray((above + below)[::-1] / 2)
