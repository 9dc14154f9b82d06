"""Lays out every way that the play of one deal can go, as the whole table sees it.

A *history* is the actions so far, each a rank played or a pass. It is a *node* if the play goes on.
It is a *leaf* if pone has pegged out, or if only the *last choice* is left, when one player holds
two cards and the other one or none. Every value in the tree is pone's chance of winning, so the
dealer's pegging out adds nothing and needs no leaf.

A pair of hands is as likely as the number of *ways* to draw their cards, so each leaf stores those.
*Pone* leads and the *dealer* replies, and each is known by their *place*, 0 or 1. A *hand* is a set
of ranks, known by its number among the sets of its size, and a *keep* is a hand of four.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import PASS, RANK_COUNT
from cribbage.engine.expert.piles import ILLEGAL, Piles, PublicState
from cribbage.engine.generate.solver import last_choice
from cribbage.engine.generate.solver.deal import Deal
from cribbage.engine.generate.solver.hands import (
    COPIES,
    DEALER,
    DRAWS,
    HAND_COUNT,
    PONE,
    WITH_CARD,
    ordered_draws,
)
from cribbage.rules.scoring import HAND_SIZE

ROOT = 0
NO_CHILD, NODE, PEG_OUT, LAST_CHOICE = range(4)
"""What an action leads to."""


class Nodes(NamedTuple):
    """The histories at which the play goes on. The first axis of each array is the node."""

    place: Array
    """The player who acts."""
    cards: Array
    """How many cards that player holds."""
    ranks_that_fit: Array
    """How many ranks, from the ace up, can be played. It is 0 if the player must pass."""
    start: Array
    """Where its entries begin in an array that has one for each action of each hand at each node.
    They are in order of the rank played, and then of the rest of the hand."""
    child_kind: Array
    """[node, action]"""
    child: Array
    """[node, action]: its number among the nodes or leaves of that kind."""


class PegOuts(NamedTuple):
    """The leaves at which pone has pegged out. Those with the same unseen cards share one."""

    ways: Array
    """Each leaf's matrix of the ways to draw [pone's hand, the dealer's], flat and end to end."""
    start: Array
    """[leaf]: where its matrix begins."""
    ways_played: Array
    """[leaf]: the ways to draw the cards already played."""


class LastChoices(NamedTuple):
    """The leaves at which only the last choice is left."""

    table: Array
    """[leaf]: the number of its table. Many histories lead to the same position."""
    payoffs: Array
    """[table, other card, option and hand], from `last_choice.payoff_tables`."""
    chooser: Array
    """[table]"""
    ways_played: Array
    """[table]: the ways to draw the cards already played."""


class Tree(NamedTuple):
    """The whole play of one deal."""

    nodes: Nodes
    peg_outs: PegOuts
    last_choices: LastChoices


class _Histories(NamedTuple):
    """Some histories, while the tree is being built. The last axis of each array is the history."""

    public: PublicState
    played: Array
    """[place, history]: the cards that the player has played, as a hand."""
    lowest: Array
    """[place, history]: the lowest rank that the player may hold, going by their passes."""

    def take(self, rows: Array) -> "_Histories":
        """Return those histories only."""
        return _Histories(self.public.take(rows), self.played[:, rows], self.lowest[:, rows])

    def copies_played(self) -> Array:
        """Return how many cards have been played, by [history, rank]."""
        return np.asarray(COPIES[HAND_SIZE - self.public.cards_left, self.played].sum(axis=0))


def build(piles: Piles, deal: Deal) -> Tree:
    """Return the tree of a deal. It is grown a level at a time, from the lead."""
    needs = np.array(deal.needs)[:, None]
    lead = PublicState.at_the_lead(piles, 2, needs, np.array([deal.starter]))
    level = _Histories(lead, played=np.zeros((2, 1), int), lowest=np.zeros((2, 1), int))
    found: dict[int, list[_Histories]] = {NODE: [level], PEG_OUT: [], LAST_CHOICE: []}
    edges = []  # For each level: every action's node, the action, and the kind of its child.
    first_node = 0
    while len(level.public.place):
        parents, actions = np.nonzero(_possible_actions(piles, deal, level))
        children = _after(piles, level.take(parents), actions)
        kinds = _kinds(children.public)
        edges.append(np.stack([first_node + parents, actions, kinds]))
        for kind, histories in found.items():
            histories.append(children.take(np.flatnonzero(kinds == kind)))
        first_node += len(level.public.place)
        level = found[NODE][-1]

    peg_outs, peg_out_numbers = _peg_outs(deal, _joined(found[PEG_OUT]))
    nodes = _nodes(piles, _joined(found[NODE]), np.hstack(edges), peg_out_numbers)
    return Tree(nodes, peg_outs, _last_choices(piles, deal, _joined(found[LAST_CHOICE])))


