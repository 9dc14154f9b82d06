"""Follows the play from one position, down every way that it may go.

A node is all that I know at one moment. A row is one guess at the hidden hands there. At most turns
a row splits among its player's cards, by the policy's chances. At some of mine it is copied for
each card that I try. My best card is chosen by node, never by row, so it cannot see their hands.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, LESS, PASS, Array, numbered
from cribbage.engine.expert.piles import Hands, Public
from cribbage.engine.expert.policy import Policy

_SCATTER = 0.3
"""With this added, a turn's root is irrational, and its multiples serve as fixed random draws."""


class Manner(NamedTuple):
    tries: int
    """At so many of my turns, from the first of all, I try every card."""
    grain: float
    """A row is split no finer than this weight, which trades a little noise for time."""
    stinkhole: bool


class Turn(NamedTuple):
    """The nodes that follow one player's action."""

    is_tried: bool
    parent: Array
    action: Array
    points: Array


class Ends(NamedTuple):
    """The rows for which the play is over."""

    turn: Array
    node: Array
    guess: Array
    weight: Array
    needs: Array
    """[side, row], from the dealer's left."""

    def take(self, rows: Array) -> "Ends":
        return Ends(*(column.take(rows, axis=-1) for column in self))


def grow(
    policy: Policy, manner: Manner, public: Public, hands: Hands, weight: Array
) -> tuple[list[Turn], Ends]:
    """The `hands` are by [place, guess]."""
    piles, players, turns, ends = policy.piles, len(hands.held), list[Turn](), []
    guess, held, node = np.arange(len(weight)), hands.held, np.zeros(len(weight), int)
    while len(node):
        place, number = public.place[0], len(turns)
        if is_tried := number % players == 0 and number // players < manner.tries:
            actions, shares = piles.actions(public.pile.take(node), held[place])
        else:
            own = Hands(held[place], hands.points[place].take(guess))
            actions, chances = policy.chances(public, node, own)
            draws = ((guess + 1) * (number + _SCATTER) ** 0.5) % 1
            shares = _in_grains(chances, np.ceil(weight / manner.grain), draws)
        picks = np.flatnonzero(shares)
        rows, action = picks % len(node), actions.take(picks)
        guess, held, weight = guess[rows], held.take(rows, 1), weight[rows] * shares.take(picks)
        held[place] = LESS.take(held[place] * ACTIONS + action)
        moves, node = numbered(node[rows] * ACTIONS + action)
        parent, action = np.divmod(moves, ACTIONS)
        before = public.take(parent)
        public = before.after(piles, action, manner.stinkhole)
        turns.append(Turn(is_tried, parent, action, (before.needs - public.needs).sum(axis=0)))
        if (over := public.is_over(piles).take(node)).any():
            needs = public.needs.take(node[over], axis=1)
            ends.append((np.full(over.sum(), number), node[over], guess[over], weight[over], needs))
            node, guess, held, weight = node[~over], guess[~over], held[:, ~over], weight[~over]
    return turns, Ends(*(np.concatenate(column, axis=-1) for column in zip(*ends, strict=True)))


def _in_grains(chances: Array, grains: Array, draws: Array) -> Array:
    """Chances rounded to whole grains, up or down, so that they are right on average."""
    so_far = np.cumsum(chances, axis=0)
    steps = np.floor(so_far / so_far[-1] * grains + draws)
    steps[1:] = steps[1:] - steps[:-1]
    return np.asarray(steps / grains)


def options(turns: list[Turn], ends: Ends, worth: Array) -> Array:
    """For each end: the node of the first turn that leads there, if I go on to play my best, or -1.

    It is worked back from the ends' `worth`. A tried node takes its best, and any other adds up.
    """
    firsts = np.cumsum([0, *(len(turn.parent) for turn in turns)])
    ended = firsts[ends.turn] + ends.node
    values = np.split(np.bincount(ended, ends.weight * worth, firsts[-1]), firsts[1:-1])
    followed = [np.ones(len(turn.parent), bool) for turn in turns]
    for number in range(len(turns) - 1, 0, -1):
        parent, value = turns[number].parent, values[number]
        if turns[number].is_tried:
            followed[number][np.lexsort((-value, parent))[1:]] = np.diff(parent) > 0
        values[number - 1] += np.bincount(parent, value * followed[number], len(values[number - 1]))
    by_turn = [np.arange(len(turns[0].parent))]
    for turn, is_followed in zip(turns[1:], followed[1:], strict=True):
        by_turn.append(np.where(is_followed, by_turn[-1].take(turn.parent), -1))
    return np.asarray(np.concatenate(by_turn).take(ended))


def lines(turns: list[Turn], ends: Ends) -> tuple[Array, Array]:
    """By [turn, row]: the actions that led to each end, and what they pegged."""
    actions = np.full((len(turns), len(ends.node)), PASS, np.int8)
    points, node = np.zeros_like(actions), ends.node.copy()
    for number, turn in reversed(list(enumerate(turns))):
        rows = np.flatnonzero(ends.turn >= number)
        here = node[rows]
        actions[number, rows], points[number, rows] = turn.action[here], turn.points[here]
        node[rows] = turn.parent[here]
    return actions, points
