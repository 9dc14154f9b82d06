"""Finds the gaps in a written game: the choices that were made, but that it lacks the cards for.

A written game is one that a player typed in, as a text. Its own seat is the one under review.
"""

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


def gaps_of(written_game: WrittenGame, deal: ReplayedDeal, seat: int) -> list[Gap]:
    """Return each reason why some choice that a seat made in a deal cannot be graded."""
    written_deal = deal.written
    if not deal.has_scores:
        is_yet_to_begin = written_deal.is_blank and not written_game.deal_after(deal.number)
        return [] if is_yet_to_begin else [Gap.SCORES]
    gaps = []
    moves = deal.game.moves_of(seat)
    is_past_the_play = bool(
        written_game.deal_after(deal.number) or written_deal.claims or written_deal.pegged
    )
    has_discarded = bool(moves) or is_past_the_play
    is_discard_known = bool(moves) and deal.knows_the_hand(seat)
    if has_discarded and not is_discard_known:
        gaps.append(Gap.DISCARD)
    has_played_a_card = any(move.kind == "play" for move in moves)
    if has_played_a_card and not written_deal.hands[seat].has_whole_keep:
        gaps.append(Gap.KEEP)
    if is_past_the_play and not _has_whole_play(deal):
        gaps.append(Gap.PLAY)
    return gaps


def _has_whole_play(deal: ReplayedDeal) -> bool:
    """Say whether the text has every card that was played before the deal or the game ended."""
    return deal.is_played_out or deal.game.ask == "show"


def ungraded_seats(written_game: WrittenGame, deals: Sequence[ReplayedDeal]) -> frozenset[int]:
    """Return the seats that have a choice, in any deal, that cannot be graded."""
    seats = range(len(written_game.names))
    return frozenset(
        seat for seat in seats if any(gaps_of(written_game, deal, seat) for deal in deals)
    )


def graded_shares(written_game: WrittenGame, deals: Sequence[ReplayedDeal]) -> dict[int, float]:
    """Return the share of the own seat's choices that can be graded, for each deal with a gap.

    The share is always a half, for either the discard or the play. If neither can be graded, the
    deal has no graded choice, and its share is never looked up.
    """
    shares = {}
    for deal in deals:
        if gaps_of(written_game, deal, written_game.seat) or not _has_whole_play(deal):
            shares[deal.number] = _HALF_A_DEAL
    return shares
