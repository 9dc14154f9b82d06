"""Tells whether two texts are of the same game, though one may correct or add to the other.

The evidence for that is the cards that they share. Two different deals often share a few by
chance, so each card counts as one point, or as two if its suit agrees too, and each card on which
the texts differ takes points away.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cribbage.notation.partial_cards import shared_count
from cribbage.notation.written_game import WrittenDeal, WrittenGame
from cribbage.rules.cards import Cards

_DIFFERENCE_PENALTY = 2
_SURE = 11
"""Two different deals have this many points in common less than once in a million times."""
_LIKELY = 7
"""This many come by chance about once in 10,000 times, so the scores must agree as well."""
_SOME = 4


class _Likeness(NamedTuple):
    """How alike two deals are."""

    points: int
    differences: int


def is_same_game(one: WrittenGame, other: WrittenGame) -> bool:
    """Say whether two texts start with the same deal, allowing for slips in either."""
    if len(one.names) != len(other.names):
        return False
    if one.deals == other.deals:
        return True
    # The two texts may name the players in different orders.
    turn = max(range(len(one.names)), key=partial(_compare, one.deals[0], other.deals[0]))
    first, *later = (_compare(*pair, turn) for pair in zip(one.deals, other.deals, strict=False))
    if first.points >= _SURE:
        return True
    if first.points >= _SOME and any(likeness.points >= _LIKELY for likeness in later):
        return True
    # Little is written, so nothing may tell against it.
    later_differ = any(likeness.differences > 1 for likeness in later)
    is_close = first.points >= _LIKELY or (first.points >= _SOME and not first.differences)
    return is_close and not later_differ and _start(one) == _start(other)


def starts_with_hands(text: WrittenGame, hands: Sequence[Cards]) -> bool:
    """Say whether a text's first deal is one in which these hands were dealt."""
    written = [hand.cards for hand in text.deals[0].hands]
    if len(written) != len(hands):
        return False
    likeness = max(_likeness(written, _turned(hands, turn)) for turn in range(len(hands)))
    return likeness.points > _SURE and not likeness.differences


def _start(game: WrittenGame) -> tuple[list[int], bool]:
    """Return the scores at the start, and whether the game's own seat dealt."""
    deal = game.deals[0]
    return sorted(deal.scores or ()), deal.dealer == game.seat


def _compare(one: WrittenDeal, other: WrittenDeal, turn: int) -> _Likeness:
    """Compare the hands and the starters of two deals, with the other's seats turned so far."""
    hands = [hand.cards for hand in one.hands]
    other_hands = _turned([hand.cards for hand in other.hands], turn)
    return _likeness([*hands, _starter_of(one)], [*other_hands, _starter_of(other)])


def _starter_of(deal: WrittenDeal) -> Cards:
    return (deal.starter,) if deal.starter else ()


def _turned(hands: Sequence[Cards], first_seat: int) -> list[Cards]:
    return [*hands[first_seat:], *hands[:first_seat]]


def _likeness(lists: Sequence[Cards], other_lists: Sequence[Cards]) -> _Likeness:
    """Compare lists of cards in pairs. The shorter of a pair may be only part of the other."""
    points = 0
    differences = 0
    for one, other in zip(lists, other_lists, strict=True):
        shared = shared_count(one, other)
        points += shared + len({card for card in one if card.suit} & set(other))
        differences += min(len(one), len(other)) - shared
    return _Likeness(points - _DIFFERENCE_PENALTY * differences, differences)
