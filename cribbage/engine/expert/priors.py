"""What the other players probably keep and throw, before they have played a card."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert import discard_policy, model, shows
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.discard_policy import PartWorths, Splits
from cribbage.engine.expert.holdings import (
    HOLDING_SIZES,
    RANK_COUNT,
    draw_codes,
    rank_sets,
    set_counts,
    set_number,
    unseen_ranks,
    ways_to_deal,
)
from cribbage.engine.expert.model import FULL_GAME
from cribbage.engine.expert.outlook import needs_own_first
from cribbage.rules.cards import unseen_cards
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size
from cribbage.rules.view import View

Needs = tuple[int, ...]
"""What each side needed as the deal began, from the dealer's left."""
_FAR_FROM_THE_END = 40
"""While every side needs more, the score hardly changes a discard, so one policy serves."""


class BeforeTheCut(NamedTuple):
    """What the others' cards may be, with each of the unseen cards as the starter."""

    hands: dict[int, Array]
    """For each other place, the distribution of its hand by [starter, points]."""
    rest_of_crib: Array
    """[starter rank, set of ranks]: how likely the crib's other cards are."""


def needs_by_side(view: View) -> Array:
    """Return what each side needs, from the dealer's left, which is how the model has them."""
    return np.roll(needs_own_first(view), view.place)


def usual_splits(data: ExpertData, players: int, place: int, needs: Needs) -> Splits:
    """Return how a sound player in that place splits each set of ranks that they may be dealt."""
    if min(needs) > _FAR_FROM_THE_END:
        needs = (FULL_GAME,) * len(needs)
    return _splits_at(data, players, place, needs)


@lru_cache(maxsize=8)
def _splits_at(data: ExpertData, players: int, place: int, needs: Needs) -> Splits:
    """Return `usual_splits` for just those needs, by asking the model about every holding."""
    score = model.score_features(players, np.array([place]), np.array([needs]).T)
    thrown = discard_size(players)

    def worths(part: int, size: int) -> Array:
        holdings = np.flatnonzero(size == HOLDING_SIZES)
        return data.model(players).part_worths(score, np.array(part), holdings)

    part_worths = PartWorths(
        keep=worths(model.KEEP, HAND_SIZE),
        flush=worths(model.FLUSH, HAND_SIZE),
        throw=worths(model.THROW, thrown),
    )
    return discard_policy.splits(part_worths, discard_policy.dealt_sets(thrown))


@lru_cache(maxsize=8)
def prior(
    data: ExpertData, players: int, place: int, needs: Needs, unseen: tuple[int, ...]
) -> Splits:
    """Return how likely a player is to be dealt each set from `unseen[rank]`, and to split it so.

    The chances are in proportion, and do not sum to 1.
    """
    splits = usual_splits(data, players, place, needs)
    sets = discard_policy.dealt_sets(discard_size(players))
    ways = ways_to_deal(sets.codes, np.array(unseen)).take(sets.of_split)
    return splits._replace(chances=ways * splits.chances)


def before_the_cut(data: ExpertData, view: View) -> BeforeTheCut:
    """Return what a seat that is about to discard may expect of the others' hands and throws."""
    unseen = unseen_ranks(view.hand)
    starters = unseen_cards(view.hand)
    needs = tuple(needs_by_side(view).tolist())
    throw_counts = set_counts(discard_size(view.players))
    hands = {}
    throws_by_place = []
    for place in set(range(view.players)) - {view.place}:
        splits = prior(data, view.players, place, needs, unseen)
        keeps, throws = shows.given_starter(splits.chances, throw_counts, unseen)
        hands[place] = shows.hidden_hands(data.rank_points, keeps, splits.flush_rates, starters)
        throws_by_place.append(throws)

    throws_by_starter = np.stack(throws_by_place, axis=1)
    unseen_by_starter = np.maximum(unseen - np.eye(RANK_COUNT), 0)
    rests = map(rest_of_crib, throws_by_starter, unseen_by_starter)
    return BeforeTheCut(hands, np.array(list(rests)))


def rest_of_crib(throws: Array, unseen: Array) -> Array:
    """Return how likely each set of ranks is to join this seat's discard in the crib.

    `throws[other player, throw]` says how likely each of their throws is.
    """
    if len(throws) == 1:
        return np.asarray(throws[0])

    # At a larger table three single cards join it, and at three seats one of them is the deck's.
    # Each source's liking for a rank is taken apart from the number of such cards left, so that
    # the three cards can then be dealt together from one deck.
    likings = list(throws / np.maximum(unseen, 1))
    if len(likings) < HAND_SIZE - 1:
        likings.append(np.ones(RANK_COUNT))
    by_order = np.einsum("i,j,k->ijk", *likings).ravel()
    set_of_order, codes = _three_cards()
    mean_liking = np.bincount(set_of_order, by_order) / np.bincount(set_of_order)
    return np.asarray(mean_liking * ways_to_deal(codes, unseen))


@cache
def _three_cards() -> tuple[Array, Array]:
    """Return the set that each order of three ranks makes, and the sets' `draw_codes`."""
    every_order = np.indices((RANK_COUNT, RANK_COUNT, RANK_COUNT)).reshape(3, -1).T
    return set_number(every_order), draw_codes(np.array(rank_sets(3)))
