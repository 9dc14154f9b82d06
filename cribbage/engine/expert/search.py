"""Follows the play from one position, down every way that it may go.

A *node* is all that the seat knows at one moment, and a *row* is one sample of the hidden hands at
a node. At most turns a row divides among its player's cards, by the policy's chances. At the seat's
own *searched* turns it is copied whole for each card. The best card is then chosen for each node,
and never for each row, so the search cannot see a hidden card.

A *sample* is one way in which the hidden hands may lie, with a weight. An *action* is a rank played
or PASS, so the turn goes strictly round the table, beginning with the seat's own. A *leaf* is a row
whose play is over. All the rows of one turn are handled together, as arrays.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array, distinct_keys
from cribbage.engine.expert.holdings import ACTION_COUNT, HOLDING_AFTER, PASS
from cribbage.engine.expert.pegging_policy import PeggingPolicy
from cribbage.engine.expert.piles import Hands, PublicState
from cribbage.engine.expert.sampling import Samples

NOT_FOLLOWED = -1
_SCATTER = 0.3
"""With this added, a turn's number has an irrational square root. The fractional parts of that
root's multiples then serve as random numbers that are the same every time."""


class SearchSettings(NamedTuple):
    """How hard to search."""

    searched_turns: int
    """At so many of the seat's turns, from the first, every card is tried."""
    resolution: float
    """A row is divided no finer than this weight, which trades a little noise for time."""
    stinkhole: bool


class Turn(NamedTuple):
    """The nodes that follow one player's action. Each array is by node."""

    is_searched: bool
    parent: Array
    """Its node in the turn before."""
    action: Array
    points: Array
    """What the action pegged."""


class Leaves(NamedTuple):
    """The rows for which the play is over. The last axis of each array is the leaf."""

    turn: Array
    node: Array
    """Its node in that turn."""
    sample: Array
    weight: Array
    needs: Array
    """[side, leaf], from the dealer's left."""

    def take(self, leaves: Array) -> "Leaves":
        """Return those leaves only."""
        return Leaves(*(array.take(leaves, axis=-1) for array in self))


class Tree(NamedTuple):
    """Every line of play that was followed."""

    turns: list[Turn]
    leaves: Leaves


class _Rows(NamedTuple):
    """The rows that are still being played. The last axis of each array is the row."""

    node: Array
    sample: Array
    held: Array
    """[place, row]"""
    weight: Array

    def take(self, rows: Array) -> "_Rows":
        """Return those rows only."""
        return _Rows(*(array.take(rows, axis=-1) for array in self))


def grow(
    policy: PeggingPolicy, settings: SearchSettings, public: PublicState, samples: Samples
) -> Tree:
    """Play the samples out from one public state, a turn at a time, and return the tree."""
    count = len(samples.weight)
    rows = _Rows(
        node=np.zeros(count, int),
        sample=np.arange(count),
        held=samples.hands.held,
        weight=samples.weight,
    )
    turns: list[Turn] = []
    leaves = []
    # From here on, `public` has the state of each node of the latest turn.
    while len(rows.node):
        number = len(turns)
        place = public.place[0]  # It is the same player's turn at every node.
        own_turns_so_far, turns_since_own = divmod(number, public.players)
        is_searched = turns_since_own == 0 and own_turns_so_far < settings.searched_turns
        if is_searched:
            # Each legal card gets the row's whole weight.
            actions, shares = policy.piles.actions(public.pile.take(rows.node), rows.held[place])
        else:
            hands = Hands(rows.held[place], samples.hands.points[place].take(rows.sample))
            actions, chances = policy.chances(public, rows.node, hands)
            shares = _rounded_shares(chances, rows, number, settings.resolution)
        rows, action = _divided(rows, place, actions, shares)

        # The rows that were at one node, and took one action, are together at a new node.
        node_and_action, new_node = distinct_keys(rows.node * ACTION_COUNT + action)
        rows = rows._replace(node=new_node)
        parent, node_action = np.divmod(node_and_action, ACTION_COUNT)
        before = public.take(parent)
        public = before.after(policy.piles, node_action, settings.stinkhole)
        points = (before.needs - public.needs).sum(axis=0)
        turns.append(Turn(is_searched, parent, node_action, points))

        is_over = public.is_over(policy.piles).take(rows.node)
        if is_over.any():
            leaves.append(_as_leaves(rows.take(np.flatnonzero(is_over)), number, public))
            rows = rows.take(np.flatnonzero(~is_over))

    by_field = zip(*leaves, strict=True)
    return Tree(turns, Leaves(*(np.concatenate(arrays, axis=-1) for arrays in by_field)))


def _as_leaves(rows: _Rows, turn: int, public: PublicState) -> Leaves:
    """Return the leaves for rows whose play ended at that turn, given the states of its nodes."""
    return Leaves(
        turn=np.full(len(rows.node), turn),
        node=rows.node,
        sample=rows.sample,
        weight=rows.weight,
        needs=public.needs.take(rows.node, axis=1),
    )


