"""What the whole table has seen of the play, in many deals at once."""

import numpy as np

from cribbage.engine.expert.holdings import EMPTY, MORE, RANK_COUNT, Array
from cribbage.engine.expert.policy import Piles
from cribbage.rules.view import View

NO_CARD = RANK_COUNT
RECENT = 2
"""How many of the pile's last cards are remembered by rank."""


class PublicPlay:
    """Every array's first axis is the deal."""

    def __init__(self, piles: Piles, deals: int, players: int) -> None:
        self.piles, self.players, self._every = piles, players, np.arange(deals)
        self.pile = np.full(deals, piles.empty)
        self.recent = np.full((deals, RECENT), NO_CARD)
        self.place = np.full(deals, players - 1)
        """Who is playing, or has just played."""
        self.played = np.zeros((deals, players, RANK_COUNT), np.int8)
        self.played_holding = np.full((deals, players), EMPTY)
        self.cannot_hold = np.zeros(self.played.shape, bool)
        """The ranks that would have fitted when a place let its turn go by."""
        self.passed_up = np.zeros(self.played.shape, bool)
        """The ranks that would have pegged more than a card that it chose."""
        self.gone = np.zeros((deals, players), bool)

    @classmethod
    def of(cls, piles: Piles, view: View, rows: int = 1) -> "PublicPlay":
        """Copies of one deal, up to this seat's turn. A card that did not fit began a pile."""
        public = cls(piles, rows, view.players)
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

    def play(self, rank: Array) -> Array:
        """Play a card from `place`, and give its points."""
        mover, offered = (self._every, self.place), self.piles.points[self.pile]
        points: Array = offered[self._every, rank]
        self.passed_up[mover] |= offered > points[:, None]
        self.played[self._every, self.place, rank] += 1
        self.played_holding[mover] = MORE[self.played_holding[mover], rank]
        self.pile = self.piles.step[self.pile, rank]
        self.recent = np.column_stack([rank, self.recent[:, :-1]])
        return points
