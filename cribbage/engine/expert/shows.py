"""Distributions of the show points that a seat cannot see: the other hands and the crib.

A *distribution* is an array whose last axis gives the chance of 0 points, 1 point and so on. A
*keep* is the four ranks of a hand, known by its number, and `rank_points[keep, starter rank]` gives
its fifteens, pairs and runs. What is worked out here is the chance of nobs and a flush on top.
`flush_rates[keep]` is how often a player's keep of those ranks is a flush, and the `hidden` cards
are all that the seat has not seen.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.distributions import NEARLY_ZERO, distribution_of, with_bonus
from cribbage.engine.expert.holdings import (
    KEEP_COUNTS,
    KEEPS,
    RANK_COUNT,
    combined_numbers,
    holding_of,
    rank_sets,
    set_counts,
    set_number,
)
from cribbage.rules.cards import JACK, SUITS, Card, Cards
from cribbage.rules.scoring import HAND_SIZE, MAX_SHOW

FLUSHABLE = KEEP_COUNTS.max(axis=1) == 1
"""[keep]: whether its ranks all differ, as those of a flush must."""
ONE_SUIT = 1 / len(SUITS) ** (HAND_SIZE - 1)
"""The chance that four different ranks are dealt in one suit."""
_NOBS = 1
_FLUSH_OF_FOUR = HAND_SIZE
_FLUSH_OF_FIVE = HAND_SIZE + 1


class SuitEvidence(NamedTuple):
    """What the suits in sight say of another player's keep."""

    likelihood: Array
    """[keep]: how well it explains those suits, where 1 is no better or worse than usual."""
    flush_by_suit: Array
    """[keep, suit]: the chance that it is a flush in that suit."""


class HandCounts(NamedTuple):
    """The four ways in which each keep may count: plain, with nobs, or as a flush of four or five.

    Each array is by [way, keep].
    """

    points: Array
    likelihood: Array
    """The chance of that way, times how well the keep explains the suits in sight."""


def _nobs_chances(starters: Sequence[Card], hidden: Cards) -> Array:
    """Return, for each starter, the chance that one of the hidden jacks is of its suit."""
    jack_suits = [card.suit for card in hidden if card.rank == JACK]
    chances = np.zeros(len(starters))
    for number, starter in enumerate(starters):
        if starter.rank != JACK and starter.suit in jack_suits:
            chances[number] = 1 / len(jack_suits)
    return chances


def _suit_evidence(flush_rates: Array, played: Cards, hidden: Cards) -> SuitEvidence:
    """Work out, by Bayes' rule, how likely a flush is once a player has `played` those cards.

    `flush_rates[keep]` is how often that keep is a flush, before any card is seen.
    """
    # [rank, suit]: the chance that their card of that rank is of that suit.
    suit_chances = np.zeros((RANK_COUNT, len(SUITS)))
    for card in hidden:
        suit_chances[card.rank, SUITS.index(card.suit)] = 1
    for card in played:
        # A card that was written with no suit may be of any.
        suit_chances[card.rank] = [card.suit in ("", suit) for suit in SUITS]
    suit_chances /= np.maximum(suit_chances.sum(axis=1, keepdims=True), 1)

    # [keep, suit]: the chance of a flush, if the keep's suits fell by luck alone.
    flush_by_luck = suit_chances[KEEPS].prod(axis=1) * FLUSHABLE[:, None]
    mixed_by_luck = 1 - flush_by_luck.sum(axis=1)

    # But players keep flushes on purpose. So each case is scaled by how often it is really kept,
    # over how often luck would bring it from a full deck.
    flush = flush_by_luck * (flush_rates / ONE_SUIT)[:, None]
    mixed = mixed_by_luck * (1 - flush_rates) / (1 - ONE_SUIT * FLUSHABLE)
    likelihood = flush.sum(axis=1) + mixed
    # The tiny addition saves dividing by 0 for a keep that the suits rule out.
    return SuitEvidence(likelihood, flush / (likelihood[:, None] + 1e-12))


def hand_counts(
    rank_points: Array, flush_rates: Array, starter: Card, played: Cards, hidden: Cards
) -> HandCounts:
    """Return what each keep of another player may count, given the cards that they have played."""
    # Each of these is a chance, by keep. The flush includes a flush of five.
    evidence = _suit_evidence(flush_rates, played, hidden)
    flush = evidence.flush_by_suit.sum(axis=1)
    flush_of_five = evidence.flush_by_suit @ [suit == starter.suit for suit in SUITS]

    jacks = KEEP_COUNTS[:, JACK]
    shown_jacks = [card.suit for card in played if card.rank == JACK]
    has_shown_nobs = bool(starter.suit) and starter.suit in shown_jacks
    hidden_jacks = jacks - len(shown_jacks)
    hidden_nobs = hidden_jacks * _nobs_chances([starter], hidden)
    nobs = np.maximum(hidden_nobs, has_shown_nobs)

    # The four ways are: plain, nobs, a flush of four, and one of five, in which any jack is nobs.
    bonuses = np.broadcast_arrays(0, _NOBS, _FLUSH_OF_FOUR, _FLUSH_OF_FIVE + _NOBS * jacks)
    chances = [(1 - flush) * (1 - nobs), (1 - flush) * nobs, flush - flush_of_five, flush_of_five]
    return HandCounts(
        points=np.minimum(rank_points[:, starter.rank] + np.array(bonuses), MAX_SHOW),
        likelihood=evidence.likelihood * np.maximum(chances, 0),
    )


