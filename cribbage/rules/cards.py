"""Cards and the deck. `notation` reads them as people write them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

from cribbage.errors import Illegal

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JACK = RANKS.index("J")
_RANK_ORDER = RANKS + " X"
"""X is an unnamed ten-card. The space sets it apart from the king, so that it joins no run."""


class Card(str):
    """A card as JSON spells it: `TH`, or `T` alone when its suit was left out."""

    rank: int
    """It runs from 0 for an ace up to 12 for a king."""
    value: int
    """What the card adds to a count, from 1 to 10."""
    suit: str
    """It is empty if the suit was left out."""

    def __init__(self, spelling: str) -> None:
        self.rank = _RANK_ORDER.index(spelling[0])
        self.value = min(self.rank + 1, 10)
        self.suit = spelling[1:]

    @property
    def label(self) -> str:
        """Return the card as people read it, such as `10H`."""
        return self.replace("T", "10").replace("X", "x")


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
SUITLESS: Cards = tuple(Card(rank) for rank in RANKS)
"""This has one card of each rank, so that `SUITLESS[rank]` stands for that rank."""
SOME_TEN = Card("X")
"""Players write x for any ten-card that makes no pair or run."""


def is_pair(first: Card, second: Card) -> bool:
    return first.rank == second.rank and first != SOME_TEN


def could_be(written: Card, card: Card) -> bool:
    """Say whether what was written could mean this card. Either may lack its suit."""
    if written == SOME_TEN:
        return card.value == SOME_TEN.value
    if written.suit and card.suit:
        return written == card
    return written.rank == card.rank


def could_mean(written: Cards, cards: Cards) -> bool:
    """Say whether the cards written could be these cards, in any order."""
    if len(written) != len(cards):
        return False
    return any(all(map(could_be, written, order)) for order in permutations(cards))


def count_of(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards as a hand is shown: by rank, and then by suit."""
    return tuple(sorted(cards, key=lambda card: (card.rank, SUITS.find(card.suit))))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """Return the cards that are left once each of `taken` has been removed once."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def holds(hand: Iterable[Card], cards: Iterable[Card]) -> bool:
    """Say whether the hand has all these cards, as many times as each is given."""
    return Counter(cards) <= Counter(hand)


def unseen_cards(seen: Iterable[Card]) -> Cards:
    """Return the rest of the deck. A card without a suit removes one card of its rank."""
    left = list(DECK)
    # Cards with suits go first, so that a card without one cannot take the place of any of them.
    for card in sorted(seen, key=len, reverse=True):  # A card with a suit has a longer spelling.
        if card.suit:
            left.remove(card)
        else:
            left.remove(next(other for other in left if other.rank == card.rank))
    return tuple(left)


def check_one_deck(cards: Sequence[Card]) -> None:
    """Refuse cards that could not all come from one deck."""
    for card, times in Counter(cards).items():
        if card.suit and times > 1:
            raise Illegal(f"{card.label} is there twice.")
    for rank, times in Counter(card.rank for card in cards if card != SOME_TEN).items():
        if times > len(SUITS):
            raise Illegal(f"A deck has only four cards of rank {SUITLESS[rank].label}.")
