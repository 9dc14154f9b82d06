"""Plays a sample of two-player deals as sound players would, at any score."""

from itertools import combinations, pairwise, product

import numpy as np

from cribbage.engine.expert.holdings import KEEPS, THROWS, Array, number_of
from cribbage.engine.expert.splitting import Tastes
from cribbage.engine.expert.tables import DEALER, PONE, ROLES, Tables
from cribbage.engine.expert.two_players import habits, tree
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.engine.expert.two_players.policy import Hands, Policy, Public
from cribbage.engine.expert.two_players.tree import Manner, Rows, Turn
from cribbage.engine.generate.dealing import counted, is_flush, rank_of, shuffled
from cribbage.engine.generate.score_chances import Scored
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import HAND_SIZE, HEELS

_DEALT = 6
_KEPT = np.array(list(combinations(range(_DEALT), HAND_SIZE)))
_THROWN = np.array([[at for at in range(_DEALT) if at not in kept] for kept in _KEPT])
EDGES = [*range(1, 13), *range(13, 31, 2), *range(31, 49, 3), *range(49, 115, 6), GOAL + 1]
Block = tuple[range, ...]
BLOCKS = list(product([range(low, high) for low, high in pairwise(EDGES)], repeat=2))
"""Pone's needs and the dealer's that are played alike. Near home each need is played by itself."""

_SHARP = 0.1
"""The looseness at which the policy all but always plays its best card, as an expert would."""


def middle(block: Block) -> tuple[int, int]:
    pone, dealer = (needs[len(needs) // 2] for needs in block)
    return pone, dealer


def tastes_at(tables: Tables, needs: tuple[int, int]) -> Array:
    return in_a_row(
        [habits.tastes(tables, PONE, needs), habits.tastes(tables, DEALER, needs[::-1])]
    )


def in_a_row(by_role: list[Tastes]) -> Array:
    """[role, part]: each keep's worth, then each keep's as a flush, then each throw's."""
    return np.array([np.concatenate(tastes) for tastes in by_role], np.float32)


class Sample:
    """The same cards can serve at every score, so that neighbouring scores differ by no luck."""

    def __init__(self, tables: Tables, random: np.random.Generator, deals: int) -> None:
        cards = shuffled(random, deals)
        self._tables, self._starter = tables, cards[:, 2 * _DEALT]
        self._sixes = np.stack([cards[:, :_DEALT], cards[:, _DEALT : 2 * _DEALT]])
        kept = self._sixes[:, :, _KEPT]
        self._keeps = number_of(rank_of(kept))
        self._hands = counted(tables.shows, kept, self._starter[:, None])
        throws = self._throws = number_of(rank_of(self._sixes[:, :, _THROWN]))
        self.parts = np.stack([self._keeps + len(KEEPS) * is_flush(kept), 2 * len(KEEPS) + throws])
        """[keep or throw, role, deal, split]: its place `in_a_row`."""

    def best_splits(self, tastes: Array) -> Array:
        """[role, deal]"""
        return np.array(
            [tastes[r].take(self.parts[:, r]).sum(axis=0).argmax(axis=1) for r in ROLES]
        )

    def hands(self, splits: Array) -> list[Hands]:
        """By role."""
        keeps, points = (
            np.take_along_axis(by_split, splits[..., None], axis=-1)[..., 0]
            for by_split in (self._keeps, self._hands)
        )
        return [Hands(keeps[role], points[role].astype(int)) for role in ROLES]

    def cribs(self, splits: Array) -> Array:
        thrown = np.take_along_axis(self._sixes, _THROWN[splits], axis=2)
        return counted(self._tables.shows, np.hstack(list(thrown)), self._starter, crib=True)

    def crib_means(self, splits: Array) -> Array:
        """[role, throw]: the crib's mean, whatever was kept, when the other splits so."""
        means = []
        for role in ROLES:
            tried, cribs = splits.copy(), []
            for split in range(len(_THROWN)):
                tried[role] = split
                cribs.append(self.cribs(tried))
            throws = self._throws[role].T.ravel()
            times = np.maximum(np.bincount(throws, minlength=len(THROWS)), 1)
            means.append(np.bincount(throws, np.concatenate(cribs), len(THROWS)) / times)
        return np.array(means)

    def turns(self, policy: Policy, splits: Array, needs: Array, manner: Manner) -> list[Turn]:
        """The play of every deal, from `needs[role, deal]`."""
        hands, deals = self.hands(splits), np.arange(len(self._starter))
        mine, theirs = hands[manner.role], hands[1 - manner.role]
        public = Public(np.full(len(deals), policy.positions.start), needs)
        rows = Rows(deals, deals, theirs.held, np.ones(len(deals)))
        return tree.grow(policy, manner, PONE, public, mine, theirs, rows)

    def scored(self, block: Block) -> list[Scored]:
        """Played to win from the middle of the block, by the chances in the tables."""
        splits = self.best_splits(tastes_at(self._tables, middle(block)))
        heels = HEELS * (rank_of(self._starter) == JACK)
        needs = np.array(middle(block))[:, None] - np.outer([0, 1], heels)
        needs, pegged = np.maximum(needs, 1), np.zeros_like(needs)
        policy = self._tables.policy._replace(looseness=_SHARP, slip=0)
        for turn in self.turns(policy, splits, needs, Manner(PONE, tries=0, grain=1)):
            deals = turn.ended.hand
            pegged[:, deals] = needs[:, deals] - turn.public.needs[:, turn.ended.node]
        pegged[PONE, heels >= block[DEALER][-1]] = 0
        return self.with_shows(splits, pegged + np.outer([0, 1], heels))

    def with_shows(self, splits: Array, pegged: Array) -> list[Scored]:
        pone, dealer = self.hands(splits)
        return [
            Scored(DEALER, pegged[DEALER]),
            Scored(PONE, pegged[PONE] + pone.points),
            Scored(DEALER, dealer.points + self.cribs(splits)),
        ]
