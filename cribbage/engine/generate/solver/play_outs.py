"""Plays pairs of keeps through a solved deal, and notes what the solution says at each choice.

A play-out goes down the tree from node to node until it comes to a leaf: someone pegs out, or only
the *last choice* is left, when the *chooser* holds two cards and the other player one or none. The
solution's values are sums over the opponent's hands, each weighted by its *reach*, which is how
likely it is to have been kept and played so. A play-out keeps track of both players' reach, so as
to turn those sums into chances.

*Pone* leads and the *dealer* replies, and each is known by their *place*, 0 or 1. A *hand* is a set
of ranks, known by its number among the sets of its size, and a *keep* is a hand of four.

`COPIES[size, hand, rank]` counts a hand's cards of a rank. `WITH_CARD[size, rank, hand]` and
`WITHOUT_CARD[size, rank, hand]` give the hand with one such card more or fewer.
"""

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
from cribbage.engine.generate.solver.play_state import (
    NO_CARD,
    PlayState,
    after,
    at_the_lead,
    fits,
    is_won,
)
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
    """Play one pair of keeps, and write each of its choices into `choices` from that `row` on.

    Return the next free row. `draws` and `slip` pick the cards, as `play_keeps` says.
    """
    piles, deal, tree, solution = solved
    nodes = tree.nodes
    # Before any card is played, a keep's reach is how much its player likes to keep it.
    reach = [deal.likings[PONE], deal.likings[DEALER]]
    state = at_the_lead(piles, deal.needs)
    kind = NODE
    node = ROOT
    while kind == NODE:
        place = state.place
        card_count = play.cards[place]
        ranks_that_fit = nodes.ranks_that_fit[node]
        playable = np.flatnonzero(COPIES[card_count, play.held[place], :ranks_that_fit])
        if len(playable) == 0:
            action = PASS
            reach[place] = passing_only(reach[place], card_count, ranks_that_fit)
        else:
            policy = policy_from(entries(nodes, solution.policy.at_nodes, node), card_count, ZERO)
            action = playable[0]
            if len(playable) > 1:
                rests = WITHOUT_CARD[card_count, :, play.held[place]]
                chances = np.array([policy[rank, rests[rank]] for rank in playable])
                wins = _card_wins(solved, play, node, playable, reach[1 - place])
                _write_choice(choices, row, play, place, wins, chances)
                row += 1
                action = playable[_drawn(chances, slip, draws[place, HAND_SIZE - card_count])]
            reach[place] = reach_after_card(reach[place], policy, card_count)[action]
        state = _act(piles, state, play, action)
        kind = nodes.child_kind[node, action]
        node = nodes.child[node, action]

    if kind == LAST_CHOICE:
        return _note_last_choice(choices, row, solved, play, state, node, reach)
    return row


@compiled
def _drawn(chances: Array, slip: float, draw: float) -> int:
    """Return the index of the card that a random `draw` from 0 to 1 picks by its `chances`.

    With the chance `slip`, every card is equally likely instead.
    """
    with_slips = (1 - slip) * chances + slip / len(chances)
    return int(np.searchsorted(with_slips.cumsum()[:-1], draw))


@compiled_inner
def _act(piles: Piles, state: PlayState, play: _PlayOut, action: int) -> PlayState:
    """Have the player whose turn it is take that action in the play-out. Return the new state."""
    turn = 0
    while play.history[turn] != NO_ACTION:
        turn += 1
    play.history[turn] = action
    if action != PASS:
        place = state.place
        card_count = play.cards[place]
        play.held[place] = WITHOUT_CARD[card_count, action, play.held[place]]
        play.played[place] = WITH_CARD[HAND_SIZE - card_count, action, play.played[place]]
        play.cards[place] = card_count - 1
    return after(piles, state, action)


