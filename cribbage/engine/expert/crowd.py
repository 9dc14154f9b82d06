"""The expert at three or four seats, where it plays for its side's points."""

import numpy as np

from cribbage.engine import odds
from cribbage.engine.data_files import DATA
from cribbage.engine.expert import beliefs, network, tables
from cribbage.engine.expert.holdings import RANK_COUNT, Array, holding
from cribbage.engine.ratings import DiscardRating, PlayRating
from cribbage.rules.cards import in_order
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import round_from
from cribbage.rules.view import View


def _tables(view: View) -> dict[str, Array]:
    return tables.load(f"crowd{view.players}", DATA)


def rate_discards(view: View) -> list[DiscardRating]:
    starters = odds.unseen(view.hand)
    stake = odds.stake(view.seat, view.dealer, view.players)
    ratings = []
    for discard, keep in odds.splits(view.hand):
        shows = odds.shows(keep, starters)
        hand = sum(shows) / len(shows)
        crib = odds.crib_mean(view, discard)
        peg = float(_tables(view)["keeps"][view.place, holding(keep)])
        figures = (min(shows), hand, max(shows), crib, peg, hand + stake * crib + peg)
        ratings.append(DiscardRating(discard, keep, *figures, win=None))
    return ratings


def rate_plays(view: View) -> list[PlayRating]:
    piles, cards = tables.piles(), in_order(view.playable)
    pile = piles.empty
    for card in view.pile:
        pile = piles.step[pile, card.rank]
    others, gone = round_from(view.seat, view.players)[:-1], view.pegging().gone
    shared = (
        np.bincount([card.rank for card in view.hand], minlength=RANK_COUNT),
        np.array(beliefs.unseen_ranks(view.seen)),
        np.array([HAND_SIZE - len(view.played_by(seat)) for seat in others]),
        np.array([seat in gone for seat in others]),
    )
    ranks = np.array([card.rank for card in cards])
    rows = (np.tile(column, (len(cards), 1)) for column in shared)
    inputs = network.features(piles, np.full(len(cards), pile), ranks, *rows)
    layers = [layer for name, layer in _tables(view).items() if name.startswith("layer")]
    later = network.activations(layers, inputs)[-1]
    now = piles.points[pile, ranks]
    return [
        PlayRating(card, float(pegged + ahead), 1.0 if pegged >= view.needs(view.seat) else None)
        for card, pegged, ahead in zip(cards, now, later, strict=True)
    ]
