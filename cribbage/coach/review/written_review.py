"""The review of a game that a player wrote down.

Such a text may lack cards, stop short, or give scores that its cards do not make. Each deal is
replayed on its own, with stand-ins for any cards that are not written, and nothing that rests on
a stand-in is graded.
"""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.review import game_review
from cribbage.coach.review.game_review import Review, ReviewedDeal
from cribbage.coach.review.ledger import Ledger, LuckSource, TrackPoint
from cribbage.engine.expert.engine import expert
from cribbage.notation import replaying
from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import WrittenDeal, WrittenGame
from cribbage.rules import events
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import side_count
from cribbage.store.record import Record, Settings

_NAMES_FOR_ONESELF = ("you", "me", "i")


def review_written(text: WrittenGame) -> Review:
    """Review a written game for the seat that it names, as far as its cards allow."""
    deals = replaying.replayed(text)
    ledger = Ledger(_record(text, deals[0]).rewound(0).view(text.seat))
    corrections: float | None = 0.0
    for deal in deals:
        ledger.book_game(_record(text, deal), deal.knows)
        if board := _scores_written_after(text, deal):
            change = _adopt_written_scores(ledger, text, deals, deal, board)
            # Unless all of the deal's points are known, the change may be only unwritten cards.
            is_all_counted = all(deal.is_counted(seat) for seat in range(len(text.names)))
            if corrections is not None and is_all_counted:
                corrections += change
            else:
                corrections = None

    last_deal = deals[-1]
    scores = _scores_written_after(text, last_deal)
    has_result = True
    if not scores:
        scores = tuple(last_deal.game.scores) if last_deal.has_scores else None
        has_result = _book_last_position(ledger, _record(text, last_deal), last_deal)

    reviewed_deals = [_reviewed_deal(deal) for deal in deals]
    return dataclasses.replace(
        game_review.from_ledger(ledger, _record(text, last_deal), reviewed_deals),
        you=_writers_seat(text),
        kept_seats=(text.seat,),
        scores=scores,
        result=ledger.chance if has_result else None,
        corrections=corrections,
        ungraded=_ungraded_seats(text, deals),
        remarks=tuple(_remarks(text, deals)),
    )


def _record(text: WrittenGame, deal: ReplayedDeal) -> Record:
    """Return one deal as a record, which is what the ledger reads."""
    return Record(game=deal.game, seats=tuple(text.names), settings=Settings(), match=text.match)


def _writers_seat(text: WrittenGame) -> int | None:
    """Return the seat of a player called You, Me or I, if there is one."""
    for seat, name in enumerate(text.names):
        if name.lower() in _NAMES_FOR_ONESELF:
            return seat
    return None


def _reviewed_deal(deal: ReplayedDeal) -> ReviewedDeal:
    """Return what can be shown of a deal. Without its scores, that is nothing."""
    start, *deal_events = deal.events()
    assert isinstance(start, events.Start)
    return ReviewedDeal(
        start=start,
        events=tuple(deal_events) if deal.has_scores else (),
        ended_game=deal.game if deal.game.end and deal.crib else None,
    )


def _written_after(text: WrittenGame, deal: ReplayedDeal) -> WrittenDeal | None:
    """Return what the text has after this deal: the next deal, or only the final scores."""
    # Deals are numbered from 1, so this deal's number is the next one's index.
    return text.deals[deal.number] if deal.number < len(text.deals) else None


def _scores_written_after(text: WrittenGame, deal: ReplayedDeal) -> tuple[int, ...] | None:
    """Return the scores that the text says stood on the board after this deal, if it gives any."""
    following = _written_after(text, deal)
    if not (following and following.scores):
        return None
    return tuple(min(score, text.target) for score in following.scores)


def _adopt_written_scores(
    ledger: Ledger,
    text: WrittenGame,
    deals: Sequence[ReplayedDeal],
    deal: ReplayedDeal,
    board: tuple[int, ...],
) -> float:
    """Move the seat's chance to what the scores written after `deal` give, and return the change.

    The players went on from the board, whatever their cards really made, and so does the review.
    """
    if deal is deals[-1]:  # No deal follows, so these scores are the final result.
        chance = 1.0 if board[text.seat] == text.target else 0.0
    else:
        next_deal = _record(text, deals[deal.number])
        chance = expert().before_deal(next_deal.rewound(0).view(text.seat))
    change = chance - ledger.chance
    if change:
        ledger.track.append(TrackPoint(deal.number, chance))
    return change


