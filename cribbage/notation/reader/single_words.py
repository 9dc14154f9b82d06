"""Gives a single word its token. A few words, such as "a", "as" and "one", have two senses.

A token is a word's meaning: its `Kind`, and any cards or number that it could be. `FILLER` is a
word that changes nothing, and `STRANGE` an unknown one. A piece is a word or a mark of the line,
and its `plain` spelling is in lower case with no apostrophe.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from cribbage.errors import Unreadable
from cribbage.notation.reader import vocabulary
from cribbage.notation.reader.pieces import Piece
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import MEANINGS, NUMBER_WORDS, RANK_WORDS, Kind
from cribbage.notation.reading import read_cards
from cribbage.rules.cards import SUITS, Card, Cards

_NO_PIECE = Piece("", 0, 0)
_SUIT_LETTERS = tuple(SUITS.lower())
_AFTER_A_CARD = ("for", "go", "and", "to", "then")
"""Before one of these words, "a" or "as" is a card."""


class Place(NamedTuple):
    """A word among the pieces of its line."""

    pieces: Sequence[Piece]
    position: int
    card_before: Token | None
    """The token just before it, if that could be a card."""

    def piece(self, step: int = 0) -> Piece:
        """Return the piece so many steps after the word, or an empty one beyond the line's ends."""
        position = self.position + step
        return self.pieces[position] if 0 <= position < len(self.pieces) else _NO_PIECE

    @property
    def word(self) -> str:
        return self.piece().plain


def token_of(place: Place) -> Token:
    """Return the token for a word that is no name, and no part of a longer phrase."""
    word = place.word
    if word == "a":
        return _ace_or_article(place)
    if kind := _special_sense(place):
        return Token(kind)
    if value := _value(place):
        follows_article = place.piece(-1).plain == "a" and not place.card_before
        # Someone who writes "A" for an ace does not write "a" for one as well.
        has_capital_ace = any(piece.text == "A" for piece in place.pieces)
        is_spelled_as_ace = place.piece(-1).text == "A" or not has_capital_ace
        return replace(value, may_follow_ace=follows_article and is_spelled_as_ace)
    if word in MEANINGS:
        # With its apostrophe gone, "dealer's" ends in s, but so does "he's".
        has_an_s = word.endswith("s") and word not in ("hes", "shes")
        return Token(MEANINGS[word], is_possessive=has_an_s or word in vocabulary.POSSESSIVES)
    is_ordinal = re.fullmatch(r"\d+(?:st|nd|rd|th)", word)
    return Token(Kind.FILLER if is_ordinal else Kind.STRANGE)


def _special_sense(place: Place) -> Kind | None:
    """Return the kind of a word whose neighbours give it another than its usual one."""
    word = place.word
    card_before = place.card_before
    could_be_suit = card_before or place.piece(-1).plain == "of"
    is_among_suits = any(place.piece(step).plain in vocabulary.SUIT_WORDS for step in (-2, 2))
    # As in "a club and a heart".
    if word == "club" and is_among_suits:
        return Kind.SUIT
    if word == "w" and place.piece(1).plain in ("/", *vocabulary.ARTICLES):
        return Kind.WITH
    if word in (*_SUIT_LETTERS, "club"):  # "The club" may be where the game was played.
        return Kind.SUIT if could_be_suit else None
    if word in vocabulary.SUIT_WORDS:
        return Kind.SUIT
    if word == "back" and card_before and card_before.word_before in ("im", "was", "am", ""):
        return Kind.BEHIND  # As in "I was five back".
    # As in "I turn a 5".
    if word == "turn" and place.piece(-1).plain in ("", "i", "we"):
        return Kind.CUT if place.piece(1).is_one_card or place.piece(2).is_one_card else None
    if set(word) == {"x"} and not card_before and place.piece(1) is _NO_PIECE:
        return Kind.FILLER  # These are kisses, and not ten-cards.
    if word == "one" and not _is_one_point(place):
        return Kind.FILLER
    return None


