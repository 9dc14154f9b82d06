"""Reads a whole hand as players post it: with counts, articles, its discard and its starter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import reading
from cribbage.notation.reading import read_cards
from cribbage.rules.cards import Cards
from cribbage.rules.scoring import HAND_SIZE

_STARTER = re.compile(r"\b(?:cut|starter|turned|turn[- ]?up)\b", re.IGNORECASE)
_STARTERS_ARTICLE = re.compile(
    r"\b(with|plus|is|was|cut) an? (?=(\w+|\w+ of \w+)\W*(cut|starter)?\W*$)"
)
_ARTICLES = (r"\b(?:a|^A)\s+(?=\w)", r"\b[aA]\s+(?=\w)")
"""Where "a" may be no ace. A capital is likelier to be one, unless it opens the sentence."""
_BARE_LIST = re.compile(r"\s*a(\s+(?!a\b)(\w\w?|10\w|cut|starter)){3,}\s*", re.IGNORECASE)
"""`a 2 3 4 5 6` has a card too many, and no article."""
_PROSE = re.compile(rf"{reading.APOSTROPHE}[sS]\b|\b(?:a|an|and|AND)\s")
"""In a sentence, `2 5s` is as likely to be a count as two cards."""
BRACKETS = r"[(\[]([^()\[\]]*)[)\]]"


class Written(NamedTuple):
    cards: Cards
    """With any starter last."""
    discard: Cards = ()


def cards(text: str, wanted: int) -> Written:
    """Plain cards. If no reading has as many as are `wanted`, the caller must refuse it."""
    return _choose(text, wanted, has_starter=False, has_discard=False)


def hand(text: str, wanted: int) -> Written:
    """Four cards, and then perhaps a discard in brackets, and a starter."""
    return _choose(text, wanted, has_starter=True, has_discard=True)


def _choose(text: str, wanted: int, has_starter: bool, has_discard: bool) -> Written:
    """The one reading that has the right number of cards."""
    read = _with_starter_last if has_starter else read_cards
    text = reading.tidied(text)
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
    other = next((other for other in others if sorted(other.cards) != sorted(first.cards)), None)
    if other and _PROSE.search(text) and not _BARE_LIST.fullmatch(text):
        one, another = (" ".join(card.label for card in each.cards) for each in (first, other))
        raise Unreadable(f"That could be {one}, or {another}. Write the one that you mean.")
    return first


def _wordings(text: str) -> Iterator[str]:
    """The text as it stands, and then with counts and articles taken for what they are."""
    counted = [reading.without_counts(text, in_figures) for in_figures in (False, True)]
    yield from counted
    if _BARE_LIST.fullmatch(text):
        return
    for article in _ARTICLES:
        yield from (re.sub(article, "", wording) for wording in counted)


def _without_discard(text: str) -> Written | None:
    """After four cards, one or two in brackets are the discard."""
    for found in re.finditer(BRACKETS, text):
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
    """`with` and `plus` do so only before a fifth card."""
    if _STARTER.search(reading.tidied(text)):
        return True
    is_added = re.search(r"\b(with|plus)\b", text, re.IGNORECASE)
    return bool(is_added) and len(hand(text, HAND_SIZE + 1).cards) > HAND_SIZE


def in_brackets(text: str) -> Cards:
    with suppress(Unreadable):
        return read_cards(" ".join(re.findall(BRACKETS, reading.tidied(text))))
    return ()
