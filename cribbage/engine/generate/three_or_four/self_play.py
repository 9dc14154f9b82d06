"""Pegs many deals at once, with the pegging network in every place."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import KEEP_COUNTS, ONE_CARD, Array, number_of
from cribbage.engine.expert.piles import Piles
from cribbage.engine.expert.shows import FULL_DECK
from cribbage.engine.expert.three_or_four import pegging_model
from cribbage.engine.expert.three_or_four.pegging_model import Stakes
from cribbage.engine.expert.three_or_four.public_play import NO_CARD, CardReader, PublicPlay
from cribbage.engine.expert.three_or_four.replies import Offers
from cribbage.engine.generate.dealing import rank_of
from cribbage.engine.generate.three_or_four.discards import Deals
from cribbage.engine.generate.three_or_four.stakes import FAR
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT

_HOT, _COOL = 5, 0.05
"""The noise, in points, in a choice that explores and in any other."""
_SIGNS = np.array([1, -1, -1])
"""By side: a player wants its own points, and not the others'."""


class Turn(NamedTuple):
    """One card of every deal, or one place's look at its hand before the play."""

    place: Array
    rank: Array
    live: Array
    """Whether the game was still on once the card was down."""
    inputs: Array
    expected: Array
    points: Array
    go: Array


class Reading(NamedTuple):
    """One card of every deal, as a lesson for the card reader."""

    clues: Array
    usual: Array
    """[deal, rank]: the weight of each rank in the player's hand, before the clues."""
    held: Array


@dataclass
class SelfPlay:
    piles: Piles
    offers: Offers
    reader: CardReader
    pegging_layers: list[Array]
    random: np.random.Generator

    def play(
        self, deals: Deals, stakes: Stakes, explore: float
    ) -> tuple[list[Turn], list[Reading]]:
        """Each place's look at its hand, then every card; and a few of the cards, to read.

        `explore` is how often a card is chosen almost at random.
        """
        count, players, sides = stakes.needs.shape
        every, nothing = np.arange(count), np.zeros(count, int)
        hands = KEEP_COUNTS[number_of(rank_of(deals.kept))].astype(np.int8)
        thrown, needs = ONE_CARD[rank_of(deals.crib)], stakes.needs[:, 0].copy()
        public = PublicPlay(self.piles, self.reader, count, players)

        def as_seen(place: Array) -> tuple[Array, Array, Stakes]:
            hand = hands[every, place]
            unseen = FULL_DECK - thrown[every, place] - hand - public.played.sum(axis=1)
            own_needs = needs[every[:, None], (place[:, None] + np.arange(sides)) % sides]
            own = Stakes(own_needs, stakes.point[every, place], stakes.out[every, place])
            return hand, unseen, own

        def peg(place: Array, points: Array) -> Array:
            """Gives the deals whose game goes on."""
            needs[every, place % sides] -= points * (needs[every, place % sides] != FAR)
            return np.asarray(needs.min(axis=1) > 0)

        turns, readings, live = [], [], np.ones(count, bool)
        for number in range(players):
            public.place = place = nothing + number
            inputs = pegging_model.inputs(
                public, self.offers, *as_seen(place), every, nothing + NO_CARD
            )
            expected = pegging_model.further_pegging(self.pegging_layers, inputs)
            turns.append(Turn(place, nothing + NO_CARD, live, inputs, expected, nothing, nothing))

        place, restarts = nothing, ~live
        read = range(self.random.integers(players), players * (HAND_SIZE - 1), players)
        for number in range(players * HAND_SIZE):
            public.pass_to(place, restarts)
            hand, unseen, own = as_seen(place)
            unseen -= ONE_CARD[rank_of(deals.starter)]
            rank, inputs, expected = self._choose(public, hand, unseen, own, explore)
            hands[every, place, rank] -= 1
            clues = public.clues(rank) if number in read else None
            points = public.play(rank) * live
            if clues is not None:
                usual = public.usual_ranks((every, place), FULL_DECK - public.played.sum(axis=1))
                readings.append(Reading(clues, usual, hands[every, place].astype(np.float32)))
            live = peg(place, points)
            following, restarts = public.next_turn(hands)
            go = GO * (live & restarts & (self.piles.counts[public.pile] < MAX_COUNT))
            turns.append(
                Turn(place, rank, live, inputs, expected * live[:, None, None], points, go)
            )
            place, live = following, peg(place, go)
        return turns, readings

    def _choose(
        self, public: PublicPlay, hand: Array, unseen: Array, stakes: Stakes, explore: float
    ) -> tuple[Array, Array, Array]:
        """Each deal's rank, the network's inputs for it, and what the network expects after it."""
        deal, rank = np.nonzero(hand * self.piles.fitting(public.pile))
        inputs = pegging_model.inputs(public, self.offers, hand, unseen, stakes, deal, rank)
        expected = pegging_model.further_pegging(self.pegging_layers, inputs)
        now = np.zeros_like(stakes.needs[deal])
        now[:, 0] = self.piles.points[public.pile[deal], rank]
        needs = stakes.needs[deal] - now
        points = stakes.point[deal] * (now + expected.sum(axis=2))
        outs = stakes.out[deal] / pegging_model.OUT_SWING * pegging_model.pegs_out(expected, needs)
        heat = np.where(self.random.random(len(hand)) < explore, _HOT, _COOL)[deal]
        merit = (points + outs) @ _SIGNS[: now.shape[1]] + heat * self.random.gumbel(size=len(deal))
        worth, option = np.full(hand.shape, -np.inf), np.zeros(hand.shape, int)
        worth[deal, rank] = np.where(needs[:, 0] <= 0, np.inf, merit)
        option[deal, rank] = np.arange(len(deal))
        chosen = worth.argmax(axis=1)
        taken = option[np.arange(len(hand)), chosen]
        return chosen, inputs[taken], expected[taken]
