"""Cuts a line into pieces, each of which is a word, a player's name or one mark.

Numbers that are plainly no part of a deal, such as dates, are left out here.

A mark is one character of punctuation or a suit's symbol. `seats` gives the seat for each spelling
of a name, and `has_a_meaning` says whether a name is also a word, as Jack is.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cribbage.notation.reader import vocabulary
from cribbage.notation.reading import APOSTROPHE

QUOTED = r'"(?:[^"\\]|\\.)*"|\u201c[^\u201d]*\u201d'
_MONTH = (
    "(?:feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|january|february|march|july|august|september"
    "|october|november|december)"
)
_MONTH_OR_NAME = "(?:jan|april|may|june)"
"""These are players too, as in "June 6, me 12", so a date with one needs its "th" or its year."""
_ORDINAL = "(?:st|nd|rd|th)"
_INCIDENTALS = (
    r"\d\d?[/.]\d\d?[/.](?:20)?[2-9]\d|\d{4}-\d\d-\d\d|(?:19|20)\d\d",  # 4/5/25, or 2025
    rf"\d\d?{_ORDINAL}? (?:of )?{_MONTH}",  # 4 March
    rf"{_MONTH}\.? \d\d?{_ORDINAL}?(?=,| 20|$)",  # March 4
    rf"\d\d?{_ORDINAL} (?:of )?{_MONTH_OR_NAME}|{_MONTH_OR_NAME} \d\d?{_ORDINAL}",  # 4th May
    rf"(?:\d\d? {_MONTH_OR_NAME}|{_MONTH_OR_NAME} \d\d?),? 20\d\d",  # May 4, 2025
    r"\d\d?(?:[:.]\d\d)? ?[ap]m",  # 7:30pm
    r"(?:round|table|week|sequence|series|trick|leg) #?\d\d?(?= ?[:,).]| -| [a-z]{2}|$)",
    r"(?:count|run|pass|set|part) #?[1-4](?=:)",  # Count 2:
    r"(?:\d\d?|two|three|four|five|six) (?:cards|games|hands|deals|pints|beers|years|times)",
    r"(?:2|two|4|four)(?= (?:discards|throws|throwaways|keepers)\b)",  # her two discards
    r"(?:(?<=my )|(?<=his )|(?<=her )|(?<=the ))(?:6|six|4|four|two)(?= were\b)",  # my six were
    r"(?:(?<=my )|(?<=his )|(?<=her ))two(?= (?:in|to|for) the (?:crib|box))",
    r"(?:(?<=^my )|(?<=^his )|(?<=^her ))(?:6|six|4|four|two)(?=:)",  # My six:
    r"(?:6|six)[ -]card(?! run)|i\.e|e\.g",
)
_INCIDENTAL = re.compile(rf"(?:{'|'.join(_INCIDENTALS)})(?!\w)", re.IGNORECASE)
_WORD = re.compile(
    r"\d+(?=pts?\b|points?\b|for\d)|(?<=\d)for(?=\d)"  # These part "2pts" and "15for2".
    rf"|[^\W_]+(?:{APOSTROPHE}[^\W\d_]+)*",
    re.IGNORECASE,
)
_END_OF_NAME = re.compile(rf"(?:{APOSTROPHE}?[sS]|{APOSTROPHE})?(?!\w)")
_HYPHENS = "-\u2010\u2011\u2012\u2013\u2212"
_VALUE = r"(?:\d{1,3}|[ajqkt])[shdc]?\b"
_EMOJI_CARDS = range(0x1F0A0, 0x1F100)


class Piece(NamedTuple):
    """A word, a name or a mark, before it is given a meaning."""

    text: str
    start: int
    end: int
    is_hyphenated: bool = False
    seat: int | None = None
    """The seat, if it is a player's name."""
    is_possessive: bool = False
    """Whether it is a name with an s after it."""

    @property
    def plain(self) -> str:
        """Return it as the vocabulary spells it."""
        return re.sub(APOSTROPHE, "", self.text.lower())

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum()

    @property
    def is_one_card(self) -> bool:
        """Say whether it is one card in letters and figures, such as 7 or QH."""
        return self.seat is None and bool(re.fullmatch("(?:10|[2-9atjqk])[shdc]?", self.plain))


