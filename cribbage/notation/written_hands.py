"""Reads a whole hand as players post it, such as "two 9's, a 3 and a jack, cut K".

Such text can be read in several ways: "a" may be an article or an ace, and "2 5s" may be two fives
or a 2 and a spade. Each way is tried, and the one that gives the right number of cards is taken.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cribbage.errors import Illegal, Unreadable
from cribbage.notation import reading
from cribbage.notation.reading import read_cards
from cribbage.rules.cards import Cards
from cribbage.rules.scoring import HAND_SIZE

_STARTER_WORD = re.compile(r"\b(?:cut|starter|turned|turn[- ]?up)\b", re.IGNORECASE)
_STARTERS_ARTICLE = re.compile(
    r"\b(with|plus|is|was|cut) an? (?=(\w+|\w+ of \w+)\W*(cut|starter)?\W*$)"
)
"""The "a" before a last card, as in "with a 5 cut", is never an ace."""
_ARTICLES = (r"\b(?:a|^A)\s+(?=\w)", r"\b[aA]\s+(?=\w)")
"""Where "a" may be no ace. A capital is likelier to be one, unless it opens the sentence."""
_BARE_LIST = re.compile(r"\s*a(\s+(?!a\b)(\w\w?|10\w|cut|starter)){3,}\s*", re.IGNORECASE)
"""A list such as `a 2 3 4 5 6` starts with an ace, even if that makes a card too many."""
_PROSE = re.compile(rf"{reading.APOSTROPHE}[sS]\b|\b(?:a|an|and|AND)\s")
"""These are signs of a sentence, in which `2 5s` is as likely to be a count as two cards."""
BRACKETS = r"[(\[]([^()\[\]]*)[)\]]"


class WrittenHand(NamedTuple):
    """The cards that a text gives, with any starter last, and any discard that it sets apart."""

    cards: Cards
    discard: Cards = ()


def read_plain_cards(text: str, wanted: int) -> WrittenHand:
    """Read cards with no starter or discard marked, preferring a reading that has `wanted` cards.

    If no reading has that many, the plainest is returned, and the caller must refuse it.
    """
    text = reading.tidied(text)
    readings = []
    for wording in _wordings(text):
        with suppress(Unreadable):
            readings.append(WrittenHand(read_cards(wording)))
    return _unambiguous_reading(text, readings, wanted) or WrittenHand(read_cards(text))


def read_hand(text: str, wanted: int) -> WrittenHand:
    """Read four cards, perhaps with a discard in brackets and a starter.

    `wanted` counts the hand and any starter. If no reading has that many cards, the plainest is
    returned, and the caller must refuse it.
    """
    text = reading.tidied(text)
    readings = []
    for wording in _wordings(text):
        with suppress(Illegal, Unreadable):
            readings.append(WrittenHand(_with_starter_last(wording)))
        with suppress(Illegal, Unreadable):
            if with_discard := _with_discard_apart(wording):
                readings.append(with_discard)
    return _unambiguous_reading(text, readings, wanted) or WrittenHand(_with_starter_last(text))


def _unambiguous_reading(text: str, readings: list[WrittenHand], wanted: int) -> WrittenHand | None:
    """Return the first reading that has `wanted` cards, or None if there is none.

    If the text is a sentence, and another such reading has different cards, raise Unreadable.
    """
    fitting = [hand for hand in readings if len(hand.cards) == wanted]
    if not fitting:
        return None
    first = fitting[0]
    different = [hand for hand in fitting if sorted(hand.cards) != sorted(first.cards)]
    is_a_sentence = _PROSE.search(text) and not _BARE_LIST.fullmatch(text)
    if different and is_a_sentence:
        one = " ".join(card.label for card in first.cards)
        another = " ".join(card.label for card in different[0].cards)
        raise Unreadable(f"That could be {one}, or {another}. Write the one that you mean.")
    return first


def _wordings(text: str) -> Iterator[str]:
    """Yield the text reworded in each way that it might be meant, with the most literal first.

    A figure before a plural is taken as a card and then as a count, and "a" as an ace and then as
    an article.
    """
    with_counts = [reading.spell_out_counts(text, in_figures) for in_figures in (False, True)]
    yield from with_counts
    if _BARE_LIST.fullmatch(text):
        return
    for article in _ARTICLES:
        for wording in with_counts:
            yield re.sub(article, "", wording)


def _with_discard_apart(text: str) -> WrittenHand | None:
    """Read a hand whose discard is one or two cards in brackets, after at least four others.

    Return None if the text has no such brackets.
    """
    for brackets in re.finditer(BRACKETS, text):
        before = text[: brackets.start()]
        inside = brackets[1]
        after = text[brackets.end() :]
        cards_before = read_cards(_STARTER_WORD.sub("", before))
        if len(cards_before) >= HAND_SIZE and not _STARTER_WORD.search(inside):
            discard = read_cards(inside)
            if len(discard) in (1, 2):
                return WrittenHand(_with_starter_last(f"{before} {after}"), discard)
    return None


def _with_starter_last(text: str) -> Cards:
    """Read the cards, and move a starter that a word such as "cut" marks to the end."""
    text = _STARTERS_ARTICLE.sub(r"\1 ", text)
    text_before, *text_after = _STARTER_WORD.split(text, maxsplit=1)
    before = read_cards(text_before)
    after = read_cards("".join(text_after))
    if len(after) <= 1:
        return before + after  # As in "2 3 4 5 cut K" or "2 3 4 5 K cut", it is last already.
    if len(before) > 1 or len(before + after) != HAND_SIZE + 1:
        raise Illegal("The starter is one card, and a hand has four.")
    starter, *hand = before + after  # As in "cut K, 2 3 4 5" or "K cut, 2 3 4 5".
    return (*hand, starter)


def marks_a_starter(text: str) -> bool:
    """Say whether a hand is written with its starter, as in "2 3 4 5 cut K" or "plus K"."""
    if _STARTER_WORD.search(reading.tidied(text)):
        return True
    # These two words also join the cards of a hand, so they mark a starter only if there are five.
    has_with_or_plus = re.search(r"\b(with|plus)\b", text, re.IGNORECASE)
    return bool(has_with_or_plus) and len(read_hand(text, HAND_SIZE + 1).cards) > HAND_SIZE


def in_brackets(text: str) -> Cards:
    """Return all the cards that stand in brackets, or none if the brackets hold anything else."""
    with suppress(Unreadable):
        return read_cards(" ".join(re.findall(BRACKETS, reading.tidied(text))))
    return ()
