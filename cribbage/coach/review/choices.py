"""Goes through a game, and grades the choices and miscounts in it.

A written game is one that a player typed in. It is replayed with made-up cards for any it lacks.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.engine.expert.engine import expert
from cribbage.engine.ratings import WIN_DIGITS
from cribbage.rules.cards import Cards
from cribbage.rules.events import Claim
from cribbage.rules.seats import with_score
from cribbage.rules.view import View
from cribbage.store.record import Record

KnownView = Callable[[View], View | None]
"""A function that returns a view without the cards that were made up for a written game. If that
leaves too little to judge a move by, it returns None."""


class Choice(NamedTuple):
    """A discard, or a play that was not forced, with its grade and its place in the game."""

    number: int
    """Which of the game's moves it was, from 0."""
    deal: int
    grade: Grade
    helped: bool
    """Whether it followed a hint or a warning, or someone else made it for the player."""
    first: Grade | None
    """The grade of what the player chose alone, if the tutor then warned of it."""

    @property
    def view(self) -> View:
        return self.grade.view

    @property
    def unaided(self) -> Grade | None:
        """Return the grade that shows the player's own skill, or None if they never chose alone."""
        return self.first if self.helped else self.grade

    @property
    def best_cards(self) -> Cards:
        """Return the cards to show as the best: the player's own, if nothing was better."""
        graded = self.grade
        gave_something_up = bool(graded.match_cost or graded.points)
        return graded.best.cards if gave_something_up else graded.made.cards


class Miscount(NamedTuple):
    """A hand or crib that its player counted wrongly."""

    number: int
    """Which of the game's moves it was, from 0."""
    deal: int
    view: View
    claim: Claim
    muggins: bool
    """Whether muggins was in force. Without it the true count is pegged, and the cost is 0."""
    chance: float
    """The chance of winning that the player would have had with the right count."""
    cost: float
    """How much of that chance the miscount gave up."""
    helped: bool

    @property
    def points(self) -> int:
        """Return how far the miscount sets its player back under muggins."""
        missed = self.claim.actual - self.claim.claimed
        if missed > 0:
            return 2 * missed  # The player goes without them, and the opponent pegs them.
        return -missed  # The opponent pegs what was claimed too much.


def whole_view(view: View) -> View:
    """Return a view as it is. This is the `KnownView` of a game that was played here."""
    return view


def grade_moves(
    record: Record, is_wanted: Callable[[View], bool], known_part_of: KnownView = whole_view
) -> Iterator[Choice | Miscount]:
    """Replay a game, and yield each real choice and each miscount, graded, in order.

    A move is passed over unless `is_wanted` holds for the view from which it was made. It is
    graded on the part of that view that `known_part_of` returns, or passed over if that is None.
    """
    replay = record.rewound(0)
    game = replay.game
    for move_number, move in enumerate(record.game.moves):
        view = known_part_of(replay.view(move.seat))
        deal_number = game.deal_number
        first_event, *_ = game.apply(move)  # If the player counted a hand, this is their claim.
        if not view or not is_wanted(view):
            continue
        if grading.is_gradable(view):
            yield _graded_choice(record, move_number, deal_number, view)
        elif isinstance(first_event, Claim) and first_event.claimed != first_event.actual:
            scores_after = tuple(game.scores)
            yield _graded_miscount(
                record, move_number, deal_number, view, first_event, scores_after
            )


def _graded_choice(record: Record, move_number: int, deal_number: int, view: View) -> Choice:
    """Grade the move with this number, and any first choice that the tutor warned of."""
    graded = grading.grade(view, record.game.moves[move_number].cards)
    first_grade = None
    if first_cards := record.first_choices.get(move_number):
        first_grade = grading.grade_among(view, graded.ratings, first_cards)
    helped = move_number in record.helped
    return Choice(
        number=move_number, deal=deal_number, grade=graded, helped=helped, first=first_grade
    )


def _graded_miscount(
    record: Record,
    move_number: int,
    deal_number: int,
    view: View,
    claim: Claim,
    scores_after: tuple[int, ...],
) -> Miscount:
    """Grade a wrong count. It costs the chance of winning had it been right, less that after it."""
    true_score = min(view.scores[view.seat] + claim.actual, view.target)
    chance_if_right = expert().in_show(view, with_score(view.scores, view.seat, true_score))
    chance_after = expert().in_show(view, scores_after)
    return Miscount(
        number=move_number,
        deal=deal_number,
        view=view,
        claim=claim,
        muggins=record.game.moves[move_number].muggins,
        chance=chance_if_right,
        cost=max(round(chance_if_right - chance_after, WIN_DIGITS), 0.0),
        helped=move_number in record.helped,
    )
