"""Turns a line into tokens. Each is the longest run of its `pieces` that means something.

Filler gives no token, though the last word of it is noted on the token that follows.

A piece is a word, a name or a mark, and its `plain` spelling is in lower case with no apostrophe. A
token is one card, number, person, key word or mark, and filler is a word such as "the". The
functions that read several pieces return their token and how many they took, or None if they do not
apply.
"""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from cribbage.notation.reader import single_words, vocabulary
from cribbage.notation.reader.pieces import Piece, cut
from cribbage.notation.reader.tokens import Token
from cribbage.notation.reader.vocabulary import HOW_MANY, MEANINGS, NUMBER_WORDS, RANK_WORDS, Kind
from cribbage.rules.cards import Card

_ABBREVIATIONS = ("disc", "v", "vs", "dlr", "mr", "mrs")


def tokenize(line: str, seats: Mapping[str, int]) -> list[Token]:
    """Return the tokens of a line. `seats` has each way in which a player's name is spelled."""
    pieces = cut(line, seats, has_a_meaning)
    tokens: list[Token] = []
    last = Token(Kind.STOP)  # This is the token before, even if it was filler.
    index = 0
    while index < len(pieces):
        token, length = _token_at(pieces, index, last)
        start = pieces[index].start
        end = pieces[index + length - 1].end
        follows_a_word = index > 0 and pieces[index - 1].is_word and not last.is_value
        last = replace(
            token,
            text=line[start:end],
            start=start,
            end=end,
            word_before=pieces[index - 1].plain if follows_a_word else "",
            is_hyphenated=pieces[index].is_hyphenated,
        )
        if last.kind is not Kind.FILLER:
            tokens.append(last)
        index += length
    return tokens


def has_a_meaning(word: str) -> bool:
    """Say whether a word would be read as something else, or dropped, were it not a name."""
    kinds = {token.kind for token in tokenize(word, {})}
    return kinds != {Kind.STRANGE}


def _token_at(pieces: Sequence[Piece], index: int, last: Token) -> tuple[Token, int]:
    """Return the token that starts at this piece, after `last`, and how many pieces it takes."""
    piece = pieces[index]
    if piece.seat is not None:
        return Token(Kind.NAME, seat=piece.seat, is_possessive=piece.is_possessive), 1
    if not piece.is_word:
        return Token(_kind_of_mark(pieces, index, last)), 1
    place = single_words.Place(pieces, index, last if last.could_be_card else None)
    return _plural(pieces, index) or _phrase(pieces, index) or (single_words.token_of(place), 1)


def _kind_of_mark(pieces: Sequence[Piece], index: int, last: Token) -> Kind:
    """Return what a mark is. A question mark is an unknown card, unless it ends a word."""
    piece = pieces[index]
    mark = piece.text[0]
    if mark in vocabulary.SUIT_WORDS:
        return Kind.SUIT
    if mark == "?":
        stands_apart = index == 0 or pieces[index - 1].end < piece.start
        if stands_apart or last.kind is Kind.UNKNOWN_CARD or last.text in tuple("([,/:"):
            return Kind.UNKNOWN_CARD
    if mark == "." and last.text.lower() in _ABBREVIATIONS:
        return Kind.FILLER
    return vocabulary.MARKS.get(mark, Kind.STRANGE)


def _plural(pieces: Sequence[Piece], index: int) -> tuple[Token, int] | None:
    """Read several cards of one rank, as in "two 5s", "a pair of kings" or "the eights"."""
    words = [piece.plain for piece in pieces[index : index + 4]]
    how_many = HOW_MANY.get(words[0])
    length = 1
    if how_many and words[1:3] in (["of", "the"], ["of", "my"]):
        length = 4  # As in "two of my fives".
    elif how_many and words[1:2] in (["of"], ["red"], ["black"]):
        length = 3  # As in "pair of kings" or "two red queens".
    elif how_many:
        length = 2  # As in "two 5s".
    if length > len(words):
        return None
    noun = pieces[index + length - 1]
    rank = _rank_of_plural(noun.plain)
    # Without an apostrophe, 5s is a spade unless a count in words stands before it.
    looks_like_a_spade = len(noun.text) <= len("10s") and noun.plain == noun.text.lower()
    is_counted_in_words = how_many and not words[0].isdigit() and noun.text.endswith("s")
    if not rank or noun.is_hyphenated or (looks_like_a_spade and not is_counted_in_words):
        return None
    words_before = [piece.plain for piece in pieces[max(index - 3, 0) : index]]
    if words_before[:2] == ["one", "of"]:
        return Token(Kind.VALUE, cards=(Card(rank),)), length  # As in "one of my sevens".
    return Token(Kind.VALUE, cards=(Card(rank),) * (how_many or 2), is_plural=True), length


def _rank_of_plural(word: str) -> str | None:
    """Return the letter of the rank that a word such as "sixes" or "10s" is the plural of."""
    if re.fullmatch("(?:10|[2-9jqk])s", word):
        return word[:-1].upper().replace("10", "T")
    if word.endswith("s"):
        return RANK_WORDS.get(word[:-1]) or RANK_WORDS.get(word.removesuffix("es"))
    return None


def _phrase(pieces: Sequence[Piece], index: int) -> tuple[Token, int] | None:
    """Read the longest phrase of two words or more that starts at this piece."""
    words = []
    for piece in pieces[index : index + vocabulary.LONGEST_PHRASE]:
        if piece.seat is not None:
            break
        words.append(piece.plain)
    for length in range(len(words), 1, -1):
        phrase = " ".join(words[:length])
        if phrase in NUMBER_WORDS:
            return Token(Kind.VALUE, number=NUMBER_WORDS[phrase]), length
        if phrase in MEANINGS:
            return Token(MEANINGS[phrase], is_possessive=phrase.endswith("s")), length
    return None
