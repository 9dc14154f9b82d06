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
    length: int
    """The match points that win it."""
    number: int = 1
    """Which game this is."""
    points: tuple[int, ...] = (0, 0)
    """By side, before this game."""
    seed: str | None = None
    """The seed that the player gave, if any."""

    @property
    def winner(self) -> int | None:
        return next((side for side, won in enumerate(self.points) if won >= self.length), None)

    def is_open(self, players: int) -> bool:
        """Whether it is a match that this table could still be playing."""
        sides = len(self.points) == side_count(players) == 2
        return sides and all(0 <= won < self.length <= MAX_LENGTH for won in self.points)

    def after(self, end: End) -> "Match":
        points = list(self.points)
        points[side_of(end.winner, len(end.scores))] += SKUNK_POINTS if end.skunk else WIN_POINTS
        return replace(self, number=self.number + 1, points=tuple(points))


def check_two_sides(players: int) -> None:
    if side_count(players) != 2:
        raise Illegal("A match needs two sides, so 2 or 4 players.")


def next_dealer(end: End, last_dealer: int) -> int:
    """The loser deals first. Of two partners, it is the one whom the deal would reach next."""
    seats = round_from(last_dealer, len(end.scores))
    return next(seat for seat in seats if end.scores[seat] < end.scores[end.winner])
