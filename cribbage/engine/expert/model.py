"""The expert's model of a sound player: three networks, trained by self-play for wins.

This module says what each network is told and what it answers, for many cases at once, one to a
*row*. JAX runs it too, as `xp`.

- A *place* counts the seats from 0 on the dealer's left.
- `needs[side, row]` are the points that each side lacks to win, beginning with place 0's side.
- A *holding* is a set of ranks, known by its number. A *keep* is a holding of four.
- A *worth* is how good the model thinks a choice is, in points at that score.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array, array_module
from cribbage.engine.expert.holdings import PASS, RANK_COUNT
from cribbage.engine.expert.network import Network
from cribbage.engine.expert.piles import Hands, Piles, PublicState, own_first
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT

FULL_GAME = 121
"""The greatest need. Only the holes left matter, so a game to 61 is one to 121 from 60 all."""
PEGGED_POINTS = 16
"""From 0 to 15 points pegged in one deal are told apart. More is too rare to matter."""

DISCARD_PARTS = range(3)
"""A discard is rated in parts: the keep, or the keep if it is a flush, and the throw."""
KEEP, FLUSH, THROW = DISCARD_PARTS

SHORTFALLS = range(3)
"""How a player's hand compares with their need. With enough they peg for safety, and when just
short they peg boldly."""
ENOUGH, JUST_SHORT, FAR_SHORT = SHORTFALLS
_MOST_JUST_SHORT = 4

_KNOTS = np.array([*range(1, 32), *range(32, FULL_GAME + 5, 5)])
"""The needs that the networks tell apart: every one near the end, and every fifth beyond that."""
_EVERY_NEED = np.arange(FULL_GAME + 1)[:, None]
_NEED_FEATURES = ((_KNOTS[1:] - _EVERY_NEED) / np.diff(_KNOTS)).clip(0, 1).astype("f4")
"""[need, feature]: each feature rises from 0 to 1 as the need falls from one knot to the next."""
_PEGGING_LEVELS = (1, 3, 4)
"""The network is told which ranks would peg at least so many points."""
OVERWHELMING = 100
"""It is more than any worth or log odds that a network gives."""


def shortfall(need: Array, points: Array) -> Array:
    """Return ENOUGH, JUST_SHORT or FAR_SHORT, for a hand of those points at that need."""
    short_by = need - points
    xp = array_module(short_by)
    if_short = xp.where(short_by <= _MOST_JUST_SHORT, JUST_SHORT, FAR_SHORT)
    kind: Array = xp.where(short_by <= 0, ENOUGH, if_short)
    return kind


def first_rival(place: int, sides: int) -> int:
    """Return the place that counts first, of those on other sides than this place."""
    is_on_the_first_side = place % sides == 0
    return 1 if is_on_the_first_side else 0


def need_features(needs: Array) -> list[Array]:
    """Return each side's need as a network reads it, by [row, feature]."""
    return list(array_module(needs).take(_NEED_FEATURES, needs.clip(0), axis=0))


def score_features(players: int, place: Array, needs: Array) -> list[Array]:
    """Return the score as the player in that place sees it, and which place that is."""
    return [*need_features(own_first(needs, place)), place[:, None] == np.arange(players)]


def play_features(piles: Piles, public: PublicState) -> list[Array]:
    """Return all that the table sees of the play, as arrays by [row, feature]."""
    rows = len(public.pile)
    # A rank or an action is given as one flag for each value that it could have. An amount is
    # given as a flag for each number that it exceeds, so that near amounts look alike.
    starter = public.starter[:, None] == np.arange(RANK_COUNT)
    count = piles.counts.take(public.pile)[:, None] > np.arange(MAX_COUNT - 1)
    actions = public.actions.T[:, :, None] == np.arange(PASS + 1, dtype=np.int8)
    cards_left = own_first(public.cards_left, public.place).T[:, :, None] > np.arange(HAND_SIZE)
    points_by_rank = piles.points.take(public.pile, axis=0)[:, :RANK_COUNT]
    return [
        *score_features(public.players, public.place, public.needs),
        starter,
        count,
        actions.reshape(rows, -1),
        cards_left.reshape(rows, -1),
        *(points_by_rank >= least for least in _PEGGING_LEVELS),
    ]


