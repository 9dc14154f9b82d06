"""What one seat knows. It is all that a computer player or a screen is given."""

from msgspec import Struct

from cribbage.errors import Illegal
from cribbage.rules.cards import SUITLESS, Card, Cards, count_of, holds
from cribbage.rules.house_rules import HouseRules
from cribbage.rules.match import Match
from cribbage.rules.moves import Stage
from cribbage.rules.pegging import Pegging
from cribbage.rules.scoring import (
    HAND_SIZE,
    HEELS,
    MAX_COUNT,
    Part,
    fits,
    show_parts,
    stinkhole_withholds,
)
from cribbage.rules.seats import discard_size, side_of


class Showing(Struct, frozen=True):
    """A hand or crib that lies face up, waiting to be counted."""

    seat: int
    cards: Cards
    starter: Card
    crib: bool

    @property
    def parts(self) -> tuple[Part, ...]:
        return show_parts(self.cards, self.starter, self.crib)


class View(HouseRules, frozen=True):
    ask: Stage
    seat: int
    dealer: int
    scores: tuple[int, ...]
    """By seat."""
    target: int
    hand: Cards
    """The cards still held."""
    discarded: Cards = ()
    starter: Card | None = None
    plays: tuple[tuple[int, Card], ...] = ()
    pile: Cards = ()
    showing: Showing | None = None
    waiting: tuple[int, ...] = ()
    """The seats that may move now."""
    match: Match | None = None
    """Without its seed. A game alone knows of no match, so its record adds this."""

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def count(self) -> int:
        return count_of(self.pile)

    @property
    def playable(self) -> Cards:
        return tuple(card for card in self.hand if fits(card, self.pile))

    @property
    def kept(self) -> Cards:
        """After the discard: this seat's four cards, played or not."""
        return (*self.played_by(self.seat), *self.hand)

    @property
    def has_choice(self) -> bool:
        """Whether the play is open. Suits never score in it, so one rank is no choice."""
        return len({card.rank for card in self.playable}) > 1

    @property
    def place(self) -> int:
        return self.place_of(self.seat)

    @property
    def own_crib(self) -> bool:
        """Whether the crib scores for this seat's side."""
        return self.is_ally(self.dealer)

    @property
    def heels(self) -> int:
        """What the dealer would peg for turning a jack."""
        withheld = self.stinkhole and stinkhole_withholds("heels", self.needs(self.dealer))
        return 0 if withheld else HEELS

    @property
    def seen(self) -> Cards:
        """Every card of this deal that the seat has seen, up to the end of the play."""
        starter = (self.starter,) if self.starter else ()
        return (*self.hand, *self.discarded, *starter, *(card for _, card in self.plays))

    def place_of(self, seat: int) -> int:
        """A seat's place in the order of play: 0 for the dealer's left."""
        return (seat - self.dealer - 1) % self.players

    def is_ally(self, seat: int) -> bool:
        return side_of(seat, self.players) == side_of(self.seat, self.players)

    def needs(self, seat: int) -> int:
        return self.target - self.scores[seat]

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(self.players) if not self.is_ally(seat)]

    def cards_left(self, seat: int) -> int:
        """In the play."""
        return HAND_SIZE - len(self.played_by(seat))

    def lowest_value(self, seat: int) -> int:
        """That the seat may still hold, going by the counts at which it could not play."""
        lowest, pegging = SUITLESS[0].value, self.pegging(0)
        for player, card in self.plays:
            played = pegging.play(player, card)
            if seat in played.goes or played.last_card:
                lowest = max(lowest, MAX_COUNT - count_of(played.pile) + 1)
        return lowest

    def played_by(self, seat: int) -> Cards:
        return tuple(card for player, card in self.plays if player == seat)

    def check_choice(self, cards: Cards) -> None:
        """Refuse cards that this seat could not discard or play now."""
        size = discard_size(self.players) if self.ask == "discard" else 1
        if len(cards) != size or not holds(self.playable, cards):
            raise Illegal("Those cards could not have been chosen.")

    def pegging(self, plays: int | None = None) -> Pegging:
        """The play so far, or its first `plays`, replayed by the rules. It may raise Illegal.

        A king stands in for each hidden card. No card is harder to fit under 31, so a seat
        passes in this replay exactly where the record says that it did.
        """
        hands = [self.played_by(seat) for seat in range(self.players)]
        hands[self.seat] = self.kept
        kings = (SUITLESS[-1],) * HAND_SIZE
        pegging = Pegging([(hand + kings)[:HAND_SIZE] for hand in hands], self.dealer)
        for seat, card in self.plays[:plays]:
            pegging.play(seat, card)
        return pegging
