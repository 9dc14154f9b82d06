"""What the expert plays for: the game alone, or the match that it is part of."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.engine.ratings import WIN_DIGITS, Chances
from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS
from cribbage.rules.setup import SKUNK_NEED

_DECIDED = 0.003
"""So near to a sure result, the three sides' table is too rough to outweigh real points."""
End = Literal["we_peg", "we_count", "they_peg", "they_count"]


class Goal(NamedTuple):
    """What a win is worth, and what a skunk given or taken adds. A plain loss is worth 0."""

    win: float = 0
    skunk: float = 0
    skunked: float = 0
    end: End | None = None
    """It is worth 1 more if the game ends this way in this deal."""

    def won(self, their_need: Array | int, end: End) -> Array:
        worth = self.win + self.skunk * np.greater(their_need, SKUNK_NEED)
        return np.asarray(worth + 1 if end == self.end else worth)

    def lost(self, my_need: Array | int, end: End) -> Array:
        worth = self.skunked * np.greater(my_need, SKUNK_NEED)
        return np.asarray(worth + 1 if end == self.end else worth)


WIN, SKUNK, SKUNKED = Goal(win=1), Goal(skunk=1), Goal(skunked=1)
ENDS = tuple(Goal(end=end) for end in get_args(End))
"""The worth of each is the chance of that end."""


class FreshGame(NamedTuple):
    """The chances of the side that deals first."""

    win: float
    skunk: float
    skunked: float


@cache
def _match_chance(mine: int, theirs: int, i_deal: bool, game: FreshGame) -> float:
    """Before a game, with these match points still to get. Its loser deals the next."""
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    if not i_deal:
        return 1 - _match_chance(theirs, mine, True, game)
    shares = game.win - game.skunk, game.skunk, 1 - game.win - game.skunked, game.skunked
    return sum(a * b for a, b in zip(shares, _after_game(mine, theirs, game), strict=True))


def _after_game(mine: int, theirs: int, game: FreshGame) -> list[float]:
    """The chance of the match after a win, a skunk, a loss, and being skunked."""
    points = WIN_POINTS, SKUNK_POINTS
    wins = [_match_chance(mine - gained, theirs, False, game) for gained in points]
    return wins + [_match_chance(mine, theirs - gained, True, game) for gained in points]


def in_match(mine: int, theirs: int, game: FreshGame) -> Goal:
    """The goal that ranks choices as the chance of the match does, with these points to get."""
    won, skunk, lost, skunked = _after_game(mine, theirs, game)
    if (swing := won - lost) < 1e-9:
        return WIN  # The match is as good as decided, and the rest is rounding.
    return Goal(1, (skunk - won) / swing, (skunked - lost) / swing)


def as_chances(goals: Sequence[Goal], values: Array, players: int) -> list[Chances]:
    """From `values[goal, choice]`. The first goal is the one played for."""
    if players == 3 and min(np.abs(values[0]).max(), np.abs(1 - values[0]).max()) < _DECIDED:
        values = values.round(3)

    def row(goal: Goal) -> list[float | None]:
        if goal not in goals:
            return [None] * values.shape[1]
        least, most = min(goal.skunked, 0), goal.win + goal.skunk + max(goal.skunked, 0)
        return list(values[goals.index(goal)].clip(least, most).round(WIN_DIGITS).tolist())

    return [Chances._make(c) for c in zip(*map(row, (WIN, goals[0], SKUNK, SKUNKED)), strict=True)]
