"""What cards score, in the play and in the show."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from types import SimpleNamespace
from typing import Literal

from cribbage.rules.cards import JACK, SUITLESS, Card, Cards, count_of, in_order, is_pair

MAX_COUNT = 31
MAX_SHOW = 29
HAND_SIZE = 4
HEELS = 2
GO = 1
OF_A_KIND = {6: "three of a kind", 12: "four of a kind"}
"""The names of cards of one rank, by the points that they peg. Anything less is a pair."""
_SHORTEST_RUN = 3


Kind = Literal["fifteen", "thirty-one", "pair", "run", "flush", "nobs"]


class Part(SimpleNamespace):
    """One scoring combination. It is no Struct, so that `score` starts without msgspec."""

    def __init__(self, kind: Kind, cards: Cards, points: int) -> None:
        self.kind = kind
        self.cards = cards
        self.points = points


def total(parts: Iterable[Part]) -> int:
    return sum(part.points for part in parts)


def fits(card: Card, pile: Iterable[Card]) -> bool:
    return count_of(pile) + card.value <= MAX_COUNT


def _is_run(cards: Sequence[Card]) -> bool:
    """Say whether the cards, in any order, are consecutive ranks with none twice."""
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) and max(ranks) - min(ranks) == len(cards) - 1


def pile_parts(pile: Sequence[Card]) -> tuple[Part, ...]:
    """Return what the last card of `pile` pegs, apart from any point for the go."""
    parts = []
    count = count_of(pile)
    if count == 15:
        parts.append(Part("fifteen", tuple(pile), 2))
    elif count == MAX_COUNT:
        parts.append(Part("thirty-one", tuple(pile), 2))

    of_a_kind = 1
    while of_a_kind < len(pile) and is_pair(pile[-1 - of_a_kind], pile[-1]):
        of_a_kind += 1
    if of_a_kind > 1:
        pairs = of_a_kind * (of_a_kind - 1) // 2
        parts.append(Part("pair", tuple(pile[-of_a_kind:]), 2 * pairs))

    for length in range(len(pile), _SHORTEST_RUN - 1, -1):
        if _is_run(pile[-length:]):
            parts.append(Part("run", in_order(pile[-length:]), length))
            break  # Only the longest run counts.
    return tuple(parts)


def rank_parts(cards: Iterable[Card]) -> list[Part]:
    """Return the fifteens, pairs and runs among `cards`, which need no suits."""
    cards = in_order(cards)
    groups = [group for size in range(2, len(cards) + 1) for group in combinations(cards, size)]
    fifteens = [Part("fifteen", group, 2) for group in groups if count_of(group) == 15]
    pairs = [Part("pair", two, 2) for two in combinations(cards, 2) if is_pair(*two)]
    all_runs = [group for group in groups if len(group) >= _SHORTEST_RUN and _is_run(group)]
    # A run that lies within a longer one does not count.
    longest = max(map(len, all_runs), default=0)
    runs = [Part("run", run, longest) for run in all_runs if len(run) == longest]
    return fifteens + pairs + runs


def suit_parts(hand: Sequence[Card], starter: Card, crib: bool = False) -> list[Part]:
    """Return any flush and nobs. A card without a suit helps neither."""
    parts = []
    suit = hand[0].suit
    if suit and all(card.suit == suit for card in hand):
        if starter.suit == suit:
            parts.append(Part("flush", in_order((*hand, starter)), 5))
        elif not crib:
            parts.append(Part("flush", in_order(hand), 4))
    for card in hand:
        if card.rank == JACK and card.suit and card.suit == starter.suit:
            parts.append(Part("nobs", (card,), 1))
    return parts


def show_parts(hand: Sequence[Card], starter: Card, crib: bool = False) -> tuple[Part, ...]:
    """Return all that a hand or crib scores, in the order in which it is counted aloud."""
    return (*rank_parts((*hand, starter)), *suit_parts(hand, starter, crib))


@cache
def rank_points(sorted_ranks: tuple[int, ...]) -> int:
    """Return the points in fifteens, pairs and runs. Sorted ranks share one entry in the cache."""
    return total(rank_parts(SUITLESS[rank] for rank in sorted_ranks))


def show_points(hand: Sequence[Card], starter: Card, crib: bool = False) -> int:
    """Return the total of `show_parts`, but faster."""
    ranks = tuple(sorted([starter.rank, *(card.rank for card in hand)]))
    return rank_points(ranks) + total(suit_parts(hand, starter, crib))


def claim_meant(claim: int) -> int:
    """Return the points that a claim means. No hand makes 19, so players say it for nothing."""
    return 0 if claim == 19 else claim


def stinkhole_withholds(source: str, needs: int) -> bool:
    """Say whether the stinkhole rule bars these points: heels or a go, from the last hole."""
    return source in ("heels", "go") and needs == 1
