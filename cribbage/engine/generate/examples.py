"""Turns the lessons of solved deals into the examples that the endgame's networks are trained on.

A *choice* is one turn at which a player could play more than one rank. It has a *column* for each
distinct rank in the hand, from the lowest. A *keep* is the four ranks that a player began with, and
a *win* is a chance of winning against perfect play.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import jax
import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import HOLDING_WITH, KEEPS, PASS
from cribbage.engine.expert.piles import Hands, Piles
from cribbage.engine.expert.solved_chances import Positions, at_the_lead
from cribbage.engine.generate.solver import lessons
from cribbage.engine.generate.solver.hands import DEALER
from cribbage.engine.generate.solver.lessons import Lessons

_CLEAR_CHOICE = 0.03
"""A choice whose cards' wins differ by this much is always kept, and a closer one less often."""
_LEAST_KEPT = 0.25
"""This share is kept even of the choices that make no difference."""
_KEEPS_A_DEAL = 2000
_ANY_KEEP = 0.2
"""This share of the dealer's keeps is drawn evenly, so that a poor discard is rated well too."""


class ChoiceExamples(NamedTuple):
    """Choices of a card. The last axis of each array is the choice."""

    positions: Positions
    """As the player who chooses knows them."""
    wins: Array
    """[column, choice]: it is NaN for a card that cannot be played."""
    policy: Array
    """[column, choice]: how often a perfect player plays it."""

    def take(self, rows: Array) -> "ChoiceExamples":
        """Return those choices only."""
        return ChoiceExamples(self.positions.take(rows), self.wins[:, rows], self.policy[:, rows])


class KeepExamples(NamedTuple):
    """The dealer's keeps, before the lead. Pone's are among the choices, as leads."""

    positions: Positions
    wins: Array

    def take(self, rows: Array) -> "KeepExamples":
        """Return those keeps only."""
        return KeepExamples(self.positions.take(rows), self.wins[rows])


class Examples(NamedTuple):
    """All that the solved deals teach."""

    choices: ChoiceExamples
    keeps: KeepExamples


def read(piles: Piles, files: Iterable[Path]) -> Examples:
    """Return the examples from the lessons in those files. Full effort takes about 2 GB."""
    random = np.random.default_rng(0)
    by_deal = []
    for file in files:
        taught = lessons.load(file)
        examples = Examples(_choices(piles, taught, random), _dealers_keeps(piles, taught, random))
        by_deal.append(jax.tree.map(_compact, examples))
    together: Examples = jax.tree.map(lambda *arrays: np.concatenate(arrays, axis=-1), *by_deal)
    return together


def _compact(array: Array) -> Array:
    """Return the array with 16 bits a number, or fewer."""
    if array.itemsize <= 2:
        return array
    return array.astype(np.float16 if array.dtype.kind == "f" else np.int16)


def _at_the_lead(piles: Piles, taught: Lessons, place: Array, keeps: Array) -> Positions:
    """Return the deal before its lead, as the player in each `place` knows it with each keep."""
    count = len(keeps)
    hands = Hands(held=keeps.astype(int), points=taught.points[place, keeps].astype(int))
    needs = taught.needs[:, None].repeat(count, axis=1)
    return at_the_lead(piles, hands, np.full(count, taught.starter), needs)


def _dealers_keeps(piles: Piles, taught: Lessons, random: np.random.Generator) -> KeepExamples:
    """Return a sample of the dealer's keeps in one deal, mostly as often as they are kept."""
    usual = taught.keep_chances[DEALER].astype(float)
    can_be_dealt = usual > 0
    weights = (1 - _ANY_KEEP) * usual + _ANY_KEEP * can_be_dealt / can_be_dealt.sum()
    keeps = random.choice(len(KEEPS), _KEEPS_A_DEAL, p=weights / weights.sum())
    positions = _at_the_lead(piles, taught, np.full_like(keeps, DEALER), keeps)
    return KeepExamples(positions, taught.lead_wins[DEALER, keeps])


def _choices(piles: Piles, taught: Lessons, random: np.random.Generator) -> ChoiceExamples:
    """Return one deal's choices. Most of those that make no difference are left out."""
    spread = np.nanmax(taught.wins, axis=1) - np.nanmin(taught.wins, axis=1)
    rows = np.flatnonzero(random.random(len(spread)) < _LEAST_KEPT + spread / _CLEAR_CHOICE)
    history = taught.history[rows]
    turns_taken = (history >= 0).sum(axis=1)
    place = turns_taken % 2  # The two players act strictly in turn.

    positions = _at_the_lead(piles, taught, place, taught.keep[rows])
    for turn in range(turns_taken.max()):
        has_turn = turn < turns_taken
        action = np.where(has_turn, history[:, turn], PASS)
        moved = _after_action(piles, positions, action, is_own_turn=place == turn % 2)
        positions = _where(has_turn, moved, positions)
    return ChoiceExamples(positions, taught.wins[rows].T, taught.policy[rows].T)


def _after_action(piles: Piles, before: Positions, action: Array, is_own_turn: Array) -> Positions:
    """Return each position after an action, which is the player's own or else the opponent's."""
    is_their_card = ~is_own_turn & (action != PASS)
    with_their_card = HOLDING_WITH[before.their_cards, np.where(is_their_card, action, 0)]
    return before._replace(
        public=before.public.after(piles, action),
        hands=before.hands.after(np.where(is_own_turn, action, PASS)),
        their_cards=np.where(is_their_card, with_their_card, before.their_cards),
    )


def _where(condition: Array, if_so: Positions, if_not: Positions) -> Positions:
    """Return each position from the first set or from the second, by the condition."""
    chosen: Positions = jax.tree.map(lambda *both: np.where(condition, *both), if_so, if_not)
    return chosen
