"""How a sound player pegs at two seats: a small network that self-play for wins has trained.

It is the expert's one model of the opponent, for the cards that it has played and those to come.
It weighs each card's prospects by what each side needs, and by what its own hand will count.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, CHOICES, LESS, RANK_COUNT, SIZE, Array
from cribbage.engine.expert.network import SCALE, activations, one_of, side_by_side
from cribbage.engine.expert.piles import OVER, Positions
from cribbage.engine.expert.two_players.stakes import STEPS, Stakes
from cribbage.rules.scoring import HAND_SIZE

POINT_STEPS, CHANCE_STEPS = 16, 64
"""A prospect is a byte, with so many steps to a point, or to a certainty."""
_A_STEP = np.float32(1 / 32)
"""As an input."""
INPUTS = 67
REPLY, ANSWER, COUNTER = (slice(2 + STEPS * at, 2 + STEPS * (at + 1)) for at in range(3))
"""The prospects of a card are the points that its player goes on to peg, and the other's. Then the
chances of pegging at least 1, 2 and so on: with the reply, with an answer to a reply that pegs
nothing, and with an answer to one that pegs. Last come the chances of a go, each way."""
_SURE = np.float32(60)
"""In log odds: enough to settle a choice."""
_AT_ONCE = 2000
"""Rows. So many fit in the processor's cache."""


class Hands(NamedTuple):
    """One player's, in several deals or as it may be in one."""

    held: Array
    points: Array
    """What it will count."""

    def take(self, rows: Array) -> "Hands":
        return Hands(self.held.take(rows), self.points.take(rows))

    def after(self, action: Array | int) -> "Hands":
        return Hands(LESS.take(self.held * ACTIONS + action), self.points)


class Public(NamedTuple):
    """Where the play stands, in several deals."""

    position: Array
    needs: Array
    """[role, deal]"""

    def take(self, deals: Array) -> "Public":
        return Public(self.position.take(deals), self.needs.take(deals, axis=1))

    def after(
        self, positions: Positions, role: int, action: Array, stinkhole: bool = False
    ) -> "Public":
        move, needs = self.position * ACTIONS + action, self.needs.copy()
        needs[role] -= positions.points.take(move)
        if stinkhole:  # Only a go pegs on a pass.
            needs[role, (action == RANK_COUNT) & (needs[role] == 0)] = 1
        return Public(np.where(needs[role] > 0, positions.step.take(move), OVER), needs)


class Options(NamedTuple):
    """The cards that some rows can play, one after another."""

    column: Array
    """Its place in `CHOICES`."""
    row: Array
    inputs: Array
    wins: Array
    """Whether it pegs out."""
    point: Array
    """[row]: about what a point is worth there."""

    def chances(self, scores: Array) -> Array:
        """[column, row], from the network's score for each."""
        table = np.full((len(CHOICES), len(self.point)), -np.inf, np.float32)
        table[self.column, self.row] = scores + _SURE * self.wins
        odds = np.exp(np.maximum(table - table.max(axis=0), -_SURE)) * np.isfinite(table)
        return np.asarray(odds / odds.sum(axis=0))


class Policy(NamedTuple):
    positions: Positions
    prospects: Array
    """[slot, prospect]"""
    stakes: Stakes
    layers: list[Array]
    looseness: float = 1
    """The network's log odds are divided by this."""
    slip: float = 0.004
    """How often a card is picked at random. So any hand that the rules allow keeps some weight."""

    def chances(self, public: Public, role: int, hands: Hands) -> tuple[Array, Array]:
        """By [column, row]: an action and its chance."""
        actions, legal = self.positions.actions(public.position, hands.held)
        chances, choosing = legal.astype(np.float32), np.flatnonzero(legal[1])
        for start in range(0, len(choosing), _AT_ONCE):
            rows = choosing[start : start + _AT_ONCE]
            options = self.options(public.take(rows), role, hands.take(rows))
            sound = options.chances(
                activations(self.layers, options.inputs)[-1][:, 0] / self.looseness
            )
            any_card = chances[:, rows] / chances[:, rows].sum(axis=0)
            chances[:, rows] = (1 - self.slip) * sound + self.slip * any_card
        return actions, chances

    def options(self, public: Public, role: int, hands: Hands) -> Options:
        """For rows that have a choice."""
        positions, (need, their_need) = self.positions, public.needs[[role, 1 - role]]
        actions, legal = positions.actions(public.position, hands.held)
        column, row = np.nonzero(legal)
        rank, held = actions[column, row], hands.held.take(row)
        move = public.position.take(row) * ACTIONS + rank
        now, after = positions.points.take(move), positions.step.take(move)
        prospects = self.prospects.take(positions.slot(after, LESS.take(held * ACTIONS + rank)), 0)
        prospects = prospects * _A_STEP
        score, point = self.stakes.at(role, need, their_need, hands.points)
        score, left = score.take(row, axis=0), need.take(row) - now
        gains, losses = score[:, :STEPS], score[:, STEPS : 2 * STEPS]
        each = np.arange(len(row)) * prospects.shape[1]
        # The chance of an answer that pegs out is at this place in its kind.
        out = each + np.clip(left, 1, STEPS) - 1
        inputs = [
            score,
            prospects,
            one_of(rank, RANK_COUNT),
            one_of(SIZE.take(held) - 2, HAND_SIZE - 1),
            np.column_stack(
                [
                    now * SCALE,
                    np.vecdot(now[:, None] > np.arange(STEPS), gains),
                    np.vecdot(prospects[:, REPLY], losses),
                    np.vecdot(prospects[:, ANSWER], gains),
                    np.vecdot(prospects[:, COUNTER], gains),
                    prospects[:, 0] * gains[:, 0],
                    prospects[:, 1] * losses[:, 0],
                    prospects.take(out + ANSWER.start) * (left <= STEPS),
                    prospects.take(out + COUNTER.start) * (left <= STEPS),
                    left == 1,
                ]
            ),
        ]
        return Options(column, row, side_by_side(inputs), left <= 0, point)
