"""Learns the pegging policy by self-play for wins, and with it how the pegging ends for each keep.

In each deal one player tries every order of its cards against the other's one hand. Each of its
choices then moves towards the cards that did best. A small reward for staying unsure keeps the
policy mixed where a pure one could be read and beaten.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import CHOICES, Array
from cribbage.engine.expert.network import activations
from cribbage.engine.expert.tables import DEALER, PONE, ROLES, Tables
from cribbage.engine.expert.two_players import pegging_ends, policy
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.engine.expert.two_players.pegging_ends import PEGS, UNKNOWN, PeggingEnds, footing
from cribbage.engine.expert.two_players.policy import Options
from cribbage.engine.expert.two_players.stakes import TIE_BREAK
from cribbage.engine.expert.two_players.tree import EVERY_TURN, Manner, Turn
from cribbage.engine.generate.learning import Learner
from cribbage.engine.generate.two_players.deals import BLOCKS, EDGES, Sample, middle, tastes_at

_POLICY_HIDDEN, _ENDS_HIDDEN = (48, 32), (96, 64)
_DEALS = 400
"""In a step, for each role."""
_RATE, _LAST_RATE = 5e-3, 1.5e-5
_DOUBT_SETTLES = 0.7
"""After this share of the training."""
_DOUBT = (0.3, 0.15)
"""In points, at first and at last: a card that is so much worse is played e times less often."""
_SOFTEN = 2
"""Lessons are weighed as by a looser policy, so that a card out of favour can still come back."""
_FOOTING_HIDDEN = 0.4
"""The share of deals in which the other's footing is not given."""
_SMALL_POINT = 0.01
"""Where a point is worth less than this share of a game, a lesson counts for less."""
_OFF_THE_PATH = 0.25
"""The share of lessons kept from choices that the policy would never have come to."""
_LOOSE_DISCARD, _ANY_DISCARD = 0.1, 0.15
"""The noise in a discard, in points; and how often the learner makes any at all."""
_SCORES = ((0.3, 9, 9), (0.28, 17, 17), (0.15, 36, 36), (0.25, GOAL, 25), (0.02, GOAL, GOAL))
"""Shares of the deals, each with the most that a side needs, and the widest gap."""


class _Lesson(NamedTuple):
    """Some choices."""

    options: Options
    worth: Array
    """[column, row]: how each card did."""

    def error(self, doubt: float, scores: Array) -> Array:
        """The slope, by each score, of what the policy gives up."""
        options = self.options
        table = np.zeros_like(self.worth)
        table[options.column, options.row] = scores[:, 0]
        weights = options.chances(scores[:, 0] / _SOFTEN)
        worth = self.worth - doubt * options.point * table
        regret = (weights * worth).sum(axis=0) - worth
        slope = weights * regret / (options.point + _SMALL_POINT)
        return np.asarray(slope[options.column, options.row, None], np.float32)


