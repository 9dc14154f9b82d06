"""Finds the equilibrium of a deal's play by discounted counterfactual regret minimization.

The method is that of Brown and Sandholm (2019), with exponents 1.5, 0 and 2. Each round walks the
tree once for each player. The walk carries down the opponent's *reach*, which is how likely each of
their hands is to have played so, and brings back the *value* of each of the player's hands. A
*regret* adds up how much better an action would have done than the policy did. The next policy
plays each action in proportion to its regret, and the average policy tends to the equilibrium.

A *node* is one history of the play. `cards` is how many the player to act there holds, and figures
for their actions are by [rank played, rest of the hand]. *Pone* leads and the *dealer* replies, and
each is known by their *place*, 0 or 1. A *hand* is a set of ranks, known by its number among the
sets of its size, and a *keep* is a hand of four.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import PASS
from cribbage.engine.generate.solver import leaves
from cribbage.engine.generate.solver.compiling import compiled
from cribbage.engine.generate.solver.deal import Deal
from cribbage.engine.generate.solver.hands import DEALER, HAND_COUNT, LOWEST_RANK, PONE, WITH_CARD
from cribbage.engine.generate.solver.last_choice import ROW_LENGTH
from cribbage.engine.generate.solver.public_tree import (
    LAST_CHOICE,
    NODE,
    PEG_OUT,
    ROOT,
    Nodes,
    Tree,
)
from cribbage.engine.generate.solver.walk import LEAST_WEIGHT, ZERO, ByAction, Walk, new_regret
from cribbage.rules.scoring import HAND_SIZE

ROUNDS = 24
"""After so many, the two players' best responses are about a fifth of a point of chance apart."""
_TREMBLE = np.float32(0.001)
"""Every card is played at least this often. Otherwise a card that a perfect player never chooses
would be read as forced, and the answer to a real player's slip would rest on an absurd belief."""


class Solution(NamedTuple):
    """The equilibrium of one deal's play."""

    policy: ByAction
    """A hand plays each action in proportion to these weights."""
    action_values: Array
    """As `ByAction.at_nodes`: the value to pone of the action, against the opponent's policy and
    with the best play afterwards. It is summed over the opponent's hands, by their weights."""
    lead_values: Array
    """[place, keep]: the value to pone of that player's best response, summed in the same way."""


def solve(tree: Tree, deal: Deal, rounds: int = ROUNDS) -> Solution:
    """Return the equilibrium, as nearly as that many rounds find it."""
    regrets = _zeros(tree)
    average = _zeros(tree)
    for number in range(rounds):
        discount = np.float32(number**1.5 / (number**1.5 + 1))
        weight = np.float32((number + 1) ** 2)
        for player in (PONE, DEALER):
            learning = Walk(player, is_learning=True, discount=discount, weight=weight)
            _walk_from_lead(tree, deal, learning, weights=regrets, output=average)

    # The regrets are no longer needed, so their gigabyte of memory is reused.
    action_values = regrets
    lead_values = []
    for player in (PONE, DEALER):
        best_response = Walk(player, is_learning=False, discount=ZERO, weight=ZERO)
        values = _walk_from_lead(tree, deal, best_response, weights=average, output=action_values)
        lead_values.append(values)
    return Solution(
        policy=average,
        action_values=action_values.at_nodes,  # The last choices are quick to work out again.
        lead_values=np.array(lead_values),
    )


def _zeros(tree: Tree) -> ByAction:
    """Return a zero for each action of each hand in the tree."""
    return ByAction(
        at_nodes=np.zeros(tree.nodes.start[-1], np.float32),
        at_last_choices=np.zeros((len(tree.last_choices.table), ROW_LENGTH), np.float32),
    )


def _walk_from_lead(
    tree: Tree, deal: Deal, walk: Walk, weights: ByAction, output: ByAction
) -> Array:
    """Walk the whole tree, and return the value of each of the player's keeps.

    Both players choose their cards in proportion to the `weights`, and the walk fills in `output`.
    """
    values = np.zeros(HAND_COUNT[HAND_SIZE], np.float32)
    _add_values(tree, walk, weights, output, ROOT, deal.likings[1 - walk.player], values)
    return values


