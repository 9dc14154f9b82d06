"""Plays pairs of keeps through a solved deal, and notes what the solution says at each choice."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import PASS, RANK_COUNT
from cribbage.engine.expert.piles import Piles
from cribbage.engine.generate.solver.cfr import (
    Solution,
    entries,
    passing_only,
    policy_from,
    reach_after_card,
)
from cribbage.engine.generate.solver.compiling import compiled, compiled_inner
from cribbage.engine.generate.solver.deal import Deal
from cribbage.engine.generate.solver.hands import (
    COPIES,
    DEALER,
    DRAWS,
    LOWEST_RANK,
    PONE,
    TWO_CARDS,
    WITH_CARD,
    WITHOUT_CARD,
)
from cribbage.engine.generate.solver.last_choice import play_out
from cribbage.engine.generate.solver.leaves import option_shares
from cribbage.engine.generate.solver.play_state import NO_CARD, PlayState, after, fits, is_won
from cribbage.engine.generate.solver.public_tree import LAST_CHOICE, NODE, ROOT, Tree
from cribbage.engine.generate.solver.walk import ZERO
from cribbage.rules.scoring import HAND_SIZE

NO_ACTION = -1
_LONGEST = 24
"""More actions, with the passes, than ever come before a choice."""
_MOST_CHOICES = 2 * (HAND_SIZE - 1)
_A_TIE = 1e-4
"""Two chances that are closer than this are taken as equal."""


class Choices(NamedTuple):
    """Choices of a card, with the solution's verdict. The first axis of each array is the choice.

    A column stands for one of the hand's distinct ranks, from its lowest. Those that cannot be
    played have no chance, which is written NaN.
    """

    history: Array
    """[choice, turn]: the actions so far, padded with NO_ACTION."""
    keep: Array
    """The four cards that the chooser began with."""
    wins: Array
    """[choice, column]: the chooser's chance of winning against perfect play."""
    policy: Array
    """[choice, column]: how often a perfect player chooses it."""


class Solved(NamedTuple):
    """A deal with its solution."""

    piles: Piles
    deal: Deal
    tree: Tree
    solution: Solution


class _PlayOut(NamedTuple):
    """One pair of keeps as it is played. Its arrays change, and all but the last are by place."""

    keep: Array
    cards: Array
    """How many are still held."""
    held: Array
    played: Array
    """The cards played, as a hand."""
    history: Array
    """[turn]: the actions so far, padded with NO_ACTION."""


def play_keeps(solved: Solved, keeps: Array, draws: Array, slip: float) -> Choices:
    """Play each of `keeps[pair, place]` by the solution, and return every choice that comes up.

    A card is picked at random with the chance `slip`, so that the answers to errors are seen too.
    `draws[pair, place, choice]` are random numbers from 0 to 1, which pick the cards.
    """
    room = len(keeps) * _MOST_CHOICES
    choices = Choices(
        history=np.full((room, _LONGEST), NO_ACTION, np.int8),
        keep=np.zeros(room, np.int16),
        wins=np.full((room, HAND_SIZE), np.nan, np.float32),
        policy=np.zeros((room, HAND_SIZE), np.float32),
    )
    count = 0
    for pair, pair_draws in zip(keeps, draws, strict=True):
        play = _PlayOut(
            keep=pair,
            cards=np.full(2, HAND_SIZE),
            held=pair.copy(),
            played=np.zeros(2, int),
            history=np.full(_LONGEST, NO_ACTION, np.int8),
        )
        count = _play_pair(choices, count, solved, play, pair_draws, slip)
    return Choices(*(array[:count] for array in choices))


