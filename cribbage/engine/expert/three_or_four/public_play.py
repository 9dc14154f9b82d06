"""What the whole table has seen of the play, in many deals at once."""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import EMPTY, MORE, RANK_COUNT, Array
from cribbage.engine.expert.network import SCALE, activations, one_of, side_by_side
from cribbage.engine.expert.piles import Piles
from cribbage.rules.scoring import HAND_SIZE, MAX_COUNT
from cribbage.rules.view import View

NO_CARD = RANK_COUNT
RECENT = 2
"""How many of the pile's last cards are remembered by rank."""


class CardReader(NamedTuple):
    """Judges from a player's cards so far which ranks it still holds."""

    usual_ranks: Array
    """[holding, rank]: how often a hand with those cards was kept with a card of that rank."""
    layers: list[Array]
    """A network that turns `PublicPlay.clues` into `PublicPlay.tells`."""


class PublicPlay:
    """Every array's first axis is the deal."""

    def __init__(self, piles: Piles, reader: CardReader, deals: int, players: int) -> None:
        self.piles, self._reader, self.players = piles, reader, players
        self._every = np.arange(deals)
        self.pile = np.full(deals, piles.empty)
        self.recent = np.full((deals, RECENT), NO_CARD)
        self.place = np.full(deals, players - 1)
        """Who is playing, or has just played."""
        self.played = np.zeros((deals, players, RANK_COUNT), np.int8)
        self.played_holding = np.full((deals, players), EMPTY)
        self.cannot_hold = np.zeros(self.played.shape, bool)
        """The ranks that would have fitted when a place let its turn go by."""
        self.tells = np.zeros(self.played.shape, np.float32)
        """The logarithm of how much likelier a place's choices make it to hold a rank."""
        self.cards_left = np.full((deals, players), HAND_SIZE)
        self.gone = np.zeros((deals, players), bool)

    @classmethod
    def of(cls, piles: Piles, reader: CardReader, view: View, rows: int = 1) -> "PublicPlay":
        """Copies of one deal, up to this seat's turn. A card that did not fit began a pile."""
        public = cls(piles, reader, rows, view.players)
        for seat, card in view.plays:
            restarts = ~piles.fitting(public.pile)[:, card.rank]
            public.pass_to(np.full(rows, view.place_of(seat)), restarts)
            public.play(np.full(rows, card.rank))
        if view.plays:
            public.pass_to(np.full(rows, view.place), np.full(rows, not view.pile))
        public.place = np.full(rows, view.place)
        return public

    def circle(self) -> tuple[Array, Array]:
        """An index of [deal, place] that goes round from the left of `place` to `place` itself."""
        steps = np.arange(1, self.players + 1)
        return self._every[:, None], (self.place[:, None] + steps) % self.players

    def others(self) -> tuple[Array, Array]:
        """As `circle`, without `place` itself."""
        every, places = self.circle()
        return every, places[:, :-1]

    def next_turn(self, hands: Array) -> tuple[Array, Array]:
        """Who plays next from `hands[deal, place, rank]`, and whether the count restarts first.

        This is `rules.pegging` for many deals, and a test holds the two together.
        """
        waiting = hands[self.circle()]
        able: Array = (waiting * self.piles.fitting(self.pile)[:, None]).sum(axis=2) > 0
        restarts: Array = able.sum(axis=1) == 0
        steps = np.where(restarts[:, None], waiting.any(axis=2), able).argmax(axis=1)
        return (self.place + 1 + steps) % self.players, restarts

    def pass_to(self, place: Array, restarts: Array) -> None:
        """The turn moves on. Those in between could not play, and at a restart nobody could."""
        skipped = (place - self.place - 1) % self.players
        passed = (np.arange(self.players) < skipped[:, None]) | restarts[:, None]
        circle = self.circle()
        self.cannot_hold[circle] |= passed[:, :, None] & self.piles.fitting(self.pile)[:, None]
        self.gone[circle] |= passed
        self.gone[restarts], self.recent[restarts] = False, NO_CARD
        self.pile[restarts], self.place = self.piles.empty, place

    def clues(self, rank: Array) -> Array:
        """[deal, input]: the choice of that rank by `place`, as the card reader sees it."""
        mover, others = (self._every, self.place), self.others()
        offered, after = self.piles.points[self.pile], self.piles.step[self.pile, rank]
        return side_by_side(
            [
                one_of(rank, RANK_COUNT),
                one_of(self.place, self.players),
                one_of(self.piles.counts[self.pile], MAX_COUNT),
                one_of(self.recent, RANK_COUNT),
                self.played[mover],
                self.tells[mover] * SCALE,
                offered > offered[self._every, rank, None],
                self.piles.points[after] * SCALE,
                self.piles.fitting(after),
                (self.cards_left[others] > 0) & ~self.gone[others],
            ]
        )

    def play(self, rank: Array) -> Array:
        """Play a card from `place`, and give its points."""
        mover = self._every, self.place
        points: Array = self.piles.points[self.pile, rank]
        if self.cards_left[mover].max() > 1:
            self.tells[mover] = activations(self._reader.layers, self.clues(rank))[-1]
        self.played[self._every, self.place, rank] += 1
        self.played_holding[mover] = MORE[self.played_holding[mover], rank]
        self.cards_left[mover] -= 1
        self.pile = self.piles.step[self.pile, rank]
        self.recent = np.column_stack([rank, self.recent[:, :-1]])
        return points

    def usual_ranks(self, places: tuple[Array, Array], unseen: Array) -> Array:
        """The weight of each rank in those places' hands, from their cards and goes alone."""
        weights: Array = self._reader.usual_ranks[self.played_holding[places]]
        weights *= unseen * ~self.cannot_hold[places]
        return weights

    def likely_ranks(self, places: tuple[Array, Array], unseen: Array) -> Array:
        """How many of each rank those places hold on average, given the `unseen[..., rank]`."""
        weights: Array = self._reader.usual_ranks[self.played_holding[places]] * np.exp(
            self.tells[places]
        )
        weights *= unseen * ~self.cannot_hold[places]
        weights *= (self.cards_left[places] / (weights.sum(axis=-1) + 1e-20))[..., None]
        return weights