def _rounded_shares(chances: Array, rows: _Rows, turn: int, resolution: float) -> Array:
    """Return `chances[column, row]` rounded, so that a light row follows only a card or two.

    Each row is cut into equal pieces of about the `resolution`, and each card gets a whole number
    of them. Whether it rounds up or down is scattered, so that the shares are right on average.
    """
    pieces = np.ceil(rows.weight / resolution)
    # These fall evenly from 0 to 1, as random numbers would, but are the same every time.
    draws = ((rows.sample + 1) * (turn + _SCATTER) ** 0.5) % 1
    running_total = np.cumsum(chances, axis=0)
    # Rounding the running total, and then taking its steps, keeps the number of pieces exact.
    pieces_by_card = np.floor(running_total / running_total[-1] * pieces + draws)
    pieces_by_card[1:] = pieces_by_card[1:] - pieces_by_card[:-1]
    return np.asarray(pieces_by_card / pieces)


def _divided(rows: _Rows, place: int, actions: Array, shares: Array) -> tuple[_Rows, Array]:
    """Return a new row for each action that has a share, and the action that each has taken.

    The `actions` and `shares` are by [column, row], and are those of the player in that place.
    """
    taken = np.flatnonzero(shares)
    action = actions.take(taken)
    row_of_each = taken % len(rows.node)  # `taken` indexes the flattened [column, row].
    rows = rows.take(row_of_each)
    rows.held[place] = HOLDING_AFTER.take(rows.held[place] * ACTION_COUNT + action)
    return rows._replace(weight=rows.weight * shares.take(taken)), action


def first_card_of_each_leaf(tree: Tree, worth: Array) -> Array:
    """Return, for each leaf, which of the seat's first cards leads to it.

    A card is given by its node in the first turn, which has one node for each. The seat is taken
    to play its best card at each later searched turn, going by each leaf's `worth`. A leaf that
    lies behind any other card is NOT_FOLLOWED.
    """
    turns = tree.turns
    is_followed = _best_play(turns, _worth_by_node(tree, worth))

    first_card_by_leaf = np.empty(len(worth), int)
    first_card_by_node = np.arange(len(turns[0].parent))
    for number, turn in enumerate(turns):
        if number > 0:
            inherited = first_card_by_node[turn.parent]
            first_card_by_node = np.where(is_followed[number], inherited, NOT_FOLLOWED)
        ends_here = tree.leaves.turn == number
        first_card_by_leaf[ends_here] = first_card_by_node[tree.leaves.node[ends_here]]
    return first_card_by_leaf


def _worth_by_node(tree: Tree, worth: Array) -> list[Array]:
    """Return, by [turn][node], the weighted sum of the `worth` of the leaves that end there."""
    leaves = tree.leaves
    weighted = leaves.weight * worth
    by_turn = []
    for number, turn in enumerate(tree.turns):
        ends_here = leaves.turn == number
        sums = np.bincount(leaves.node[ends_here], weighted[ends_here], minlength=len(turn.parent))
        by_turn.append(sums.astype(float))  # With no leaves, numpy gives whole numbers.
    return by_turn


def _best_play(turns: list[Turn], values: list[Array]) -> list[Array]:
    """Return, turn by turn, whether each node is followed when the seat plays its best.

    `values[turn][node]` begins as the weighted worth of the leaves there, and is worked back from
    the last turn. Before a searched turn a node takes its best child, and before any other, all.
    """
    is_followed = [np.ones(len(turn.parent), bool) for turn in turns]
    for number in range(len(turns) - 1, 0, -1):
        parent = turns[number].parent
        if turns[number].is_searched:
            # Nodes are in order of parent already. This puts each parent's best child first.
            best_first = np.lexsort((-values[number], parent))
            is_first_child = np.diff(parent, prepend=-1) > 0
            is_followed[number][best_first] = is_first_child
        followed_values = values[number] * is_followed[number]
        values[number - 1] += np.bincount(parent, followed_values, len(values[number - 1]))
    return is_followed


class Lines(NamedTuple):
    """The line of play that led to each leaf. The seat has the first turn."""

    actions: Array
    """[turn, leaf]: it is PASS once the line has ended."""
    points: Array
    """[turn, leaf]: on a PASS, they are for a go."""
    weight: Array
    """[leaf]"""

    def take(self, leaves: Array) -> "Lines":
        """Return the lines of those leaves only."""
        return Lines(self.actions[:, leaves], self.points[:, leaves], self.weight[leaves])


def lines(tree: Tree) -> Lines:
    """Return the line of play that led to each leaf, by following its parents back."""
    turns, leaves = tree
    actions = np.full((len(turns), len(leaves.node)), PASS, np.int8)
    points = np.zeros_like(actions)
    node = leaves.node.copy()
    for number, turn in reversed(list(enumerate(turns))):
        long_enough = np.flatnonzero(leaves.turn >= number)
        here = node[long_enough]
        actions[number, long_enough] = turn.action[here]
        points[number, long_enough] = turn.points[here]
        node[long_enough] = turn.parent[here]
    return Lines(actions, points, leaves.weight)
