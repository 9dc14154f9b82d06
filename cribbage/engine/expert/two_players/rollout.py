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
"""The opponent's cards that are less likely than this are not followed."""
_MOST_TURNS = 24
"""Eight cards, with at most two passes after each."""
_ME, _THEM = 0, 1


class Manner(NamedTuple):
    """How a deal is played out."""

    leans: tuple[Array | float, Array | float] = (0.0, 0.0)
    """Mine and theirs, for each starting row, as `Policy.options` takes them."""
    needs: tuple[int, int] = (FAR, FAR)
    """A row stops as soon as a side has pegged this much."""
    stinkhole: bool = False
    temperature: float = 0.0
    """How loosely the opponent follows the policy. At 0 no row splits."""
    grain: float = 0.0
    """Rows that weigh less are thinned out, which trades a little noise for time."""
    record: bool = False
    """Whether to keep each turn's action and points, which takes longer."""


class Ends(NamedTuple):
    """The ways that the pegging can end."""

    origin: Array
    """The starting row that each came from."""
    mine: Array
    theirs: Array
    weight: Array
    actions: Array
    """[turn, row], if the manner was to record them. The sides take turns, and pass at the end."""
    points: Array
    """[turn, row]: what those actions pegged."""

    def spread(self, group: Array, groups: int) -> Array:
        """[group, my points, their points]: chances, given each starting row's group."""
        cell = np.minimum(self.mine, PEGS - 1) * PEGS + np.minimum(self.theirs, PEGS - 1)
        cell += group.take(self.origin) * PEGS**2
        weights = np.bincount(cell, self.weight, groups * PEGS**2).reshape(groups, PEGS, PEGS)
        chances: Array = weights / weights.sum(axis=(1, 2), keepdims=True)
        return chances


class _Rows(NamedTuple):
    """Deals in progress. `held` and `pegged` are by [side, row]."""

    origin: Array
    position: Array
    held: Array
    pegged: Array
    weight: Array
    actions: Array
    points: Array

    def take(self, rows: Array) -> "_Rows":
        return _Rows(*(column.take(rows, axis=-1) for column in self))


def play_out(
    policy: Policy,
    position: int,
    mine: Array,
    theirs: Array,
    weight: Array,
    *,
    my_turn: bool,
    manner: Manner,
    first: Array | None = None,
) -> Ends:
    """Play rows of holdings from one position to the end of the pegging.

    I take the policy's best card, after the `first` if that is given. At each of the opponent's
    choices a row splits among their likely cards, and so does its weight.
    """
    origin, held = np.arange(len(weight)), np.stack([mine, theirs])
    passes = np.full((_MOST_TURNS if manner.record else 0, len(weight)), PASS, np.int8)
    positions = np.full(len(weight), position)
    rows = _Rows(
        origin, positions, held, np.zeros_like(held), weight, passes, np.zeros_like(passes)
    )
    leans = [np.full(len(weight), lean, np.float32) for lean in manner.leans]
    side, turn, ended = _ME if my_turn else _THEM, 0, []
    while len(rows.weight):
        if first is None:
            rows, action = _choose(policy, rows, side, leans[side], manner)
        else:
            action, first = first, None
        points = _act(policy, rows, side, action, manner)
        if manner.record:
            rows.actions[turn], rows.points[turn] = action, points
        if 2 * np.count_nonzero(rows.position != OVER) < len(rows.weight):  # Then it pays to sort.
            ended.append(rows.take(np.flatnonzero(rows.position == OVER)))
            rows = rows.take(np.flatnonzero(rows.position != OVER))
        side, turn = 1 - side, turn + 1
    rows = _Rows(*(np.concatenate(column, axis=-1) for column in zip(*ended, strict=True)))
    return Ends(
        rows.origin, rows.pegged[_ME], rows.pegged[_THEM], rows.weight, rows.actions, rows.points
    )


def _choose(
    policy: Policy, rows: _Rows, side: int, leans: Array, manner: Manner
) -> tuple[_Rows, Array]:
    """The rows, split if it is the opponent's turn, and each one's action."""
    action, choosing = policy.lowest(rows.position, rows.held[side])
    if not len(choosing):
        return rows, action
    need = manner.needs[side]
    options = policy.options(
        rows.position.take(choosing),
        rows.held[side].take(choosing),
        leans.take(rows.origin.take(choosing)),
        need - rows.pegged[side].take(choosing) if need < 2 * PEGS else None,
    )
    if side == _ME or not manner.temperature:
        action[choosing] = best_of(options.actions, options.worth)
        return rows, action
    source, action, weight = _split(action, rows.weight, choosing, options, manner)
    return rows.take(source)._replace(weight=weight), action


def _act(policy: Policy, rows: _Rows, side: int, action: Array, manner: Manner) -> Array:
    move, need = rows.position * ACTIONS + action, manner.needs[side]
    points = policy.points.take(move)
    if manner.stinkhole:
        points[(action == PASS) & (rows.pegged[side] == need - 1)] = 0  # Only a go pegs on a pass.
    rows.pegged[side] += points
    rows.held[side] = LESS.take(rows.held[side] * ACTIONS + action)
    rows.position[:] = policy.step.take(move)
    np.putmask(rows.position, rows.pegged[side] >= need, OVER)
    return np.asarray(points)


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
    forced: Array, weight: Array, choosing: Array, options: Options, manner: Manner
) -> tuple[Array, Array, Array]:
    """For each new row: the row that it comes from, its action and its weight."""
    chances = options.chances(manner.temperature)
    chances *= chances >= _LEAST_CHANCE
    chances = chances * (weight.take(choosing) / chances.sum(axis=0))
    picks, weights = thin(chances.T.ravel(), manner.grain)
    row, column = np.divmod(picks, len(chances))
    no_choice = np.ones(len(forced), bool)
    no_choice[choosing] = False
    rest = np.flatnonzero(no_choice)
    return (
        np.concatenate([rest, choosing.take(row)]),
        np.concatenate([forced.take(rest), options.actions.take(column * len(choosing) + row)]),
        np.concatenate([weight.take(rest), weights]),
    )
