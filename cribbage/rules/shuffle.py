"""The checkable shuffle. A seed must give the same cards in every release."""

from collections.abc import Iterator
from hashlib import sha256

from cribbage.rules.cards import DECK, Card, Cards


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def deck(seed: str, number: int) -> Cards:
    """Deck 0 is the cut, and deck n is deal n."""
    return tuple(sorted(DECK, key=lambda card: _digest(f"{seed}:{number}:{card}")))


def fingerprint(seed: str) -> str:
    """Shown before the first move, to prove later that the seed did not change."""
    return _digest(seed)[:16]


def cuts(cards: Cards, players: int) -> Iterator[dict[int, Card]]:
    """Each round of the cut, by seat. The last round has a single lowest card."""
    seats = list(range(players))
    taken = 0
    while len(seats) > 1:
        drawn = {seat: cards[(taken + at) % len(cards)] for at, seat in enumerate(seats)}
        yield drawn
        taken += len(seats)
        lowest = min(card.rank for card in drawn.values())
        seats = [seat for seat in seats if drawn[seat].rank == lowest]
