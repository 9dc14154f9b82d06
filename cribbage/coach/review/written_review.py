"""The review of a game that a player wrote down.

Such a text may lack cards, stop short, or give scores that its cards do not make. Each deal is
replayed on its own, with stand-ins for any cards that are not written, and nothing that rests on
a stand-in is graded. To book a change in the seat's chance of winning is to enter it in the ledger.
"""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

from msgspec.structs import replace

from cribbage.coach import grading
from cribbage.coach.review import game_review, written_gaps, written_remarks
from cribbage.coach.review.game_review import Review, ReviewedDeal
from cribbage.coach.review.ledger import Ledger, LuckSource, TrackPoint
from cribbage.engine.expert.engine import expert
from cribbage.notation import replaying
from cribbage.notation.replaying import ReplayedDeal
from cribbage.notation.written_game import WrittenGame
from cribbage.rules import events
from cribbage.store.record import Record, Settings

DealsProgress = Callable[[list[int]], AbstractContextManager[Iterable[int]]]
"""A function that is given the indexes of some deals, and shows progress as they are gone over."""


def review_written(written_game: WrittenGame, progress: DealsProgress = nullcontext) -> Review:
    """Review a written game for its own seat, as far as its cards allow."""
    deals = replaying.replayed(written_game)
    ledger = Ledger(first_view=as_record(written_game, deals[0]).rewound(0).view(written_game.seat))
    corrections: list[float | None] = []
    with progress(list(range(len(deals)))) as indexes:
        for index in indexes:
            corrections.append(_book_deal(ledger, written_game, deals[index]))

    last_deal = deals[-1]
    record = as_record(written_game, last_deal)
    scores = written_game.scores_after(last_deal.number) or last_deal.scores_after
    has_result = scores is not None
    if not scores and last_deal.has_scores:  # The text stops in the middle of a deal.
        scores = tuple(last_deal.game.scores)
        has_result = _book_last_position(ledger, record, last_deal)

    known_corrections = [change for change in corrections if change is not None]
    return dataclasses.replace(
        game_review.from_ledger(ledger, record, [_reviewed_deal(deal) for deal in deals]),
        you=written_game.seat,
        kept_seats=(written_game.seat,),
        scores=scores,
        result=ledger.chance if has_result else None,
        is_written=True,
        corrections=None if None in corrections else sum(known_corrections),
        ungraded=written_gaps.ungraded_seats(written_game, deals),
        remarks=tuple(written_remarks.remarks(written_game, deals)),
        graded_shares=written_gaps.graded_shares(written_game, deals),
    )


def as_record(written_game: WrittenGame, deal: ReplayedDeal) -> Record:
    """Return one deal as a record, which is what the ledger and the grading read."""
    names = tuple(written_game.players.name(seat) for seat in range(len(written_game.names)))
    return Record(game=deal.game, seats=names, settings=Settings(), match=written_game.match)


def _reviewed_deal(deal: ReplayedDeal) -> ReviewedDeal:
    """Return what can be shown of a deal. Without its scores, that is nothing."""
    start, *deal_events = deal.events()
    assert isinstance(start, events.Start)
    has_every_card = deal.written.crib and all(hand.has_whole_keep for hand in deal.written.hands)
    return ReviewedDeal(
        start=start,
        events=tuple(deal_events) if deal.has_scores else (),
        ended_game=deal.game if deal.game.end and has_every_card else None,
    )


def _book_deal(ledger: Ledger, written_game: WrittenGame, deal: ReplayedDeal) -> float | None:
    """Book a deal, and return how far the scores written after it change the seat's chance.

    Return 0 if no scores are written after it. Return None if they are, but some of the deal's
    points are unknown, since the change may then be due only to cards that are not written.
    """
    ledger.book_game(as_record(written_game, deal), deal.known_part_of)
    if deal.scores_after and not deal.is_played_out:
        # The deal ends in counts whose cards are not written, which are luck like any others.
        ledger.book_luck(
            deal.number, "hidden", _chance_after(written_game, deal, deal.scores_after)
        )
    written_scores = written_game.scores_after(deal.number)
    if not written_scores:
        return 0.0
    # The players went on from the board, whatever their cards really made, and so does the review.
    change = _chance_after(written_game, deal, written_scores) - ledger.chance
    if change:
        ledger.track.append(TrackPoint(deal.number, ledger.chance + change))
    return change if deal.scores_after else None


def _chance_after(written_game: WrittenGame, deal: ReplayedDeal, scores: Sequence[int]) -> float:
    """Return the seat's chance of winning if a deal ends with these scores."""
    if written_game.target in scores:
        return 1.0 if scores[written_game.seat] == written_game.target else 0.0
    following = written_game.deal_after(deal.number)
    next_dealer = following.dealer if following else (deal.written.dealer + 1) % len(scores)
    view = as_record(written_game, deal).rewound(0).view(written_game.seat)
    return expert().before_deal(replace(view, scores=tuple(scores), dealer=next_dealer))


def _book_last_position(ledger: Ledger, record: Record, deal: ReplayedDeal) -> bool:
    """Bring the seat's chance up to where the text stops, in the middle of its last deal.

    Return whether the text gives enough for that chance to be known.
    """
    seat = ledger.seat
    view = record.view(seat)
    if not deal.knows_the_hand(seat):
        # Until the seat has moved, its chance is that before a deal, and only the scores matter.
        return not deal.game.moves_of(seat)
    if view.starter and not deal.written.starter:
        # The starter is a stand-in. The chance after the discard holds until a card is played.
        return not view.plays
    if view.showing:
        view_before_last_move = record.rewound(len(deal.game.moves) - 1).view(seat)
        if not view_before_last_move.showing:
            return False  # The expert rates a moment in the show only once a hand is counted.
        chance = expert().in_show(view_before_last_move, view.scores)
        ledger.book_luck(deal.number, "hidden", chance)
    elif seat in view.waiting:
        source: LuckSource = "deal" if view.ask == "discard" else "hidden"
        best_choice = grading.rate(view)[0]
        ledger.book_luck(deal.number, source, best_choice.chances.win)
    return True
