"""The rules of the play, for many deals at once. A test holds them to `rules.pegging`.

The turn goes strictly round the table, because a player who cannot play takes the action PASS.
Sides are counted from the dealer's left. Self-play runs this too, so no array is changed in place.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, CHOICES, LESS, PASS, Array, library
from cribbage.rules.scoring import GO, HAND_SIZE

ILLEGAL = -1


class Piles(NamedTuple):
    """The pile as a state machine, by [pile, action]. The empty pile is the last state."""

    step: Array
    points: Array
    counts: Array

    @property
    def empty(self) -> int:
        return len(self.step) - 1

    def actions(self, pile: Array, held: Array) -> tuple[Array, Array]:
        """By [column, row]: an action, and whether it is legal. With no card to play, it passes."""
        actions = CHOICES.take(held, axis=1)
        legal = self.step.take(pile * ACTIONS + actions) != ILLEGAL
        actions[0], legal[0] = np.where(legal[0], actions[0], PASS), True
        return actions, legal


class Hands(NamedTuple):
    """In several deals, or as they may be in one. The last axis is the deal."""

    held: Array
    points: Array
    """What each will count."""

    def take(self, rows: Array) -> "Hands":
        return Hands(self.held.take(rows, axis=-1), self.points.take(rows, axis=-1))

    def after(self, action: Array | int) -> "Hands":
        move = self.held * ACTIONS + action
        return Hands(library(move).take(LESS, move), self.points)


class Public(NamedTuple):
    """What the whole table sees. The last axis of each array is the deal."""

    place: Array
    """Who acts next."""
    pile: Array
    needs: Array
    """By side."""
    cards_left: Array
    """By place."""
    starter: Array
    actions: Array
    """The last few, with the latest first."""

    @classmethod
    def at_the_lead(cls, piles: Piles, players: int, needs: Array, starter: Array) -> "Public":
        xp, zeros = library(starter), 0 * starter
        cards = xp.full((players, len(zeros)), HAND_SIZE, "int8")
        actions = xp.full((remembered(players), len(zeros)), -1, "int8")
        return cls(zeros, zeros + piles.empty, needs, cards, starter, actions)

    def take(self, deals: Array) -> "Public":
        return Public(*(array.take(deals, axis=-1) for array in self))

    def is_over(self, piles: Piles) -> Array:
        is_played_out = (self.cards_left == 0).all(axis=0) & (self.pile == piles.empty)
        is_over: Array = is_played_out | (self.needs <= 0).any(axis=0)
        return is_over

    def after(self, piles: Piles, action: Array, stinkhole: bool = False) -> "Public":
        """The go is pegged once everyone has passed, and so by whoever played last."""
        xp, move, players = library(action), self.pile * ACTIONS + action, len(self.cards_left)
        actions = xp.concatenate([action[None].astype("int8"), self.actions[:-1]])
        is_go = (actions[:players] == PASS).all(axis=0) & (self.pile != piles.empty)
        scores = xp.arange(len(self.needs))[:, None] == self.place % len(self.needs)
        pegs_go = is_go & (self.needs > GO * stinkhole)
        needs = self.needs - scores * (piles.points.take(move) + GO * pegs_go)
        pile = xp.where(is_go | (needs <= 0).any(axis=0), piles.empty, piles.step.take(move))
        cards = self.cards_left - ((xp.arange(players)[:, None] == self.place) & (action != PASS))
        return Public((self.place + 1) % players, pile, needs, cards, self.starter, actions)


def remembered(players: int) -> int:
    """Actions. At two seats, a choice hardly ever comes later than that."""
    return 6 + 2 * players


def own_first(in_order: Array, place: Array | int) -> Array:
    """[side or place, deal], counted round from that place's own."""
    xp, size = library(in_order), len(in_order)
    turned: Array = xp.take_along_axis(in_order, (place + xp.arange(size)[:, None]) % size, axis=0)
    return turned
