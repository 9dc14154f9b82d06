"""What is fixed before a game's first move."""

from msgspec import UNSET, UnsetType

from cribbage.errors import Illegal
from cribbage.rules.house_rules import HouseRules
from cribbage.rules.seats import PLAYER_COUNTS, side_of

SKUNK_LINES = {121: (91, 61), 61: (31, 1)}
"""For each target, these are the least scores that escape a skunk and a double skunk."""
TARGETS = tuple(SKUNK_LINES)
"""The lengths of game, with the usual one first."""
SKUNK_NEED = TARGETS[0] - SKUNK_LINES[TARGETS[0]][0]
"""In a game of either length, a loser who needs more than this is skunked."""


class Setup(HouseRules, frozen=True):
    """All that fixes a game before its first move. The seed decides every card."""

    seed: str
    players: int = 2
    target: int = 121
    dealer: int | None = None
    """Who deals first, or None to cut for it."""
    scores: tuple[int, ...] | UnsetType = UNSET
    """The score of each seat, for a game that starts from a position."""

    def __post_init__(self) -> None:
        """Refuse a setup that no game could have, whether it was built here or read from JSON."""
        check_size(self.players, self.target)
        if self.dealer is not None and self.dealer not in range(self.players):
            raise Illegal("The first dealer is not at the table.")
        if self.scores is not UNSET:
            if len(self.scores) != self.players:
                raise Illegal("Each seat needs a score.")
            check_scores(self.scores, self.target)


def check_size(players: int, target: int) -> None:
    if players not in PLAYER_COUNTS:
        raise Illegal("A table has 2, 3 or 4 players.")
    if target not in TARGETS:
        raise Illegal("A game is to 121 or 61.")


def check_scores(scores: tuple[int, ...], target: int) -> None:
    """Refuse scores that no unfinished game has."""
    players = len(scores)
    check_size(players, target)
    if not all(0 <= points < target for points in scores):
        raise Illegal(f"In a game to {target}, a score is from 0 to {target - 1}.")
    if any(scores[seat] != scores[side_of(seat, players)] for seat in range(players)):
        raise Illegal("Partners share one score.")


def skunk(lowest_score: int, target: int) -> int:
    """Return 2 if the loser was double skunked, 1 if they were skunked, and otherwise 0."""
    skunk_line, double_skunk_line = SKUNK_LINES[target]
    if lowest_score < double_skunk_line:
        return 2
    return 1 if lowest_score < skunk_line else 0
