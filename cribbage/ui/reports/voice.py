"""How a reason speaks of the players and the cards of one position."""

from typing import NamedTuple

from cribbage.coach.reasons.comparison import Comparison
from cribbage.coach.reasons.replies import Call
from cribbage.engine import odds
from cribbage.rules.cards import SUITLESS, Cards
from cribbage.ui.terminal import text
from cribbage.ui.terminal.screen import Screen
from cribbage.ui.words.counting import OF_A_KIND
from cribbage.ui.words.names import OPPONENT, Names
from cribbage.user_text import YOU

SHOWS = 0.05
"""Fewer points than this would show as 0.0."""
SOME = 0.005
"""A smaller chance would show as 0%."""
_FAR_APART = 0.02
_FACES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_TENS = {card.rank for card in SUITLESS if card.value == SUITLESS[-1].value}
_CALLS = {"fifteen": "fifteen", "thirty-one": "31", "pair": "a pair", "run": "a run"}


class Subject(NamedTuple):
    name: str
    whom: str
    whose: str
    ending: str
    """Of a verb: "s", or nothing."""

    def does(self, verb: str) -> str:
        return f"{self.name} {verb}{self.ending}"


_YOU, _THEY = Subject("you", "you", "your", ""), Subject("they", "them", "their", "")


def named(name: str) -> Subject:
    return Subject(name, name, f"{name}'s", "s")


class Voice:
    def __init__(self, screen: Screen, names: Names, pair: Comparison) -> None:
        view = pair.view
        self.cards, self.names, self.pair, self.view = screen.cards, names, pair, view
        self._is_mine = names[view.seat] == YOU
        self.me = self.us = self.seat(view.seat)
        self.them = self.seat((view.seat + 1) % view.players)
        if view.players == 3:
            self.them = Subject("the others", "the others", "the others'", "")
        elif view.players == 4:
            self.us = named(f"{self.me.whose} side")
            self.them = _THEY if self._is_mine else named("the other side")
        following = odds.next_player(view) if view.ask == "play" else None
        self.next = self.them if following is None else self.seat(following)
        self.best = screen.cards(pair.best.rating.cards)
        self.other = screen.cards(pair.other.rating.cards)
        self.instead = f"throwing {self.other}"
        if view.ask == "play":
            self.best, self.other = f"the {self.best}", f"the {self.other}"
            self.instead = self.other
        self.crib = f"{self.seat(view.dealer).whose} crib"

    def seat(self, seat: int) -> Subject:
        name = self.names[seat]
        if name == YOU:
            return _YOU
        if name == OPPONENT or (self.view.players == 2 and self._is_mine):
            return _THEY
        return named(name)

    def side(self, seat: int) -> Subject:
        if self.view.is_ally(seat):
            return self.us
        return self.seat(seat) if self.view.players == 3 else self.them

    def sentence(self, words: str) -> str:
        """With a capital, unless it opens with a player's name, which stays as they wrote it."""
        if any(words.startswith((f"{name} ", f"{name}'")) for name in self.names.seats if name):
            return words
        return words[0].upper() + words[1:]


def ranks(cards: Cards) -> str:
    """`a 6 or 9`, or `a 5 or any ten-card`."""
    found = sorted({card.rank for card in cards})
    has_tens = _TENS.issubset(found)
    each = [SUITLESS[rank] for rank in found if not (has_tens and rank in _TENS)]
    said = [_FACES.get(card, card.label) for card in each]
    if said:
        said[0] = f"{'an' if said[0] in ('ace', '8') else 'a'} {said[0]}"
    if has_tens:
        said.append("any ten-card")
    return text.listed(said, "or")


def call(made: Call) -> str:
    """`fifteen`, `a pair`, or where it pegs more than two, `a run for 3`."""
    name = OF_A_KIND.get(made.size, "a pair") if made.kind == "pair" else _CALLS[made.kind]
    if made.also:
        return f"{name} and {_CALLS[made.also]}, for {made.points}"
    return name if made.points == 2 else f"{name} for {made.points}"


def chances(first: float, second: float) -> tuple[str, str]:
    """With a decimal only where it takes one to tell them apart, or to tell them from certain."""

    def shown(chance: float) -> str:
        if round(chance, 3) in (0, 1):
            return f"{chance:.0%}"
        is_fine = abs(first - second) < _FAR_APART or round(chance, 2) in (0, 1)
        return f"{chance:.1%}" if is_fine else f"{chance:.0%}"

    return shown(first), shown(second)


def points(first: float, second: float) -> tuple[str, str]:
    digits = 1 if f"{first:.1f}" != f"{second:.1f}" else 2
    return f"{first:.{digits}f}", f"{second:.{digits}f}"
