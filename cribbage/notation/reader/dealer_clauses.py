"""Reads what a clause says of who dealt, which `dealers` has turned into marks.

A clause is a few words that say one thing, and a mark is one token for a phrase such as "Dave
dealt" or "my crib". A deal is closed once every side's score has followed its cards.
"""

from cribbage.errors import Illegal
from cribbage.notation.reader.clauses import Clause
from cribbage.notation.reader.context import Context
from cribbage.notation.reader.vocabulary import Kind


def starts_next_deal(context: Context, clause: Clause) -> bool:
    """Say whether a clause names a dealer who, after this deal's play, must be the next one's."""
    notes = context.notes
    dealers = context.dealers_named_in(clause)
    is_played = bool(notes.steps or notes.claims or context.is_closed)
    if not dealers or not is_played or _gives_the_crib(context, clause):
        return False
    if notes.likely_dealer is None:
        return context.is_closed and not clause.has(Kind.CRIB)
    return dealers[0] != notes.likely_dealer


def read(context: Context, clause: Clause) -> None:
    """Note any dealer that a clause names."""
    for dealer in context.dealers_named_in(clause):
        # "His crib" after the scores may be a last word on the deal, so it must stand alone.
        is_looking_back = clause.has(Kind.CRIB) and len(clause.text.split()) > 2
        if context.closing and context.is_closed and is_looking_back:
            continue
        note(context, dealer)


def note(context: Context, dealer: int) -> None:
    """Note who deals: in this deal or, if it has its closing scores, in the next."""
    notes = context.notes
    if context.closing and context.is_closed:
        context.closing.dealer = dealer
        return
    if notes.dealer is not None and notes.dealer != dealer:
        players = context.players
        raise Illegal(
            f"This makes {players.whom(dealer)} the dealer, but it is "
            f"{players.whose(notes.dealer)} deal. "
            "If this is another deal, start it with its scores."
        )
    notes.dealer = dealer


def _gives_the_crib(context: Context, clause: Clause) -> bool:
    """Say whether a clause has the crib's cards or points, as "his crib was 4" does."""
    is_discard = clause.card_count == context.notes.discard_size
    return clause.has(Kind.CRIB) and bool(clause.values) and not is_discard
