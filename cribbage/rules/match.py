"""A match: games between two sides, until one has enough match points."""

from msgspec import Struct
from msgspec.structs import replace

from cribbage.errors import Illegal
from cribbage.rules.events import End
from cribbage.rules.seats import round_from, side_count, side_of

WIN_POINTS = 2
SKUNK_POINTS = 3
MAX_LENGTH = 99


class Match(Struct, frozen=True):
    """Where a match stands at the start of one of its games."""

    length: int
    """The match points that win it."""
    number: int = 1
    """Which game this is."""
    points: tuple[int, ...] = (0, 0)
    """The match points of each side before this game."""
    seed: str | None = None
    """The seed that the player gave, if any."""

    @property
    def winner(self) -> int | None:
        """Return the side that has won the match, if either has."""
        winners = (side for side, points in enumerate(self.points) if points >= self.length)
        return next(winners, None)

    def is_open(self, players: int) -> bool:
        """Say whether this is a match that a table of so many players could still be playing."""
        has_two_sides = side_count(players) == 2 and len(self.points) == 2
        is_undecided = all(0 <= points < self.length for points in self.points)
        return has_two_sides and is_undecided and self.length <= MAX_LENGTH

    def after(self, end: End) -> "Match":
        """Return the match as it stands after a game with this ending."""
        winning_side = side_of(end.winner, players=len(end.scores))
        points = list(self.points)
        points[winning_side] += SKUNK_POINTS if end.skunk else WIN_POINTS
        return replace(self, number=self.number + 1, points=tuple(points))


def check_two_sides(players: int) -> None:
    if side_count(players) != 2:
        raise Illegal("A match needs two sides, so 2 or 4 players.")


def next_dealer(end: End, last_dealer: int) -> int:
    """Return who deals first in the next game: the loser whom the deal would reach next."""
    seats = round_from(last_dealer, len(end.scores))
    return next(seat for seat in seats if end.scores[seat] < end.scores[end.winner])
