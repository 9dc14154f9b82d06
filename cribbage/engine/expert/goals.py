"""What the expert plays for: the game alone, or the match that it is part of.

A side's *need* is the points that it lacks: holes in a game, or match points in a match. A loser
who needs more than SKUNK_NEED holes is skunked.
"""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.ratings import WIN_DIGITS, Chances
from cribbage.rules.match import SKUNK_POINTS, WIN_POINTS
from cribbage.rules.setup import SKUNK_NEED

_DECIDED = 0.003
"""So near to a sure result, the three sides' table is too rough to outweigh real points."""
_DECIDED_DIGITS = 3
_NO_SWING = 1e-9
"""If a game moves the chance of its match by less, the match is as good as decided."""

End = Literal["we_peg", "we_count", "they_peg", "they_count"]
"""Who goes out in this deal, and whether by pegging or by counting."""


class Goal(NamedTuple):
    """What each result of a game is worth. A plain loss is always worth 0.

    The same sums then give any figure. With only `skunk=1`, the mean worth of a choice is its
    chance of giving a skunk, and with only an `end`, it is the chance of that end.
    """

    win: float = 0
    skunk: float = 0
    """What is added to a win if it is a skunk."""
    skunked: float = 0
    """What is added to a loss if it is a skunk."""
    end: End | None = None
    """1 is added if the game ends this way in this deal."""

    def worth_of_win(self, their_need: Array | int, end: End) -> Array:
        """Return the worth of winning in that way, while the other side still needs so many."""
        worth = self.win + self.skunk * np.greater(their_need, SKUNK_NEED)
        return np.asarray(worth + 1 if end == self.end else worth)

    def worth_of_loss(self, own_need: Array | int, end: End) -> Array:
        """Return the worth of losing in that way, while this side still needs so many."""
        worth = self.skunked * np.greater(own_need, SKUNK_NEED)
        return np.asarray(worth + 1 if end == self.end else worth)


WIN = Goal(win=1)
SKUNK = Goal(skunk=1)
SKUNKED = Goal(skunked=1)
ENDS = tuple(Goal(end=end) for end in get_args(End))


class FreshGame(NamedTuple):
    """The chances of the side that deals first, before a game begins."""

    win: float
    skunk: float
    skunked: float


class _MatchChances(NamedTuple):
    """This side's chance of winning the match, after each result of one game."""

    win: float
    skunk: float
    loss: float
    skunked: float


@cache
def _match_chance(own_need: int, their_need: int, deals_first: bool, game: FreshGame) -> float:
    """Return this side's chance of the match before a game, with those match points to get."""
    if own_need <= 0:
        return 1.0
    if their_need <= 0:
        return 0.0
    if not deals_first:
        # The `game` has the first dealer's chances, so look from the other side.
        return 1 - _match_chance(their_need, own_need, deals_first=True, game=game)
    after = _after_game(own_need, their_need, game)
    plain_win = game.win - game.skunk
    plain_loss = 1 - game.win - game.skunked
    return (
        plain_win * after.win
        + game.skunk * after.skunk
        + plain_loss * after.loss
        + game.skunked * after.skunked
    )


def _after_game(own_need: int, their_need: int, game: FreshGame) -> _MatchChances:
    """Return the chance of the match after each result of a game. Its loser deals the next."""
    return _MatchChances(
        win=_match_chance(own_need - WIN_POINTS, their_need, deals_first=False, game=game),
        skunk=_match_chance(own_need - SKUNK_POINTS, their_need, deals_first=False, game=game),
        loss=_match_chance(own_need, their_need - WIN_POINTS, deals_first=True, game=game),
        skunked=_match_chance(own_need, their_need - SKUNK_POINTS, deals_first=True, game=game),
    )


def in_match(own_need: int, their_need: int, game: FreshGame) -> Goal:
    """Return the goal that ranks choices as the chance of the match does.

    The needs are the match points that each side has still to get. The goal is scaled so that a
    plain win is still worth 1 and a plain loss 0.
    """
    after = _after_game(own_need, their_need, game)
    swing = after.win - after.loss
    if swing < _NO_SWING:
        return WIN
    return Goal(
        win=1,
        skunk=(after.skunk - after.win) / swing,
        skunked=(after.skunked - after.loss) / swing,
    )


def as_chances(goals: Sequence[Goal], worths: Array, players: int) -> list[Chances]:
    """Return the `Chances` of each choice, from its `worths[goal, choice]`.

    The first of the `goals` is the one played for, and WIN must be among them.
    """
    played_for = worths[0]
    is_lost = np.abs(played_for).max() < _DECIDED
    is_won = np.abs(1 - played_for).max() < _DECIDED
    # The table for three is rough. In a decided game, round its noise away so that points decide.
    if players == 3 and (is_lost or is_won):
        worths = worths.round(_DECIDED_DIGITS)

    by_choice = []
    for choice in _rounded(goals, worths).T.tolist():
        by_goal = dict(zip(goals, choice, strict=True))
        by_choice.append(
            Chances(
                win=by_goal[WIN],
                worth=by_goal[goals[0]],
                skunk=by_goal.get(SKUNK),
                skunked=by_goal.get(SKUNKED),
            )
        )
    return by_choice


def _rounded(goals: Sequence[Goal], worths: Array) -> Array:
    """Return `worths[goal, choice]` rounded, and held within what each goal can be worth."""
    rows = []
    for goal, row in zip(goals, worths, strict=True):
        least = min(goal.skunked, 0)
        most = goal.win + goal.skunk + max(goal.skunked, 0)
        rows.append(row.clip(least, most).round(WIN_DIGITS))
    return np.array(rows)
