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
_SURE_POINTS = 11
"""Two different deals have this many points in common less than once in a million times."""
_LIKELY_POINTS = 7
"""This many come by chance about once in 10,000 times, so the scores must agree as well."""
_SOME_POINTS = 4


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
    compare_first_deals = partial(_compare, one.deals[0], other.deals[0])
    best_rotation = max(range(len(one.names)), key=compare_first_deals)
    first, *later = (
        _compare(deal, other_deal, best_rotation)
        for deal, other_deal in zip(one.deals, other.deals, strict=False)
    )
    if first.points >= _SURE_POINTS:
        return True
    if first.points >= _SOME_POINTS and any(
        likeness.points >= _LIKELY_POINTS for likeness in later
    ):
        return True
    # The evidence is thin, so the later deals and the starting scores must agree as well.
    later_differ = any(likeness.differences > 1 for likeness in later)
    is_close = first.points >= _LIKELY_POINTS or (
        first.points >= _SOME_POINTS and not first.differences
    )
    return is_close and not later_differ and _starting_position(one) == _starting_position(other)


def starts_with_hands(written_game: WrittenGame, hands: Sequence[Cards]) -> bool:
    """Say whether a text's first deal is one in which these hands were dealt."""
    written = [hand.cards for hand in written_game.deals[0].hands]
    if len(written) != len(hands):
        return False
    likeness = max(_likeness(written, _rotated(hands, rotation)) for rotation in range(len(hands)))
    return likeness.points > _SURE_POINTS and not likeness.differences


def _starting_position(game: WrittenGame) -> tuple[list[int], bool]:
    """Return the scores at the start, and whether the game's own seat dealt."""
    deal = game.deals[0]
    return sorted(deal.scores or ()), deal.dealer == game.seat


def _compare(one: WrittenDeal, other: WrittenDeal, rotation: int) -> _Likeness:
    """Compare the hands and starters of two deals. Seat 0 of one is seat `rotation` of `other`."""
    hands = [hand.cards for hand in one.hands]
    other_hands = _rotated([hand.cards for hand in other.hands], rotation)
    return _likeness([*hands, _starter_of(one)], [*other_hands, _starter_of(other)])


def _starter_of(deal: WrittenDeal) -> Cards:
    return (deal.starter,) if deal.starter else ()


def _rotated(hands: Sequence[Cards], first_seat: int) -> list[Cards]:
    return [*hands[first_seat:], *hands[:first_seat]]


def _likeness(lists: Sequence[Cards], other_lists: Sequence[Cards]) -> _Likeness:
    """Compare lists of cards in pairs. The shorter of a pair may be only part of the other."""
    points = 0
    differences = 0
    for one, other in zip(lists, other_lists, strict=True):
        shared = shared_count(one, other)
        shared_with_suit = len({card for card in one if card.suit} & set(other))
        points += shared + shared_with_suit
        differences += min(len(one), len(other)) - shared
    return _Likeness(points - _DIFFERENCE_PENALTY * differences, differences)
