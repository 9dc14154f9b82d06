"""What the statistics and the drills take from a written game that is kept in the history."""

from msgspec import Struct

from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import Skill
from cribbage.notation.written_game import WrittenGame
from cribbage.rules.seats import side_of
from cribbage.rules.setup import skunk

MOVES_A_DEAL = 100
"""Each deal is replayed alone, so a move's number in the game is its deal's times this, plus its
number in the deal. No deal has so many moves."""


class WrittenSummary(Struct, frozen=True, array_like=True, gc=False):
    """One kept game, as `stats --games` lists it.

    The history stores it as an array. If its fields change, rename its note in `cached_figures`.
    """

    kept: str
    """The day on which it was kept."""
    target: int
    names: list[str]
    seat: int
    deals: int
    scores: tuple[int, int] | None
    """The last scores of its own seat and of the best rival, if they are known."""
    winner: int | None
    """A seat on the side that won, if the game is finished."""
    skunk: int

    @property
    def won(self) -> bool | None:
        """Return whether its own seat won, or None if the game is not finished."""
        if self.winner is None or self.scores is None:
            return None
        return self.scores[0] == self.target


def summary(text: WrittenGame, kept: str) -> WrittenSummary:
    """Sum up a written game that was kept on this day."""
    from cribbage.notation import replaying  # `stats` seldom needs it.

    deals = replaying.replayed(text)
    last = deals[-1]
    scores = text.scores_after(last.number) or last.scores_after
    if not scores and last.has_scores:
        scores = tuple(last.game.scores)
    winner = None
    standing = None
    skunks = 0
    if scores:
        own_side = side_of(text.seat, len(scores))
        rivals = [
            score for seat, score in enumerate(scores) if side_of(seat, len(scores)) != own_side
        ]
        standing = (scores[text.seat], max(rivals))
        if text.target in scores:
            winner = scores.index(text.target)
            has_won = scores[text.seat] == text.target
            skunks = skunk(min(rivals) if has_won else scores[text.seat], text.target)
    return WrittenSummary(
        kept=kept,
        target=text.target,
        names=text.names,
        seat=text.seat,
        deals=sum(1 for deal in deals if not deal.written.is_blank),
        scores=standing,
        winner=winner,
        skunk=skunks,
    )


def skill_in(text: WrittenGame) -> Skill:
    """Grade whatever choices of its own seat a written game has the cards for."""
    from cribbage.coach.review import choices, written_gaps, written_review  # They load numpy.
    from cribbage.notation import replaying

    deals = replaying.replayed(text)
    chosen = []
    miscounts = []
    for deal in deals:
        record = written_review.as_record(text, deal)
        for move in choices.grade_moves(record, lambda view: view.seat == text.seat, deal.as_known):
            if isinstance(move, choices.Choice):
                chosen.append(move._replace(number=deal.number * MOVES_A_DEAL + move.number))
            else:
                miscounts.append(move)
    return skill.of_seat(text.seat, chosen, miscounts, written_gaps.graded_shares(text, deals))
