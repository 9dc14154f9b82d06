"""A network that knows the solved deals: a seat's chance of winning against perfect play.

It rates a position of a game of two in which the opponent is about to act. So a card is rated by
the position that it leaves, and the dealer's keep by the position before the lead. Like the solver,
it knows nothing of the seat's own discard or of the suits. JAX runs this too, as `xp`, to train it.

A side's *need* is the points that it lacks to win. A *holding* is a set of ranks, known by its
number. A *reply* is a rank that the opponent may play next, and an *answer* is the seat's card
after that.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array, array_module
from cribbage.engine.expert.holdings import (
    DISTINCT_RANKS,
    FULL_DECK,
    HOLDING_COUNTS,
    HOLDING_WITH,
    PASS,
    RANK_COUNT,
    holding_of,
)
from cribbage.engine.expert.network import forward
from cribbage.engine.expert.piles import ILLEGAL, Hands, Piles, PublicState, own_first
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT

GREATEST_NEED = 24
"""No solved deal has a side that needs more."""
_NEARLY_NOTHING = 1e-6
_MARGINS = np.arange(8)
"""The network is told how often the opponent's hand comes within each of these of their need."""


class Positions(NamedTuple):
    """Positions of the play, as one seat knows them. Each array's last axis is the position."""

    public: PublicState
    hands: Hands
    """The seat's own."""
    keep: Array
    """The holding that the seat began with."""
    their_cards: Array
    """The holding that the opponent has played."""
    needs_at_lead: Array
    """[side, position]: they decided what each player kept."""

    def take(self, rows: Array) -> "Positions":
        """Return those positions only."""
        return Positions(
            public=self.public.take(rows),
            hands=self.hands.take(rows),
            keep=self.keep.take(rows),
            their_cards=self.their_cards.take(rows),
            needs_at_lead=self.needs_at_lead.take(rows, axis=-1),
        )

    def after(self, piles: Piles, rank: Array) -> "Positions":
        """Return each position once the seat has played a card of that rank."""
        return self._replace(public=self.public.after(piles, rank), hands=self.hands.after(rank))


def at_the_lead(piles: Piles, keeps: Hands, starter: Array, needs: Array) -> Positions:
    """Return the positions before any card is played, for each keep, starter and `needs[side]`."""
    return Positions(
        public=PublicState.at_the_lead(piles, 2, needs, starter),
        hands=keeps,
        keep=keeps.held,
        their_cards=np.full_like(keeps.held, holding_of([])),
        needs_at_lead=needs,
    )


class UsualHands(NamedTuple):
    """What a sound player's hand is usually like. It spares the network learning to count hands."""

    at_least: Array
    """[holding played, starter rank, n]: the chance that the whole hand counts n or more."""
    holds: Array
    """[holding played, rank]: the chance that the rest of the hand has a card of that rank."""


class SolvedChances(NamedTuple):
    """The network, which is residual: each block of two layers corrects what came before it."""

    first: Array
    blocks: list[Array]
    last: Array
    usual: UsualHands

    def wins(self, piles: Piles, positions: Positions) -> Array:
        """Return the seat's chance of winning in each position, where the opponent acts next."""
        xp = array_module(self.first)
        inputs = features(piles, self.usual, positions)
        signal = forward([self.first], xp.concatenate(inputs, axis=1, dtype=self.first.dtype))
        for start in range(0, len(self.blocks), 2):
            signal = signal + forward(self.blocks[start : start + 2], xp.maximum(signal, 0))
        log_odds = forward([self.last], xp.maximum(signal, 0))[:, 0]
        chances = (1 + xp.tanh(log_odds / 2)) / 2  # The logistic function, which cannot overflow.

        _, own_need = own_first(positions.public.needs, positions.public.place)
        wins: Array = xp.where(own_need <= 0, 1, chances)
        return wins


def _as_flags(amounts: Array, most: int) -> Array:
    """Return whether each of `amounts[row, ...]` is at least 1, at least 2 and so on, by row."""
    flags: Array = (amounts[..., None] > np.arange(most)).reshape(len(amounts), -1)
    return flags


