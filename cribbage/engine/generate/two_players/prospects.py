"""What may come of each card of the play, whatever the score: the inputs of the pegging network.

A slot is a position, with the cards that the last player still holds.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import (
    ACTIONS,
    CHOICES,
    HOLDING_COUNTS,
    KEEP_COUNTS,
    KEEPS,
    LESS,
    PASS,
    SIZE,
    Array,
    deal_factors,
    ways,
)
from cribbage.engine.expert.piles import ILLEGAL, Positions
from cribbage.engine.expert.shows import FULL_DECK
from cribbage.engine.expert.three_or_four.replies import reply_chances
from cribbage.engine.expert.two_players.stakes import STEPS
from cribbage.rules.cards import SUITS
from cribbage.rules.scoring import HAND_SIZE

_FLATTEN = 0.55
"""Keeps are drawn by their frequency to this power, so that rare ones are learned too."""
_WHIM, _WILD_WHIM, _WILD_SHARE = 0.3, 8, 0.04
"""In points: the noise in a choice, the noise that makes it any card, and how often it is that."""
_TRACE = 0.6
"""How far a target trusts the points really pegged later over the table's own estimate."""
_FORGET = 0.9
_DOUBT = 2.0
"""A slot counts its position's average as this many visits of its own."""
_BATCH = 50_000
_A_CARD = 0.06
"""About the chance that an opponent holds a given card."""
_GREED = 1.5
"""In log odds: how much likelier a reply is for each point that it pegs."""


class _Choices(NamedTuple):
    """The deals in which a card was chosen on one turn."""

    deals: Array
    slots: Array
    taken: Array
    """[gain or loss, deal]: what the card taken was expected to bring, with its own points."""
    best: Array
    was_best: Array


class PointsToCome:
    """Learns by self-play for points what each player goes on to peg from each slot."""

    def __init__(self, positions: Positions, frequencies: Array, seed: int) -> None:
        """`frequencies[role, keep]` is how often each is kept."""
        self._positions, self._random = positions, np.random.default_rng(seed)
        self.table = np.zeros((2, positions.first_slot[-1]), np.float32)
        """[gain or loss, slot]"""
        self._sums = np.zeros((3, positions.first_slot[-1]))
        flat, factors = frequencies**_FLATTEN, deal_factors(KEEPS)
        left = np.array([ways(factors, FULL_DECK - counts) for counts in KEEP_COUNTS])
        pairs = flat[0][:, None] * flat[1] * left / ways(factors, FULL_DECK)
        self._pairs = pairs.ravel() / pairs.sum()
        self._rarity = frequencies / (flat / flat.sum(axis=1, keepdims=True))

    def learn(self, deals: int) -> None:
        drawn = np.repeat(np.arange(len(self._pairs)), self._random.multinomial(deals, self._pairs))
        self._sums *= _FORGET
        for batch in np.array_split(drawn, max(deals // _BATCH, 1)):
            keeps = np.stack(np.divmod(batch, len(KEEPS)))
            # An opponent who was drawn too often counts for that much less.
            weights = np.take_along_axis(self._rarity, keeps, 1)[::-1]
            self._credit(self._play(keeps), weights)
        sizes = np.diff(self._positions.first_slot)
        position, (visits, *totals) = np.repeat(np.arange(len(sizes)), sizes), self._sums
        by_position = np.bincount(position, visits) + 1e-9
        for table, points in zip(self.table, totals, strict=True):
            usual = (np.bincount(position, points) / by_position)[position]
            table[:] = np.maximum((points + _DOUBT * usual) / (visits + _DOUBT), 0)

    def _play(self, held: Array) -> list[tuple[Array, _Choices]]:
        """Each turn's points, and its choices."""
        positions, random = self._positions, self._random
        position, turns = np.full(held.shape[1], positions.start), list[tuple[Array, _Choices]]()
        while position.any():
            own = held[len(turns) % 2]
            actions, legal = positions.actions(position, own)
            action, deals = actions[0], np.flatnonzero(legal[1])
            actions = np.where(legal[:, deals], actions[:, deals], action[deals])
            moves = position[deals] * ACTIONS + actions
            rest = LESS.take(own[deals] * ACTIONS + actions)
            slots = positions.slot(positions.step.take(moves), rest)
            ahead = self.table.take(slots, axis=1)
            ahead[0] += positions.points.take(moves)
            worth = np.where(legal[:, deals], ahead[0] - ahead[1], -np.inf)
            whim = np.where(random.random(len(deals)) < _WILD_SHARE, _WILD_WHIM, _WHIM)
            noisy = worth - whim * np.log(random.standard_exponential(worth.shape, "f4") + 1e-12)
            taken, best, each = noisy.argmax(axis=0), worth.argmax(axis=0), np.arange(len(deals))
            choices = _Choices(
                deals,
                slots[taken, each],
                ahead[:, taken, each],
                ahead[:, best, each],
                taken == best,
            )
            action[deals] = actions[taken, each]
            turns.append((positions.points.take(position * ACTIONS + action), choices))
            own[:] = LESS.take(own * ACTIONS + action)
            position = positions.step.take(position * ACTIONS + action)
        return turns

    def _credit(self, turns: list[tuple[Array, _Choices]], weights: Array) -> None:
        """Walk back from the end, crediting each choice with the gain and loss that followed."""
        ahead = np.zeros((2, 2, weights.shape[1]), np.float32)
        for turn, (points, chosen) in reversed(list(enumerate(turns))):
            role, deals = turn % 2, chosen.deals
            for sums, target in zip(self._sums, (1, *ahead[role][:, deals]), strict=True):
                np.add.at(sums, chosen.slots, weights[role, deals] * target)
            ahead[role, 0] += points
            ahead[1 - role, 1] += points
            surprise = ahead[role][:, deals] - chosen.taken
            ahead[role][:, deals] = chosen.best + _TRACE * chosen.was_best * surprise


def two_cards_on(positions: Positions) -> Array:
    """[slot, chance], as `policy` lists them: of the reply, and of its player's answer."""
    step, points = positions.step, positions.points
    chances = np.zeros((positions.first_slot[-1], 3 * STEPS + 2), np.float32)
    slots, steps = np.diff(positions.first_slot), np.arange(STEPS)
    for size in range(1, HAND_SIZE):
        holdings = np.flatnonzero(np.equal(SIZE, size))
        held = _A_CARD * np.maximum(len(SUITS) - HOLDING_COUNTS[holdings], 0)
        for position in np.flatnonzero(slots == len(holdings)).tolist():
            fits, pegs = step[position, :PASS] != ILLEGAL, points[position, : PASS + 1]
            reply = reply_chances(fits * np.exp(_GREED * pegs[:PASS]), held)
            go = (1 - held * fits).prod(axis=1, keepdims=True) * (step[position, PASS] != ILLEGAL)
            reply = np.hstack([reply * (1 - go) / (reply.sum(axis=1, keepdims=True) + 1e-9), go])
            moves = step[position, : PASS + 1], CHOICES.T[holdings, :, None]
            answer = points[moves].max(axis=1)[:, :, None] > steps
            chances[positions.slot(position, holdings)] = np.column_stack(
                [
                    reply @ (pegs[:, None] > steps),
                    np.einsum("hr,hrk->hk", reply * (pegs == 0), answer),
                    np.einsum("hr,hrk->hk", reply * (pegs > 0), answer),
                    go,
                    np.vecdot(reply, (step[moves] == ILLEGAL).all(axis=1)),
                ]
            )
    return chances