class Trainer:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self.policy = Learner((policy.INPUTS, *_POLICY_HIDDEN, 1), random)
        self.ends = Learner((pegging_ends.INPUTS, *_ENDS_HIDDEN, PEGS**2), random)

    def study(self, tables: Tables) -> None:
        """Take the chances by score, and the discards that follow from them."""
        self._tables = tables
        self._policy = tables.policy._replace(layers=self.policy.layers, looseness=1)
        self._tastes = np.stack([tastes_at(tables, middle(block)) for block in BLOCKS], axis=1)

    def step(self, done: float) -> None:
        """`done` is the share of all the training that is behind it."""
        lessons, inputs, needs, ends = [], [], [], []
        for role in ROLES:
            sample, dealt = Sample(self._tables, self._random, _DEALS), self._needs()
            splits = self._splits(sample, dealt, role)
            turns = sample.turns(self._policy, splits, dealt, Manner(role, EVERY_TURN, grain=1))
            hands = sample.hands(splits)
            points, own_first = np.array([hand.points for hand in hands]), [role, 1 - role]
            found, pegged = self._lessons(turns, role, dealt, points)
            lessons += found
            footings = footing(dealt, points)[own_first]
            footings[1, self._random.random(_DEALS) < _FOOTING_HIDDEN] = UNKNOWN
            reader = PeggingEnds(self._tables.stakes, self.ends.layers)
            inputs.append(reader.inputs(role, hands[role].held, dealt[own_first], footings))
            needs.append(dealt[own_first])
            ends.append(pegged)
        rate = float(np.interp(done, (0, 1), (_RATE, _LAST_RATE)))
        doubt = float(np.interp(done, (0, _DOUBT_SETTLES), _DOUBT))
        self.policy.descend(
            np.concatenate([lesson.options.inputs for lesson in lessons]),
            partial(_policy_error, lessons, doubt),
            rate,
        )
        error = partial(_ends_error, np.hstack(needs), np.concatenate(ends))
        self.ends.descend(np.concatenate(inputs), error, rate)

    def _needs(self) -> Array:
        """[role, deal]"""
        shares, most, widest = np.transpose(_SCORES)
        kind = self._random.choice(len(shares), _DEALS, p=shares)
        pone = self._random.integers(1, most[kind] + 1)
        least, most = (
            np.maximum(pone - widest[kind], 1),
            np.minimum(pone + widest[kind], most[kind]),
        )
        return np.stack([pone, self._random.integers(least, most + 1)])

    def _splits(self, sample: Sample, needs: Array, learner: int) -> Array:
        pone, dealer = np.digitize(needs, EDGES) - 1
        block = (pone * (len(EDGES) - 1) + dealer)[:, None]
        worth = self._tastes[np.array(ROLES)[:, None, None], block, sample.parts].sum(axis=0)
        worth[learner] *= self._random.random((_DEALS, 1)) > _ANY_DISCARD
        return np.asarray((worth + self._random.gumbel(0, _LOOSE_DISCARD, worth.shape)).argmax(2))

    def _lessons(
        self, turns: list[Turn], role: int, needs: Array, hands: Array
    ) -> tuple[list[_Lesson], Array]:
        """With how each deal's pegging ends, by [deal, the learner's points, the other's]."""
        reach, chances, pegged = np.ones(_DEALS), [], np.zeros(_DEALS * PEGS**2)
        choices: list[tuple[Options, Array, Array] | None] = []
        for turn in turns:
            chance, choice = np.ones(len(turn.parent)), None
            nodes = np.flatnonzero(np.bincount(turn.parent) > 1)
            if len(nodes):
                public, mine = turn.before
                options = self._policy.options(public.take(nodes), role, mine.take(nodes))
                child = np.searchsorted(turn.parent, nodes).take(options.row) + options.column
                scores = activations(self.policy.layers, options.inputs)[-1][:, 0]
                chance[child] = options.chances(scores)[options.column, options.row]
                kept = self._random.random(len(nodes)) < np.maximum(reach[nodes], _OFF_THE_PATH)
                choice = options, child, kept
            reach = reach[turn.parent] * chance
            deals, node = turn.ended.hand, turn.ended.node
            got = np.minimum(needs[:, deals] - np.maximum(turn.public.needs[:, node], 0), PEGS - 1)
            cell = (deals * PEGS + got[role]) * PEGS + got[1 - role]
            pegged += np.bincount(cell, reach[node], len(pegged))
            chances.append(chance)
            choices.append(choice)

        lessons = []
        later: Array = np.zeros(0)
        for turn, chance, choice in reversed(list(zip(turns, chances, choices, strict=True))):
            worth = np.zeros(len(chance))
            worth[: len(later)] = later
            deals, node = turn.ended.hand, turn.ended.node
            left = turn.public.needs[:, node]
            pone = self._pone_wins(left, hands[:, deals]) + TIE_BREAK * (left[DEALER] - left[PONE])
            worth[node] = pone if role == PONE else -pone
            later = np.bincount(turn.parent, chance * worth)
            if choice:
                options, child, kept = choice
                table = np.zeros((len(CHOICES), len(kept)))
                table[options.column, options.row] = worth[child]
                own = kept[options.row]
                row = (np.cumsum(kept) - 1)[options.row[own]]
                some = Options(
                    options.column[own],
                    row,
                    options.inputs[own],
                    options.wins[own],
                    options.point[kept],
                )
                lessons.append(_Lesson(some, table[:, kept]))
        return lessons, pegged.reshape(_DEALS, PEGS, PEGS)

    def _pone_wins(self, needs: Array, hands: Array) -> Array:
        """Once the play is over."""
        counted = self._tables.stakes.after_hands[tuple(np.maximum(needs - hands, 0))]
        return np.where(needs[DEALER] > 0, counted, 0)


def _policy_error(lessons: list[_Lesson], doubt: float, scores: Array) -> Array:
    ends = np.cumsum([len(lesson.options.row) for lesson in lessons])
    own = np.split(scores, ends[:-1])
    return np.concatenate([each.error(doubt, s) for each, s in zip(lessons, own, strict=True)])


def _ends_error(needs: Array, ends: Array, scores: Array) -> Array:
    """The slope of the cross-entropy."""
    return np.asarray(pegging_ends.chances(scores, needs) - ends, np.float32).reshape(scores.shape)