class EncodedPlay(NamedTuple):
    """Some states of the play, made ready so that many hands can be tried in each."""

    encoded: Array
    """[row, unit]: the pegging network's trunk."""
    need: Array
    """That of the player who acts."""
    pegs_out: Array
    """[row, rank]: whether that card would win the game at once."""

    def take(self, rows: Array) -> "EncodedPlay":
        """Return those rows only."""
        return EncodedPlay(*(array.take(rows, axis=0) for array in self))


class PeggingOutcome(NamedTuple):
    """How the pegging of a deal turns out. Sides are counted from the player's own.

    An *end* is the side that pegs out or, after all the sides, nobody.
    """

    ends: Array
    """[row, end]"""
    points: Array
    """[row, end, side, points pegged], given that end."""


class Model(NamedTuple):
    """The three networks for one size of table."""

    discarding: Network
    """It rates keeps and throws."""
    pegging: Network
    """It rates the cards of the play."""
    outcome: Network
    """It foretells how a keep's pegging turns out, which saves playing it out for each discard."""

    def part_worths(self, score: list[Array], part: Array, holding: Array) -> Array:
        """Return the worth of each `holding[..., row]` as that one of the DISCARD_PARTS.

        A discard is worth the sum of its keep's part and its throw's.
        """
        return self.discarding.outputs(self.discarding.encode(score), part, holding)[..., 0]

    def encode_play(self, piles: Piles, public: PublicState) -> EncodedPlay:
        """Do the share of `card_worths` that is the same for every hand."""
        need = own_first(public.needs, public.place)[0]
        pegs_out = piles.points.take(public.pile, axis=0)[:, :RANK_COUNT] >= need[:, None]
        return EncodedPlay(self.pegging.encode(play_features(piles, public)), need, pegs_out)

    def card_worths(self, play: EncodedPlay, hands: Hands) -> Array:
        """Return the worth of each card by [row, rank], whether or not it can be played."""
        short_by = array_module(play.need).maximum(play.need - hands.points, 0)
        for_winning: Array = OVERWHELMING * play.pegs_out.astype("float32")
        return self.pegging.outputs(play.encoded, short_by, hands.held) + for_winning

    def pegging_log_odds(
        self,
        players: int,
        place: Array,
        needs: Array,
        shortfalls: tuple[Array, Array],
        keeps: Array,
    ) -> PeggingOutcome:
        """Return the log odds of how the pegging turns out, for a player with each of the `keeps`.

        The `shortfalls` are those of the player's own hand, and of the `first_rival`'s.
        """
        sides = len(needs)
        own_shortfall, rival_shortfall = shortfalls
        both_shortfalls = own_shortfall * len(SHORTFALLS) + rival_shortfall
        encoded = self.outcome.encode(score_features(players, place, needs))
        outputs = self.outcome.outputs(encoded, both_shortfalls, keeps)
        # The first outputs are for who pegs out: each side, and then nobody. The rest are for the
        # points that each side pegs, in each of those cases.
        ends = outputs[:, : sides + 1]
        points = outputs[:, sides + 1 :]

        # The rules strike out what cannot be. A side that pegs out has pegged just its need, and
        # every other side has pegged less than its own.
        need = own_first(needs, place).T  # [row, side]
        goes_out = np.eye(sides + 1, sides, dtype=bool)  # [end, side]
        is_too_far = ((need[:, None] >= PEGGED_POINTS) & goes_out).any(axis=2)
        need_left = need[:, None, :, None] - np.arange(PEGGED_POINTS)  # [row, end, side, points]
        cannot_be = (need_left < 0) | ((need_left == 0) != goes_out[:, :, None])
        return PeggingOutcome(
            ends=ends - OVERWHELMING * is_too_far,
            points=points.reshape(cannot_be.shape) - OVERWHELMING * cannot_be,
        )
