"""Cards. `notation` reads them as people write them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from cribbage.errors import Illegal

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JACK = RANKS.index("J")
_RANK_ORDER = RANKS + " X"
"""The gap keeps an unnamed ten-card out of every run."""


class Card(str):
    """A card as JSON spells it: `TH`, or `T` alone when its suit was left out."""

    rank: int
    """0 for an ace up to 12 for a king."""
    value: int
    suit: str

    def __init__(self, spelling: str) -> None:
        self.rank = _RANK_ORDER.index(spelling[0])
        self.value = min(self.rank + 1, 10)
        self.suit = spelling[1:]

    @property
    def label(self) -> str:
        """The card as people read it: `10H`."""
        return self.replace("T", "10").replace("X", "x")


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
SUITLESS: Cards = tuple(Card(rank) for rank in RANKS)
SOME_TEN = Card("X")
"""Written x: some ten-card, which makes no pair or run."""


def is_pair(first: Card, second: Card) -> bool:
    return first.rank == second.rank != SOME_TEN.rank


def could_be(written: Card, card: Card) -> bool:
    """Either may lack its suit, and the first may be an x."""
    if written == SOME_TEN:
        return card.value == SOME_TEN.value
    return written.rank == card.rank and (written == card or not (written.suit and card.suit))


def could_mean(written: Cards, cards: Cards) -> bool:
    orders = permutations(cards) if len(written) == len(cards) else []
    return any(all(map(could_be, written, order)) for order in orders)


def count_of(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank, SUITS.find(card.suit))))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def holds(hand: Iterable[Card], cards: Iterable[Card]) -> bool:
    return Counter(cards) <= Counter(hand)


def unseen_cards(seen: Iterable[Card]) -> Cards:
    """The rest of the deck. A card without a suit removes one card of its rank."""
    left = list(DECK)
    for card in sorted(seen, key=len, reverse=True):
        left.remove(card if card.suit else next(c for c in left if c.rank == card.rank))
    return tuple(left)


def check_one_deck(cards: Sequence[Card]) -> None:
    """Refuse cards that could not all come from one deck."""
    for card, times in Counter(cards).items():
        if card.suit and times > 1:
            raise Illegal(f"{card.label} is there twice.")
    for rank, times in Counter(card.rank for card in cards if card != SOME_TEN).items():
        if times > len(SUITS):
            raise Illegal(f"A deck has only four cards of rank {SUITLESS[rank].label}.")
