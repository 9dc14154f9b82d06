"""Learns the quick two-player pegging policy by playing it against itself."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import (
    ACTIONS,
    KEEP_COUNTS,
    KEEPS,
    LESS,
    Array,
    deal_factors,
    ways,
)
from cribbage.engine.expert.policy import TEMPERATURE, Policy, best_of
from cribbage.engine.expert.shows import FULL_DECK
from cribbage.engine.expert.two_players.rollout import Ends, Manner, play_out

_FACTORS = deal_factors(KEEPS)
_FLATTEN = 0.55
"""Keeps are drawn by their frequency to this power, so that rare ones are learned too."""
_EXPLORE = 0.04
_TRACE = 0.6
"""How far a target trusts the points really pegged later over the policy's own estimate."""
_FORGET = 0.9
_DOUBT = 2.0
"""A slot counts its position's average as this many visits of its own."""
_BATCH = 50_000


class _Choice(NamedTuple):
    """The rows that chose a card on one turn. Pairs of rows are (gain, loss)."""

    rows: Array
    slots: Array
    taken: Array
    """What the card taken was expected to bring, its own points included."""
    best: Array
    was_best: Array


def facing(frequency: Array) -> Array:
    """[my keep, their keep]: their keeps' `frequency`, allowing for the cards that I hold."""
    left = np.array([ways(_FACTORS, FULL_DECK - counts) for counts in KEEP_COUNTS])
    return np.asarray(left * frequency / np.maximum(ways(_FACTORS, FULL_DECK), 1))


class Learner:
    def __init__(self, policy: Policy, random: np.random.Generator) -> None:
        self.policy = policy
        self._random = random
        self._sums = np.zeros((3, len(policy.gain)))
        self._position = np.repeat(np.arange(len(policy.step)), np.diff(policy.first_slot))

    def learn(self, frequencies: Array, deals: int) -> None:
        """Play `deals` with keeps of `frequencies[role, keep]`, and update the policy."""
        flat = frequencies**_FLATTEN
        pairs = (flat[0][:, None] * facing(flat[1])).ravel()
        drawn = np.repeat(
            np.arange(len(pairs)), self._random.multinomial(deals, pairs / pairs.sum())
        )
        self._sums *= _FORGET
        for batch in np.array_split(drawn, max(deals // _BATCH, 1)):
            keeps = np.stack(np.divmod(batch, len(KEEPS)))
            # An opponent who was drawn too often counts for that much less.
            rarity = np.take_along_axis(frequencies / (flat / flat.sum(1)[:, None]), keeps, 1)
            self._credit(self._play(keeps), rarity[::-1])
        visits, *totals = self._sums
        by_position = np.bincount(self._position, visits) + 1e-9
        for table, points in zip((self.policy.gain, self.policy.loss), totals, strict=True):
            usual = (np.bincount(self._position, points) / by_position)[self._position]
            table[:] = np.maximum((points + _DOUBT * usual) / (visits + _DOUBT), 0)

    def _play(self, held: Array) -> list[tuple[Array, _Choice | None]]:
        """Each turn's points, and its choices."""
        policy = self.policy
        position = np.full(held.shape[1], policy.start)
        turns: list[tuple[Array, _Choice | None]] = []
        while position.any():
            side = len(turns) % 2
            action, rows = policy.lowest(position, held[side])
            choice = None
            if len(rows):
                action[rows], choice = self._choose(rows, position[rows], held[side][rows])
            move = position * ACTIONS + action
            turns.append((policy.points.take(move), choice))
            held[side] = LESS.take(held[side] * ACTIONS + action)
            position = policy.step.take(move)
        return turns

    def _choose(self, rows: Array, position: Array, held: Array) -> tuple[Array, _Choice]:
        policy, random = self.policy, self._random
        actions, slots, worth = policy.options(position, held)
        heat = np.where(random.random(len(rows)) < _EXPLORE, np.float32(8), np.float32(TEMPERATURE))
        noisy = worth - heat * np.log(random.standard_exponential(worth.shape, np.float32) + 1e-12)
        cells = np.arange(worth.size).reshape(worth.shape)
        taken, best = best_of(cells, noisy), best_of(cells, worth)

        def expected(cell: Array) -> Array:
            points = policy.points.take(position * ACTIONS + actions.take(cell))
            slot = slots.take(cell)
            return np.stack([points + policy.gain.take(slot), policy.loss.take(slot)])

        choice = _Choice(rows, slots.take(taken), expected(taken), expected(best), taken == best)
        return actions.take(taken), choice

    def _credit(self, turns: list[tuple[Array, _Choice | None]], weights: Array) -> None:
        """Walk back from the end, crediting each choice with the (gain, loss) that followed."""
        ahead = np.zeros((2, 2, weights.shape[1]), np.float32)
        for turn, (points, choice) in reversed(list(enumerate(turns))):
            side = turn % 2
            if choice:
                weight = weights[side].take(choice.rows)
                targets = (1, *ahead[side].take(choice.rows, axis=1))
                for sums, target in zip(self._sums, targets, strict=True):
                    np.add.at(sums, choice.slots, weight * target)
            ahead[side, 0] += points
            ahead[1 - side, 1] += points
            if choice:
                surprise = ahead[side].take(choice.rows, axis=1) - choice.taken
                ahead[side][:, choice.rows] = choice.best + _TRACE * choice.was_best * surprise


def keep_ends(policy: Policy, role: int, keep: int, theirs: Array, lean: float) -> Ends:
    """How the pegging ends for one keep, against opposing keeps weighted by `theirs`.

    Both sides take the policy's best card, so that the two roles' tables tell one story.
    """
    likely = np.flatnonzero(theirs > 2e-6 * theirs.sum())
    mine = np.full(len(likely), keep)
    manner = Manner((lean, -lean))
    return play_out(
        policy, policy.start, mine, likely, theirs[likely], my_turn=not role, manner=manner
    )
