"""Learns the two networks and the discards together, by self-play at all kinds of scores."""

from collections.abc import Callable
from functools import partial

import numpy as np

from cribbage.engine.expert.holdings import RANK_COUNT, Array
from cribbage.engine.expert.network import logistic
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.shows import FULL_DECK
from cribbage.engine.expert.three_or_four import pegging_model
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED, Stakes
from cribbage.engine.expert.three_or_four.public_play import CardReader, PublicPlay
from cribbage.engine.expert.three_or_four.replies import Offers
from cribbage.engine.generate.learning import Learner
from cribbage.engine.generate.three_or_four.discards import Discarder
from cribbage.engine.generate.three_or_four.self_play import SelfPlay, Turn
from cribbage.engine.generate.three_or_four.stakes import FAR, level_stakes, random_stakes
from cribbage.rules.seats import side_count

_PEGGING_HIDDEN, _READER_HIDDEN = (256, 160, 128), (96,)
"""The sizes of the networks' hidden layers."""
_DEALS, _BATCH = 1000, 2000
"""The deals in a round, and the lessons in a step."""
_RATE, _LEFT_AT_THE_END = 7e-3, 0.005
"""The rate of learning falls evenly from this to that share of it."""
_EXPLORE = 0.03
_TRACE = 0.3
"""How far a target trusts the points really pegged later over the network's own estimate."""
_SELDOM = 0.3
"""The share of lessons kept from a look or a last card, where there is no card to choose."""
_REFITS, _FORGET = 8, 0.998
"""How many times the discards catch up, and how much of their evidence outlasts a round."""


class Trainer:
    def __init__(self, players: int, piles: Piles, shows: Array, seed: int) -> None:
        self.players, self._sides = players, side_count(players)
        self._random = random = np.random.default_rng(seed)
        self.discarder = Discarder(players, shows, random)
        offers, reader = Offers.of(piles), CardReader(self.discarder.usual_ranks(), [])
        inputs, clues = _input_counts(PublicPlay(piles, reader, 1, players), offers)
        self._pegging = Learner((inputs, *_PEGGING_HIDDEN, self._sides * MOST_PEGGED), random)
        self._reading = Learner((clues, *_READER_HIDDEN, RANK_COUNT), random)
        reader = reader._replace(layers=self._reading.layers)
        self.table = SelfPlay(piles, offers, reader, self._pegging.layers, random)

    def learn(self, rounds: int, tick: Callable[[], None]) -> None:
        for done in range(rounds):
            deals, stakes = (
                self.discarder.deal(_DEALS),
                random_stakes(_DEALS, self.players, self._random),
            )
            turns, readings = self.table.play(deals, stakes, _EXPLORE)
            rate = _RATE * (1 + _LEFT_AT_THE_END - done / rounds)
            clues, usual, held = map(np.concatenate, zip(*readings, strict=True))
            self._reading.descend(clues, partial(_reading_error, usual, held), rate / 2)
            inputs, targets = self.lessons(turns)
            order = self._random.permutation(len(targets))
            for batch in np.array_split(order, len(order) // _BATCH):
                self._pegging.descend(inputs[batch], partial(_pegging_error, targets[batch]), rate)

            self.discarder.forget(_FORGET)
            far = (stakes.needs == FAR).all(axis=(1, 2))
            for place, look in enumerate(turns[: self.players]):
                self.discarder.note(place, deals.kept[far, place], look.expected[far])
            if (done + 1) % max(rounds // _REFITS, 1) == 0:
                self.discarder.refit(min(rounds * 100, 200_000))
            tick()

    def lessons(self, turns: list[Turn]) -> tuple[Array, Array]:
        """Inputs, and the pegging that followed each, blended with what was expected later on."""
        every, sides = np.arange(len(turns[0].place)), self._sides
        later = np.zeros((len(every), self.players, sides, MOST_PEGGED), np.float32)
        """What each place could expect after its next card."""
        until_then = np.zeros((len(every), self.players, sides), int)
        places, inputs, targets = np.arange(self.players), [], []
        for number, turn in reversed(list(enumerate(turns))):
            may_choose = self.players <= number < len(turns) - self.players
            kept = turn.live & (may_choose | (self._random.random(len(every)) < _SELDOM))
            mover = every, turn.place
            scorer = every[:, None], places, (turn.place[:, None] - places) % sides
            until_then[scorer] += turn.go[:, None]
            target = pegging_model.after_points(later[mover], until_then[mover])
            inputs.append(turn.inputs[kept])
            targets.append(target[kept].reshape(-1, sides * MOST_PEGGED))
            later[mover], until_then[mover] = _TRACE * target + (1 - _TRACE) * turn.expected, 0
            until_then[scorer] += turn.points[:, None]
        return np.concatenate(inputs), np.concatenate(targets)


def _input_counts(public: PublicPlay, offers: Offers) -> tuple[int, int]:
    """Of the pegging network and the card reader, found by describing one card of one deal."""
    first, hand = np.zeros(1, int), FULL_DECK[None]
    stakes = Stakes(*(by_place[:, 0] for by_place in level_stakes(1, public.players)))
    inputs = pegging_model.inputs(public, offers, hand, hand, stakes, first, first)
    return inputs.size, public.clues(first).size


def _pegging_error(targets: Array, scores: Array) -> Array:
    """The slope of the cross-entropy."""
    return np.asarray(logistic(scores) - targets)


def _reading_error(usual: Array, held: Array, tells: Array) -> Array:
    """The slope of the cross-entropy between the ranks that seem likely and those held."""
    weights = usual * np.exp(tells) + np.float32(1e-20)
    return np.asarray(weights * (held.sum(axis=1) / weights.sum(axis=1))[:, None] - held)
