"""What the statistics and the drills take from a written game that is kept in the history."""

from msgspec import Struct

from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import Skill
from cribbage.notation.written_game import WrittenGame
from cribbage.rules.seats import side_of
from cribbage.rules.setup import skunk

MOVES_A_DEAL = 100
"""Each deal has this many move numbers set aside for it, which is more than any deal uses."""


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


def summary(written_game: WrittenGame, kept_on: str) -> WrittenSummary:
    """Sum up a written game. `kept_on` is the date on which it was put in the history."""
    from cribbage.notation import replaying  # `stats` seldom needs it.

    deals = replaying.replayed(written_game)
    last = deals[-1]
    scores = written_game.scores_after(last.number) or last.scores_after
    if not scores and last.has_scores:  # The text stops in the middle of a deal.
        scores = tuple(last.game.scores)
    winner = None
    own_and_rival_scores = None
    skunk_level = 0
    if scores:
        own_side = side_of(written_game.seat, len(scores))
        rival_scores = [
            score for seat, score in enumerate(scores) if side_of(seat, len(scores)) != own_side
        ]
        own_and_rival_scores = (scores[written_game.seat], max(rival_scores))
        if written_game.target in scores:
            winner = scores.index(written_game.target)
            has_won = scores[written_game.seat] == written_game.target
            skunk_level = skunk(
                min(rival_scores) if has_won else scores[written_game.seat], written_game.target
            )
    return WrittenSummary(
        kept=kept_on,
        target=written_game.target,
        names=written_game.names,
        seat=written_game.seat,
        deals=sum(1 for deal in deals if not deal.written.is_blank),
        scores=own_and_rival_scores,
        winner=winner,
        skunk=skunk_level,
    )


def _number_in_game(deal_number: int, number_in_deal: int) -> int:
    """Return a number for a move that no other move in the game has. `divmod` takes it apart.

    Each deal is replayed alone, so every deal numbers its own moves from 0.
    """
    return deal_number * MOVES_A_DEAL + number_in_deal


def skill_in(written_game: WrittenGame) -> Skill:
    """Grade whatever choices of its own seat a written game has the cards for."""
    from cribbage.coach.review import choices, written_gaps, written_review  # They load numpy.
    from cribbage.notation import replaying

    deals = replaying.replayed(written_game)
    chosen = []
    miscounts = []
    for deal in deals:
        record = written_review.as_record(written_game, deal)
        for move in choices.grade_moves(
            record, lambda view: view.seat == written_game.seat, deal.known_part_of
        ):
            if isinstance(move, choices.Choice):
                chosen.append(move._replace(number=_number_in_game(deal.number, move.number)))
            else:
                miscounts.append(move)
    return skill.of_seat(
        written_game.seat, chosen, miscounts, written_gaps.graded_shares(written_game, deals)
    )