def _ranks_that_fit(piles: Piles, public: PublicState) -> Array:
    """Return how many ranks can be played on each pile. They are always the lowest ones."""
    return np.asarray((piles.step[public.pile, :RANK_COUNT] != ILLEGAL).sum(axis=1))


def _possible_actions(piles: Piles, deal: Deal, level: _Histories) -> Array:
    """Return whether any hand could take each action, by [history, action]."""
    # This index picks the player to act from any array by [place, history].
    acting = (level.public.place, np.arange(len(level.public.place)))
    has_cards = level.public.cards_left[acting] > 0
    fitting = _ranks_that_fit(piles, level.public)
    ranks = np.arange(RANK_COUNT)
    may_hold = (ranks >= level.lowest[acting][:, None]) & (level.copies_played() < deal.unseen)
    may_play = has_cards[:, None] & may_hold & (ranks < fitting[:, None])
    # A player with cards can pass only if some rank does not fit.
    may_pass = ~has_cards | (fitting < RANK_COUNT)
    return np.column_stack([may_play, may_pass])


def _after(piles: Piles, before: _Histories, actions: Array) -> _Histories:
    """Return each history with its action added."""
    public = before.public
    played = before.played.copy()
    lowest = before.lowest.copy()

    plays = np.flatnonzero(actions != PASS)
    playing = (public.place[plays], plays)
    cards_played = HAND_SIZE - public.cards_left[playing]
    played[playing] = WITH_CARD[cards_played, actions[plays], played[playing]]

    # A pass shows that every card in the hand is too big for this pile.
    passes = np.flatnonzero(actions == PASS)
    passing = (public.place[passes], passes)
    lowest[passing] = np.maximum(lowest[passing], _ranks_that_fit(piles, public)[passes])
    return _Histories(public.after(piles, actions), played, lowest)


def _kinds(public: PublicState) -> Array:
    """Return what kind of node or leaf each history is."""
    kinds = np.full(len(public.place), NODE)
    is_last_choice = (public.cards_left.max(axis=0) == 2) & (public.cards_left.min(axis=0) <= 1)
    kinds[is_last_choice] = LAST_CHOICE
    kinds[public.needs[PONE] <= 0] = PEG_OUT
    kinds[public.needs[DEALER] <= 0] = NO_CHILD
    return kinds


def _joined(levels: list[_Histories]) -> _Histories:
    """Return the histories of all the levels, end to end."""
    by_field = zip(*(level.public for level in levels), strict=True)
    return _Histories(
        public=PublicState(*(np.concatenate(arrays, axis=-1) for arrays in by_field)),
        played=np.hstack([level.played for level in levels]),
        lowest=np.hstack([level.lowest for level in levels]),
    )


def _nodes(piles: Piles, histories: _Histories, edges: Array, peg_out_numbers: Array) -> Nodes:
    """Return the nodes, given their `edges` as rows of parents, actions and kinds of child.

    `peg_out_numbers` has the leaf of each edge on which pone pegs out.
    """
    public = histories.public
    count = len(public.place)
    parents, actions, kinds = edges
    child_kind = np.full((count, PASS + 1), NO_CHILD, np.int8)
    child_kind[parents, actions] = kinds

    # Children of each kind were found in the order of these edges. The root is nobody's child.
    children = np.zeros(len(kinds), int)
    children[kinds == NODE] = np.arange(1, count)
    children[kinds == PEG_OUT] = peg_out_numbers
    children[kinds == LAST_CHOICE] = np.arange(np.count_nonzero(kinds == LAST_CHOICE))
    child = np.zeros((count, PASS + 1), int)
    child[parents, actions] = children

    acting = (public.place, np.arange(count))
    cards = public.cards_left[acting].astype(np.int64)
    fitting = _ranks_that_fit(piles, public)
    must_pass = (cards == 0) | (fitting <= histories.lowest[acting])
    fitting[must_pass] = 0
    # A node has an entry for each rank that fits, with each hand that may be left after it.
    start = np.append(0, np.cumsum(fitting * HAND_COUNT[cards - 1]))
    return Nodes(
        place=public.place,
        cards=cards,
        ranks_that_fit=fitting,
        start=start,
        child_kind=child_kind,
        child=child,
    )


