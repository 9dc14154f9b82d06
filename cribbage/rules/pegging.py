"""The order of the play: whose turn it is, who says go, and when the count restarts."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.errors import Illegal
from cribbage.rules.cards import Card, Cards, count_of
from cribbage.rules.scoring import MAX_COUNT, fits
from cribbage.rules.seats import round_from


class Played(NamedTuple):
    """What one card brought about."""

    pile: Cards
    goes: list[int]
    last_card: bool
    """Whether it earns the point for go."""


def check_fits(card: Card, pile: Cards) -> None:
    if not fits(card, pile):
        raise Illegal("That card would take the count over 31.")


class Pegging:
    def __init__(self, hands: Sequence[Sequence[Card]], dealer: int) -> None:
        self.held = [list(hand) for hand in hands]
        self.plays: list[tuple[int, Card]] = []
        self.pile: Cards = ()
        self.gone: set[int] = set()
        """The seats that have said go since the count restarted."""
        self.turn: int | None = (dealer + 1) % len(hands)
        """None once every card is played."""

    def play(self, seat: int, card: Card) -> Played:
        if seat != self.turn:
            raise Illegal(f"It is not seat {seat}'s turn to play.")
        if card not in self.held[seat]:
            raise Illegal(f"{card.label} is not in the hand.")
        check_fits(card, self.pile)
        self.held[seat].remove(card)
        self.plays.append((seat, card))
        pile = self.pile = (*self.pile, card)
        holders = [other for other in round_from(seat, len(self.held)) if self.held[other]]
        goes: list[int] = []
        short_of_31 = count_of(pile) < MAX_COUNT
        for other in holders:
            if any(fits(held, pile) for held in self.held[other]):
                self.turn = other
                return Played(pile, goes, last_card=False)
            if short_of_31 and other != seat and other not in self.gone:
                self.gone.add(other)
                goes.append(other)
        self.pile = ()
        self.gone = set()
        self.turn = holders[0] if holders else None
        return Played(pile, goes, last_card=short_of_31)
