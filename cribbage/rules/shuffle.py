"""The checkable shuffle. A seed must give the same cards in every release."""

from collections.abc import Iterator
from hashlib import sha256

from cribbage.rules.cards import DECK, Card, Cards


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def deck(seed: str, number: int) -> Cards:
    """Return a shuffled deck. Deck 0 is for the cut, and deck n is for deal n."""
    return tuple(sorted(DECK, key=lambda card: _digest(f"{seed}:{number}:{card}")))


def fingerprint(seed: str) -> str:
    """Return a hash to show before the first move, which proves later that the seed is the same."""
    return _digest(seed)[:16]


def cuts(cards: Cards, players: int) -> Iterator[dict[int, Card]]:
    """Yield the card that each seat draws in each round of the cut for the first deal.

    Those who tie for the lowest rank cut again, so the last round has a single lowest card.
    """
    seats = list(range(players))
    taken = 0
    while len(seats) > 1:
        drawn = {}
        for seat in seats:
            drawn[seat] = cards[taken % len(cards)]  # Endless ties would go round the deck again.
            taken += 1
        yield drawn
        lowest = min(card.rank for card in drawn.values())
        seats = [seat for seat in seats if drawn[seat].rank == lowest]
