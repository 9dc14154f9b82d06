"""Learns pegging, and what keeps and throws are worth, for three and four players.

Seats are numbered from the dealer's left, so the dealer is the last.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import KEEP_COUNTS, RANK_COUNT, Array, number_of
from cribbage.engine.expert.pegging_model import Piles, Public, activations
from cribbage.engine.generate.wins import flush_worth, shuffled
from cribbage.engine.odds import stake
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT

_HIDDEN = (128, 64)
_KEPT = np.array([[at for at in range(5) if at != thrown] for thrown in range(5)])
_DEALS, _BATCH = 4000, 512
_EXPLORE, _TRACE = 0.04, 0.3
_PAIRS = np.triu_indices(RANK_COUNT)
_KEEP_TERMS = (KEEP_COUNTS[:, :, None] * KEEP_COUNTS[:, None, :])[:, _PAIRS[0], _PAIRS[1]]
"""A keep's pegging worth is fitted as a sum over its pairs of ranks."""


class _Turn(NamedTuple):
    seat: Array
    inputs: Array
    expected: Array
    points: Array
    go: Array


class Trainer:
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
        piles, players, every = self._piles, self.players, np.arange(len(keeps))
        hands, one = KEEP_COUNTS[keeps].astype(np.int8), np.eye(RANK_COUNT, dtype=np.int8)
        public = Public(piles, len(keeps), players)
        seat, restarts = np.zeros_like(every), np.zeros(len(every), bool)
        turns = []
        for _ in range(players * HAND_SIZE):
            public.pass_to(seat, restarts)
            hand = hands[every, seat]
            unseen = 4 - one[starter] - one[thrown[every, seat]] - hand - public.played.sum(axis=1)
            rank, inputs, expected = self._choose(public, hand, unseen)
            points = public.play(rank)
            hands[every, seat, rank] -= 1
            waiting = hands[public.circle()]
            able = (waiting * piles.fitting(public.pile)[:, None]).any(axis=2)
            restarts = ~able.any(axis=1)
            go = GO * (restarts & (piles.counts[public.pile] < MAX_COUNT))
            turns.append(_Turn(seat, inputs, expected, points, go))
            steps = np.where(restarts[:, None], waiting.any(axis=2), able).argmax(axis=1)
            seat = (seat + 1 + steps) % players
        return turns

    def _choose(self, public: Public, hand: Array, unseen: Array) -> tuple[Array, Array, Array]:
        """Each deal's rank, the network's inputs for it, and what the network expects of it."""
        deal, rank = np.nonzero(hand * self._piles.fitting(public.pile))
        inputs = public.features(deal, rank, hand, unseen)
        self.layers = self.layers or self._new_layers(inputs.shape[1])
        expected = activations(self.layers, inputs)[-1]
        heat = np.where(self._random.random(len(hand)) < _EXPLORE, 5, 0.05)[deal]
        worth, option = np.full(hand.shape, -np.inf), np.zeros(hand.shape, int)
        worth[deal, rank] = self._piles.points[public.pile[deal], rank] + expected
        worth[deal, rank] += heat * self._random.gumbel(size=len(deal))
        option[deal, rank] = np.arange(len(deal))
        chosen = worth.argmax(axis=1)
        taken = option[np.arange(len(hand)), chosen]
        return chosen, inputs[taken], expected[taken]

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