def hidden_hands(
    rank_points: Array, keep_weights: Array, flush_rates: Array, starters: Cards
) -> Array:
    """Return the distribution of another player's hand with each starter, by [starter, points].

    This is before the cut, so the `starters` are all the unseen cards.
    `keep_weights[starter rank, keep]` says how likely each keep is.
    """
    # No card is played yet, but the suits in this seat's own hand make some flushes impossible.
    evidence = _suit_evidence(flush_rates, played=(), hidden=starters)
    flush_chance = evidence.flush_by_suit.sum(axis=1)  # [keep]

    # Starters of one rank are worked out together. These arrays are by [starter rank, keep].
    ranks, rank_of_starter = np.unique([starter.rank for starter in starters], return_inverse=True)
    weights = keep_weights[ranks] * evidence.likelihood
    plain_points = rank_points.T[ranks]

    # Every keep is counted once as it stands, and once more as a flush if its ranks all differ.
    flush_points = np.minimum(plain_points[:, FLUSHABLE] + _FLUSH_OF_FOUR, MAX_SHOW)
    without_nobs = distribution_of(
        points=np.hstack([plain_points, flush_points]),
        weights=np.hstack([weights * (1 - flush_chance), (weights * flush_chance)[:, FLUSHABLE]]),
    )
    mean_jacks = weights @ KEEP_COUNTS[:, JACK] / weights.sum(axis=1)
    nobs_chance = mean_jacks[rank_of_starter] * _nobs_chances(starters, hidden=starters)
    return with_bonus(without_nobs[rank_of_starter], _NOBS, nobs_chance)


@cache
def crib_numbers(thrown: int) -> Array:
    """Return the number of the crib's four ranks, by [a throw of that many cards, the rest]."""
    throws = np.array(rank_sets(thrown))
    rests = np.array(rank_sets(HAND_SIZE - thrown))
    return combined_numbers(throws, rests)


def cribs(
    rank_points: Array,
    discards: Sequence[Cards],
    rest_weights: Array,
    starters: Cards,
    hidden: Cards,
) -> Array:
    """Return the distribution of the crib, by [this seat's discard, starter, points].

    The *rest* is the crib's other cards, and `rest_weights[starter rank, rest]` says how likely
    each set of ranks is to be it.
    """
    thrown = len(discards[0])
    # Starters of one rank are worked out together.
    ranks, rank_of_starter = np.unique([starter.rank for starter in starters], return_inverse=True)
    weights = rest_weights[ranks]
    throws = set_number(np.array([[card.rank for card in discard] for discard in discards]))
    whole_cribs = crib_numbers(thrown)[throws]  # [discard, rest]
    points = rank_points.T[ranks][:, whole_cribs]  # [starter rank, discard, rest]
    plain = distribution_of(points.swapaxes(0, 1), weights)[:, rank_of_starter]

    jacks_by_rest = set_counts(HAND_SIZE - thrown)[:, JACK]
    mean_jacks = weights @ jacks_by_rest / np.maximum(weights.sum(axis=1), NEARLY_ZERO)
    nobs_in_rest = mean_jacks[rank_of_starter] * _nobs_chances(starters, hidden)
    nobs = [np.where(_holds_nobs(discard, starters), 1, nobs_in_rest) for discard in discards]
    flush = [_crib_flush_chances(discard, starters, hidden) for discard in discards]
    with_nobs = with_bonus(plain, _NOBS, chance=np.array(nobs))
    return with_bonus(with_nobs, _FLUSH_OF_FIVE, chance=np.array(flush))


def _holds_nobs(discard: Cards, starters: Cards) -> list[bool]:
    """Return, for each starter, whether the discard has the jack of its suit."""
    jack_suits = {card.suit for card in discard if card.rank == JACK and card.suit}
    return [starter.suit in jack_suits for starter in starters]


def _crib_flush_chances(discard: Cards, starters: Cards, hidden: Cards) -> list[float]:
    """Return, for each starter, the chance that a crib with that discard is a flush of five."""
    suit = discard[0].suit
    if not suit or any(card.suit != suit for card in discard):
        return [0.0] * len(starters)
    share_of_suit = sum(card.suit == suit for card in hidden) / len(hidden)
    rest_is_of_suit = share_of_suit ** (HAND_SIZE - len(discard))
    return [rest_is_of_suit if starter.suit == suit else 0.0 for starter in starters]


def given_starter(splits: Array, throw_counts: Array, unseen: Sequence[int]) -> tuple[Array, Array]:
    """Return how likely another player's keeps and throws are, once each starter is known.

    The starter must be a card that they neither kept nor threw. So each of `splits[keep, throw]` is
    weighed by the cards of the starter's rank that it leaves. The results are by
    [starter rank, keep] and [starter rank, throw].

    `throw_counts[throw, rank]` and `unseen[rank]` are numbers of cards. The results are in
    proportion, and do not sum to 1.
    """
    unseen_by_starter = np.array(unseen)[:, None]
    kept = KEEP_COUNTS.T  # [rank, keep]: how many cards of it the keep holds.
    thrown = throw_counts.T  # [rank, throw]
    # The starters left are unseen - kept - thrown. Summing each term over the splits separately
    # saves making an array by [rank, keep, throw].
    starters_thrown = thrown.astype(splits.dtype) @ splits.T
    starters_kept = kept.astype(splits.dtype) @ splits
    keeps = (unseen_by_starter - kept) * splits.sum(axis=1) - starters_thrown
    throws = (unseen_by_starter - thrown) * splits.sum(axis=0) - starters_kept
    return np.maximum(keeps, 0), np.maximum(throws, 0)


def own_hands(rank_points: Array, keeps: Sequence[Cards], starters: Cards) -> Array:
    """Return exactly what each of this seat's keeps counts, by [keep, starter]."""
    return np.array(
        [odds.shows(keep, starters, rank_points[holding_of(keep)].tolist()) for keep in keeps]
    )
