"""Plays a sample of two-player deals as sound players would, at any score."""

from itertools import combinations, pairwise, product

import numpy as np

from cribbage.engine.expert.holdings import Array, number_of
from cribbage.engine.expert.shows import POINTS
from cribbage.engine.expert.splitting import Tastes
from cribbage.engine.expert.tables import DEALER, PONE, Tables
from cribbage.engine.expert.two_players import habits
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.engine.expert.two_players.rollout import FAR, Manner, play_out
from cribbage.engine.generate.dealing import counted, is_flush, rank_of, shuffled
from cribbage.engine.generate.score_chances import Scored
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import HAND_SIZE, HEELS

ROLES = (PONE, DEALER)
_DEALT = 6
_KEPT = np.array(list(combinations(range(_DEALT), HAND_SIZE)))
_THROWN = np.array([[at for at in range(_DEALT) if at not in kept] for kept in _KEPT])
_EDGES = [*range(1, 13), *range(13, 31, 2), *range(31, 49, 3), *range(49, 115, 6), GOAL + 1]
BLOCKS = list(product([range(low, high) for low, high in pairwise(_EDGES)], repeat=2))
"""Pone's needs and the dealer's that are played alike. Near home each need is played by itself."""
_RACE = 45
"""A side this many holes behind wins too seldom for its style to matter."""


def is_a_race(block: tuple[range, ...]) -> bool:
    return abs(block[PONE].start - block[DEALER].start) < _RACE


class Sample:
    """The same cards serve at every score, so that neighbouring scores differ by no luck."""

    def __init__(self, tables: Tables, random: np.random.Generator, deals: int) -> None:
        cards = shuffled(random, deals)
        self._tables, self._starter = tables, cards[:, 2 * _DEALT]
        self._sixes = np.stack([cards[:, :_DEALT], cards[:, _DEALT : 2 * _DEALT]])
        kept = self._sixes[:, :, _KEPT]
        self._keeps, self._flush = number_of(rank_of(kept)), is_flush(kept)
        self._throws = number_of(rank_of(self._sixes[:, :, _THROWN]))
        self._hands = counted(tables.shows, kept, self._starter[:, None])

    def best_splits(self, role: int, tastes: Tastes) -> Array:
        keeps = self._keeps[role] + len(tastes.keep) * self._flush[role]
        worth = np.concatenate([tastes.keep, tastes.flush], dtype=np.float32).take(keeps)
        worth += tastes.throw.astype(np.float32).take(self._throws[role])
        return np.asarray(worth.argmax(axis=1))

    def shows(self, splits: Array) -> tuple[Array, Array]:
        """The hands by [role, deal] and the cribs, after the `splits[role, deal]`."""
        thrown = np.take_along_axis(self._sixes, _THROWN[splits], axis=2)
        cribs = counted(self._tables.shows, np.hstack(list(thrown)), self._starter, crib=True)
        return _chosen(self._hands, splits), cribs

    def for_points(self, tastes: list[Tastes]) -> list[Scored]:
        splits = np.array([self.best_splits(role, tastes[role]) for role in ROLES])
        return self._played(splits, np.zeros((len(ROLES), POINTS)), (FAR, FAR))

    def heeding(self, block: tuple[range, ...]) -> list[Scored]:
        """Played to win from the middle of the block, by the chances in the tables."""
        tables = self._tables
        pone, dealer = (needs[len(needs) // 2] for needs in block)
        needs = {PONE: (pone, dealer), DEALER: (dealer, pone)}
        splits = [self.best_splits(r, habits.tastes(tables, r, needs[r])) for r in ROLES]
        leans = np.array([habits.leans(tables, role, needs[role]) for role in ROLES])
        pone, dealer = (needs[0] if len(needs) == 1 else FAR for needs in block)
        return self._played(np.array(splits), leans, (pone, dealer))

    def _played(self, splits: Array, leans: Array, needs: tuple[int, int]) -> list[Scored]:
        """`leans` are by [role, hand]. The play stops when a role has pegged its need."""
        policy, keeps = self._tables.policy, _chosen(self._keeps, splits)
        (hands, cribs), heels = self.shows(splits), HEELS * (rank_of(self._starter) == JACK)
        pegged, leans = np.zeros_like(keeps), np.take_along_axis(leans, hands, axis=1)
        for points in np.unique(heels).tolist():
            deals = np.flatnonzero(heels == points)
            manner = Manner(
                (leans[PONE, deals], leans[DEALER, deals]), (needs[PONE], needs[DEALER] - points)
            )
            pone, dealer, weight = keeps[PONE, deals], keeps[DEALER, deals], np.ones(len(deals))
            ends = play_out(policy, policy.start, pone, dealer, weight, my_turn=True, manner=manner)
            pegged[:, deals[ends.origin]] = ends.mine, ends.theirs
        return [
            Scored(DEALER, heels + pegged[DEALER]),
            Scored(PONE, pegged[PONE] + hands[PONE]),
            Scored(DEALER, hands[DEALER] + cribs),
        ]


def _chosen(by_split: Array, splits: Array) -> Array:
    return np.take_along_axis(by_split, splits[..., None], axis=-1)[..., 0]
