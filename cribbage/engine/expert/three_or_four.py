"""The expert at three or four seats, where it plays for its side's points."""

import numpy as np

from cribbage.engine import odds
from cribbage.engine.data_files import DATA
from cribbage.engine.expert import beliefs, pegging_model, tables
from cribbage.engine.expert.holdings import RANK_COUNT, Array, holding
from cribbage.engine.ratings import DiscardRating, PlayRating
from cribbage.rules.cards import in_order
from cribbage.rules.view import View


def _tables(view: View) -> dict[str, Array]:
    return tables.load(f"players{view.players}", DATA)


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


def public_play(view: View) -> pegging_model.Public:
    """The play so far. A card that did not fit on the pile must have started a new one."""
    piles = tables.piles()
    public = pegging_model.Public(piles, 1, view.players)
    for seat, card in view.plays:
        place = view.place_of(seat)
        public.pass_to(np.array([place]), ~piles.fitting(public.pile)[:, card.rank])
        public.play(np.array([card.rank]))
    public.pass_to(np.array([view.place]), np.array([bool(view.plays) and not view.pile]))
    return public


def rate_plays(view: View) -> list[PlayRating]:
    cards = in_order(view.playable)
    ranks = np.array([card.rank for card in cards])
    hand = np.bincount([card.rank for card in view.hand], minlength=RANK_COUNT)
    unseen = np.array(beliefs.unseen_ranks(view.seen))
    inputs = public_play(view).features(np.zeros_like(ranks), ranks, hand[None], unseen[None])
    layers = [layer for name, layer in _tables(view).items() if name.startswith("layer")]
    ratings = []
    for card, later in zip(
        cards, pegging_model.activations(layers, inputs)[-1].tolist(), strict=True
    ):
        now = odds.points_now(view, card)
        ratings.append(PlayRating(card, now + later, 1.0 if now >= view.needs(view.seat) else None))
    return ratings