def _is_one_point(place: Place) -> bool:
    """Say whether "one" is a number, as in "one for the go", and not as in "a good one"."""
    before = MEANINGS.get(place.piece(-1).plain)
    after = MEANINGS.get(place.piece(1).plain)
    takes_a_number = (Kind.FOR, Kind.PEGGED, Kind.SCORED, Kind.PLUS, Kind.NEED)
    return before in takes_a_number or after in (Kind.FOR, Kind.POINTS)


def _value(place: Place) -> Token | None:
    """Return the token for a word that is a number, or cards, or could be either."""
    word = place.word
    if word in RANK_WORDS or word in NUMBER_WORDS:
        rank = (Card(RANK_WORDS[word]),) if word in RANK_WORDS else ()
        return Token(Kind.VALUE, cards=rank, number=NUMBER_WORDS.get(word))
    cards = _cards_in(word)
    if re.fullmatch("[0-9]{1,3}", word):  # No count or score has more digits.
        return Token(Kind.VALUE, cards=cards, number=int(word))
    if not cards or (word in MEANINGS and not _is_meant_as_cards(place)):
        return None
    return Token(Kind.VALUE, cards=cards)


def _cards_in(word: str) -> Cards:
    """Return the cards that a word spells, as "10h" or "456q" does, or none."""
    if re.fullmatch("(?:(?:10|[02-9atjqk])[shdc]?|x)+", word):
        with suppress(Unreadable):
            return read_cards(word)
    return ()


def _is_meant_as_cards(place: Place) -> bool:
    """Say whether a word such as "as" or "ah", which also spells cards, is meant as cards."""
    text = place.piece().text
    if len(text) > len("AS"):
        return False
    words = [piece.text for piece in place.pieces if piece.text.isalpha() and len(piece.text) > 2]
    is_all_in_capitals = len(words) > 1 and all(word.isupper() for word in words)
    if text.isupper() and (place.card_before or not is_all_in_capitals):
        return True
    # In lower case this is always the word, and never an ace and a ten.
    if place.word == "at":
        return False
    following = (place.piece(1), place.piece(2))
    if any(re.fullmatch("(?:10|[2-9tjqk])[shdc]|a[dc]", piece.plain) for piece in following):
        return True  # It is one of some cards that all have suits, as in "as 2h 3d".
    ends_a_clause = not place.piece(1).is_word or place.piece(1).plain in _AFTER_A_CARD
    return ends_a_clause and place.position > 0  # At the start of a line, "Ah," is only a sigh.


def _ace_or_article(place: Place) -> Token:
    """Return an ace or filler for the word "a", going by what stands on either side of it."""
    ace = Token(Kind.VALUE, cards=(Card("A"),))
    article = Token(Kind.FILLER)
    following = place.piece(1)
    is_capital = place.piece().text == "A"
    # As in "I got a go".
    if following.plain == "go" and not (is_capital or place.card_before):
        return article
    # As in "A of spades" or "A for 2".
    is_whole_card = following.plain in (*_SUIT_LETTERS, "of", *_AFTER_A_CARD)
    is_before_cut = MEANINGS.get(following.plain) is Kind.CUT and not place.piece(2).is_word
    is_starter = is_before_cut and is_capital  # As in "A turned".
    if is_whole_card or is_starter or not following.is_word or following.is_hyphenated:
        return ace
    if following.plain in RANK_WORDS or following.plain in NUMBER_WORDS:  # As in "a king".
        return ace if place.card_before and is_capital else article
    # A capital says nothing at the start of a sentence, or among other capitals.
    before = place.piece(-1).text
    has_telling_capital = is_capital and not re.fullmatch(r"[.!?]?|[A-Z]{3,}", before)
    if not following.is_one_card:
        is_in_list = place.card_before and not following.plain.isdigit()
        return ace if has_telling_capital or is_in_list else article
    # What follows is one card, so this is either "a 5" or the list "A 5".
    starts_a_list = place.piece(2).is_one_card or before in ("(", "|", ")")
    if has_telling_capital or place.card_before or starts_a_list:
        return replace(ace, may_be_article=not place.card_before)
    return article
