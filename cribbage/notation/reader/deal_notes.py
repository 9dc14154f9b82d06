"""Collects what a text says of one deal, as it is read. `settling` makes a `WrittenDeal` of it.

A text may name the same cards twice, as when a hand is given at the deal and again at the show.
Each mention is combined with the earlier ones, and one that contradicts them is refused.

`plays` are the cards of the play in order, each as a seat and a card. `combined` merges two
mentions of cards, so that a card in both is counted once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.notation.partial_cards import combined, includes, labels
from cribbage.notation.players import Players
from cribbage.notation.reader.play_steps import Played, Step, likeliest
from cribbage.notation.written_game import Excerpt, PassingScore, WrittenClaim
from cribbage.rules.cards import Card, Cards, check_one_deck, could_be
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import discard_size

_NEXT_DEAL = "If this is another deal, start it with its scores."


class HandNotes(Struct):
    """The cards that one seat is said to have been dealt, kept and thrown. Any may be partial."""

    dealt: Cards = ()
    kept: Cards = ()
    thrown: Cards = ()

    @property
    def cards(self) -> Cards:
        return combined(self.dealt, self.kept + self.thrown)


class NotedClaim(NamedTuple):
    """A count of a hand or crib, as the text gives it."""

    claim: WrittenClaim
    source: Excerpt
    is_sure: bool
    """If not, the number may be something else, so it is dropped where the cards disagree."""


class Doubt(NamedTuple):
    """Words that were not understood. They are passed over if the whole play fits without them."""

    source: Excerpt
    refusal: str
    """What to say of them otherwise."""
    may_be_starter: bool = False
    """Whether they name one card, and so cannot be passed over in a deal that has no starter."""
    may_be_hand: bool = False
    """Whether they cannot be passed over unless the writer's hand and discard are known too."""


