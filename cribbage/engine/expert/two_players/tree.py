"""Follows the play between two, from some deals or one position, down every way that it may go.

A node is all that I know at one moment. A row is one hand that the opponent may hold there. At
their turn a row splits among their cards, by the policy's chances. At mine it is copied for each
card that I try. My best card is chosen by node and never by row, so it cannot depend on their hand.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, LESS, PASS, Array
from cribbage.engine.expert.piles import OVER
from cribbage.engine.expert.two_players.policy import Hands, Policy, Public

EVERY_TURN = 99
_SCATTER = 0.3
"""With this added, a turn's root is irrational, and its multiples serve as fixed random draws."""


class Rows(NamedTuple):
    node: Array
    hand: Array
    """Which of the opponent's hands it began as."""
    held: Array
    weight: Array

    def take(self, rows: Array) -> "Rows":
        return Rows(*(column.take(rows) for column in self))


class Turn(NamedTuple):
    """The nodes that follow one player's action."""

    role: int
    before: tuple[Public, Hands]
    parent: Array
    action: Array
    public: Public
    mine: Hands
    ended: Rows
    """The rows for which the play is over."""


class Manner(NamedTuple):
    role: int
    """Mine."""
    tries: int
    """At so many of my turns I try every card. After that I follow the policy."""
    grain: float
    """A row is split no finer than this weight, which trades a little noise for time."""
    stinkhole: bool = False


def grow(
    policy: Policy,
    manner: Manner,
    role: int,
    public: Public,
    mine: Hands,
    theirs: Hands,
    rows: Rows,
) -> list[Turn]:
    """`role` acts first. `public` and `mine` are by node."""
    turns: list[Turn] = []
    while len(rows.node):
        if role == manner.role:
            tries_all = len(turns) // 2 < manner.tries
            actions, shares = _my_shares(policy, public, role, mine, tries_all)
            actions, shares = actions.take(rows.node, axis=1), shares.take(rows.node, axis=1)
        else:
            hands = Hands(rows.held, theirs.points.take(rows.hand))
            actions, chances = policy.chances(public.take(rows.node), role, hands)
            shares = _in_grains(chances, rows, manner.grain, len(turns))
        picks = np.flatnonzero(shares)
        rows, action = rows.take(picks % len(rows.node)), actions.take(picks)
        moves, node = _numbered(rows.node * ACTIONS + action)
        parent, acted = np.divmod(moves, ACTIONS)
        before = public, mine
        public = public.take(parent).after(policy.positions, role, acted, manner.stinkhole)
        mine, held = mine.take(parent), rows.held
        if role == manner.role:
            mine = mine.after(acted)
        else:
            held = LESS.take(held * ACTIONS + action)
        rows = Rows(node, rows.hand, held, rows.weight * shares.take(picks))
        over = public.position.take(node) == OVER
        turns.append(
            Turn(role, before, parent, acted, public, mine, rows.take(np.flatnonzero(over)))
        )
        rows, role = rows.take(np.flatnonzero(~over)), 1 - role
    return turns


class Ends(NamedTuple):
    """The ways that the play ends after each of my options, when I go on to play my best."""

    option: Array
    """The node of the first turn that it came from."""
    hand: Array
    weight: Array
    needs: Array
    """[role, row]"""
    turn: Array
    node: Array


def best_ends(turns: list[Turn], role: int, worth: Callable[[Rows, Public], Array]) -> Ends:
    """Work back from the `worth` of the rows that end. Their nodes add up; mine take the best."""
    followed = []
    later: Array = np.zeros(0)
    for turn in reversed(turns):
        ended, nodes = turn.ended, len(turn.parent)
        value = np.bincount(ended.node, ended.weight * worth(ended, turn.public), nodes)
        value = value + np.pad(later, (0, nodes - len(later)))
        is_followed = np.ones(nodes, bool)
        if turn.role == role and turn is not turns[0]:
            in_order = np.lexsort((-value, turn.parent))
            is_followed[in_order[1:]] = np.diff(turn.parent) > 0
        followed.append(is_followed)
        later = np.bincount(turn.parent, value * is_followed)
    option, ends = np.arange(len(turns[0].parent)), []
    for number, (turn, is_followed) in enumerate(zip(turns, reversed(followed), strict=True)):
        if number:
            option = np.where(is_followed, option.take(turn.parent), -1)
        node, hand, _, weight = turn.ended.take(np.flatnonzero(option[turn.ended.node] >= 0))
        needs = turn.public.needs.take(node, axis=1)
        ends.append((option[node], hand, weight, needs, np.full(len(node), number), node))
    return Ends(*(np.concatenate(column, axis=-1) for column in zip(*ends, strict=True)))


def lines(turns: list[Turn], ends: Ends) -> tuple[Array, Array]:
    """By [turn, row]: the actions that led to each end, and what they pegged."""
    actions = np.full((len(turns), len(ends.node)), PASS, np.int8)
    points, node = np.zeros_like(actions), ends.node.copy()
    for number, turn in reversed(list(enumerate(turns))):
        rows = np.flatnonzero(ends.turn >= number)
        here, parent = node[rows], turn.parent[node[rows]]
        pegged = turn.before[0].needs[turn.role, parent] - turn.public.needs[turn.role, here]
        actions[number, rows], points[number, rows], node[rows] = turn.action[here], pegged, parent
    return actions, points


def _my_shares(
    policy: Policy, public: Public, role: int, mine: Hands, tries_all: bool
) -> tuple[Array, Array]:
    """By [column, node]: an action, and whether I take it."""
    if tries_all:
        return policy.positions.actions(public.position, mine.held)
    actions, chances = policy.chances(public, role, mine)
    return actions, np.arange(len(actions))[:, None] == chances.argmax(axis=0)


def _in_grains(chances: Array, rows: Rows, grain: float, turn: int) -> Array:
    """Chances rounded to whole grains, up or down, so that they are right on average."""
    grains = np.ceil(rows.weight / grain)
    draw = ((rows.hand + 1) * (turn + _SCATTER) ** 0.5) % 1
    so_far = np.cumsum(chances, axis=0)
    steps = np.floor(so_far / so_far[-1] * grains + draw)
    steps[1:] = steps[1:] - steps[:-1]
    return np.asarray(steps / grains)


def _numbered(keys: Array) -> tuple[Array, Array]:
    """As `np.unique` with its inverse, but with no sorting."""
    used = np.zeros(keys.max() + 1, bool)
    used[keys] = True
    distinct = np.flatnonzero(used)
    numbers = np.empty(len(used), int)
    numbers[distinct] = np.arange(len(distinct))
    return distinct, numbers.take(keys)
