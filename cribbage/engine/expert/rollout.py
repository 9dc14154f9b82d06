"""Plays many two-player deals to the end of the pegging at once.

Each side picks its cards by the quick policy from its own holding alone, so neither ever profits
from seeing the other's cards.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, LESS, PASS, Array
from cribbage.engine.expert.policy import OVER, Options, Policy, best_of

PEGS = 16
"""Tables tell apart 0 to 15 points pegged. More is too rare to matter."""
FAR = 99
"""A need that no pegging meets."""
_LEAST_CHANCE = 0.06
_ORIGIN, _POSITION, _HELD, _PEGGED = 0, 1, 2, 4


class Ends(NamedTuple):
    """The ways that the pegging can end."""

    origin: Array
    """The starting row that each came from."""
    mine: Array
    theirs: Array
    weight: Array

    def spread(self, group: Array, groups: int) -> Array:
        """[group, my points, their points]: chances, given each starting row's group."""
        cell = np.minimum(self.mine, PEGS - 1) * PEGS + np.minimum(self.theirs, PEGS - 1)
        cell += group.take(self.origin) * PEGS**2
        weights = np.bincount(cell, self.weight, groups * PEGS**2).reshape(groups, PEGS, PEGS)
        chances: Array = weights / weights.sum(axis=(1, 2), keepdims=True)
        return chances


def play_out(
    policy: Policy,
    position: int,
    mine: Array,
    theirs: Array,
    weight: Array,
    *,
    my_turn: bool,
    first: Array | None = None,
    lean: Array | float = 0.0,
    needs: tuple[int, int] = (FAR, FAR),
    stinkhole: bool = False,
    grain: float = 0.0,
) -> Ends:
    """Play out rows of holdings. A row stops as soon as a side pegs what it needs.

    I take the policy's best card (after the `first`, if given), while a row splits among the
    opponent's likely cards. They cannot see my hand, so they counter only half of my `lean`.
    Splits that weigh less than `grain` are thinned out, which trades a little noise for time.
    """
    rows = np.zeros((6, len(weight)), np.intp)
    rows[_ORIGIN], rows[_POSITION] = np.arange(len(weight)), position
    rows[_HELD], rows[_HELD + 1] = mine, theirs
    leans = np.broadcast_to(np.asarray(lean, np.float32), len(weight))
    side = 0 if my_turn else 1
    ended: list[tuple[Array, Array]] = []
    while len(weight):
        near = needs[side] < 2 * PEGS
        if first is not None:
            action, first = first, None
        else:
            action, choosing = policy.lowest(rows[_POSITION], rows[_HELD + side])
            if len(choosing):
                options = policy.options(
                    rows[_POSITION].take(choosing),
                    rows[_HELD + side].take(choosing),
                    leans.take(rows[_ORIGIN].take(choosing)) * (-0.5 if side else 1),
                    needs[side] - rows[_PEGGED + side].take(choosing) if near else None,
                )
                if side:
                    source, action, weight = _split(action, weight, choosing, options, grain)
                    rows = rows.take(source, axis=1)
                else:
                    action[choosing] = best_of(options.actions, options.worth)
        move = rows[_POSITION] * ACTIONS + action
        points = policy.points.take(move)
        if stinkhole:
            points[(action == PASS) & (rows[_PEGGED + side] == needs[side] - 1)] = 0
        rows[_PEGGED + side] += points
        rows[_HELD + side] = LESS.take(rows[_HELD + side] * ACTIONS + action)
        rows[_POSITION] = policy.step.take(move)
        if near:
            np.putmask(rows[_POSITION], rows[_PEGGED + side] >= needs[side], OVER)
        if 2 * np.count_nonzero(rows[_POSITION]) < len(weight):
            over, live = np.flatnonzero(rows[_POSITION] == OVER), np.flatnonzero(rows[_POSITION])
            ended.append((rows.take(over, axis=1), weight.take(over)))
            rows, weight = rows.take(live, axis=1), weight.take(live)
        side = 1 - side
    rows = np.concatenate([part for part, _ in ended], axis=1)
    weight = np.concatenate([part for _, part in ended])
    return Ends(rows[_ORIGIN], rows[_PEGGED], rows[_PEGGED + 1], weight)


def thin(weight: Array, grain: float) -> tuple[Array, Array]:
    """The rows to keep, and their new weights.

    Rows lighter than `grain` are sampled at even steps through their total weight, and each one
    kept stands for a whole grain. No randomness is used, and no kind of row is favoured.
    """
    if not grain:
        kept = np.flatnonzero(weight)
        return kept, weight.take(kept)
    share = np.minimum(weight / grain, 1)
    steps = np.floor(np.cumsum(share, dtype=float) + 0.5)
    kept = np.flatnonzero(steps != np.concatenate([[0], steps[:-1]]))
    return kept, np.maximum(weight.take(kept), grain)


def _split(
    forced: Array, weight: Array, choosing: Array, options: Options, grain: float
) -> tuple[Array, Array, Array]:
    """For each new row: the row that it comes from, its action and its weight."""
    chances = options.chances()
    chances *= chances >= _LEAST_CHANCE
    chances = chances * (weight.take(choosing) / chances.sum(axis=0))
    picks, weights = thin(chances.T.ravel(), grain)
    row, column = np.divmod(picks, len(chances))
    no_choice = np.ones(len(forced), bool)
    no_choice[choosing] = False
    rest = np.flatnonzero(no_choice)
    return (
        np.concatenate([rest, choosing.take(row)]),
        np.concatenate([forced.take(rest), options.actions.take(column * len(choosing) + row)]),
        np.concatenate([weight.take(rest), weights]),
    )
