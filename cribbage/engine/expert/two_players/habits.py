"""How a sound player discards and pegs at a given score, as far as the other can foresee it.

`needs` are that player's, and then the other's.
"""

from functools import lru_cache

import numpy as np

from cribbage.engine.expert import shows, splitting
from cribbage.engine.expert.goals import WIN
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.splitting import Splits, Tastes
from cribbage.engine.expert.tables import PONE, Tables
from cribbage.engine.expert.two_players import outlook
from cribbage.engine.expert.two_players.outlook import GOAL, SOON, Outlook
from cribbage.engine.expert.two_players.rollout import PEGS

SIXES = splitting.dealt(2)
_FAR_FROM_HOME = 30
"""While both need more, the score hardly changes a discard, so one table serves."""
_TIE_BREAK = 1e-5
"""The least that a point is worth, so that a decided game is played for points."""


def splits(tables: Tables, role: int, needs: tuple[int, int]) -> Splits:
    return _splits(tables, role, (GOAL, GOAL) if min(needs) > _FAR_FROM_HOME else needs)


@lru_cache(maxsize=8)
def _splits(tables: Tables, role: int, needs: tuple[int, int]) -> Splits:
    return splitting.splits(tastes(tables, role, needs), SIXES)


def tastes(tables: Tables, role: int, needs: tuple[int, int]) -> Tastes:
    usual, pegs = tables.usual, np.arange(PEGS)
    net_points = np.arange(shows.POINTS)[:, None, None] + pegs[:, None] - pegs
    worth = _worth(tables, role, needs, usual.crib) + _TIE_BREAK * net_points
    likely = usual.hands[role][:, None, None] * outlook.soon(PEGS)
    own, others = (by_hand.sum() for by_hand in outlook.pegging_point_worth(worth, likely))
    point = (own - others) / 2

    richer = _worth(tables, role, needs, shows.one_more(usual.crib)) + _TIE_BREAK * net_points
    crib_point = ((richer - worth) * likely).sum() + (-_TIE_BREAK if role == PONE else _TIE_BREAK)
    # Single precision is quick, and fine enough once the usual worth is taken off.
    in_points = ((worth - (worth * likely).sum()) / point).astype(np.float32)
    by_hand = tables.even_pegging[role] @ in_points.reshape(shows.POINTS, -1).T
    plain, flush = (np.vecdot(by_hand, hands) for hands in tables.hands_by_keep)
    return Tastes(plain, flush, usual.crib_means[role] * crib_point / point)


@lru_cache(maxsize=4096)
def leans(tables: Tables, role: int, needs: tuple[int, int]) -> Array:
    """[the points in its hand]: how much more its own pegging matters than the other's."""
    worth = _worth(tables, role, needs, tables.usual.crib)
    return outlook.lean(worth[:, :SOON, :SOON], outlook.soon(SOON)).astype(np.float32)


def _worth(tables: Tables, role: int, needs: tuple[int, int], crib: Array) -> Array:
    """[its hand, its pegging, the other's]: its chance of winning against a usual hand."""
    others = Outlook(tables, WIN, role == PONE, (needs[1], needs[0]))
    return np.asarray(1 - others.by_their_hand(tables.usual.hands[1 - role], crib, PEGS).mT)
