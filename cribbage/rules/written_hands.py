"""Reads a whole hand as players post it: with counts, articles, its discard and its starter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cribbage.errors import Illegal, Unreadable
from cribbage.rules import notation
from cribbage.rules.cards import Cards
from cribbage.rules.notation import read_cards
from cribbage.rules.scoring import HAND_SIZE

_STARTER = re.compile(r"\b(?:cut|starter|turned|turn[- ]?up)\b", re.IGNORECASE)
_STARTERS_ARTICLE = re.compile(r"\b(with|is|was|cut) an? (?=(\w+|\w+ of \w+)\W*(cut|starter)?\W*$)")
_ARTICLES = (r"\b(?:a|^A)\s+(?=\w)", r"\b[aA]\s+(?=\w)")
"""Where "a" may be no ace. A capital is likelier to be one, unless it opens the sentence."""
_BARE_LIST = re.compile(r"\s*a(\s+(?!a\b)(\w\w?|10\w|cut|starter)){3,}\s*", re.IGNORECASE)
"""`a 2 3 4 5 6` has a card too many, and no article."""
_BRACKETS = r"[(\[]([^()\[\]]*)[)\]]"


class Written(NamedTuple):
    cards: Cards
    """With any starter last."""
    discard: Cards = ()
    other_reading: Cards = ()


def cards(text: str, wanted: int) -> Written:
    """Plain cards. If no reading has as many as are `wanted`, the caller must refuse it."""
    return _choose(text, wanted, has_starter=False, has_discard=False)


def hand(text: str, wanted: int) -> Written:
    """Four cards, and then perhaps a discard in brackets, and a starter."""
    return _choose(text, wanted, has_starter=True, has_discard=True)


def _choose(text: str, wanted: int, has_starter: bool, has_discard: bool) -> Written:
    """The plainest reading that has the right number of cards."""
    read = _with_starter_last if has_starter else read_cards
    text = notation.tidied(text)
    readings: list[Written] = []
    for wording in _wordings(text):
        with suppress(Illegal, Unreadable):
            readings.append(Written(read(wording)))
        with suppress(Illegal, Unreadable):
            if has_discard and (apart := _without_discard(wording)):
                readings.append(apart)
    if not (fitting := [reading for reading in readings if len(reading.cards) == wanted]):
        return Written(read(text))
    first, *others = fitting
    other = next((other.cards for other in others if other.cards != first.cards), ())
    return first._replace(other_reading=other)


def _wordings(text: str) -> Iterator[str]:
    """The text as it stands, and then with counts and articles taken for what they are."""
    counted = [notation.without_counts(text, doubt) for doubt in notation.COUNTS]
    if notation.has_apostrophe(text):  # Its writer counts cards, so the rest are likely counts.
        counted.reverse()
    yield from counted
    if _BARE_LIST.fullmatch(text):
        return
    for article in _ARTICLES:
        yield from (re.sub(article, "", wording) for wording in counted)


def _without_discard(text: str) -> Written | None:
    """After four cards, one or two in brackets are the discard."""
    for found in re.finditer(_BRACKETS, text):
        before, after = text[: found.start()], text[found.end() :]
        kept = read_cards(_STARTER.sub("", before))
        if len(kept) >= HAND_SIZE and not _STARTER.search(found[1]):
            discard = read_cards(found[1])
            if len(discard) in (1, 2):
                return Written(_with_starter_last(f"{before} {after}"), discard)
    return None


def _with_starter_last(text: str) -> Cards:
    """Wherever a word such as "cut" marks it."""
    parts = _STARTER.split(_STARTERS_ARTICLE.sub(r"\1 ", text), maxsplit=1)
    before, after = read_cards(parts[0]), read_cards("".join(parts[1:]))
    if len(after) <= 1:
        return before + after
    if len(before) > 1 or len(before + after) != HAND_SIZE + 1:
        raise Illegal("The starter is one card, and a hand has four.")
    starter, *rest = before + after
    return (*rest, starter)


def marks_a_starter(text: str) -> bool:
    return bool(_STARTER.search(notation.tidied(text)))
