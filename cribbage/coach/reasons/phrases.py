"""How a reason speaks of cards and figures. Cards go in braces, for the screen to spell."""

from collections.abc import Iterable

from cribbage.engine.working import Scoring
from cribbage.rules.cards import SOME_TEN, SUITLESS, Card, in_order
from cribbage.rules.scoring import OF_A_KIND

_FACES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_TENS = {card.rank for card in SUITLESS if card.value == SOME_TEN.value}
_PAIR = 2
_FAR_APART = 0.02
"""Chances that are closer than this take a decimal."""


def cards(some: Iterable[Card]) -> str:
    return f"{{{' '.join(in_order(some))}}}"


def the(card: Card) -> str:
    return f"the {cards([card])}"


def rank(card: Card) -> str:
    return _FACES.get(card[0], SUITLESS[card.rank].label)


def ranks(some: Iterable[Card]) -> str:
    """`a 6 or 9`, or `a 5 or any ten-card`."""
    found = {card.rank for card in some}
    has_tens = found >= _TENS
    said = [rank(SUITLESS[each]) for each in sorted(found - _TENS if has_tens else found)]
    if said:
        said[0] = f"{'an' if said[0] in ('ace', '8') else 'a'} {said[0]}"
    *first, last = said + ["any ten-card"] * has_tens
    return f"{', '.join(first)} or {last}" if first else last


def call(scoring: Scoring) -> str:
    """It follows "makes"."""
    if scoring.way == "pair":
        kinds = [name for points, name in OF_A_KIND.items() if points <= scoring.points]
        return kinds[-1] if kinds else "a pair"
    return {"fifteen": "fifteen", "thirty-one": "31", "run": "a run", "go": "the go"}[scoring.way]


def call_and_points(scoring: Scoring) -> str:
    """A pair that also makes fifteen or 31 is not said to be worth it all."""
    if scoring.way == "pair" and scoring.points not in (_PAIR, *OF_A_KIND):
        return f"{call(scoring)} and more, for {scoring.points}"
    return f"{call(scoring)} for {scoring.points}"


def chances(first: float, second: float) -> tuple[str, str]:
    """With a decimal only where it takes one to tell them apart, or to tell them from certain."""

    def shown(chance: float) -> str:
        is_fine = abs(first - second) < _FAR_APART or round(chance, 2) in (0, 1)
        return f"{chance:.1%}" if is_fine and round(chance, 3) not in (0, 1) else f"{chance:.0%}"

    return shown(first), shown(second)


def how_often(first: float, second: float, of: str = "the time") -> str:
    shown = chances(first, second)
    return f"{shown[0]} of {of}, against {shown[1]}"


def points(first: float, second: float) -> tuple[str, str]:
    digits = 1 if f"{first:.1f}" != f"{second:.1f}" else 2
    return f"{first:.{digits}f}", f"{second:.{digits}f}"


def sentence(words: str) -> str:
    return words[0].upper() + words[1:]