def features(piles: Piles, usual: UsualHands, positions: Positions) -> list[Array]:
    """Return all that the network is told, as arrays by [position, feature]."""
    public = positions.public
    xp = array_module(public.pile)
    their_need, own_need = own_first(public.needs, public.place)
    their_need_at_lead, own_need_at_lead = own_first(positions.needs_at_lead, public.place)
    hand_falls_short_by = own_need - positions.hands.points
    needs = [own_need, their_need, own_need_at_lead, their_need_at_lead, hand_falls_short_by]

    recent_actions = public.actions.T[:, :, None] == np.arange(PASS + 1, dtype=np.int8)
    nearly_their_need = (their_need[:, None] - _MARGINS).clip(0)
    their_hand = (positions.their_cards[:, None], public.starter[:, None])
    return [
        *(_as_flags(need, GREATEST_NEED) for need in needs),
        public.place[:, None] == 0,
        public.starter[:, None] == np.arange(RANK_COUNT),
        _as_flags(piles.counts.take(public.pile), MAX_COUNT - 1),
        recent_actions.reshape(len(recent_actions), -1),
        _as_flags(own_first(public.cards_left, public.place).T, HAND_SIZE),
        _as_flags(xp.take(HOLDING_COUNTS, positions.hands.held, axis=0), HAND_SIZE - 1),
        _as_flags(xp.take(HOLDING_COUNTS, positions.their_cards, axis=0), 2),
        usual.at_least[(*their_hand, nearly_their_need)],
        *_reply_features(piles, usual, positions),
    ]


def _reply_features(piles: Piles, usual: UsualHands, positions: Positions) -> list[Array]:
    """Say how likely the opponent is to hold each kind of reply, much as a player counts cards.

    Each kind has a feature for every rank, and one for their total.
    """
    public = positions.public
    xp = array_module(public.pile)
    their_need, own_need = own_first(public.needs, public.place)[:, :, None]

    # These arrays are all by [position, reply].
    pile_after = piles.step.take(public.pile, axis=0)[:, :RANK_COUNT]
    points = piles.points.take(public.pile, axis=0)[:, :RANK_COUNT]
    fits = pile_after != ILLEGAL
    they_peg_out = points >= their_need
    goes_on = fits & ~they_peg_out

    answers = xp.take(DISTINCT_RANKS, positions.hands.held, axis=1)[:, :, None]
    can_answer = (piles.step[pile_after, answers] != ILLEGAL).any(axis=0)
    best_answer = piles.points[pile_after, answers].max(axis=0)

    with_reply = xp.take(HOLDING_WITH, positions.their_cards, axis=0)
    still_needed = (their_need - points).clip(0)
    hand_is_enough = usual.at_least[with_reply, public.starter[:, None], still_needed]

    kinds_of_reply = [
        fits,
        ~fits,
        points >= 2,
        points >= 3,
        they_peg_out,
        hand_is_enough,
        goes_on & ~can_answer,
        goes_on & (best_answer >= 2),
        goes_on & (best_answer >= 3),
        goes_on & (best_answer >= own_need),
        goes_on & (best_answer >= own_need - positions.hands.points[:, None]),
    ]
    chance_of_holding = _chance_of_holding(usual, positions)
    by_rank = [kind * chance_of_holding for kind in kinds_of_reply]
    return by_rank + [each.sum(axis=1, keepdims=True) for each in by_rank]


def _chance_of_holding(usual: UsualHands, positions: Positions) -> Array:
    """Return roughly how likely the opponent is to hold each rank, by [position, rank].

    The figures are in proportion, and are scaled so that each position's sum to a hand's size.
    """
    xp = array_module(positions.keep)
    not_played = FULL_DECK - xp.take(HOLDING_COUNTS, positions.their_cards, axis=0)
    is_starter = positions.public.starter[:, None] == np.arange(RANK_COUNT)
    unseen = not_played - xp.take(HOLDING_COUNTS, positions.keep, axis=0) - is_starter
    # The usual chance is for a full deck, so it is scaled by the share of the rank that is left.
    weights = usual.holds[positions.their_cards] * unseen / not_played.clip(1)
    total = weights.sum(axis=1, keepdims=True).clip(_NEARLY_NOTHING)  # They may hold no cards.
    chances: Array = HAND_SIZE * weights / total
    return chances
