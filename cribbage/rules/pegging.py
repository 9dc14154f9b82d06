"""The order of the play: whose turn it is, who says go, and when the count restarts."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.errors import Illegal
from cribbage.rules.cards import Card, Cards, count_of
from cribbage.rules.scoring import MAX_COUNT, fits
from cribbage.rules.seats import round_from


class PlayOutcome(NamedTuple):
    """What one card brought about."""

    pile: Cards
    """The pile with the card on it, before any restart of the count."""
    goes: list[int]
    """The seats that say go after it, in order."""
    last_card: bool
    """Whether it earns the point for go."""


def check_fits(card: Card, pile: Cards) -> None:
    if not fits(card, pile):
        raise Illegal("That card would take the count over 31.")


class Pegging:
    """The play of one deal. It keeps the cards and the turn, and leaves the points to `scoring`."""

    def __init__(self, hands: Sequence[Sequence[Card]], dealer: int) -> None:
        """Begin the play, with the lead on the dealer's left."""
        self.held = [list(hand) for hand in hands]
        self.plays: list[tuple[int, Card]] = []
        """Every card played in this deal, with its seat."""
        self.pile: Cards = ()
        """The cards played since the count last restarted."""
        self.gone: set[int] = set()
        """The seats that have said go since the count last restarted."""
        self.turn: int | None = (dealer + 1) % len(hands)
        """The seat to play, or None once every card is played."""

    def play(self, seat: int, card: Card) -> PlayOutcome:
        """Put a card on the pile and move the turn on, or raise Illegal and change nothing."""
        if seat != self.turn:
            raise Illegal(f"It is not seat {seat}'s turn to play.")
        if card not in self.held[seat]:
            raise Illegal(f"{card.label} is not in the hand.")
        check_fits(card, self.pile)
        self.held[seat].remove(card)
        self.plays.append((seat, card))
        self.pile = (*self.pile, card)
        return self._pass_the_turn(seat)

    def _pass_the_turn(self, last_player: int) -> PlayOutcome:
        """Give the turn to the next seat that can play, or restart the count if none can."""
        pile = self.pile
        is_under_31 = count_of(pile) < MAX_COUNT
        # These end with the last player, who plays again if nobody else can.
        holders = [seat for seat in round_from(last_player, len(self.held)) if self.held[seat]]
        goes: list[int] = []
        for seat in holders:
            if any(fits(card, pile) for card in self.held[seat]):
                self.turn = seat
                return PlayOutcome(pile, goes, last_card=False)
            # Nobody says go at 31, or after their own card, or twice in one count.
            if is_under_31 and seat != last_player and seat not in self.gone:
                self.gone.add(seat)
                goes.append(seat)
        # Nobody can play, so the count restarts, and the next seat that has a card leads.
        self.pile = ()
        self.gone = set()
        self.turn = holders[0] if holders else None
        return PlayOutcome(pile, goes, last_card=is_under_31)
