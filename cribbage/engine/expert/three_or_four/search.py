"""Plays each of a seat's cards out to the end of the deal, over guesses at the hidden cards.

Unlike the network it scores every side from one pile and one set of hands, in the order of the
rules. Every later card is chosen by a simple rule, from its player's own cards.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.holdings import (
    ACTIONS,
    CHOICES,
    EMPTY,
    LESS,
    PASS,
    RANK_COUNT,
    SIZE,
    Array,
)
from cribbage.engine.expert.lines import Lines
from cribbage.engine.expert.piles import ILLEGAL, Piles
from cribbage.engine.expert.three_or_four.guesses import Guesses
from cribbage.engine.expert.three_or_four.outlook import ScoreTable
from cribbage.engine.expert.three_or_four.replies import Offers
from cribbage.engine.expert.three_or_four.sides import needs_from
from cribbage.rules.scoring import GO, MAX_COUNT
from cribbage.rules.seats import side_count
from cribbage.rules.view import View

NOBODY = -1
_OUT_IN_POINTS = 8
"""To the simple rule, letting the next player peg out is as bad as giving away so many points."""
_FAR = 8
"""One card hardly ever pegs this much."""
_WHIM = 0.25
"""In points: the noise in its choices, which stands for all that it does not weigh."""
_SURE = 1000
"""More than any other merit of a card."""


class Rule(NamedTuple):
    """The simple rule: take points, and leave the next player few. Arrays by [pile, action]."""

    piles: Piles
    step: Array
    points: Array
    merit: Array
    """[what the next player needs, pile, action]. A need of 0 stands for one without cards."""

    @classmethod
    def of(cls, piles: Piles, offers: Offers) -> "Rule":
        padding = (0, 0), (0, ACTIONS - RANK_COUNT)
        step = np.pad(piles.step, padding, constant_values=ILLEGAL).astype(int)
        points = np.pad(piles.points, padding).astype(int)
        cost = (offers.usual * piles.points).sum(axis=1) - GO * offers.usual_go / 2
        outs = [(offers.usual * (piles.points >= need)).sum(axis=1) for need in range(1, _FAR + 1)]
        danger = np.array([np.zeros_like(cost), *(cost + _OUT_IN_POINTS * out for out in outs)])
        merit = np.where(step == ILLEGAL, -_SURE, points - danger[:, step])
        return cls(piles, step, points, np.ascontiguousarray(merit, np.float32))

    def choose(self, pile: Array, held: Array, need: Array, next_need: Array, whim: Array) -> Array:
        """A rank for each row, all of which can play. `whim` is by [choice, row]."""
        actions = CHOICES[: SIZE[held.min()]].take(held, axis=1)
        moves = pile * ACTIONS + actions
        merit = self.merit.take(np.minimum(next_need, _FAR) * self.step.size + moves)
        merit += whim[: len(merit)] + np.float32(_SURE) * (self.points.take(moves) >= need)
        return np.asarray(actions[merit.argmax(axis=0), np.arange(len(held))])


class Searched(NamedTuple):
    """How the deal ends, by [option, guess]. Sides are counted from the player's own."""

    needs: Array
    """[side]: at the end of the deal, or of the game."""
    winner: Array
    pegged_out: Array
    weight: Array
    """[guess]"""
    turns: list[Array]
    """Each is [rank or points, option, guess]."""

    def lines(self, option: int) -> Lines:
        ranks, points = np.stack([turn[:, option] for turn in self.turns], axis=1)
        return Lines(ranks, points, self.weight)

    def worth(self, table: ScoreTable, goal: Goal) -> Array:
        """[option]"""
        mine, theirs = self.needs[:2]
        won = np.where(self.pegged_out, goal.won(theirs, "we_peg"), goal.won(theirs, "we_count"))
        lost = np.where(self.pegged_out, goal.lost(mine, "they_peg"), goal.lost(mine, "they_count"))
        worth = np.where(self.winner == 0, won, lost).astype(float)
        goes_on = self.winner == NOBODY
        if goes_on.any():
            worth[goes_on] = table.at(self.needs[:, goes_on])
        return np.asarray(worth @ self.weight)


