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
    """One moment of a game as one seat sees it: its own cards, and all that lies face up.

    `Game.view` makes one, and so do the commands that are given a position. The computer's levels,
    the coach and the screens all work from a view, so none of them can see a hidden card.
    """

    ask: Stage
    """The kind of move that the game is waiting for, from this seat or another."""
    seat: int
    dealer: int
    scores: tuple[int, ...]
    """The score of each seat. Partners have the same."""
    target: int
    hand: Cards
    """The cards that this seat still holds."""
    discarded: Cards = ()
    """The cards that this seat put in the crib."""
    starter: Card | None = None
    plays: tuple[tuple[int, Card], ...] = ()
    """Every card played in this deal, with its seat."""
    pile: Cards = ()
    """The cards played since the count last restarted."""
    showing: Showing | None = None
    waiting: tuple[int, ...] = ()
    """The seats that may move now."""
    match: Match | None = None
    """The match, without its seed. A game alone knows of no match, so its record adds this."""

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def count(self) -> int:
        return count_of(self.pile)

    @property
    def playable(self) -> Cards:
        """Return the cards in hand that fit under 31. Before the play, that is all of them."""
        return tuple(card for card in self.hand if fits(card, self.pile))

    @property
    def kept(self) -> Cards:
        """Return the four cards that this seat kept after its discard, whether played or not."""
        return (*self.played_by(self.seat), *self.hand)

    @property
    def has_choice(self) -> bool:
        """Say whether more than one rank can be played. Suits make no difference in the play."""
        return len({card.rank for card in self.playable}) > 1

    @property
    def place(self) -> int:
        return self.place_of(self.seat)

    @property
    def own_crib(self) -> bool:
        """Say whether the crib scores for this seat's side."""
        return self.is_ally(self.dealer)

    @property
    def heels(self) -> int:
        """Return what the dealer would peg for turning a jack, which the stinkhole can make 0."""
        withheld = self.stinkhole and stinkhole_withholds("heels", self.needs(self.dealer))
        return 0 if withheld else HEELS

    @property
    def seen(self) -> Cards:
        """Return every card of this deal that the seat has seen, up to the end of the play."""
        starter = (self.starter,) if self.starter else ()
        return (*self.hand, *self.discarded, *starter, *(card for _, card in self.plays))

    def place_of(self, seat: int) -> int:
        """Return a seat's place in the order of play, where the dealer's left is 0."""
        return (seat - self.dealer - 1) % self.players

    def is_ally(self, seat: int) -> bool:
        """Say whether that seat is this one or its partner."""
        return side_of(seat, self.players) == side_of(self.seat, self.players)

    def needs(self, seat: int) -> int:
        """Return the points that a seat needs to win."""
        return self.target - self.scores[seat]

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(self.players) if not self.is_ally(seat)]

    def cards_left(self, seat: int) -> int:
        """Return how many cards a seat has yet to play."""
        return HAND_SIZE - len(self.played_by(seat))

    def lowest_value(self, seat: int) -> int:
        """Return the lowest value of card that a seat can still hold, going by its goes.

        A seat that could not play at a count of 25, say, holds nothing under a 7.
        """
        lowest = 1
        pegging = self.pegging(plays=0)
        for player, card in self.plays:
            outcome = pegging.play(player, card)
            # When a card earns the go, nobody could follow it, though not everyone says so.
            if seat in outcome.goes or outcome.last_card:
                room_left = MAX_COUNT - count_of(outcome.pile)
                lowest = max(lowest, room_left + 1)
        return lowest

    def played_by(self, seat: int) -> Cards:
        return tuple(card for player, card in self.plays if player == seat)

    def check_choice(self, cards: Cards) -> None:
        """Refuse cards that this seat could not discard or play now."""
        size = discard_size(self.players) if self.ask == "discard" else 1
        if len(cards) != size or not holds(self.playable, cards):
            raise Illegal("Those cards could not have been chosen.")

    def pegging(self, plays: int | None = None) -> Pegging:
        """Replay the cards played so far, or only the first `plays` of them, through the rules.

        It raises Illegal if no game could have had them in that order.
        """
        hands = [self.played_by(seat) for seat in range(self.players)]
        hands[self.seat] = self.kept
        # A king stands in for each hidden card. No card is harder to fit under 31, so a seat
        # passes in this replay exactly where it did in the real play.
        kings = (SUITLESS[-1],) * HAND_SIZE
        pegging = Pegging([(hand + kings)[:HAND_SIZE] for hand in hands], self.dealer)
        for seat, card in self.plays[:plays]:
            pegging.play(seat, card)
        return pegging