@compiled
def _add_values(
    tree: Tree,
    walk: Walk,
    weights: ByAction,
    output: ByAction,
    node: int,
    reach: Array,
    values: Array,
) -> None:
    """Add to `values` what each of the walking player's hands is worth to pone from this node on.

    While learning, the `weights` are the regrets and the `output` is the average policy. In a best
    response, the `weights` are the average policy and the `output` is the actions' values.
    """
    nodes = tree.nodes
    cards = nodes.cards[node]
    fitting = nodes.ranks_that_fit[node]
    is_own_turn = nodes.place[node] == walk.player
    node_weights = entries(nodes, weights.at_nodes, node)
    node_output = entries(nodes, output.at_nodes, node)

    # On the player's own turn, the opponent's reach is unchanged and each card has its own value.
    # On the opponent's, their reach divides among their cards and the values add up.
    if is_own_turn:
        by_card = np.zeros_like(node_weights)
        pass_reach = reach
        pass_values = np.zeros_like(values)
    else:
        policy = policy_from(node_weights, cards, _TREMBLE if walk.is_learning else ZERO)
        by_card = reach_after_card(reach, policy, cards)
        pass_reach = passing_only(reach, cards, fitting)
        pass_values = values
        if walk.is_learning:
            node_output += walk.weight * by_card

    scratch = np.empty(ROW_LENGTH, np.float32)
    for action in range(PASS + 1):
        if action == PASS:
            child_reach = pass_reach
            child_values = pass_values
        elif action >= fitting:
            continue
        elif is_own_turn:
            child_reach = reach
            child_values = by_card[action]
        else:
            child_reach = by_card[action]
            child_values = values
        kind = nodes.child_kind[node, action]
        child = nodes.child[node, action]
        if kind == NODE:
            _add_values(tree, walk, weights, output, child, child_reach, child_values)
        elif kind == PEG_OUT:
            leaves.add_peg_out_values(tree.peg_outs, walk, child, child_reach, child_values)
        elif kind == LAST_CHOICE:
            leaves.add_last_choice_values(
                tree.last_choices, walk, weights, output, child, child_reach, child_values, scratch
            )

    if is_own_turn:
        values += passing_only(pass_values, cards, fitting)
        if walk.is_learning:
            values += _learn(walk, cards, by_card, node_weights)
        else:
            values += _best_values(walk, cards, by_card)
            node_output.ravel()[:] = by_card.ravel()


@compiled
def entries(nodes: Nodes, at_nodes: Array, node: int) -> Array:
    """Return one node's part of an array, as [rank played, rest of the hand]."""
    rests = HAND_COUNT[max(nodes.cards[node] - 1, 0)]
    part = at_nodes[nodes.start[node] : nodes.start[node + 1]]
    return part.reshape(nodes.ranks_that_fit[node], rests)


@compiled
def policy_from(weights: Array, cards: int, least: np.float32) -> Array:
    """Return how often each action is played: in proportion to its weight, but at `least` so often.

    Both arrays are by [rank played, rest of the hand], for hands of that many `cards`.
    """
    ranks, rests = weights.shape
    whole_hand = WITH_CARD[max(cards - 1, 0)]
    policy: Array = np.maximum(weights, LEAST_WEIGHT)
    totals = np.zeros(HAND_COUNT[cards], np.float32)
    for rank in range(ranks):
        for rest in range(rests):
            totals[whole_hand[rank, rest]] += policy[rank, rest]
    for rank in range(ranks):
        for rest in range(rests):
            policy[rank, rest] = max(policy[rank, rest] / totals[whole_hand[rank, rest]], least)
    return policy


@compiled
def reach_after_card(reach: Array, policy: Array, cards: int) -> Array:
    """Return the reach of what is left of each hand, by [rank played, rest of the hand]."""
    ranks, rests = policy.shape
    after = np.empty_like(policy)
    for rank in range(ranks):
        for rest in range(rests):
            after[rank, rest] = reach[WITH_CARD[cards - 1, rank, rest]] * policy[rank, rest]
    return after


@compiled
def passing_only(by_hand: Array, cards: int, ranks_that_fit: int) -> Array:
    """Return a copy of a vector over hands, with 0 for each hand that is able to play."""
    masked = by_hand.copy()
    for hand in range(len(by_hand)):
        if LOWEST_RANK[cards, hand] < ranks_that_fit:
            masked[hand] = 0
    return masked


@compiled
def _learn(walk: Walk, cards: int, card_values: Array, regrets: Array) -> Array:
    """Bring one node's regrets up to date, and return the value of each hand under its policy."""
    ranks, rests = regrets.shape
    whole_hand = WITH_CARD[max(cards - 1, 0)]
    policy = policy_from(regrets, cards, ZERO)
    values = np.zeros(HAND_COUNT[cards], np.float32)
    for rank in range(ranks):
        for rest in range(rests):
            values[whole_hand[rank, rest]] += policy[rank, rest] * card_values[rank, rest]
    for rank in range(ranks):
        for rest in range(rests):
            gain = card_values[rank, rest] - values[whole_hand[rank, rest]]
            regrets[rank, rest] = new_regret(walk, regrets[rank, rest], gain)
    return values


@compiled
def _best_values(walk: Walk, cards: int, card_values: Array) -> Array:
    """Return the value of each hand's best card, or 0 for a hand that cannot play."""
    ranks, rests = card_values.shape
    values = np.zeros(HAND_COUNT[cards], np.float32)
    for rank in range(ranks):
        for rest in range(rests):
            hand = WITH_CARD[cards - 1, rank, rest]
            value = card_values[rank, rest]
            is_first_card = rank == LOWEST_RANK[cards, hand]
            if is_first_card:
                values[hand] = value
            elif walk.player == PONE:
                values[hand] = max(values[hand], value)
            else:
                values[hand] = min(values[hand], value)
    return values
