"""Deals the questions of `cribbage drill pile`, in which a player calls their own pegging points.

A pile is the cards played since the count last restarted. Each question has a lesson, which is
something that is easy to miscall at a real board, such as a run that was played out of order.
"""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from cribbage.rules.cards import DECK, RANKS, Cards, count_of, in_order
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT, Part, pile_parts, rank_parts, total

_SHORTEST_PILE = 2
_LONGEST_PILE = 2 * HAND_SIZE - 1
_LEAST_COUNT_FOR_A_GO = 22
"""At any lower count, even a ten-card could be played."""
_RANKS_IN_A_CLUSTER = 5
"""A pile is mostly drawn from so many neighbouring ranks, since runs and pairs are then common."""
_CARDS_THAT_LOOK_LIKE_A_RUN = 4


class PileToCall(NamedTuple):
    """A pile whose last card the player has just played."""

    cards: Cards
    is_go: bool
    """Whether nobody can play on it, with the count short of 31."""

    @property
    def parts(self) -> tuple[Part, ...]:
        """Return what the last card pegs, apart from any go."""
        return pile_parts(self.cards)

    @property
    def points(self) -> int:
        return total(self.parts) + (GO if self.is_go else 0)

    def scores(self, kind: str) -> bool:
        return any(part.kind == kind for part in self.parts)

    @property
    def has_run_out_of_order(self) -> bool:
        """Say whether the last card makes a run that was played neither upwards nor downwards."""
        for part in self.parts:
            as_played = self.cards[-len(part.cards) :]
            if part.kind == "run" and in_order(as_played) not in (as_played, as_played[::-1]):
                return True
        return False

    @property
    def broken_run(self) -> Cards:
        """Return recent cards that would make a run with the last, had no other come between."""
        if self.scores("run"):
            return ()
        recent = self.cards[-_CARDS_THAT_LOOK_LIKE_A_RUN:]
        runs = [part.cards for part in rank_parts(recent) if part.kind == "run"]
        return next((run for run in runs if recent[-1] in run), ())


_LESSONS: tuple[Callable[[PileToCall], bool], ...] = (
    lambda pile: pile.has_run_out_of_order,
    lambda pile: pile.has_run_out_of_order and len(pile.cards) > HAND_SIZE,
    lambda pile: bool(pile.broken_run),
    lambda pile: pile.is_go and not pile.parts,
    lambda pile: pile.is_go and bool(pile.parts),
    lambda pile: pile.scores("thirty-one"),
    lambda pile: pile.scores("fifteen") and len(pile.cards) > _SHORTEST_PILE,
    lambda pile: pile.scores("pair"),
)


def piles_to_call(seed: str) -> Iterator[PileToCall]:
    """Yield piles without end. The lessons come round by round, each time in a random order."""
    for round_number in count():
        random = Random(f"{seed}/pile/{round_number}")
        for has_the_lesson in random.sample(_LESSONS, len(_LESSONS)):
            yield next(pile for pile in _random_piles(random) if has_the_lesson(pile))


def _random_piles(random: Random) -> Iterator[PileToCall]:
    """Yield piles that could be played, without end. Half of those that could end in a go do."""
    while True:
        lowest_rank = random.randrange(len(RANKS) - _RANKS_IN_A_CLUSTER + 1)
        cluster = [card for card in DECK if 0 <= card.rank - lowest_rank < _RANKS_IN_A_CLUSTER]
        lead = random.choice(DECK)
        length = random.randint(_SHORTEST_PILE, _LONGEST_PILE)
        followers = random.sample([card for card in cluster if card != lead], length - 1)
        cards = (lead, *followers)
        if count_of(cards) <= MAX_COUNT:
            may_be_a_go = _LEAST_COUNT_FOR_A_GO <= count_of(cards) < MAX_COUNT
            yield PileToCall(cards, is_go=may_be_a_go and random.choice((True, False)))
