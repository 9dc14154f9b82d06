"""Turns a review into what `cribbage review --json` prints. docs/scripting.md has the keys."""

from collections.abc import Sequence
from typing import Any

from cribbage.coach.chances import clamped
from cribbage.coach.review import position_commands
from cribbage.coach.review.choices import Choice, Miscount
from cribbage.coach.review.game_review import Luck, Review
from cribbage.rules import json_form
from cribbage.rules.cards import in_order


def as_json(review: Review, deal_number: int | None = None) -> dict[str, Any]:
    """Return the review's figures and graded moves, with None for any figure that is not known.

    Given a `deal_number`, only that deal's moves are listed, and its events are added.
    """
    figures = {
        "seat": review.seat,
        "start": clamped(review.start),
        "result": None if review.result is None else clamped(review.result),
        "scores": review.scores,
        "luck": sum(review.luck) if review.is_complete else None,
        "luck_from": review.luck._asdict() if review.is_complete else dict.fromkeys(Luck._fields),
        "corrections": review.corrections,
        "errors": _costs_if_graded(review, review.errors),
        "match_errors": _costs_if_graded(review, review.match_errors),
        "stakes": list(review.stakes),
        "moves": [_move_json(move) for move in _listed_moves(review, deal_number)],
    }
    if deal_number:
        return {"events": json_form.plain(list(review.deals[deal_number - 1].events))} | figures
    return figures


def _costs_if_graded(review: Review, costs: Sequence[float]) -> list[float | None]:
    """Return the costs by seat, with None for each seat that could not be wholly graded."""
    return [None if seat in review.ungraded else cost for seat, cost in enumerate(costs)]


def _listed_moves(review: Review, deal_number: int | None) -> list[Choice | Miscount]:
    """Return the choices, and the miscounts under muggins, of one deal or of all, in order."""
    moves: list[Choice | Miscount] = list(review.choices)
    moves += [miscount for miscount in review.miscounts if miscount.muggins]
    if deal_number is not None:
        moves = [move for move in moves if move.deal == deal_number]
    return sorted(moves, key=_listing_order)


def _listing_order(move: Choice | Miscount) -> tuple[int, bool, int]:
    """Return a sort key. A deal's discards are made at once, so they come first and go by seat."""
    is_after_discards = move.view.ask != "discard"
    place = move.number if is_after_discards else move.view.seat
    return move.deal, is_after_discards, place


def _move_json(move: Choice | Miscount) -> dict[str, Any]:
    place_in_game = {"deal": move.deal, "seat": move.view.seat, "ask": move.view.ask}
    if isinstance(move, Choice):
        return place_in_game | _choice_json(move)
    return place_in_game | _miscount_json(move)


def _choice_json(choice: Choice) -> dict[str, Any]:
    """Return the keys that describe a discard or a play, and its grade."""
    graded = choice.grade
    return {
        "cards": graded.made.cards,
        "best": choice.best_cards,
        "cost": graded.cost,
        "match_cost": graded.match_cost,
        "error": graded.is_error,
        "points": round(graded.points, 2),
        "kind": graded.kind,
        "helped": choice.helped,
        "first_choice": choice.first.made.cards if choice.first else None,
        "command": position_commands.arguments_for(choice.view, graded.made.cards),
    }


def _miscount_json(miscount: Miscount) -> dict[str, Any]:
    """Return a miscount under the same keys as a choice, so that a script can read both alike."""
    assert miscount.view.showing
    cards = in_order(miscount.view.showing.cards)
    return {
        "cards": cards,
        "best": cards,
        "cost": miscount.cost,
        "match_cost": miscount.cost,
        "error": True,
        "points": miscount.points,
        "kind": "count" if miscount.cost else None,
        "helped": miscount.helped,
    }
