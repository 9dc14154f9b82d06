"""The small neural network that rates a card at a table of three or four."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.policy import ILLEGAL
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT


class Piles(NamedTuple):
    """The pile as a state machine. The empty pile is the last state."""

    step: Array
    points: Array
    counts: Array

    @property
    def empty(self) -> int:
        return len(self.step) - 1

    def fitting(self, pile: Array) -> Array:
        """[row, rank]: whether it can be played."""
        return np.asarray(self.step[pile] != ILLEGAL)


def _one_of(values: Array, size: int) -> Array:
    return np.eye(size, dtype=np.float32)[values].reshape(len(values), -1)


class Public:
    """What the whole table has seen of the play, in many deals at once.

    Seats are numbered from the dealer's left, so the dealer is the last.
    """

    def __init__(self, piles: Piles, deals: int, players: int) -> None:
        self._piles, self._players, self._every = piles, players, np.arange(deals)
        self.pile = np.full(deals, piles.empty)
        self.seat = np.full(deals, players - 1)
        """Who is playing, or has just played."""
        self.played = np.zeros((deals, players, RANK_COUNT), np.int8)
        self._lacks = np.zeros(self.played.shape, bool)
        """The ranks that a seat would have played by now: it said go, or let their points pass."""
        self._gone = np.zeros((deals, players), bool)

    def circle(self) -> tuple[Array, Array]:
        """An index of [deal, seat] that goes round from the left of `seat` to `seat` itself."""
        steps = np.arange(1, self._players + 1)
        return self._every[:, None], (self.seat[:, None] + steps) % self._players

    def pass_to(self, seat: Array, restarts: Array) -> None:
        """The turn moves on. The seats in between could not play, and at a restart nobody could."""
        skipped = (seat - self.seat - 1) % self._players
        passed = (np.arange(self._players) < skipped[:, None]) | restarts[:, None]
        self._lacks[self.circle()] |= passed[:, :, None] & self._piles.fitting(self.pile)[:, None]
        self._gone[self.circle()] |= passed
        self._gone[restarts], self.pile[restarts], self.seat = False, self._piles.empty, seat

    def play(self, rank: Array) -> Array:
        """Play a card from `seat`, and give its points."""
        offered = self._piles.points[self.pile]
        points: Array = offered[self._every, rank]
        self._lacks[self._every, self.seat] |= offered > points[:, None]
        self.played[self._every, self.seat, rank] += 1
        self.pile = self._piles.step[self.pile, rank]
        return points

    def features(self, deal: Array, rank: Array, hand: Array, unseen: Array) -> Array:
        """Describe each `deal` as it would stand once `seat` had played `rank`.

        `hand` and `unseen` count that seat's cards, and those hidden from it, by [deal, rank].
        """
        piles, circle = self._piles, self.circle()
        others = circle[0], circle[1][:, :-1]
        played, gone = self.played[others], self._gone[others]
        left = HAND_SIZE - played.sum(axis=2)
        holds = unseen[:, None] * ~self._lacks[others]
        holds = holds * (3 * left / np.maximum(holds.sum(axis=2), 4))[:, :, None].astype(np.float32)
        next_seat = ((left > 0) & ~gone).argmax(axis=1)
        table = [
            unseen / 4,
            holds,
            played * (left > 0)[:, :, None],
            _one_of(left, HAND_SIZE + 1),
            gone,
        ]

        after = piles.step[self.pile[deal], rank]
        card = _one_of(rank, RANK_COUNT)
        rest, fits = hand[deal] - card, piles.fitting(after)
        replies = piles.points[after] * np.float32(1 / 3)
        columns = [
            np.concatenate([part.reshape(len(left), -1) for part in table], 1, dtype=np.float32)[
                deal
            ],
            _one_of(piles.counts[after], MAX_COUNT + 1),
            card,
            rest,
            rest * fits,
            rest * replies,
            holds[deal, next_seat[deal]] * replies,
            np.einsum("osr,or->os", holds[deal], replies),
            np.einsum("osr,or->os", holds[deal], fits) / 3,
        ]
        return np.concatenate(columns, axis=1, dtype=np.float32)


def activations(layers: list[Array], inputs: Array) -> list[Array]:
    """Each layer's output. The last row of a layer is its bias; the last output is in points."""
    outputs = [inputs]
    for depth, layer in enumerate(layers, 1):
        summed = outputs[-1] @ layer[:-1] + layer[-1]
        outputs.append(np.maximum(summed, 0) if depth < len(layers) else summed[:, 0])
    return outputs
