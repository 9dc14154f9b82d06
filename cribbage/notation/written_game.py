"""What a player's text says of a game, once it has been read. Any part of it may be missing.

`reader` makes one from a text, `replaying` plays it through the rules, and `writing` goes the
other way. docs/notation.md describes the text.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct

from cribbage.errors import Illegal, Unreadable
from cribbage.notation.players import Players
from cribbage.rules.cards import Card, Cards
from cribbage.rules.match import Match
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.setup import TARGETS

CRIB = -1
"""Wherever hands are listed by seat, the crib is listed under this."""


class Holding(NamedTuple):
    """The cards that one seat is known to have been dealt."""

    kept: Cards = ()
    thrown: Cards = ()
    undecided: Cards = ()
    """Cards that may have been either kept or thrown."""

    @property
    def cards(self) -> Cards:
        return self.kept + self.thrown + self.undecided

    @property
    def has_whole_keep(self) -> bool:
        return len(self.kept) == HAND_SIZE


class WrittenClaim(NamedTuple):
    """What a player is written to have counted for a hand or crib."""

    points: int
    is_muggins: bool = False


class WrittenPlay(NamedTuple):
    """The cards that were played in one deal, and what they show of the cards that were not."""

    plays: tuple[tuple[int, Card], ...]
    """Each card in order, with its seat."""
    lowest_values: tuple[int, ...]
    """For each seat, the least value that an unknown card of theirs can have, after their goes."""
    has_every_go: bool = False
    """Whether no go is left out, so that the seat whose turn it is holds a card that fits."""


class PassingScore(NamedTuple):
    """A score that the text says a seat stood on in the middle of a deal."""

    line: int
    seat: int
    points: int


class WrittenDeal(Struct, kw_only=True):
    """What the text says of the deal that starts on `line`."""

    line: int
    dealer: int
    is_dealer_known: bool
    """If it is not, `dealer` is only a stand-in."""
    scores: tuple[int, ...] | None
    """The scores before the deal, by seat, if they are written."""
    hands: list[Holding]
    crib_extras: Cards
    """Cards in the crib that are no seat's known discard, such as the deck's card at three."""
    starter: Card | None
    play: WrittenPlay
    claims: dict[int, WrittenClaim]
    """The counts that were given, by seat or `CRIB`."""
    pegged: dict[int, int]
    """What each seat pegged in all, if the text gives that in place of the play."""
    uncounted: set[int]
    """The seats, and `CRIB`, that had yet to be counted when the text was written."""
    passing_scores: list[PassingScore]
    forgotten: set[str]
    """The parts that the text says are not known: scores, dealer, hand, discard, cut, play or
    crib. The hand and the discard are the writer's."""

    @property
    def crib(self) -> Cards | None:
        """Return the four cards of the crib, if all are known."""
        thrown = tuple(card for hand in self.hands for card in hand.thrown)
        cards = thrown + self.crib_extras
        return cards if len(cards) == HAND_SIZE else None

    def cards_shown_by(self, owner: int) -> Cards | None:
        """Return the four cards of a seat's hand or of the `CRIB`, if all are known."""
        if owner == CRIB:
            return self.crib
        return self.hands[owner].kept if self.hands[owner].has_whole_keep else None

    @property
    def has_whole_play(self) -> bool:
        return len(self.play.plays) == HAND_SIZE * len(self.hands)

    @property
    def is_blank(self) -> bool:
        """Say whether the text has nothing of this deal but its scores and its dealer."""
        has_cards = any(hand.cards for hand in self.hands) or self.starter or self.crib_extras
        return not (has_cards or self.claims or self.pegged)


class Excerpt(NamedTuple):
    """Some words of a text, and the number of their line."""

    line: int
    words: str


class WrittenGame(Struct, kw_only=True):
    """A whole text as it was read."""

    players: Players
    target: int = TARGETS[0]
    match: Match | None = None
    rules: list[str] = []
    deals: list[WrittenDeal] = []
    """The last may be blank, and then gives only the scores at which the text ends."""
    passed_over: list[Excerpt] = []
    """Titles, remarks and any other words that were given no meaning."""
    assumptions: list[str] = []
    """Sentences that say what was taken for granted where the text is silent."""

    @property
    def names(self) -> list[str]:
        return self.players.names

    @property
    def seat(self) -> int:
        """Return the seat whose game this is."""
        return self.players.you

    def deal_after(self, number: int) -> WrittenDeal | None:
        """Return what follows the deal with this number: the next deal, or only the last scores."""
        # Deals are numbered from 1, so a deal's number is the next one's index.
        return self.deals[number] if number < len(self.deals) else None

    def scores_after(self, number: int) -> tuple[int, ...] | None:
        """Return the scores that are written after the deal with this number, if any are."""
        following = self.deal_after(number)
        if not (following and following.scores):
            return None
        return tuple(min(score, self.target) for score in following.scores)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Put the number of a line before any refusal that the block raises."""
    try:
        yield
    except (Illegal, Unreadable) as error:
        raise type(error)(f"Line {number}: {error}") from None
