"""Learns pegging, and what keeps and throws are worth, for three and four players.

Seats are numbered from the dealer's left, so the dealer is the last.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import KEEP_COUNTS, RANK_COUNT, Array, number_of
from cribbage.engine.expert.network import Piles, activations, features
from cribbage.engine.expert.policy import ILLEGAL
from cribbage.engine.generate.wins import flush_worth, shuffled
from cribbage.engine.odds import stake
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT

_HIDDEN = (96, 48)
_KEPT = np.array([[at for at in range(5) if at != thrown] for thrown in range(5)])
_DEALS, _BATCH = 4000, 512
_EXPLORE, _TRACE = 0.04, 0.6
_PAIRS = np.triu_indices(RANK_COUNT)
_KEEP_TERMS = (KEEP_COUNTS[:, :, None] * KEEP_COUNTS[:, None, :])[:, _PAIRS[0], _PAIRS[1]]
"""A keep's pegging worth is fitted as a sum over its pairs of ranks."""


class _Turn(NamedTuple):
    seat: Array
    inputs: Array
    expected: Array
    points: Array
    go: Array


class Crowd:
    def __init__(self, players: int, piles: Piles, shows: Array, seed: int) -> None:
        self.players, self._piles, self._shows = players, piles, shows
        self._random = np.random.default_rng(seed)
        seats = range(players)
        self._stakes = np.array([[stake(me, other, players) for other in seats] for me in seats])
        self.layers: list[Array] = []
        self._moments: list[Array] = []
        self.keeps = np.zeros((players, len(KEEP_COUNTS)))
        """[seat, keep]: its pegging worth."""
        self.cribs = np.zeros((players, RANK_COUNT))
        """[seat, rank thrown]: the crib's mean."""
        self._keep_sums = np.zeros((2, *self.keeps.shape))

    def learn(self, rounds: int, tick: Callable[[], None]) -> None:
        for done in range(rounds):
            kept, thrown, starter = self._deal(_DEALS)
            keeps = number_of(kept // 4)
            inputs, targets, nets = self._targets(self._play(keeps, thrown // 4, starter // 4))
            order = self._random.permutation(len(targets))
            for batch in np.array_split(order, len(order) // _BATCH):
                self._descend(inputs[batch], targets[batch], 2e-3 * (1.01 - done / rounds))
            self._keep_sums *= 0.99
            for sums, amount in zip(self._keep_sums, (np.ones_like(nets), nets), strict=True):
                np.add.at(sums, (np.arange(self.players), keeps), amount)
            if (done + 1) % max(rounds // 8, 1) == 0:
                self._fit_keeps()
                self._fit_cribs(min(rounds * 200, 100_000))
            tick()

    def _deal(self, deals: int) -> tuple[Array, Array, Array]:
        """Cards kept [deal, seat, 4], the crib [deal, 4] with seats' cards first, and starters."""
        players = self.players
        cards = shuffled(self._random, deals)
        fives = cards[:, : 5 * players].reshape(deals, players, 5)
        kept = fives[:, :, _KEPT]
        keeps, seats = number_of(kept // 4), np.arange(players)[:, None]
        unseen = 4 - (fives[..., None] // 4 == np.arange(RANK_COUNT)).sum(axis=2)
        worth = np.einsum("dsor,dsr->dso", self._shows[keeps], unseen) / 47
        worth += flush_worth(kept) + (kept // 4 == JACK).sum(axis=3) / 4 + self.keeps[seats, keeps]
        worth += self._stakes[:, -1:] * self.cribs[seats, fives // 4]
        best = worth.argmax(axis=2)[:, :, None]
        thrown = np.take_along_axis(fives, best, 2)[:, :, 0]
        crib = np.hstack([thrown, cards[:, -2:-1]])[:, :HAND_SIZE]
        return np.take_along_axis(kept, best[..., None], 2)[:, :, 0], crib, cards[:, -1]

    def _play(self, keeps: Array, thrown: Array, starter: Array) -> list[_Turn]:
        piles, players, random = self._piles, self.players, self._random
        every = np.arange(len(keeps))
        hands, one = KEEP_COUNTS[keeps].astype(np.int8), np.eye(RANK_COUNT, dtype=np.int8)
        unplayed = 4 - one[starter]
        seat, pile = np.zeros_like(every), np.full(len(every), piles.empty)
        gone = np.zeros(keeps.shape, bool)
        turns = []
        for _ in range(players * HAND_SIZE):
            hand = hands[every, seat]
            unseen = unplayed - hand - one[thrown[every, seat]]
            circle = every[:, None], (seat[:, None] + np.arange(1, players + 1)) % players
            left, out = hands.sum(axis=2)[circle][:, :-1], gone[circle][:, :-1]
            row, rank = np.nonzero(hand * (piles.step[pile] != ILLEGAL))
            inputs = features(piles, pile[row], rank, hand[row], unseen[row], left[row], out[row])
            self.layers = self.layers or self._new_layers(inputs.shape[1])
            expected = activations(self.layers, inputs)[-1]
            worth, option = np.full(hand.shape, -np.inf), np.zeros(hand.shape, int)
            heat = np.where(random.random(len(every)) < _EXPLORE, 5, 0.05)[row]
            worth[row, rank] = piles.points[pile[row], rank] + expected
            worth[row, rank] += heat * random.gumbel(size=len(row))
            option[row, rank] = np.arange(len(row))
            rank = worth.argmax(axis=1)
            points, pile = piles.points[pile, rank], piles.step[pile, rank]
            hands[every, seat, rank] -= 1
            unplayed -= one[rank]
            holds = hands.any(axis=2)[circle]
            able = (hands * (piles.step[pile] != ILLEGAL)[:, None]).any(axis=2)[circle]
            restarts = ~able.any(axis=1)
            go = GO * (restarts & (piles.counts[pile] < MAX_COUNT))
            taken = option[every, rank]
            turns.append(_Turn(seat, inputs[taken], expected[taken], points, go))
            steps = np.where(restarts, holds.argmax(axis=1), able.argmax(axis=1))
            gone[circle] |= holds & (np.arange(players) < steps[:, None])
            gone[restarts], pile[restarts] = False, piles.empty
            seat = (seat + 1 + steps) % players
        return turns

    def _targets(self, turns: list[_Turn]) -> tuple[Array, Array, Array]:
        """Inputs, the net points that followed each, and each seat's net for the whole play."""
        every = np.arange(len(turns[0].seat))
        ahead = np.zeros((len(every), self.players))
        targets = []
        for turn in reversed(turns):
            stakes = self._stakes.T[turn.seat]
            ahead += stakes * turn.go[:, None]
            targets.append(ahead[every, turn.seat])
            ahead[every, turn.seat] = _TRACE * targets[-1] + (1 - _TRACE) * turn.expected
            ahead += stakes * turn.points[:, None]
        inputs = np.concatenate([turn.inputs for turn in reversed(turns)])
        return inputs, np.concatenate(targets, dtype=np.float32), ahead

    def _new_layers(self, inputs: int) -> list[Array]:
        sizes = pairwise((inputs, *_HIDDEN, 1))
        layers = [self._random.normal(0, a**-0.5, (a + 1, b)).astype(np.float32) for a, b in sizes]
        self._moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
        return layers

    def _descend(self, inputs: Array, targets: Array, rate: float) -> None:
        """One step of Adam on the squared error."""
        *outputs, guess = activations(self.layers, inputs)
        error = (guess - targets)[:, None] / len(targets)
        steps = zip(self.layers, outputs, self._moments, strict=True)
        for layer, output, (mean, square) in reversed(list(steps)):
            slope = np.vstack([output.T @ error, error.sum(axis=0)])
            if output is not inputs:
                error = (error @ layer[:-1].T) * (output > 0)
            # The small constants keep idle weights clear of denormal numbers, which are slow.
            mean += 0.1 * (slope + 1e-12 - mean)
            square += 0.005 * (slope**2 + 1e-12 - square)
            layer -= rate * mean / np.sqrt(square)

    def _fit_keeps(self) -> None:
        for seat, (visits, nets) in enumerate(zip(*self._keep_sums, strict=True)):
            normal = (_KEEP_TERMS.T * visits) @ _KEEP_TERMS + np.eye(_KEEP_TERMS.shape[1])
            self.keeps[seat] = _KEEP_TERMS @ np.linalg.solve(normal, _KEEP_TERMS.T @ nets)

    def _fit_cribs(self, deals: int) -> None:
        """Put each rank in place of each seat's card, in cribs where the deck allows it."""
        _, crib, starter = self._deal(deals)
        for seat in range(self.players):
            others = np.delete(crib, seat, axis=1)
            for rank in range(RANK_COUNT):
                card = 4 * rank + self._random.integers(4, size=(deals, 1))
                free = (np.column_stack([others, starter]) != card).all(axis=1)
                ranks = np.hstack([others, card])[free] // 4
                points = self._shows[number_of(ranks), starter[free] // 4]
                self.cribs[seat, rank] = points.mean() + (ranks == JACK).sum(axis=1).mean() / 4
