"""The quick two-player pegging policy, applied to many positions at once.

The expert uses it as its model of the opponent and of its own later cards. A position is what
both players can see, from the side of the one to act. Turns strictly alternate, because a player
who cannot play takes the action PASS.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, CHOICES, LESS, PASS, PLACE, SIZE, Array

OVER = 0
"""The position after the play, where both players pass for ever."""
ILLEGAL = -1
TEMPERATURE = 0.3
"""In self-play, a card that looks this many points worse is played e times less often."""
_NEVER = np.float32(-1e4)
_PEGS_OUT = np.float32(50)
_REST = PLACE[np.take_along_axis(LESS, CHOICES.T, axis=1).T]


class Piles(NamedTuple):
    """The pile as a state machine, by [pile, rank]. The empty pile is the last state."""

    step: Array
    points: Array
    counts: Array

    @property
    def empty(self) -> int:
        return len(self.step) - 1

    def fitting(self, pile: Array) -> Array:
        """[row, rank]: whether it can be played."""
        return np.asarray(self.step[pile] != ILLEGAL)


class Options(NamedTuple):
    """Arrays of [choice, row]."""

    actions: Array
    slots: Array
    """Where the policy keeps what it expects after that action."""
    worth: Array

    @property
    def legal(self) -> Array:
        return self.worth > _NEVER / 100

    def chances(self, temperature: float) -> Array:
        """How often each action is taken."""
        odds = np.exp(np.maximum((self.worth - self.worth.max(axis=0)) / temperature, -30))
        chances: Array = odds / odds.sum(axis=0)
        return chances


def best_of(values: Array, worth: Array) -> Array:
    """Each row's value at its first greatest worth. Much quicker than argmax on a short axis."""
    value, most = values[0], worth[0]
    for other, other_worth in zip(values[1:], worth[1:], strict=True):
        value = np.where(other_worth > most, other, value)
        most = np.maximum(most, other_worth)
    return np.asarray(value)


@dataclass
class Policy:
    step: Array
    """[position, action]: the position that follows, or ILLEGAL."""
    points: Array
    """[position, action]: what the action pegs."""
    first_slot: Array
    """[position]: where its slots begin, one for each holding that the last player may have."""
    gain: Array
    """[slot]: the points that the last player goes on to peg."""
    loss: Array
    """[slot]: the points that the other goes on to peg."""

    @property
    def start(self) -> int:
        return len(self.step) - 1

    @cached_property
    def _slot_after(self) -> Array:
        return np.where(self.step == ILLEGAL, 0, self.first_slot[self.step]).astype(np.int32)

    @cached_property
    def _reward(self) -> Array:
        return np.where(self.step == ILLEGAL, _NEVER, self.points).astype(np.float32)

    def lowest(self, position: Array, held: Array) -> tuple[Array, Array]:
        """Each row's lowest card if it fits, else PASS; and the rows that have another choice."""
        base = position * ACTIONS
        lowest = CHOICES[0].take(held)
        action = np.where(self.step.take(base + lowest) == ILLEGAL, PASS, lowest)
        return action, np.flatnonzero(self.step.take(base + CHOICES[1].take(held)) != ILLEGAL)

    def options(
        self, position: Array, held: Array, lean: Array | float = 0.0, needs: Array | None = None
    ) -> Options:
        """Rate every card of rows that have a choice.

        `lean` runs from -1 (only the opponent's points matter) to 1 (only one's own). A card
        that pegs what the player `needs` beats any other.
        """
        columns = SIZE[held.min()]
        actions = CHOICES[:columns].take(held, axis=1)
        moves = position * ACTIONS + actions
        slots = self._slot_after.take(moves) + _REST[:columns].take(held, axis=1)
        reward = self._reward.take(moves)
        worth = (1 + lean) * (reward + self.gain.take(slots)) - (1 - lean) * self.loss.take(slots)
        if needs is not None:
            worth += _PEGS_OUT * (reward >= needs)
        return Options(actions, slots, worth)