def _book_last_position(ledger: Ledger, record: Record, deal: ReplayedDeal) -> bool:
    """Bring the seat's chance up to where the text stops, in its last deal.

    Return whether the text gives enough for that chance to be known.
    """
    seat = ledger.seat
    view = record.view(seat)
    is_known = deal.knows(view)
    is_untouched = not is_known and not deal.game.moves_of(seat)
    if deal.is_finished or is_untouched:
        return deal.has_scores  # The chance is that before a deal, and only the scores matter.
    if not is_known:
        # The chance after the discard still holds if only the starter is missing.
        lacks_only_the_starter = deal.knows(replace(view, starter=None))
        return lacks_only_the_starter and not view.plays
    if view.showing:
        view_at_last_move = record.rewound(len(deal.game.moves) - 1).view(seat)
        ledger.book_luck(deal.number, "hidden", expert().in_show(view_at_last_move, view.scores))
    elif seat in view.waiting:
        source: LuckSource = "deal" if view.ask == "discard" else "hidden"
        best_choice = grading.rate(view)[0]
        ledger.book_luck(deal.number, source, best_choice.chances.win)
    return True


def _what_is_ungraded(text: WrittenGame, deal: ReplayedDeal, seat: int) -> str | None:
    """Return words for what cannot be graded of a seat's choices in a deal, or None if all can."""
    moves = deal.game.moves_of(seat)
    has_played_a_card = len(moves) > 1  # The first move is the discard.
    stops_before_the_show = not deal.is_finished and deal.game.ask != "show"
    if not deal.has_scores:
        return "deals whose scores are not known"
    if moves and not deal.knows_the_hand(seat):
        return f"the choices of {text.names[seat]}, for want of a hand with its discard"
    if has_played_a_card and not deal.written.starter:
        return "the play, for want of the cut"
    if stops_before_the_show and _written_after(text, deal):
        return "the play that is not written"
    return None


def _ungraded_seats(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> frozenset[int]:
    """Return the seats that have a choice, in any deal, that cannot be graded."""
    return frozenset(
        seat
        for seat in range(len(text.names))
        if any(_what_is_ungraded(text, deal, seat) for deal in deals)
    )


def _remarks(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return sentences on wrong scores and unfinished deals, and then on what was not graded."""
    remarks = []
    for deal in deals:
        remarks += _remarks_on_the_board(text, deal)
        is_followed_on = deal.is_finished and _written_after(text, deal)
        # Where the text stops, a player wants the counts. Elsewhere the next scores tell them.
        if not deal.game.end and not is_followed_on:
            remarks += _remarks_on_the_counts(text, deal)
    return remarks + _remarks_on_what_is_ungraded(text, deals)


def _remarks_on_the_board(text: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence for each side whose next written score is not what its cards make."""
    following = _written_after(text, deal)
    board = _scores_written_after(text, deal)  # These are the scores that the players pegged.
    if not (following and board):
        return []
    remarks = []
    for side in range(side_count(len(text.names))):
        counted = deal.game.scores[side]
        if deal.is_counted(side) and counted != board[side]:
            remarks.append(
                f"Line {following.line} gives {text.names[side]} {board[side]}, but the cards "
                f"make it {counted}. That is a miscount, or points for suits that are not "
                f"written. The review goes on from {board[side]}."
            )
    return remarks


def _remarks_on_the_counts(text: WrittenGame, deal: ReplayedDeal) -> list[str]:
    """Return a sentence that counts each hand and crib that is known, if any can be counted."""
    starter = deal.written.starter
    if not starter:
        return []
    counts = []
    for name, kept in zip(text.names, deal.kept, strict=True):
        if kept:
            counts.append(f"{name}'s hand counts {show_points(kept, starter)}")
    if deal.crib:
        dealer = text.names[deal.written.dealer]
        counts.append(f"{dealer}'s crib counts {show_points(deal.crib, starter, crib=True)}")
    return [f"In deal {deal.number}, {', '.join(counts)}."] if counts else []


def _remarks_on_what_is_ungraded(text: WrittenGame, deals: Sequence[ReplayedDeal]) -> list[str]:
    """Return a sentence that lists what was not graded, and in which deals, if anything."""
    deals_by_gap: dict[str, set[int]] = {}
    for deal in deals:
        for seat in range(len(text.names)):
            if gap := _what_is_ungraded(text, deal, seat):
                deals_by_gap.setdefault(gap, set()).add(deal.number)
    gaps = []
    for gap, numbers in deals_by_gap.items():
        noun = "deals" if len(numbers) > 1 else "deal"
        gaps.append(f"{gap} ({noun} {', '.join(map(str, sorted(numbers)))})")
    return [f"Not graded: {'; '.join(gaps)}."] if gaps else []
