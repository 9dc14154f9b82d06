"""How a sound player discards at a given score, as far as the other can foresee it.

`needs` are that player's, and then the other's.
"""

from functools import lru_cache

import numpy as np

from cribbage.engine.expert import shows, splitting
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.holdings import KEEPS, Array
from cribbage.engine.expert.splitting import Splits, Tastes
from cribbage.engine.expert.tables import PONE, Tables
from cribbage.engine.expert.two_players import outlook
from cribbage.engine.expert.two_players.outlook import GOAL, Outlook
from cribbage.engine.expert.two_players.pegging_ends import PEGS, UNKNOWN, footing
from cribbage.engine.expert.two_players.stakes import TIE_BREAK

SIXES = splitting.dealt(2)
_FAR_FROM_HOME = 30
"""While both need more, the score hardly changes a discard, so one table serves."""


def splits(tables: Tables, role: int, needs: tuple[int, int]) -> Splits:
    return _splits(tables, role, _alike(needs))


def tastes(tables: Tables, role: int, needs: tuple[int, int]) -> Tastes:
    return _tastes(tables, role, _alike(needs))


def _alike(needs: tuple[int, int]) -> tuple[int, int]:
    return (GOAL, GOAL) if min(needs) > _FAR_FROM_HOME else needs


@lru_cache(maxsize=8)
def _splits(tables: Tables, role: int, needs: tuple[int, int]) -> Splits:
    return splitting.splits(tastes(tables, role, needs), SIXES)


@lru_cache(maxsize=8)
def _tastes(tables: Tables, role: int, needs: tuple[int, int]) -> Tastes:
    usual, points, pegs = tables.usual, np.arange(shows.POINTS), np.arange(PEGS)
    tie_break = TIE_BREAK * (points[:, None, None] + pegs[:, None] - pegs)
    others = Outlook(tables, WIN, role == PONE, (needs[1], needs[0]))

    def worth(crib: Array) -> Array:
        """[its hand, its pegging, the other's]"""
        return np.asarray(
            1 - others.by_their_hand(usual.hands[1 - role], crib, PEGS).mT + tie_break
        )

    plain, richer = worth(usual.crib), worth(shows.one_more(usual.crib))
    likely = usual.hands[role][:, None, None] * outlook.soon(PEGS)
    own, theirs = (by_hand.sum() for by_hand in outlook.pegging_point_worth(plain, likely))
    point = (own - theirs) / 2
    crib_point = ((richer - plain) * likely).sum() + (-TIE_BREAK if role == PONE else TIE_BREAK)
    # Single precision is quick, and fine enough once the usual worth is taken off.
    in_points = ((plain - (plain * likely).sum()) / point).reshape(len(points), -1).astype("f4")

    by_hand, footings = np.zeros((len(KEEPS), len(points))), footing(needs[0], points)
    for own_footing in set(footings.tolist()):
        ends = tables.pegging_ends.of(role, np.arange(len(KEEPS)), needs, (own_footing, UNKNOWN))
        hands = footings == own_footing
        by_hand[:, hands] = ends.reshape(len(KEEPS), -1) @ in_points[hands].T
    plain, flush = (np.vecdot(by_hand, hands) for hands in tables.hands_by_keep)
    return Tastes(plain, flush, usual.crib_means[role] * crib_point / point)
