"""What a player's cards and goes so far show about the cards that they still hold."""

from typing import NamedTuple

from cribbage.rules.cards import SUITLESS, Card, Cards, count_of
from cribbage.rules.scoring import MAX_COUNT, fits, pile_parts, total
from cribbage.rules.view import View

_MAKE_FIFTEENS = (5, 15)
"""Two cards that add to five make fifteen with any ten-card."""


class Tells(NamedTuple):
    """Of some ranks that a player might hold."""

    would_have_fitted: Cards
    """Those that they cannot hold, since they could not play."""
    would_have_pegged: Cards
    """Those that would have pegged more than a card that they played."""


def of(view: View, seat: int, ranks: Cards) -> Tells:
    lowest, pegging, passed_up = lowest_value(view, seat), view.pegging(0), set()
    for player, card in view.plays:
        if player == seat:
            pile = pegging.pile
            pegged = total(pile_parts((*pile, card)))
            passed_up |= {
                rank
                for rank in ranks
                if fits(rank, pile) and total(pile_parts((*pile, rank))) > pegged
            }
        pegging.play(player, card)
    return Tells(
        tuple(rank for rank in ranks if rank.value < lowest),
        tuple(rank for rank in ranks if rank.value >= lowest and rank in passed_up),
    )


def lowest_value(view: View, seat: int) -> int:
    """That the seat may still hold, going by the counts at which it could not play."""
    lowest, pegging = SUITLESS[0].value, view.pegging(0)
    for player, card in view.plays:
        played = pegging.play(player, card)
        if seat in played.goes or played.last_card:
            lowest = max(lowest, MAX_COUNT - count_of(played.pile) + 1)
    return lowest


def companion(view: View, seat: int, rank: Card) -> Card | None:
    """A card that the seat has played, and that players like to keep with this rank."""
    for card in view.played_by(seat):
        if abs(card.rank - rank.rank) == 1 or card.value + rank.value in _MAKE_FIFTEENS:
            return card
    return None
