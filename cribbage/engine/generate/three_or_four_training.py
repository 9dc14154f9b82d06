"""Learns the pegging model for three or four players, by self-play at all kinds of scores."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import KEEP_COUNTS, RANK_COUNT, Array, number_of
from cribbage.engine.expert.policy import Piles
from cribbage.engine.expert.three_or_four import pegging_model
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED, Stakes
from cribbage.engine.expert.three_or_four.public_play import NO_CARD, PublicPlay
from cribbage.engine.generate.dealing import FULL_DECK, counted, rank_of
from cribbage.engine.generate.learning import Learner
from cribbage.engine.generate.score_chances import Scored
from cribbage.engine.generate.three_or_four_discards import Deals, Discarder
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import GO, HAND_SIZE, HEELS, MAX_COUNT
from cribbage.rules.seats import side_count

_HIDDEN = (256, 128)
_DEALS, _BATCH, _RATE = 1000, 1024, 2e-3
_EXPLORE, _HOT, _COOL = 0.03, 5, 0.05
"""How often a card is chosen almost at random, and the noise in points then and otherwise."""
_TRACE = 0.3
"""How far a target trusts the points really pegged later over the model's own estimate."""
_NEAR_HOME = 0.16
"""How often a side in training is near enough to peg out."""
_FAR = 99
_REFITS, _FORGET = 8, 0.998
_ONE = np.eye(RANK_COUNT, dtype=np.int8)


class Turn(NamedTuple):
    """One card of every deal, or one place's look at its hand before the play."""

    place: Array
    live: Array
    """Whether the game was still on once the card was down."""
    inputs: Array
    expected: Array
    points: Array
    go: Array