@compiled
def _play_pair(
    choices: Choices, row: int, solved: Solved, play: _PlayOut, draws: Array, slip: float
) -> int:
    """Play one pair of keeps down the tree, noting its choices from that `row` on.

    Return the next free row.
    """
    piles, deal, tree, solution = solved
    nodes = tree.nodes
    reach = [deal.likings[PONE], deal.likings[DEALER]]
    state = PlayState(PONE, len(piles.step) - 1, False, deal.needs[PONE], deal.needs[DEALER])
    kind = NODE
    node = ROOT
    while kind == NODE:
        place = state.place
        cards = play.cards[place]
        fitting = nodes.ranks_that_fit[node]
        ranks = np.flatnonzero(COPIES[cards, play.held[place], :fitting])
        if len(ranks) == 0:
            action = PASS
            reach[place] = passing_only(reach[place], cards, fitting)
        else:
            policy = policy_from(entries(nodes, solution.policy.at_nodes, node), cards, ZERO)
            action = ranks[0]
            if len(ranks) > 1:
                _note_choice(choices, row, solved, play, node, ranks, policy, reach[1 - place])
                shares = (1 - slip) * choices.policy[row, : len(ranks)] + slip / len(ranks)
                draw = draws[place, HAND_SIZE - cards]
                action = ranks[np.searchsorted(shares.cumsum()[:-1], draw)]
                row += 1
            reach[place] = reach_after_card(reach[place], policy, cards)[action]
        state = _act(piles, state, play, action)
        kind = nodes.child_kind[node, action]
        node = nodes.child[node, action]

    if kind == LAST_CHOICE:
        chooser = PONE if play.cards[PONE] == 2 else DEALER
        other_reach = reach[1 - chooser].copy()
        state = _play_to_last_choice(piles, state, play, chooser, other_reach)
        low, high = TWO_CARDS[play.held[chooser]]
        if not is_won(state) and low != high and fits(piles, state, high):
            _note_last_choice(choices, row, solved, play, state, node, other_reach)
            row += 1
    return row


@compiled_inner
def _act(piles: Piles, state: PlayState, play: _PlayOut, action: int) -> PlayState:
    """Have the player whose turn it is take that action in the play-out. Return the new state."""
    turn = 0
    while play.history[turn] != NO_ACTION:
        turn += 1
    play.history[turn] = action
    if action != PASS:
        place = state.place
        cards = play.cards[place]
        play.held[place] = WITHOUT_CARD[cards, action, play.held[place]]
        play.played[place] = WITH_CARD[HAND_SIZE - cards, action, play.played[place]]
        play.cards[place] = cards - 1
    return after(piles, state, action)


@compiled
def _note_choice(
    choices: Choices,
    row: int,
    solved: Solved,
    play: _PlayOut,
    node: int,
    ranks: Array,
    policy: Array,
    opponents_reach: Array,
) -> None:
    """Write into that row the choice among those `ranks`, at a node with that `policy`."""
    nodes = solved.tree.nodes
    place = nodes.place[node]
    values = entries(nodes, solved.solution.action_values, node)
    whole_weight = _opponents_weight(solved.deal, play, place, opponents_reach)
    for column, rank in enumerate(ranks):
        rest = WITHOUT_CARD[play.cards[place], rank, play.held[place]]
        choices.wins[row, column] = _as_seen_by(place, values[rank, rest] / whole_weight)
        choices.policy[row, column] = policy[rank, rest]
    _note_position(choices, row, play, place)


@compiled_inner
def _note_position(choices: Choices, row: int, play: _PlayOut, place: int) -> None:
    """Write into that row what the player in that place knows."""
    choices.keep[row] = play.keep[place]
    for turn in range(_LONGEST):
        choices.history[row, turn] = play.history[turn]


@compiled_inner
def _as_seen_by(place: int, pone_wins: float) -> float:
    """Return the chance of winning of the player in that place."""
    return pone_wins if place == PONE else 1 - pone_wins


