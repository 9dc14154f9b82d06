"""What the other players probably keep and throw, before they have played a card.

A *keep* is the four ranks that a player holds on to, a *throw* is the ranks that they give to the
crib, and a *split* is one with the other. Each is known by its number, from `holdings`. A *place*
counts the seats from 0 on the dealer's left, and `needs` are the points that each side lacks to
win.
"""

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
    """Return how often the player in that place makes each split, at that score.

    The discarding network says how many points each keep and each throw is worth there, and the
    discard policy turns those into chances.
    """
    needs_in_one_row = np.array(needs)[:, None]
    score_features = model.score_features(players, np.array([place]), needs_in_one_row)
    every_keep = np.flatnonzero(HOLDING_SIZES == HAND_SIZE)
    every_throw = np.flatnonzero(HOLDING_SIZES == discard_size(players))
    worths_of = data.model(players).part_worths
    worths = PartWorths(
        keep=worths_of(score_features, np.array(model.KEEP), every_keep),
        flush=worths_of(score_features, np.array(model.FLUSH), every_keep),
        throw=worths_of(score_features, np.array(model.THROW), every_throw),
    )
    return discard_policy.splits(worths, discard_policy.dealt_sets(discard_size(players)))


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
    throws_by_place = []  # Each is by [starter rank, throw].
    for place in set(range(view.players)) - {view.place}:
        splits = prior(data, view.players, place, needs, unseen)
        keeps, throws = shows.given_starter(splits.chances, throw_counts, unseen)
        hands[place] = shows.hidden_hands(data.rank_points, keeps, splits.flush_rates, starters)
        throws_by_place.append(throws)

    rest_by_starter = []
    for starter in range(RANK_COUNT):
        throws = np.array([by_starter[starter] for by_starter in throws_by_place])
        unseen_after_cut = np.array(unseen, float)
        unseen_after_cut[starter] = max(unseen[starter] - 1, 0)
        rest_by_starter.append(rest_of_crib(throws, unseen_after_cut))
    return BeforeTheCut(hands=hands, rest_of_crib=np.array(rest_by_starter))


def rest_of_crib(throws: Array, unseen: Array) -> Array:
    """Return how likely each set of ranks is to join this seat's discard in the crib.

    `throws[other player, throw]` says how likely each of their throws is, and `unseen[rank]` is how
    many such cards this seat has not seen.
    """
    if len(throws) == 1:
        return np.asarray(throws[0])  # The one opponent's throw is the whole of the rest.

    # At a larger table, three single cards join the discard. They come from one deck, so their
    # chances cannot simply be multiplied. Instead, each player's chance of throwing one particular
    # card of a rank is multiplied by the others', and then by the ways to deal the three ranks.
    chance_per_card = list(throws / np.maximum(unseen, 1))
    if len(throws) == 2:
        # At three seats the last card comes from the deck, which favours no rank.
        chance_per_card.append(np.ones(RANK_COUNT))
    by_three_ranks = np.einsum("i,j,k->ijk", *chance_per_card).ravel()
    # The crib does not care who threw which, so all the orders of one set are averaged.
    set_of_three_ranks, codes = _three_cards()
    by_set = np.bincount(set_of_three_ranks, by_three_ranks) / np.bincount(set_of_three_ranks)
    return np.asarray(by_set * ways_to_deal(codes, unseen))


@cache
def _three_cards() -> tuple[Array, Array]:
    """Return the set that each order of three ranks makes, and the sets' `draw_codes`."""
    every_order = np.indices((RANK_COUNT, RANK_COUNT, RANK_COUNT)).reshape(3, -1).T
    return set_number(every_order), draw_codes(np.array(rank_sets(3)))