class Trainer:
    def __init__(self, players: int, piles: Piles, shows: Array, seed: int) -> None:
        self.players, self._sides, self._piles = players, side_count(players), piles
        self._random = np.random.default_rng(seed)
        self.discarder = Discarder(players, shows, self._random)
        self.usual_ranks = self.discarder.usual_ranks()
        self._learner: Learner | None = None
        self._signs = np.array([1, -1, -1][: self._sides])

    @property
    def layers(self) -> list[Array]:
        assert self._learner
        return self._learner.layers

    def learn(self, rounds: int, tick: Callable[[], None]) -> None:
        visits, net_points = np.zeros((2, self.players, len(KEEP_COUNTS)))
        for done in range(rounds):
            deals, stakes = self.discarder.deal(_DEALS), self._random_stakes(_DEALS)
            turns = self.play(deals, stakes, _EXPLORE)
            inputs, targets = self._lessons(turns)
            assert self._learner
            order = self._random.permutation(len(targets))
            for batch in np.array_split(order, len(order) // _BATCH):
                self._learner.descend(
                    inputs[batch], targets[batch], _RATE * (1.005 - done / rounds)
                )

            keeps = number_of(rank_of(deals.kept))
            far = (stakes.needs == _FAR).all(axis=(1, 2))
            level = np.array([1, *[-1 / (self._sides - 1)] * (self._sides - 1)])
            visits, net_points = visits * _FORGET, net_points * _FORGET
            for place, look in enumerate(turns[: self.players]):
                np.add.at(visits[place], keeps[far, place], 1)
                np.add.at(net_points[place], keeps[far, place], look.expected[far].sum(2) @ level)
            if (done + 1) % max(rounds // _REFITS, 1) == 0:
                self.discarder.refit(visits, net_points, min(rounds * 100, 200_000))
            tick()

    def level_stakes(self, deals: int) -> Stakes:
        """[deal, place, side]: far from home, with every side's points mattering alike."""
        shape = deals, self.players, self._sides
        point = np.broadcast_to([self._sides - 1, 1, 1][: self._sides], shape)
        return pegging_model.scaled_stakes(np.full(shape, _FAR), point, np.zeros(shape))

    def _random_stakes(self, deals: int) -> Stakes:
        """As `level_stakes`, at any score. Each place sees the table's, through its own hand."""
        random, sides = self._random, self._sides
        seen_from = (np.arange(self.players)[:, None] + np.arange(sides)) % sides
        near = random.random((deals, sides)) < _NEAR_HOME * random.choice([0, 0, 3], (deals, 1))
        needs = np.where(near, random.integers(1, MOST_PEGGED + 1, (deals, sides)), _FAR)
        spread = random.choice([0.15, 0.4, 1.0], (deals, 1, 1)) + near.any(axis=1)[:, None, None]
        level = self.level_stakes(deals).point
        skew = random.normal(size=(deals, sides))[:, seen_from] + random.normal(0, 0.5, level.shape)
        out = 10 * np.exp(random.normal(0, 1.5, level.shape) + random.normal(0, 1.5, (deals, 1, 1)))
        return pegging_model.scaled_stakes(needs[:, seen_from], level * np.exp(spread * skew), out)

    def play(self, deals: Deals, stakes: Stakes, explore: float) -> list[Turn]:
        """Each place's look at its hand, and then every card of the play."""
        every, sides = np.arange(len(deals.starter)), self._sides
        hands = KEEP_COUNTS[number_of(rank_of(deals.kept))].astype(np.int8)
        thrown, needs = _ONE[rank_of(deals.crib)], stakes.needs[:, 0].copy()
        public, nothing = PublicPlay(self._piles, len(every), self.players), np.zeros_like(every)

        def as_seen(place: Array) -> tuple[Array, Array, Stakes]:
            hand = hands[every, place]
            unseen = FULL_DECK - thrown[every, place] - hand - public.played.sum(axis=1)
            own_needs = needs[every[:, None], (place[:, None] + np.arange(sides)) % sides]
            return (
                hand,
                unseen,
                Stakes(own_needs, stakes.point[every, place], stakes.out[every, place]),
            )

        turns = []
        for number in range(self.players):
            public.place = place = nothing + number
            inputs = pegging_model.inputs(
                public, self.usual_ranks, *as_seen(place), every, nothing + NO_CARD
            )
            turns.append(Turn(place, nothing == 0, inputs, self._expect(inputs), nothing, nothing))
        place, restarts, live = nothing, nothing != 0, nothing == 0
        for _ in range(self.players * HAND_SIZE):
            public.pass_to(place, restarts)
            hand, unseen, own = as_seen(place)
            unseen -= _ONE[rank_of(deals.starter)]
            rank, inputs, expected = self._choose(public, hand, unseen, own, explore)
            hands[every, place, rank] -= 1
            points = public.play(rank) * live
            needs[every, place % sides] -= points * (needs[every, place % sides] != _FAR)
            live = needs.min(axis=1) > 0
            following, restarts = public.next_turn(hands)
            go = GO * (live & restarts & (self._piles.counts[public.pile] < MAX_COUNT))
            turns.append(Turn(place, live, inputs, expected * live[:, None, None], points, go))
            needs[every, place % sides] -= go * (needs[every, place % sides] != _FAR)
            place, live = following, needs.min(axis=1) > 0
        return turns

    def sample(self, deals: int) -> tuple[Array, list[Scored]]:
        """Whole deals played for points: each starter's rank, and all that was scored, in order."""
        dealt, dealer = self.discarder.deal(deals), self.players - 1
        turns, starters = self.play(dealt, self.level_stakes(deals), 0), rank_of(dealt.starter)
        scored = [Scored(dealer % self._sides, HEELS * (starters == JACK))]
        for first in range(self.players, len(turns), self.players):
            for side in range(self._sides):
                some = turns[first : first + self.players]
                points = sum((t.points + t.go) * (t.place % self._sides == side) for t in some)
                scored.append(Scored(side, np.asarray(points)))
        for place in range(self.players):
            scored.append(Scored(place % self._sides, counted(dealt.kept[:, place], dealt.starter)))
        return starters, [
            *scored,
            Scored(dealer % self._sides, counted(dealt.crib, dealt.starter, True)),
        ]

    def _expect(self, inputs: Array) -> Array:
        if not self._learner:
            sizes = inputs.shape[1], *_HIDDEN, self._sides * MOST_PEGGED
            self._learner = Learner(sizes, self._random)
        return pegging_model.further_pegging(self.layers, inputs)

    def _choose(
        self, public: PublicPlay, hand: Array, unseen: Array, stakes: Stakes, explore: float
    ) -> tuple[Array, Array, Array]:
        """Each deal's rank, the model's inputs for it, and what the model expects after it."""
        deal, rank = np.nonzero(hand * self._piles.fitting(public.pile))
        inputs = pegging_model.inputs(public, self.usual_ranks, hand, unseen, stakes, deal, rank)
        expected = self._expect(inputs)
        now = np.zeros((len(deal), self._sides), int)
        now[:, 0] = self._piles.points[public.pile[deal], rank]
        needs = stakes.needs[deal] - now
        points = stakes.point[deal] * (now + expected.sum(axis=2))
        outs = stakes.out[deal] / pegging_model.OUT_SWING * pegging_model.pegs_out(expected, needs)
        heat = np.where(self._random.random(len(hand)) < explore, _HOT, _COOL)[deal]
        merit = (points + outs) @ self._signs + heat * self._random.gumbel(size=len(deal))
        worth, option = np.full(hand.shape, -np.inf), np.zeros(hand.shape, int)
        worth[deal, rank] = np.where(needs[:, 0] <= 0, np.inf, merit)
        option[deal, rank] = np.arange(len(deal))
        chosen = worth.argmax(axis=1)
        taken = option[np.arange(len(hand)), chosen]
        return chosen, inputs[taken], expected[taken]

    def _lessons(self, turns: list[Turn]) -> tuple[Array, Array]:
        """Inputs, and the pegging that followed each, blended with what was expected later on."""
        every, sides = np.arange(len(turns[0].place)), self._sides
        later = np.zeros((len(every), self.players, sides, MOST_PEGGED), np.float32)
        """What each place could expect after its next card."""
        until_then = np.zeros((len(every), self.players, sides), int)
        places, targets = np.arange(self.players), []
        for turn in reversed(turns):
            mover = every, turn.place
            scorer = every[:, None], places, (turn.place[:, None] - places) % sides
            until_then[scorer] += turn.go[:, None]
            target = pegging_model.after_points(later[mover], until_then[mover])
            targets.append(target[turn.live].reshape(-1, sides * MOST_PEGGED))
            later[mover], until_then[mover] = _TRACE * target + (1 - _TRACE) * turn.expected, 0
            until_then[scorer] += turn.points[:, None]
        inputs = [turn.inputs[turn.live] for turn in reversed(turns)]
        return np.concatenate(inputs), np.concatenate(targets)
