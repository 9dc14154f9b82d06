"""What is fixed before a game's first move."""

from msgspec import Struct

from cribbage.errors import Illegal
from cribbage.rules.seats import PLAYER_COUNTS

SKUNK_LINES = {121: (91, 61), 61: (31, 1)}
"""By target: the least scores that escape a skunk and a double skunk."""
TARGETS = tuple(SKUNK_LINES)


class Setup(Struct, frozen=True):
    seed: str
    players: int = 2
    target: int = 121
    stinkhole: bool = False
    dealer: int | None = None
    """Who deals first, or None to cut for it."""

    def __post_init__(self) -> None:
        check_table(self.players, self.target)
        if self.dealer is not None and self.dealer not in range(self.players):
            raise Illegal("The first dealer is not at the table.")


def check_table(players: int, target: int) -> None:
    if players not in PLAYER_COUNTS:
        raise Illegal("A table has 2, 3 or 4 players.")
    if target not in TARGETS:
        raise Illegal("A game is to 121 or 61.")


def skunk(lowest_score: int, target: int) -> int:
    return sum(lowest_score < line for line in SKUNK_LINES[target])
