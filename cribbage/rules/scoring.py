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
"""By the points that they peg. Anything less is a pair."""


Kind = Literal["fifteen", "thirty-one", "pair", "run", "flush", "nobs"]


class Part(SimpleNamespace):
    """One scoring combination. It is no Struct, so that `score` starts without msgspec."""

    def __init__(self, kind: Kind, cards: Cards, points: int) -> None:
        self.kind, self.cards, self.points = kind, cards, points


def total(parts: Iterable[Part]) -> int:
    return sum(part.points for part in parts)


def fits(card: Card, pile: Iterable[Card]) -> bool:
    return count_of(pile) + card.value <= MAX_COUNT


def _is_run(cards: Sequence[Card]) -> bool:
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) == max(ranks) - min(ranks) + 1


def pile_parts(pile: Sequence[Card]) -> tuple[Part, ...]:
    """What the last card of `pile` pegs, the go point aside."""
    parts = []
    count = count_of(pile)
    if count in (15, MAX_COUNT):
        parts.append(Part("fifteen" if count == 15 else "thirty-one", tuple(pile), 2))
    alike = 1
    while alike < len(pile) and is_pair(pile[-1 - alike], pile[-1]):
        alike += 1
    if alike > 1:
        parts.append(Part("pair", tuple(pile[-alike:]), alike * (alike - 1)))
    for length in range(len(pile), 2, -1):
        if _is_run(pile[-length:]):
            parts.append(Part("run", in_order(pile[-length:]), length))
            break
    return tuple(parts)


def rank_parts(cards: Iterable[Card]) -> list[Part]:
    """The fifteens, pairs and runs among `cards`."""
    cards = in_order(cards)
    groups = [group for size in range(2, len(cards) + 1) for group in combinations(cards, size)]
    runs = [group for group in groups if len(group) >= 3 and _is_run(group)]
    return [
        *(Part("fifteen", group, 2) for group in groups if count_of(group) == 15),
        *(Part("pair", (a, b), 2) for a, b in combinations(cards, 2) if is_pair(a, b)),
        *(Part("run", run, len(run)) for run in runs if len(run) == len(runs[-1])),
    ]


def suit_parts(hand: Sequence[Card], starter: Card, crib: bool = False) -> list[Part]:
    """The flush and nobs. A card without a suit helps neither."""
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
    return (*rank_parts((*hand, starter)), *suit_parts(hand, starter, crib))


@cache
def rank_points(sorted_ranks: tuple[int, ...]) -> int:
    return total(rank_parts(SUITLESS[rank] for rank in sorted_ranks))


def show_points(hand: Sequence[Card], starter: Card, crib: bool = False) -> int:
    """The total of `show_parts`, without building the rank combinations each time."""
    ranks = tuple(sorted([starter.rank, *(card.rank for card in hand)]))
    return rank_points(ranks) + total(suit_parts(hand, starter, crib))


def claim_meant(claim: int) -> int:
    """No hand makes 19, so players say it for nothing at all."""
    return 0 if claim == 19 else claim


def stinkhole_withholds(source: str, needs: int) -> bool:
    """Under the stinkhole rule, heels or a go cannot peg out from the last hole."""
    return source in ("heels", "go") and needs == 1
