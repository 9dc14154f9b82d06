"""How often a sound player plays each card, for those that it has played and those to come."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import HOLDINGS, RANK_COUNT, Array, numbered
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.piles import Hands, Piles, Public
from cribbage.engine.expert.shows import POINTS

LOOSENESS = 0.2
"""In points: a card that is so much worse is played e times less often. The network's worths are
out by about as much, and a tighter play would be read into a hand that does not follow it."""
SLIP = 0.004
"""How often a card is picked at random. So any hand that the rules allow keeps some weight."""
_AT_ONCE = 512
"""Rows. So many fit in the processor's cache."""


class Policy(NamedTuple):
    piles: Piles
    model: Model

    def chances(self, public: Public, node: Array, hands: Hands) -> tuple[Array, Array]:
        """By [column, row]: an action and its chance. A row's `node` is its place in `public`."""
        actions, legal = self.piles.actions(public.pile.take(node), hands.held)
        chances, choosing = legal.astype(np.float32), np.flatnonzero(legal[1])
        if len(choosing):
            ranks, legal = np.minimum(actions[:, choosing], RANK_COUNT - 1), legal[:, choosing]
            worths, row = self._worths(public, node.take(choosing), hands.take(choosing))
            worths = np.where(legal, worths.take(row * RANK_COUNT + ranks), -np.inf)
            odds = np.exp((worths - worths.max(axis=0)) / LOOSENESS)
            sound, any_card = odds / odds.sum(axis=0), legal / legal.sum(axis=0)
            chances[:, choosing] = (1 - SLIP) * sound + SLIP * any_card
        return actions, chances

    def _worths(self, public: Public, node: Array, hands: Hands) -> tuple[Array, Array]:
        """By rank for each distinct row, and which of those each row is."""
        nodes, node = numbered(node)
        read, need, pegs_out = self.model.read_play(self.piles, public.take(nodes))
        shape, worths = (len(nodes), len(HOLDINGS), POINTS), []
        distinct, row = np.unique(np.ravel_multi_index((node, *hands), shape), return_inverse=True)
        for start in range(0, len(distinct), _AT_ONCE):
            at, held, points = np.unravel_index(distinct[start : start + _AT_ONCE], shape)
            some = read.take(at, axis=0), need.take(at), pegs_out.take(at, axis=0)
            worths.append(self.model.card_worths(*some, Hands(held, points)))
        return np.concatenate(worths), row
