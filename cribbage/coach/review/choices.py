"""Goes through a game, and grades the choices and miscounts in it."""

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


class Choice(NamedTuple):
    """A discard, or a play that was not forced."""

    number: int
    """Which of the game's moves it was, from 0."""
    deal: int
    grade: Grade
    helped: bool
    first: Grade | None
    """What the player chose alone, if the tutor then spoke."""

    @property
    def view(self) -> View:
        return self.grade.view

    @property
    def unaided(self) -> Grade | None:
        """The choice that shows the player's own skill, if any does."""
        return self.first if self.helped else self.grade

    @property
    def best_cards(self) -> Cards:
        """Of two equals, the one that was chosen."""
        graded = self.grade
        return graded.best.cards if graded.match_cost or graded.points else graded.made.cards


class Miscount(NamedTuple):
    number: int
    deal: int
    view: View
    claim: Claim
    muggins: bool
    chance: float
    """Of winning, had the count been right."""
    cost: float
    helped: bool

    @property
    def points(self) -> int:
        """Under muggins, points missed are lost, and given too."""
        missed = self.claim.actual - self.claim.claimed
        return 2 * missed if missed > 0 else -missed


def in_game(record: Record, is_wanted: Callable[[View], bool]) -> Iterator[Choice | Miscount]:
    replay = record.rewound(0)
    game = replay.game
    for number, move in enumerate(record.game.moves):
        view, deal, seen = replay.view(move.seat), game.deal_number, len(game.events)
        game.apply(move)
        if not is_wanted(view):
            continue
        if move.kind == "discard" or (move.kind == "play" and view.has_choice):
            graded, first = grading.grade(view, move.cards), record.first_choices.get(number)
            first_grade = grading.among(view, graded.ratings, first) if first else None
            yield Choice(number, deal, graded, number in record.helped, first_grade)
        elif isinstance(claim := game.events[seen], Claim) and claim.claimed != claim.actual:
            whole = min(view.scores[view.seat] + claim.actual, view.target)
            right = with_score(view.scores, view.seat, whole)
            could, did = (expert().in_show(view, s) for s in (right, tuple(game.scores)))
            cost = max(round(could - did, WIN_DIGITS), 0.0)
            yield Miscount(
                number, deal, view, claim, move.muggins, could, cost, number in record.helped
            )
