"""Chances by score at any table, worked back from the end over samples of deals.

Side 0 is on the dealer's left. Arrays by score have an axis for each side: its need, less one.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.rules.setup import SKUNK_NEED

_SETTLED = 1e-6
_TERMS = 48
"""The length of a need's spelling for three sides, which leaves errors of about 0.001."""


class Scored(NamedTuple):
    """One moment of every deal at which a side may score."""

    side: int
    points: Array


class Region:
    """A block of scores, and what one deal does from them."""

    def __init__(self, needs: Sequence[range], scored: Sequence[Scored]) -> None:
        self.cells = tuple(slice(some.start - 1, some.stop - 1) for some in needs)
        sides, totals = len(needs), np.zeros((len(needs), len(scored[0].points)), int)
        self.ends = np.zeros((_results(sides), sides, *map(len, needs)))
        """[result, side, score]: its chance of winning in this deal, and of doing so by a skunk."""
        self.points = _joint(totals, needs)
        """[points of each side]: their chance, where nobody is out from every score."""
        for side, points in scored:
            before, totals[side] = self.points, totals[side] + points
            self.points = _joint(totals, needs)
            self.ends[0, side] += _short(before, needs) - _short(self.points, needs)
            if sides == 2:
                lines = list(needs)
                rival = needs[1 - side]
                lines[1 - side] = range(rival.start - SKUNK_NEED, rival.stop - SKUNK_NEED)
                self.ends[1, side] += _short(before, lines) - _short(self.points, lines)

    def chances(self, later: Array) -> Array:
        """[result, side, score], from the same for every score once this deal is over."""
        window = [
            slice(max(cells.start - most + 1, 0), cells.stop)
            for cells, most in zip(self.cells, self.points.shape, strict=True)
        ]
        near, axes = later[_by_score(window)], range(-len(window), 0)
        padded = [_quick(near.shape[axis] + self.points.shape[axis]) for axis in axes]
        spectrum = np.fft.rfftn(near, padded, axes) * np.fft.rfftn(self.points, padded, axes)
        own = [
            slice(cells.start - part.start, cells.stop - part.start)
            for cells, part in zip(self.cells, window, strict=True)
        ]
        return np.asarray(self.ends + np.fft.irfftn(spectrum, padded, axes)[_by_score(own)])


def _by_score(cells: Sequence[slice]) -> tuple[slice, ...]:
    """An index of every result and side."""
    return slice(None), slice(None), *cells


def _results(sides: int) -> int:
    """Three sides have no skunks here."""
    return 2 if sides == 2 else 1


def _quick(size: int) -> int:
    """The Fourier transform is slow on lengths with a large prime factor."""
    return size + -size % 16


def _joint(totals: Array, needs: Sequence[range]) -> Array:
    short = (totals < [[some[-1]] for some in needs]).all(axis=0)
    kept = totals[:, short]
    shape = kept.max(axis=1, initial=0) + 1
    counts = np.bincount(np.ravel_multi_index(tuple(kept), shape), minlength=shape.prod())
    return np.asarray(counts.reshape(shape) / totals.shape[1])


def _short(joint: Array, needs: Sequence[range]) -> Array:
    """[score]: the chance that every side has less than it needs."""
    for axis, some in enumerate(needs):
        less_than = np.insert(joint.cumsum(axis), 0, 0, axis)
        joint = less_than.take(some, axis, mode="clip")
    return joint


def work_back(regions: Iterable[Region]) -> Array:
    """[result, side, score]: its chance of winning and, of two sides, of winning by a skunk."""
    nearest_first = sorted(regions, key=lambda region: sum(cells.stop for cells in region.cells))
    sides = len(nearest_first[0].cells)
    later = np.zeros((_results(sides), sides, *(cells.stop for cells in nearest_first[-1].cells)))
    # In the next deal each side is one place earlier, so this is the same table seen from there.
    chances, places = np.moveaxis(later, 2, -1), np.roll(range(sides), 1)
    change = 1.0
    while change > _SETTLED:
        change = 0
        for region in nearest_first:
            cells, fresh = _by_score(region.cells), region.chances(later)[:, places]
            change = max(change, np.abs(fresh - chances[cells]).max())
            chances[cells] = fresh
    return np.asarray(np.roll(chances, -1, axis=1).clip(0, 1))


def stored(chances: Array) -> dict[str, Array]:
    """From `work_back`, as `outlook.score_table` reads them."""
    wins, skunks = chances[0].astype(np.float32), chances[-1].astype(np.float32)
    if len(wins) == 2:
        first = _in_order(wins[0])
        return {
            "spellings": np.eye(len(first), dtype="f4"),
            "wins": np.array([first, 1 - first]),
            "skunks": skunks,
        }
    by_need = [
        np.moveaxis(wins, side, 0).reshape(wins.shape[1], -1).astype(float) for side in (1, 2, 3)
    ]
    spellings = np.linalg.eigh(sum(rows @ rows.T for rows in by_need))[1][:, -_TERMS:].astype("f4")
    for _ in by_need:  # Each product moves its axis to the end, so all come round in turn.
        wins = np.tensordot(wins, spellings, axes=(1, 0))
    return {"spellings": spellings, "wins": wins, "skunks": skunks[:0]}


def _in_order(wins: Array) -> Array:
    """The first side's chances, evened out where a fault of the model has a point do harm."""
    rising = falling = wins[::-1]
    for axis in (0, 1):
        rising = np.maximum.accumulate(rising, axis)
        falling = np.flip(np.minimum.accumulate(np.flip(falling, axis), axis), axis)
    return np.asarray((rising + falling)[::-1] / 2)
