"""Cards, and reading them as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from cribbage.errors import Illegal, Unreadable

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JACK = RANKS.index("J")
TEXT_LIMIT = 200


class Card(str):
    """A card as JSON spells it: `TH`, or `T` alone when its suit was left out."""

    rank: int
    """0 for an ace up to 12 for a king."""
    value: int
    suit: str

    def __init__(self, spelling: str) -> None:
        self.rank = RANKS.index(spelling[0])
        self.value = min(self.rank + 1, 10)
        self.suit = spelling[1:]

    @property
    def label(self) -> str:
        """The card as people read it: `10H`."""
        return self.replace("T", "10")


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
SUITLESS: Cards = tuple(Card(rank) for rank in RANKS)
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")
_CARD = rf"(10|[{RANKS}])(?: ?([{SUITS}]))?"


def count_of(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.rank, SUITS.find(card.suit))))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def read_cards(text: str) -> Cards:
    """The cards in `text`, in any case and with any punctuation. Suits may be left out."""
    if len(text) > TEXT_LIMIT:
        raise Unreadable(f"That is too long: cards may take {TEXT_LIMIT} characters at most.")
    text = unicodedata.normalize("NFKC", text).upper().translate(_SYMBOLS)
    cards: list[Card] = []
    card_end = -1
    for match in re.finditer(rf"{_CARD}|([^\W_])", text):
        rank, suit, stray = match.groups()
        if stray == "1":
            raise Unreadable("1 is not a rank: an ace is A.")
        if stray and match.start() == card_end and stray.isalpha() and not cards[-1].suit:
            raise Unreadable(f"{stray} is not a suit: use S, H, D or C.")
        if stray:
            raise Unreadable(f"{stray} is not a rank: a card is a rank, then a suit, as in 10H.")
        cards.append(Card(rank.replace("10", "T") + (suit or "")))
        card_end = match.end()
    return tuple(cards)


def check_one_deck(cards: Sequence[Card]) -> None:
    """Refuse cards that could not all come from one deck."""
    for card, times in Counter(cards).items():
        if card.suit and times > 1:
            raise Illegal(f"{card.label} is there twice.")
    for rank, times in Counter(card.rank for card in cards).items():
        if times > len(SUITS):
            raise Illegal(f"A deck has only four cards of rank {SUITLESS[rank].label}.")