@compiled
def _card_wins(
    solved: Solved, play: _PlayOut, node: int, playable: Array, opponents_reach: Array
) -> Array:
    """Return the chance of winning with each playable rank, for the player to act at that node."""
    nodes = solved.tree.nodes
    place = nodes.place[node]
    values = entries(nodes, solved.solution.action_values, node)  # [rank, rest of the hand]
    rests = WITHOUT_CARD[play.cards[place], :, play.held[place]]
    whole_weight = _opponents_weight(solved.deal, play, place, opponents_reach)
    return np.array(
        [_as_seen_by(place, values[rank, rests[rank]] / whole_weight) for rank in playable]
    )


@compiled_inner
def _write_choice(
    choices: Choices, row: int, play: _PlayOut, place: int, wins: Array, policy: Array
) -> None:
    """Write one choice into that row: what its player knows, and each card's win and policy."""
    choices.keep[row] = play.keep[place]
    for turn in range(_LONGEST):
        choices.history[row, turn] = play.history[turn]
    for column in range(len(wins)):
        choices.wins[row, column] = wins[column]
        choices.policy[row, column] = policy[column]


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
    reach: list[Array],
) -> int:
    """Play on to the last choice, and write it into that row. Return the next free row."""
    piles, deal, _, solution = solved
    chooser = PONE if play.cards[PONE] == 2 else DEALER
    other_reach = reach[1 - chooser].copy()
    state = _play_to_last_choice(piles, state, play, chooser, other_reach)
    low, high = TWO_CARDS[play.held[chooser]]
    # It is no choice after all if the game is over, the cards are a pair, or only the lower fits.
    if is_won(state) or low == high or not fits(piles, state, high):
        return row

    low_first = _last_choice_value(piles, deal, state, play, low, high, other_reach)
    high_first = _last_choice_value(piles, deal, state, play, high, low, other_reach)
    wins = np.array([_as_seen_by(chooser, low_first), _as_seen_by(chooser, high_first)])
    # The solution has a policy only for a choice that is made with a card still hidden.
    if play.cards[1 - chooser] > 0:
        weights = solution.policy.at_last_choices[leaf]
        low_share = float(option_shares(weights, play.held[chooser])[0])
    elif abs(wins[0] - wins[1]) < _A_TIE:
        low_share = 0.5
    else:
        low_share = 1.0 if wins[0] > wins[1] else 0.0
    _write_choice(choices, row, play, chooser, wins, np.array([low_share, 1 - low_share]))
    return row + 1


@compiled
def _opponents_weight(deal: Deal, play: _PlayOut, place: int, reach: Array) -> float:
    """Return the whole weight of the opponent's hands, over which a player's values are summed."""
    opponent = 1 - place
    cards = play.cards[opponent]
    # The player's whole keep and the opponent's cards so far are drawn along with each hand.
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
        return _pone_chance_at_finish(piles, deal, state, keeps, first, second, NO_CARD)

    # Each rank that the other player's last card may have is weighed by how many are left.
    seen = COPIES[HAND_SIZE, keeps[chooser]] + COPIES[HAND_SIZE - 1, play.played[other]]
    weights = other_reach * np.maximum(deal.unseen - seen, 0)
    total = 0.0
    for card in range(RANK_COUNT):
        keeps[other] = WITH_CARD[HAND_SIZE - 1, card, play.played[other]]
        total += weights[card] * _pone_chance_at_finish(
            piles, deal, state, keeps, first, second, card
        )
    return float(total / weights.sum())


@compiled_inner
def _pone_chance_at_finish(
    piles: Piles,
    deal: Deal,
    state: PlayState,
    keeps: Array,
    first: int,
    second: int,
    other_card: int,
) -> float:
    """Return pone's chance when those last cards are played out and those keeps are counted."""
    finish = play_out(piles, state, state.place, first, second, other_card)
    pone_points = deal.points[PONE, keeps[PONE]]
    dealer_points = deal.points[DEALER, keeps[DEALER]]
    return float(deal.pone_wins[finish.pone_needs, finish.dealer_needs, pone_points, dealer_points])
