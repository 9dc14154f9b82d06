"""How a reason speaks of cards and figures. Cards go in braces, for the screen to spell."""

from collections.abc import Iterable, Sequence

from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, in_order

_FACES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_TEN_CARDS = {card.rank for card in SUITLESS if card.value == SOME_TEN.value}
_UP_TO_NINETEEN = [
    "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty"}
_FAR_APART = 0.02
"""Chances that are closer than this take a decimal."""


def cards(some: Iterable[Card]) -> str:
    """Return some of the player's own cards, in order and in braces."""
    return "{" + " ".join(in_order(some)) + "}"


def the(card: Card) -> str:
    return f"the {cards([card])}"


def rank(card: Card) -> str:
    """Return a card's rank as it is spoken: `7`, or `queen`."""
    return _FACES.get(card[0], SUITLESS[card.rank].label)


def ranks(some: Iterable[Card]) -> str:
    """Return those ranks as alternatives: `a 6 or 9`, or `a 5 or any ten-card`."""
    found = {card.rank for card in some}
    has_every_ten_card = found >= _TEN_CARDS
    if has_every_ten_card:
        found -= _TEN_CARDS
    words = [rank(SUITLESS[each]) for each in sorted(found)]
    if words:
        article = "an" if words[0] in ("ace", "8") else "a"
        words[0] = f"{article} {words[0]}"
    if has_every_ten_card:
        words.append("any ten-card")
    return listed(words, "or")


def rank_groups(some: Iterable[Card]) -> int:
    """Return how many items `ranks` would list. The four ten-cards together are one."""
    found = {card.rank for card in some}
    if found >= _TEN_CARDS:
        return len(found - _TEN_CARDS) + 1
    return len(found)


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """Return the words as a list in a sentence: `a, b and c`."""
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def number(count: int) -> str:
    """Return a number of cards in words, so that it is not mistaken for a rank or the count."""
    if count < len(_UP_TO_NINETEEN):
        return _UP_TO_NINETEEN[count]
    tens, units = divmod(count, 10)
    return f"{_TENS[tens]}-{_UP_TO_NINETEEN[units]}" if units else _TENS[tens]


def so_many_cards(count: int, kind: str = "") -> str:
    """Return `no card`, `one card` or `seven cards`, with any `kind` of card such as `unseen`."""
    amount = "no" if count == 0 else number(count)
    noun = "card" if count <= 1 else "cards"
    return " ".join(word for word in (amount, kind, noun) if word)


def verb_for(count: int, verb: str) -> str:
    """Return a verb such as `score` in the form that follows `so_many_cards`."""
    return f"{verb}s" if count <= 1 else verb


def chances(first: float, second: float) -> tuple[str, str]:
    """Return two chances as percentages, with a decimal only where it takes one to be true.

    That is where they are close together, or where one would be rounded to a certainty.
    """

    def shown(chance: float) -> str:
        needs_a_decimal = abs(first - second) < _FAR_APART or round(chance, 2) in (0, 1)
        is_certain = round(chance, 3) in (0, 1)
        return f"{chance:.1%}" if needs_a_decimal and not is_certain else f"{chance:.0%}"

    return shown(first), shown(second)


def how_often(first: float, second: float) -> str:
    """Return `40% of the time, against 25%`."""
    shown_first, shown_second = chances(first, second)
    return f"{shown_first} of the time, against {shown_second}"


def points(first: float, second: float) -> tuple[str, str]:
    """Return two averages, with as many decimals as it takes to tell them apart."""
    digits = 1 if f"{first:.1f}" != f"{second:.1f}" else 2
    return f"{first:.{digits}f}", f"{second:.{digits}f}"


def sentence(words: str) -> str:
    return words[0].upper() + words[1:]