def search(
    rule: Rule, view: View, pile: int, ranks: Array, guesses: Guesses, random: np.random.Generator
) -> Searched:
    """Each of the `ranks` is an option, to be played on that pile."""
    options, sides = len(ranks), side_count(view.players)
    deals = _Deals(rule, view, pile, np.tile(guesses.held, options))
    # Every option meets the same whims, so that only its own card tells them apart.
    whims = _WHIM * random.gumbel(size=(len(CHOICES), len(guesses.weight)))
    whims = np.tile(whims.astype(np.float32), options)
    deals.open_turn()
    deals.play(view.place, np.arange(len(deals.pile)), np.repeat(ranks, len(guesses.weight)))
    place = view.place
    while deals.in_play():
        place = (place + 1) % view.players
        whims = np.roll(whims, 1, axis=1)
        deals.take_turn(place, whims)

    pegged_out = deals.winner != NOBODY
    for place, points in [*enumerate(guesses.hands), (view.players - 1, guesses.crib)]:
        rows = np.flatnonzero(deals.winner == NOBODY)
        deals.score(place, rows, np.tile(points, options)[rows])
    return Searched(
        deals.needs.reshape(sides, options, -1),
        deals.winner.reshape(options, -1),
        pegged_out.reshape(options, -1),
        guesses.weight,
        [turn.reshape(len(turn), options, -1) for turn in deals.turns],
    )


class _Deals:
    """Deals in progress, a row each. The turn goes round all of them together."""

    def __init__(self, rule: Rule, view: View, pile: int, held: Array) -> None:
        self._rule, self._view, self._held = rule, view, held
        rows, needs = held.shape[1], needs_from(view)
        self.pile, self.needs = np.full(rows, pile), np.repeat(np.array(needs)[:, None], rows, 1)
        self.winner = np.full(rows, NOBODY)
        self._last = np.full(rows, NOBODY)
        """The place that played the pile's last card."""
        self.turns: list[Array] = []

    def open_turn(self) -> None:
        self.turns.append(np.zeros((2, len(self.pile)), np.int8))
        self.turns[-1][0] = PASS

    def in_play(self) -> bool:
        unfinished = (self._held != EMPTY).any(axis=0) | (self._last != NOBODY)
        return bool((unfinished & (self.winner == NOBODY)).any())

    def take_turn(self, place: int, whims: Array) -> None:
        self.open_turn()
        held, live = self._held[place], self.winner == NOBODY
        can_play = self._rule.step.take(self.pile * ACTIONS + CHOICES[0].take(held)) != ILLEGAL
        self._go(place, np.flatnonzero(live & ~can_play & (self._last == place)))
        rows = np.flatnonzero(live & can_play)
        if len(rows):
            following = (place + 1) % self._view.players
            holds_cards = self._held[following, rows] != EMPTY
            needs = self.needs[self._side(place), rows], self.needs[self._side(following), rows]
            ranks = self._rule.choose(
                self.pile[rows], held[rows], needs[0], needs[1] * holds_cards, whims.take(rows, 1)
            )
            self.play(place, rows, ranks)

    def play(self, place: int, rows: Array, ranks: Array) -> None:
        moves = self.pile[rows] * ACTIONS + ranks
        points = self._rule.points.take(moves)
        self.turns[-1][:, rows] = ranks, points
        self.score(place, rows, points)
        self._held[place, rows] = LESS.take(self._held[place, rows] * ACTIONS + ranks)
        self.pile[rows], self._last[rows] = self._rule.step.take(moves), place
        self._restart(rows[self._rule.piles.counts[self.pile[rows]] == MAX_COUNT])

    def score(self, place: int, rows: Array, points: Array | int) -> None:
        side = self._side(place)
        self.needs[side, rows] = left = self.needs[side, rows] - points
        self.winner[rows[left <= 0]] = side

    def _go(self, place: int, rows: Array) -> None:
        """The turn has come back to the last player, so nobody can play."""
        self._restart(rows)
        if self._view.stinkhole:
            rows = rows[self.needs[self._side(place), rows] > GO]
        self.turns[-1][1, rows] = GO
        self.score(place, rows, GO)

    def _restart(self, rows: Array) -> None:
        self.pile[rows], self._last[rows] = self._rule.piles.empty, NOBODY

    def _side(self, place: int) -> int:
        return (place - self._view.place) % len(self.needs)
