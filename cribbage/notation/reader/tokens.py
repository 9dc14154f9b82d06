"""A token: one card, number, person, key word or mark of a line. `tokenizing` makes them."""

from msgspec import Struct

from cribbage.notation.reader import vocabulary
from cribbage.notation.reader.vocabulary import Kind
from cribbage.rules.cards import Cards

_HIGHEST_CARD = 10


class Token(Struct, frozen=True):
    """One unit of meaning in a line, with what the reader needs to know of its surroundings."""

    kind: Kind
    text: str = ""
    start: int = 0
    end: int = 0
    """`start` and `end` give its place in the line."""
    cards: Cards = ()
    """The cards that it could be. There are several in "456Q" or "two kings"."""
    number: int | None = None
    """The number that it could be."""
    seat: int | None = None
    """The seat of a name."""
    person: "Token | None" = None
    """Whom a `DEALS` or `IS_PONE` is about."""
    word_before: str = ""
    """The word just before it in lower case, filler included, or nothing after a mark or value."""
    is_hyphenated: bool = False
    """Whether a hyphen alone joins it to what is before it, as with the 2 of "15-2"."""
    is_possessive: bool = False
    is_plural: bool = False
    is_starred: bool = False
    may_follow_ace: bool = False
    """Whether the "a" before it was taken for an article, but could be an ace."""
    may_be_article: bool = False
    """Whether it is an "a" that was taken for an ace, but could be an article."""

    @property
    def is_value(self) -> bool:
        return self.kind in (Kind.VALUE, Kind.UNKNOWN_CARD)

    @property
    def is_person(self) -> bool:
        return self.kind in vocabulary.PEOPLE

    @property
    def could_be_card(self) -> bool:
        """Say whether it may be a card. Digits that run together, such as 45, are not counted."""
        is_long_number = self.number is not None and self.number > _HIGHEST_CARD
        return self.kind is Kind.UNKNOWN_CARD or (bool(self.cards) and not is_long_number)

    @property
    def is_surely_card(self) -> bool:
        return self.is_value and self.number is None
