"""Finds the gaps in a written game: the choices that were made, but that it lacks the cards for."""

from collections.abc import Sequence
from enum import Enum, auto

from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import WrittenGame

_HALF_A_DEAL = 0.5
"""A deal's discard and its play are each taken to be half of its choosing."""


class Gap(Enum):
    """Why some of a seat's choices in one deal cannot be graded."""

    SCORES = auto()
    """The scores or the dealer are not known, so none can be."""
    DISCARD = auto()
    KEEP = auto()
    """The seat played cards, but not all four of its cards are known."""
    PLAY = auto()
    """The text goes on to later things, but lacks all or some of the play."""


def gaps_of(text: WrittenGame, deal: ReplayedDeal, seat: int) -> list[Gap]:
    """Return each reason why some choice that a seat made in a deal cannot be graded."""
    written = deal.written
    if not deal.has_scores:
        return [] if written.is_blank and not text.deal_after(deal.number) else [Gap.SCORES]
    gaps = []
    moves = deal.game.moves_of(seat)
    goes_on = bool(text.deal_after(deal.number) or written.claims or written.pegged)
    if (moves or goes_on) and not (moves and deal.knows_the_hand(seat)):
        gaps.append(Gap.DISCARD)
    has_played_a_card = any(move.kind == "play" for move in moves)
    if has_played_a_card and not written.hands[seat].has_whole_keep:
        gaps.append(Gap.KEEP)
    if goes_on and not _has_whole_play(deal):
        gaps.append(Gap.PLAY)
    return gaps


def _has_whole_play(deal: ReplayedDeal) -> bool:
    """Say whether the text has every card that was played before the deal or the game ended."""
    return deal.is_played_out or deal.game.ask == "show"


def ungraded_seats(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> frozenset[int]:
    """Return the seats that have a choice, in any deal, that cannot be graded."""
    seats = range(len(text.names))
    return frozenset(seat for seat in seats if any(gaps_of(text, deal, seat) for deal in deals))


def graded_shares(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> dict[int, float]:
    """Return, by deal, how much of its own seat's choosing a text lets be graded, if not all.

    It matters only for a deal with some graded choice, so one with none may have any share.
    """
    shares = {}
    for deal in deals:
        if gaps_of(text, deal, text.seat) or not _has_whole_play(deal):
            shares[deal.number] = _HALF_A_DEAL
    return shares
