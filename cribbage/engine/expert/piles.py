"""The rules of the play as state machines, which arrays can follow by look-up."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, CHOICES, PASS, PLACE, Array

ILLEGAL = -1
OVER = 0
"""The position after the play, where both players pass for ever."""


class Piles(NamedTuple):
    """The pile, by [pile, rank]. The empty pile is the last state."""

    step: Array
    points: Array
    counts: Array

    @property
    def empty(self) -> int:
        return len(self.step) - 1

    def fitting(self, pile: Array) -> Array:
        """[row, rank]: whether it can be played."""
        return np.asarray(self.step[pile] != ILLEGAL)


class Positions(NamedTuple):
    """The play between two, by [position, action]. The opening lead is the last state.

    A position is the pile, the goes and how many cards are left, from the side of the one to act.
    Turns strictly alternate, because a player who cannot play takes the action PASS.
    """

    step: Array
    points: Array
    first_slot: Array
    """[position]: where its slots begin, one for each holding that the last player may have."""

    @property
    def start(self) -> int:
        return len(self.step) - 1

    def slot(self, position: Array | int, held: Array) -> Array:
        return np.asarray(self.first_slot.take(position) + PLACE.take(held))

    def actions(self, position: Array, held: Array) -> tuple[Array, Array]:
        """By [column, row]: an action, and whether it is legal. With no card to play, it passes."""
        actions = CHOICES.take(held, axis=1)
        legal = self.step.take(position * ACTIONS + actions) != ILLEGAL
        actions[0], legal[0] = np.where(legal[0], actions[0], PASS), True
        return actions, legal