class DealNotes:
    """All that has been read of one deal. Scores are by seat, and may be given one at a time."""

    def __init__(self, line: int, players: Players) -> None:
        self.line = line
        self.players = players
        self.dealer: int | None = None
        """Who is said to deal."""
        self.expected_dealer: int | None = None
        """Who deals unless the text says otherwise. It is usually the next in turn."""
        self.scores: dict[int, int] = {}
        self.hands = [HandNotes() for _ in players.names]
        self.crib: Cards = ()
        """Cards that are said to be in the crib, whoever threw them."""
        self.deck_card: Cards = ()
        """The card that is dealt to the crib at a table of three, if it is known."""
        self.starter: Card | None = None
        self.has_heels = False
        self.steps: list[Step] = []
        self.claims: dict[int, list[NotedClaim]] = {}
        """By seat or `CRIB`, each number that may be that hand's count."""
        self.pegged: dict[int, NotedClaim] = {}
        """All that a seat is said to have pegged."""
        self.uncounted: set[int] = set()
        self.passing_scores: list[PassingScore] = []
        self.forgotten: set[str] = set()
        self.doubts: list[Doubt] = []
        self.has_refused_line = False
        self.lacks_some_play = False
        """Whether a line that was refused may have held part of the play."""

    @property
    def has_cards(self) -> bool:
        """Say whether the deal has begun, so that a number may be other than a starting score."""
        has_hand = any(hand.cards for hand in self.hands)
        # "Cut: ?" begins a deal as a card would, but "Scores: ?" comes before its cards.
        is_forgotten = self.forgotten - {"scores", "dealer"}
        return bool(has_hand or self.starter or self.crib or self.steps or is_forgotten)

    @property
    def has_named_turns(self) -> bool:
        """Say whether the play so far says who played any of its cards."""
        steps = map(likeliest, self.steps)
        return any(isinstance(step, Played) and step.seat is not None for step in steps)

    @property
    def likely_dealer(self) -> int | None:
        return self.expected_dealer if self.dealer is None else self.dealer

    @property
    def discard_size(self) -> int:
        return discard_size(len(self.hands))

    @property
    def dealt_size(self) -> int:
        return HAND_SIZE + self.discard_size

    def fits_hand(self, seat: int, cards: Cards) -> bool:
        """Say whether these could be the cards that a seat kept, or all that it was dealt."""
        hand = self.hands[seat]
        if len(cards) > HAND_SIZE:
            return len(combined(hand.cards, cards)) <= self.dealt_size
        kept = combined(hand.kept, cards)
        all_cards = combined(hand.dealt, kept + hand.thrown)
        return len(kept) <= HAND_SIZE and len(all_cards) <= self.dealt_size

    def add_hand(self, seat: int, cards: Cards, is_whole: bool) -> None:
        """Note cards that a seat kept or, if the hand `is_whole`, cards that it was dealt."""
        hand = self.hands[seat]
        if not self.fits_hand(seat, cards):
            raise self._contradiction(seat, cards)
        with self._if_the_deck_allows():
            if is_whole:
                hand.dealt = combined(hand.dealt, cards)
            else:
                hand.kept = combined(hand.kept, cards)

    def add_discard(self, seat: int, cards: Cards) -> None:
        """Note cards that a seat threw to the crib."""
        hand = self.hands[seat]
        thrown = combined(hand.thrown, cards)
        all_cards = combined(hand.dealt, hand.kept + thrown)
        if len(thrown) > self.discard_size or len(all_cards) > self.dealt_size:
            raise self._contradiction(seat, cards)
        with self._if_the_deck_allows():
            hand.thrown = thrown

    def add_crib(self, cards: Cards) -> None:
        """Note cards that are in the crib."""
        crib = combined(self.crib, cards)
        if len(crib) > HAND_SIZE:
            raise Illegal(f"The crib has been given as {labels(self.crib)}. {_NEXT_DEAL}")
        with self._if_the_deck_allows():
            self.crib = crib

    def add_deck_card(self, card: Card) -> None:
        """Note the card that is dealt to the crib at a table of three."""
        if not includes(self.deck_card or (card,), (card,)):
            raise Illegal(f"The crib's card has been given as {labels(self.deck_card)}.")
        with self._if_the_deck_allows():
            self.deck_card = combined(self.deck_card, (card,))

    def add_starter(self, card: Card) -> None:
        """Note the starter, keeping a suit from either mention. Refuse a different card."""
        if self.starter and not could_be(card, self.starter):
            raise Illegal(f"This deal already has the starter {self.starter.label}. {_NEXT_DEAL}")
        with self._if_the_deck_allows():
            if card.suit or not self.starter:
                self.starter = card

    @contextmanager
    def _if_the_deck_allows(self) -> Iterator[None]:
        """Undo what the block adds, and raise Illegal, if the cards then do not fit one deck."""
        hands = [replace(hand) for hand in self.hands]
        others = (self.crib, self.deck_card, self.starter)
        yield
        try:
            self.check_deck()
        except Illegal:
            self.hands = hands
            self.crib, self.deck_card, self.starter = others
            raise

    def is_in_sight(self, cards: Cards) -> bool:
        """Say whether these cards have all been named in this deal, outside the play."""
        return includes(self._placed_cards(plays=()) + self.crib, cards)

    def check_deck(self, plays: tuple[tuple[int, Card], ...] = ()) -> None:
        """Raise Illegal unless all the cards so far, with any that are played, fit one deck."""
        check_one_deck(self._placed_cards(plays))
        if not self.crib:
            return
        thrown = tuple(card for hand in self.hands for card in hand.thrown) + self.deck_card
        crib = combined(self.crib, thrown)
        if len(crib) > HAND_SIZE:
            raise Illegal(f"The crib, {labels(self.crib)}, must have {labels(thrown)} in it.")
        kept = (card for seat in range(len(self.hands)) for card in self.kept(seat, plays))
        check_one_deck([*kept, *crib, *filter(None, [self.starter])])

    def kept(self, seat: int, plays: tuple[tuple[int, Card], ...]) -> Cards:
        """Return the cards that a seat is said to have kept, with those that it has played."""
        played = tuple(card for player, card in plays if player == seat)
        return combined(self.hands[seat].kept, played)

    def _placed_cards(self, plays: tuple[tuple[int, Card], ...]) -> Cards:
        """Return every card that is known, except those known only to be in the crib."""
        cards = self.deck_card + ((self.starter,) if self.starter else ())
        for seat, hand in enumerate(self.hands):
            cards += combined(hand.dealt, self.kept(seat, plays) + hand.thrown)
        return cards

    def _contradiction(self, seat: int, cards: Cards) -> Illegal:
        """Return the refusal of cards that do not go with those already given for a seat."""
        hand = self.hands[seat]
        given = labels(hand.dealt or hand.kept)
        if hand.thrown:
            given = f"{given} ({labels(hand.thrown)})".strip()
        whose = self.players.whose(seat)
        return Illegal(
            f"{labels(cards)} does not fit {whose} cards, which are {given}. {_NEXT_DEAL}"
        )