def _distinct(keys: list[Array]) -> tuple[Array, Array]:
    """Group the histories that agree in all of the `keys`, each of which is an array by history.

    Return one history from each group, and the group of every history.
    """
    packed = np.ravel_multi_index(keys, [key.max(initial=0) + 1 for key in keys])
    _, first_of_group, group_of_history = np.unique(packed, return_index=True, return_inverse=True)
    # In the order of their first use, the large tables are more often read from the cache.
    by_first_use = first_of_group.argsort()
    return first_of_group[by_first_use], by_first_use.argsort()[group_of_history]


def _peg_outs(deal: Deal, histories: _Histories) -> tuple[PegOuts, Array]:
    """Return the leaves for the histories in which pone has pegged out, and each history's leaf.

    Pone has won whatever is still held. So all that a leaf needs is how likely each pair of hands
    is, which depends only on the cards that are gone and on how many each player holds.
    """
    gone_by_rank = list(histories.copies_played().T)
    one_of_each, leaf_of_history = _distinct([*gone_by_rank, *histories.public.cards_left])
    leaves = histories.take(one_of_each)
    gone = leaves.copies_played()  # [leaf, rank]

    matrices = []
    for leaf, (pone_cards, dealer_cards) in enumerate(leaves.public.cards_left.T):
        matrices.append(_ways_to_draw(deal.unseen - gone[leaf], pone_cards, dealer_cards).ravel())
    no_matrix = np.zeros(0, np.uint16)  # At some scores pone cannot peg out at all.
    peg_outs = PegOuts(
        ways=np.concatenate([no_matrix, *matrices]),
        start=np.cumsum([0, *map(len, matrices)]),
        ways_played=ordered_draws(deal.unseen, gone).astype(np.float32),
    )
    return peg_outs, leaf_of_history


def _ways_to_draw(unseen: Array, pone_cards: int, dealer_cards: int) -> Array:
    """Return the ways to draw [pone's hand, the dealer's hand] of those sizes from `unseen`."""
    pone_copies = COPIES[pone_cards, : HAND_COUNT[pone_cards]]
    dealer_copies = COPIES[dealer_cards, : HAND_COUNT[dealer_cards]]
    ways = np.ones((len(pone_copies), len(dealer_copies)), np.uint16)
    # The ways are a product over the ranks, of those to draw both hands' cards of that rank.
    for rank, cards in enumerate(unseen):
        # [cards of this rank in pone's hand, the dealer's hand]
        by_pone_copies = DRAWS[cards, np.arange(HAND_SIZE + 1)[:, None] + dealer_copies[:, rank]]
        ways *= by_pone_copies.astype(np.uint16)[pone_copies[:, rank]]
    return ways


def _last_choices(piles: Piles, deal: Deal, histories: _Histories) -> LastChoices:
    """Return the leaves for the histories in which only the last choice is left.

    Histories that have the same cards played, in any order, and leave the play in the same state,
    are one *position*, and share its table of results.
    """
    public = histories.public
    follows_pass = (public.actions[0] == PASS).astype(int)
    state = [public.place, public.pile, follows_pass, *public.needs]
    examples, table = _distinct([*histories.played, *public.cards_left, *state])
    positions = histories.take(examples)
    copies_played = positions.copies_played()
    unseen = deal.unseen - copies_played
    return LastChoices(
        table=table,
        payoffs=last_choice.payoff_tables(piles, deal, positions.public, positions.played, unseen),
        chooser=positions.public.cards_left.argmax(axis=0),
        ways_played=ordered_draws(deal.unseen, copies_played).astype(np.float32),
    )
