"""How often a sound player plays each card, which explains past cards and foretells the rest.

The model's network gives each card a *worth* in points, and the chances are a softmax of those. An
*action* is a rank played, or PASS. Many hands are asked about at once, one to a *row*, and each has
a *column* for each of its distinct ranks.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array, distinct_keys
from cribbage.engine.expert.distributions import POINTS
from cribbage.engine.expert.holdings import HOLDINGS, RANK_COUNT
from cribbage.engine.expert.model import Model
from cribbage.engine.expert.piles import Hands, Piles, PublicState

TEMPERATURE = 0.2
"""In points: a card that is so much worse is played e times less often. The network's worths are
out by about as much, and a tighter play would be read into a hand that does not follow it."""
SLIP = 0.004
"""How often a card is picked at random. So any hand that the rules allow keeps some weight."""
_ROWS_AT_ONCE = 512
"""So many fit in the processor's cache."""


class PeggingPolicy(NamedTuple):
    """A sound player's way of playing their cards."""

    piles: Piles
    models: list[tuple[float, Model]]
    """Each has a share, and a card's worth is the mean of theirs. There is seldom more than one."""

    def chances(self, public: PublicState, state: Array, hands: Hands) -> tuple[Array, Array]:
        """Return each hand's actions and how often it takes each, both by [column, row].

        A row is one hand, and `state[row]` says which of the states in `public` it is in.
        """
        actions, is_legal = self.piles.actions(public.pile.take(state), hands.held)
        chances = is_legal.astype(np.float32)
        # The network is asked only about the rows that have a second legal card.
        choosing = np.flatnonzero(is_legal[1])
        if len(choosing) == 0:
            return actions, chances

        is_legal = is_legal[:, choosing]
        # A column that is only padding is given any rank, and is masked as illegal below.
        ranks = np.minimum(actions[:, choosing], RANK_COUNT - 1)
        by_rank, case = self._worths(public, state.take(choosing), hands.take(choosing))
        worths = np.where(is_legal, by_rank.take(case * RANK_COUNT + ranks), -np.inf)
        odds = np.exp((worths - worths.max(axis=0)) / TEMPERATURE)
        sound = odds / odds.sum(axis=0)
        at_random = is_legal / is_legal.sum(axis=0)
        chances[:, choosing] = (1 - SLIP) * sound + SLIP * at_random
        return actions, chances

    def _worths(self, public: PublicState, state: Array, hands: Hands) -> tuple[Array, Array]:
        """Return the cards' worths by [case, rank], and the case of each row.

        Many rows have the same state and hand. They are one case, which the network rates once.
        """
        states_used, state = distinct_keys(state)
        states = public.take(states_used)
        # A case is packed into one number, so that the distinct ones can be found.
        shape = (len(states_used), len(HOLDINGS), POINTS)
        keys = np.ravel_multi_index((state, hands.held, hands.points), shape)
        cases, case_of_row = np.unique(keys, return_inverse=True)
        worths = np.zeros((len(cases), RANK_COUNT), np.float32)
        for share, model in self.models:
            play = model.encode_play(self.piles, states)
            for start in range(0, len(cases), _ROWS_AT_ONCE):
                some = slice(start, start + _ROWS_AT_ONCE)
                their_states, held, points = np.unravel_index(cases[some], shape)
                worths[some] += share * model.card_worths(
                    play.take(their_states), Hands(held, points)
                )
        return worths, case_of_row