@compiled_inner
def _play_to_last_choice(
    piles: Piles, state: PlayState, play: _PlayOut, chooser: int, other_reach: Array
) -> PlayState:
    """Make the forced moves until the chooser can play or the game is won. Return the state then.

    If the other player passes, the cards that would have fitted are struck from `other_reach`.
    """
    while not is_won(state):
        place = state.place
        lowest = LOWEST_RANK[play.cards[place], play.held[place]]
        can_play = fits(piles, state, lowest)
        if can_play and place == chooser:
            break
        if not can_play and place != chooser:
            for rank in range(len(other_reach)):
                if fits(piles, state, rank):
                    other_reach[rank] = 0
        state = _act(piles, state, play, lowest if can_play else PASS)
    return state


@compiled
def _note_last_choice(
    choices: Choices,
    row: int,
    solved: Solved,
    play: _PlayOut,
    state: PlayState,
    leaf: int,
    other_reach: Array,
) -> None:
    """Write into that row the last choice of a play-out, which is between two cards."""
    chooser = state.place
    low, high = TWO_CARDS[play.held[chooser]]
    low_first = _last_choice_value(solved.piles, solved.deal, state, play, low, high, other_reach)
    high_first = _last_choice_value(solved.piles, solved.deal, state, play, high, low, other_reach)
    low_wins = _as_seen_by(chooser, low_first)
    high_wins = _as_seen_by(chooser, high_first)

    # The solution has a policy only for a choice that is made with a card still hidden.
    if play.cards[1 - chooser] > 0:
        weights = solved.solution.policy.at_last_choices[leaf]
        low_share = float(option_shares(weights, play.held[chooser])[0])
    elif abs(low_wins - high_wins) < _A_TIE:
        low_share = 0.5
    else:
        low_share = 1.0 if low_wins > high_wins else 0.0

    choices.wins[row, 0] = low_wins
    choices.wins[row, 1] = high_wins
    choices.policy[row, 0] = low_share
    choices.policy[row, 1] = 1 - low_share
    _note_position(choices, row, play, chooser)


@compiled
def _opponents_weight(deal: Deal, play: _PlayOut, place: int, reach: Array) -> float:
    """Return the whole weight of the opponent's hands, over which a player's values are summed."""
    opponent = 1 - place
    cards = play.cards[opponent]
    known = COPIES[HAND_SIZE, play.keep[place]] + COPIES[HAND_SIZE - cards, play.played[opponent]]
    total = 0.0
    for hand in range(len(reach)):
        ways = 1
        for rank in range(RANK_COUNT):
            ways *= DRAWS[deal.unseen[rank], known[rank] + COPIES[cards, hand, rank]]
        total += ways * reach[hand]
    return total


@compiled
def _last_choice_value(
    piles: Piles,
    deal: Deal,
    state: PlayState,
    play: _PlayOut,
    first: int,
    second: int,
    other_reach: Array,
) -> float:
    """Return pone's chance when the chooser, whose turn it is, plays `first` and later `second`."""
    chooser = state.place
    other = 1 - chooser
    keeps = play.keep.copy()
    if play.cards[other] == 0:
        return _result(piles, deal, state, keeps, first, second, NO_CARD)

    seen = COPIES[HAND_SIZE, keeps[chooser]] + COPIES[HAND_SIZE - 1, play.played[other]]
    weights = other_reach * np.maximum(deal.unseen - seen, 0)
    total = 0.0
    for card in range(RANK_COUNT):
        keeps[other] = WITH_CARD[HAND_SIZE - 1, card, play.played[other]]
        total += weights[card] * _result(piles, deal, state, keeps, first, second, card)
    return float(total / weights.sum())


@compiled_inner
def _result(
    piles: Piles, deal: Deal, state: PlayState, keeps: Array, first: int, second: int, card: int
) -> float:
    """Return pone's chance when those last cards are played out and those keeps are counted."""
    finish = play_out(piles, state, state.place, first, second, card)
    pone_points = deal.points[PONE, keeps[PONE]]
    dealer_points = deal.points[DEALER, keeps[DEALER]]
    return float(deal.pone_wins[finish.pone_needs, finish.dealer_needs, pone_points, dealer_points])
