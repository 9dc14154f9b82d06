"""Makes a whole deal from a written one, with stand-ins for the cards that the text lacks.

The rules cannot play a deal without every card. A stand-in is drawn from the rest of the deck, and
agrees with all that the text says: it brings no heels, and causes no go that did not happen.
"""

from collections.abc import Callable

from cribbage.errors import Illegal
from cribbage.notation.following import FollowedPlay, KnownCards
from cribbage.notation.written_game import WrittenDeal
from cribbage.rules.cards import DECK, JACK, Card, Cards, unseen_cards
from cribbage.rules.scoring import HAND_SIZE, fits
from cribbage.rules.seats import discard_size

CardTest = Callable[[Card], bool]


class WholeDeal:
    """Every card of one deal. Those that are written stay in order at the front of each list."""

    def __init__(self, deal: WrittenDeal, shuffled: Cards | None) -> None:
        """Fill a deal out from a `shuffled` deck, which also gives a suit to each card without one.

        With no such deck, no suit is given, and the lowest cards are drawn.
        """
        self._deal = deal
        self.keeps = [list(hand.kept) for hand in deal.hands]
        self.discards = [list(hand.thrown) for hand in deal.hands]
        self.starter = [deal.starter] if deal.starter else []
        self.dealt_to_crib: list[Card] = []
        """The card that the deck gives the crib at a table of three."""
        self._undecided = [list(hand.undecided) for hand in deal.hands]
        self._crib_extras = list(deal.crib_extras)
        written = [*self.keeps, *self.discards, *self._undecided, self._crib_extras, self.starter]
        if shuffled:
            _give_suits(written, shuffled)
        unseen = unseen_cards(card for cards in written for card in cards)
        self._spare = [card for card in shuffled or DECK if card in unseen]
        self._fill_keeps()
        self._fill_the_rest()

    def _fill_keeps(self) -> None:
        """Bring each keep up to four cards, of values that agree with that seat's goes."""
        lowest_values = self._deal.play.lowest_values
        must_play, pile = self._seat_that_must_play()
        # The seat that needs the highest cards draws first.
        for seat in sorted(range(len(self.keeps)), key=lambda seat: -lowest_values[seat]):
            keep = self.keeps[seat]

            def is_high_enough(card: Card, seat: int = seat) -> bool:
                return card.value >= lowest_values[seat]

            if seat == must_play:  # It did not say go, so it first gets one card that fits.
                self._draw(
                    keep,
                    size=len(keep) + 1,
                    first_from=self._undecided[seat],
                    is_allowed=lambda card: is_high_enough(card) and fits(card, pile),
                )
            self._draw(keep, HAND_SIZE, self._undecided[seat], is_high_enough)

    def _seat_that_must_play(self) -> tuple[int | None, Cards]:
        """Return any seat that needs a stand-in which fits on the pile, and that pile.

        Where every go is written, the seat whose turn it is when the text ends did not say go. So
        it needs such a stand-in, unless one of its written cards fits.
        """
        deal = self._deal
        keeps = [hand.kept if hand.has_whole_keep else None for hand in deal.hands]
        known = KnownCards(keeps, deal.dealer, others=())
        pegging = FollowedPlay(known, deal.play.plays, deal.play.lowest_values).pegging()
        seat = pegging.turn
        if seat is None or not deal.play.has_every_go or not pegging.pile or keeps[seat]:
            return None, ()
        played = [card for player, card in deal.play.plays if player == seat]
        still_held = list(deal.hands[seat].kept)
        for card in played:
            still_held.remove(card)
        has_one_that_fits = any(fits(card, pegging.pile) for card in still_held)
        return (None if has_one_that_fits else seat), pegging.pile

    def _fill_the_rest(self) -> None:
        """Draw the starter, the discards, and any card that is dealt to the crib."""
        deal = self._deal
        players = len(self.keeps)
        # Once the play has begun, a jack would have brought the dealer points that the text lacks.
        has_begun = bool(deal.play.plays or deal.claims or deal.pegged)

        def can_be_starter(card: Card) -> bool:
            return card.rank != JACK if has_begun else True

        self._draw(self.starter, size=1, first_from=[], is_allowed=can_be_starter)
        for discard, undecided in zip(self.discards, self._undecided, strict=True):
            discard += undecided
        # Only at a table of three do the discards leave the crib a card short.
        crib_shortfall = HAND_SIZE - players * discard_size(players)
        self._draw(self.dealt_to_crib, crib_shortfall, first_from=self._crib_extras)
        for discard in self.discards:
            self._draw(discard, discard_size(players), first_from=self._crib_extras)

    def _draw(
        self, cards: list[Card], size: int, first_from: list[Card], is_allowed: CardTest = bool
    ) -> None:
        """Move cards into `cards` until it has `size`, out of `first_from` and then the deck.

        Only cards that pass `is_allowed` are taken, which by default is any. Raise if too few do.
        """
        for source in (first_from, self._spare):
            while len(cards) < size and (card := next(filter(is_allowed, source), None)):
                source.remove(card)
                cards.append(card)
        if len(cards) < size:
            raise Illegal("The deck has too few cards of the right size for every go in this deal.")


def _give_suits(groups: list[list[Card]], shuffled: Cards) -> None:
    """Replace each card that has no suit with the first of its rank that is not yet in use."""
    for cards in groups:
        for index, card in enumerate(cards):
            if not card.suit:
                in_use = {used for group in groups for used in group}
                unused = [other for other in shuffled if other not in in_use]
                cards[index] = next(other for other in unused if other.rank == card.rank)
