"""Whole deals at a table of three or four, played for points by networks already trained."""

import numpy as np

from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.generate.dealing import counted, rank_of
from cribbage.engine.generate.score_chances import Scored
from cribbage.engine.generate.three_or_four.discards import Deals, Discarder
from cribbage.engine.generate.three_or_four.self_play import SelfPlay, Turn
from cribbage.engine.generate.three_or_four.stakes import level_stakes
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import HEELS
from cribbage.rules.seats import side_count


class WholeDeals:
    def __init__(self, tables: Tables, players: int, random: np.random.Generator) -> None:
        self._shows, self._players, self._sides = tables.shows, players, side_count(players)
        learned = Learned(tables, players)
        self._table = SelfPlay(
            tables.piles, learned.offers, learned.reader, learned.pegging_layers, random
        )
        self.discarder = Discarder(players, tables.shows, random)

    def practise(self, deals: int) -> None:
        """Show the discarder how its keeps peg."""
        dealt, turns = self._play(deals)
        for place, look in enumerate(turns[: self._players]):
            self.discarder.note(place, dealt.kept[:, place], look.expected)

    def sample(self, deals: int) -> list[Scored]:
        """All that is scored, in order. The pegging is taken a round of cards at a time."""
        (dealt, turns), players, sides = self._play(deals), self._players, self._sides
        dealer = (players - 1) % sides
        scored = [Scored(dealer, HEELS * (rank_of(dealt.starter) == JACK))]
        for first in range(players, len(turns), players):
            for side in range(sides):
                some = turns[first : first + players]
                points = sum((t.points + t.go) * (t.place % sides == side) for t in some)
                scored.append(Scored(side, np.asarray(points)))
        hands = counted(self._shows, dealt.kept, dealt.starter[:, None])
        scored += [Scored(place % sides, hands[:, place]) for place in range(players)]
        return [*scored, Scored(dealer, counted(self._shows, dealt.crib, dealt.starter, crib=True))]

    def _play(self, deals: int) -> tuple[Deals, list[Turn]]:
        dealt = self.discarder.deal(deals)
        turns, _ = self._table.play(dealt, level_stakes(deals, self._players), explore=0)
        return dealt, turns
