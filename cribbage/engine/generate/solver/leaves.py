"""The values of the tree's leaves, where the solver spends most of its time.

A *walk* works out one player's values. Each function adds to `values[hand]` pone's chance of
winning at one leaf with each of that player's hands, summed over the opponent's hands by their
`reach`, which is how likely each is to have come here.

At a *last choice*, the *chooser* holds two cards and has two *options*: the lower first, or the
higher. A *row* has an entry for each of the chooser's hands with the first option, and then for
each with the second. `payoffs` has a row for each card that the other player may hold, and `scale`
turns its whole numbers into chances. The innermost loops run along rows, so that they use the
processor's vectors.

*Pone* is the player who leads, and wants high values, while the dealer wants low ones. An option's
*regret* is how much better it would have done than the policy so far. A policy plays each option in
proportion to its *weight*, which is its regret during learning. `ways` count the ways to draw some
cards from the deck.
"""

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.generate.solver.compiling import compiled_inner
from cribbage.engine.generate.solver.hands import PONE
from cribbage.engine.generate.solver.last_choice import CERTAIN, HANDS, PADDED_HANDS, ROW_LENGTH
from cribbage.engine.generate.solver.public_tree import LastChoices, PegOuts
from cribbage.engine.generate.solver.walk import LEAST_WEIGHT, ZERO, ByAction, Walk, new_regret


@compiled_inner
def add_peg_out_values(
    peg_outs: PegOuts, walk: Walk, leaf: int, reach: Array, values: Array
) -> None:
    """Add the value of pone's pegging out: for each hand, the whole weight of the opponent's."""
    flat = peg_outs.ways[peg_outs.start[leaf] : peg_outs.start[leaf + 1]]
    ways_played = peg_outs.ways_played[leaf]
    if walk.player == PONE:
        ways = flat.reshape(len(values), len(reach))  # Pone's hand is always the first axis.
        for own in range(len(values)):
            total = ZERO
            for theirs in range(len(reach)):
                total += np.float32(ways[own, theirs]) * reach[theirs]
            values[own] += ways_played * total
    else:
        ways = flat.reshape(len(reach), len(values))
        for theirs in range(len(reach)):
            weight = ways_played * reach[theirs]
            for own in range(len(values)):
                values[own] += np.float32(ways[theirs, own]) * weight


@compiled_inner
def add_last_choice_values(
    last_choices: LastChoices,
    walk: Walk,
    weights: ByAction,
    output: ByAction,
    leaf: int,
    reach: Array,
    values: Array,
    scratch: Array,
) -> None:
    """Add the values at a leaf where only the last choice is left. `scratch` is room for a row.

    If the walk's player is the chooser, they learn or take the better option. Otherwise the chooser
    follows `weights`, and a learning walk adds that policy to the average in `output`.
    """
    table = last_choices.table[leaf]
    payoffs = last_choices.payoffs[table]
    scale = last_choices.ways_played[table] / np.float32(CERTAIN)
    leaf_weights = weights.at_last_choices[leaf]
    if last_choices.chooser[table] == walk.player:
        _find_option_values(scratch, payoffs, scale, reach)
        if walk.is_learning:
            _learn_last_choice(walk, scratch, leaf_weights, values)
        else:
            _add_best_option(walk, scratch, values)
    else:
        _find_option_reach(scratch, leaf_weights, reach)
        if walk.is_learning:
            average = output.at_last_choices[leaf]
            for entry in range(ROW_LENGTH):
                average[entry] += walk.weight * scratch[entry]
        _add_card_values(payoffs, scale, scratch, values)


@compiled_inner
def option_shares(weights: Array, hand: int) -> tuple[np.float32, np.float32]:
    """Return how often the chooser plays the lower card first, and how often the higher."""
    low = max(weights[hand], LEAST_WEIGHT)
    high = max(weights[PADDED_HANDS + hand], LEAST_WEIGHT)
    return low / (low + high), high / (low + high)


@compiled_inner
def _find_option_values(row: Array, payoffs: Array, scale: np.float32, reach: Array) -> None:
    """Fill `row` with the value of each of the chooser's options, over the other player's cards."""
    row[:] = 0
    for card in range(len(reach)):
        weight = scale * reach[card]
        if weight > 0:
            for entry in range(ROW_LENGTH):
                row[entry] += weight * np.float32(payoffs[card, entry])


@compiled_inner
def _learn_last_choice(walk: Walk, option_values: Array, regrets: Array, values: Array) -> None:
    """Bring the chooser's regrets up to date, and add each hand's value under its policy."""
    for low in range(PADDED_HANDS):
        high = PADDED_HANDS + low
        low_share, high_share = option_shares(regrets, low)
        value = low_share * option_values[low] + high_share * option_values[high]
        regrets[low] = new_regret(walk, regrets[low], option_values[low] - value)
        regrets[high] = new_regret(walk, regrets[high], option_values[high] - value)
        # It is parked here, as `values` is not padded and would keep this loop from using vectors.
        option_values[low] = value
    for hand in range(HANDS):
        values[hand] += option_values[hand]


@compiled_inner
def _add_best_option(walk: Walk, option_values: Array, values: Array) -> None:
    """Add the value of the better option for each of the chooser's hands."""
    for hand in range(HANDS):
        low = option_values[hand]
        high = option_values[PADDED_HANDS + hand]
        values[hand] += max(low, high) if walk.player == PONE else min(low, high)


@compiled_inner
def _find_option_reach(row: Array, weights: Array, reach: Array) -> None:
    """Fill `row` with the reach of each of the chooser's hands, divided between its options."""
    row[:] = 0
    for hand in range(HANDS):
        row[hand] = reach[hand]
    for hand in range(PADDED_HANDS):
        low_share, high_share = option_shares(weights, hand)
        row[PADDED_HANDS + hand] = row[hand] * high_share
        row[hand] *= low_share


@compiled_inner
def _add_card_values(payoffs: Array, scale: np.float32, option_reach: Array, values: Array) -> None:
    """Add the value of each card of the player who waits for the last choice."""
    for card in range(len(values)):
        total = ZERO
        for entry in range(ROW_LENGTH):
            total += option_reach[entry] * np.float32(payoffs[card, entry])
        values[card] += scale * total
