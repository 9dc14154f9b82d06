"""The expert's one model of a sound player: three networks, which self-play for wins has trained.

This is what each is told, and what it answers. `needs` are by [side, row], from the dealer's left.
A worth is in points, at what a point is worth at that score. Self-play runs this code too.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import PASS, RANK_COUNT, Array, library
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.piles import Hands, Piles, Public, own_first
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT

GOAL = 121
"""Only the holes left matter, so a game to 61 is one to 121 that starts from 60."""
PEGS = 16
"""From 0 to 15 points pegged are told apart. More is too rare to matter."""
KEEP, FLUSH, THROW = PARTS = range(3)
"""Of a discard."""
ENOUGH, JUST_SHORT, SHORT = FOOTINGS = range(3)
"""Where its hand leaves a player. With enough it pegs for safety, and just short of it, boldly."""
_A_FEW = 4
_KNOTS = np.array([*range(1, 32), *range(32, GOAL + 5, 5)])
_RAMPS = ((_KNOTS[1:] - np.arange(GOAL + 1)[:, None]) / np.diff(_KNOTS)).clip(0, 1).astype("f4")
"""[need, fact]: each fact comes true by degrees, as the need falls from one knot to the next."""
_PEGGING = (1, 3, 4)
"""A card is told as pegging at least so many points."""
_SURE = 100
"""More than any worth or log odds."""


def footing(need: Array, points: Array) -> Array:
    short = need - points
    return 1 * (short > 0) + (short > _A_FEW)


def first_rival(place: int, sides: int) -> int:
    """The place that counts first, of those on other sides."""
    return int(place % sides == 0)


def need_facts(needs: Array) -> list[Array]:
    return list(library(needs).take(_RAMPS, needs.clip(0), axis=0))


def score_facts(players: int, place: Array, needs: Array) -> list[Array]:
    return [*need_facts(own_first(needs, place)), place[:, None] == np.arange(players)]


def play_facts(piles: Piles, public: Public) -> list[Array]:
    rows, points = len(public.pile), piles.points.take(public.pile, axis=0)[:, :RANK_COUNT]
    actions = public.actions.T[:, :, None] == np.arange(PASS + 1, dtype=np.int8)
    cards = own_first(public.cards_left, public.place).T[:, :, None] > np.arange(HAND_SIZE)
    return [
        *score_facts(len(public.cards_left), public.place, public.needs),
        public.starter[:, None] == np.arange(RANK_COUNT),
        piles.counts.take(public.pile)[:, None] > np.arange(MAX_COUNT - 1),
        actions.reshape(rows, -1),
        cards.reshape(rows, -1),
        *(points >= least for least in _PEGGING),
    ]


class Model(NamedTuple):
    discarding: Network
    pegging: Network
    ending: Network

    def part_worths(self, score: list[Array], part: Array, holding: Array) -> Array:
        """As `holding[..., row]`. A discard is worth the sum of its keep's and its throw's."""
        return self.discarding.scores(self.discarding.read(score), part, holding)[..., 0]

    def read_play(self, piles: Piles, public: Public) -> tuple[Array, Array, Array]:
        """By row: the network's reading, the need of the one to act, and which ranks peg out."""
        need = own_first(public.needs, public.place)[0]
        pegs_out = piles.points.take(public.pile, axis=0)[:, :RANK_COUNT] >= need[:, None]
        return self.pegging.read(play_facts(piles, public)), need, pegs_out

    def card_worths(self, read: Array, need: Array, pegs_out: Array, hands: Hands) -> Array:
        """[row, rank], whether or not it can be played. The rest is from `read_play`."""
        short = library(need).maximum(need - hands.points, 0)
        sure: Array = _SURE * pegs_out.astype("float32")
        return self.pegging.scores(read, short, hands.held) + sure

    def ends(
        self, players: int, place: Array, needs: Array, footings: tuple[Array, Array], keeps: Array
    ) -> tuple[Array, Array]:
        """How the pegging ends for each keep, given its player's footing and the `first_rival`'s.

        These are the log odds of [row, end], where an end is the side that pegs out or, last,
        nobody; and of [row, end, side, points pegged]. Sides are counted from the player's own.
        """
        read, sides = self.ending.read(score_facts(players, place, needs)), len(needs)
        scores = self.ending.scores(read, footings[0] * len(FOOTINGS) + footings[1], keeps)
        ends, pegs = scores[:, : sides + 1], scores[:, sides + 1 :]
        need, is_out = own_first(needs, place).T, np.eye(sides + 1, sides, dtype=bool)
        left = need[:, None, :, None] - np.arange(PEGS)
        too_far = ((need[:, None] >= PEGS) & is_out).any(axis=2)
        cannot_be = (left < 0) | ((left == 0) != is_out[:, :, None])
        return ends - _SURE * too_far, pegs.reshape(cannot_be.shape) - _SURE * cannot_be