def cut(line: str, seats: Mapping[str, int], has_a_meaning: Callable[[str], bool]) -> list[Piece]:
    """Return the pieces of a line. A hyphen between two of them is noted on the second.

    `seats` has each spelling of a name, and `has_a_meaning` says whether one is also a word.
    """
    pieces: list[Piece] = []
    position = 0
    is_hyphenated = False
    while position < len(line):
        if _is_hyphen(line, position):
            is_hyphenated = True
            position += 1
            continue
        name = _name_at(line, position, seats, has_a_meaning)
        incidental = None if name or is_hyphenated else _INCIDENTAL.match(line, position)
        if incidental:
            position = incidental.end()
            continue
        piece = name or _word_or_mark_at(line, position)
        if _is_worth_keeping(piece):
            pieces.append(piece._replace(is_hyphenated=is_hyphenated))
            is_hyphenated = False
        position = piece.end
    return pieces


def _word_or_mark_at(line: str, position: int) -> Piece:
    """Return the piece that starts here, with any wide or fancy characters in their plain forms."""
    word = _WORD.match(line, position)
    end = word.end() if word else position + 1
    return Piece(unicodedata.normalize("NFKC", line[position:end]), position, end)


def _is_hyphen(line: str, position: int) -> bool:
    """Say whether the mark at this position joins two pieces, as in "15-2" or "45:52"."""
    neighbours = line[max(position - 1, 0) : position] + line[position + 1 : position + 2]
    if line[position] not in _HYPHENS:
        return line[position] == ":" and len(neighbours) == 2 and neighbours.isdigit()
    # A spaced dash, an arrow such as "->" and a doubled dash all part their neighbours.
    return len(neighbours) == 2 and not any(char in f" >{_HYPHENS}" for char in neighbours)


def _is_worth_keeping(piece: Piece) -> bool:
    """Say whether a piece is anything but a space or a decoration, such as a quotation mark."""
    first = piece.text[0]
    is_meaningful = first in vocabulary.MARKS or first in vocabulary.SUIT_WORDS
    return piece.seat is not None or piece.is_word or is_meaningful or ord(first) in _EMOJI_CARDS


def _name_at(
    line: str, position: int, seats: Mapping[str, int], has_a_meaning: Callable[[str], bool]
) -> Piece | None:
    """Return the longest name that starts at this position, with any 's after it."""
    for name in sorted(seats, key=len, reverse=True):
        end_of_name = position + len(name)
        if line[position:end_of_name].casefold() != name.casefold():
            continue
        ending = _END_OF_NAME.match(line, end_of_name)
        if not ending:
            continue
        written = line[position : ending.end()]
        is_quoted = bool(re.fullmatch(QUOTED, name))
        if is_quoted or not has_a_meaning(written) or _is_meant_as_name(line, position, name):
            is_possessive = bool(ending[0])
            return Piece(
                written, position, ending.end(), seat=seats[name], is_possessive=is_possessive
            )
    return None


def _is_meant_as_name(line: str, start: int, name: str) -> bool:
    """Say whether a name that is also a word, as Jack is, means the player at this position."""
    before = line[:start]
    after = line[start + len(name) :]
    if after.startswith(":"):
        return True
    if len(name) == 1:
        return line[start].isupper() and _is_initial_among_turns(before, after)
    has_article = re.search(r"\b(?:a|the|my|his|her|their) $", before, re.IGNORECASE)
    has_suit = re.match(r" of\b", after, re.IGNORECASE)
    is_like_a_card = len(name) <= len("JD")
    return line.startswith(name, start) and not (has_article or has_suit or is_like_a_card)


def _is_initial_among_turns(before: str, after: str) -> bool:
    """Say whether a letter that is also a card stands for a player, as in "K 4, me 8, K 10".

    It does if it starts a clause with one value, and the writer has a clause like it on that line.
    """
    starts_a_clause = re.search(r"(?:^|[,.:;)] ?)$", before)
    has_one_value = re.match(rf" {_VALUE}(?![ -]{_VALUE})", after, re.IGNORECASE)
    writer_has_one = re.search(rf"\b(?:me|I) {_VALUE}", f"{before} {after}", re.IGNORECASE)
    return bool(starts_a_clause and has_one_value and writer_has_one)
