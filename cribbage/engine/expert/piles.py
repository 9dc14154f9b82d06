"""The rules of the play, for many deals at once. A test holds them to `rules.pegging`.

An *action* is a rank played, or PASS for a player who cannot play, so the turn goes strictly round
the table. A *place* counts the seats from 0 on the dealer's left, and sides are counted from there
too. A side's *need* is the points that it lacks to win. A *holding* is the ranks in a hand, known
by its number. A table by [state, action] is read as one flat array, at `state * ACTION_COUNT +
action`, which is quicker. JAX runs this too, as `xp`, so arrays never change in place.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array, array_module
from cribbage.engine.expert.holdings import ACTION_COUNT, DISTINCT_RANKS, HOLDING_AFTER, PASS
from cribbage.rules.scoring import GO, HAND_SIZE

ILLEGAL = -1
NOT_YET = -1
"""It fills the list of recent actions until there have been enough of them."""


class Piles(NamedTuple):
    """Every pile of the play, as the states of one machine. The empty pile is the last state."""

    step: Array
    """[pile, action]: the pile after it, or ILLEGAL."""
    points: Array
    """[pile, action]: what the card pegs, without any go."""
    counts: Array
    """[pile]: its count."""

    @property
    def empty(self) -> int:
        """The state of the empty pile."""
        return len(self.step) - 1

    def actions(self, pile: Array, held: Array) -> tuple[Array, Array]:
        """Return what each row's holding may do on its pile: the actions, and which are legal.

        Both are by [column, row], with a column for each distinct rank held.
        """
        actions = DISTINCT_RANKS.take(held, axis=1)
        is_legal = self.step.take(pile * ACTION_COUNT + actions) != ILLEGAL
        # The first column is the lowest card. If even that does not fit, the player passes.
        actions[0] = np.where(is_legal[0], actions[0], PASS)
        is_legal[0] = True
        return actions, is_legal


class Hands(NamedTuple):
    """Hands in several deals, or as they may be in one. The last axis of each array is the deal."""

    held: Array
    """The holding that is still to be played."""
    points: Array
    """What the whole hand will count in the show."""

    def take(self, deals: Array) -> "Hands":
        """Return the hands of those deals only."""
        return Hands(self.held.take(deals, axis=-1), self.points.take(deals, axis=-1))

    def after(self, action: Array | int) -> "Hands":
        """Return the hands once each has taken that action."""
        move = self.held * ACTION_COUNT + action
        return Hands(array_module(move).take(HOLDING_AFTER, move), self.points)


class PublicState(NamedTuple):
    """What the whole table sees of the play. The last axis of each array is the deal."""

    place: Array
    """The player who acts next."""
    pile: Array
    """A state of `Piles`."""
    needs: Array
    """[side, deal]"""
    cards_left: Array
    """[place, deal]"""
    starter: Array
    """Its rank."""
    actions: Array
    """[turns ago, deal]: the last few actions, with the latest first."""

    @classmethod
    def at_the_lead(cls, piles: Piles, players: int, needs: Array, starter: Array) -> "PublicState":
        """Return the state of each deal before its first card is played."""
        xp = array_module(starter)
        deals = len(starter)
        return cls(
            place=xp.zeros_like(starter),
            pile=xp.full_like(starter, piles.empty),
            needs=needs,
            cards_left=xp.full((players, deals), HAND_SIZE, "int8"),
            starter=starter,
            actions=xp.full((_actions_remembered(players), deals), NOT_YET, "int8"),
        )

    @property
    def players(self) -> int:
        """How many are at the table."""
        return len(self.cards_left)

    def take(self, deals: Array) -> "PublicState":
        """Return the states of those deals only."""
        return PublicState(*(array.take(deals, axis=-1) for array in self))

    def is_over(self, piles: Piles) -> Array:
        """Return whether each play has ended, by its last go or by someone pegging out."""
        is_played_out = (self.cards_left == 0).all(axis=0) & (self.pile == piles.empty)
        is_over: Array = is_played_out | (self.needs <= 0).any(axis=0)
        return is_over

    def after(self, piles: Piles, action: Array, stinkhole: bool = False) -> "PublicState":
        """Return the state of each deal once the player whose turn it is has taken its action."""
        xp = array_module(action)
        move = self.pile * ACTION_COUNT + action
        actions = xp.concatenate([action[None].astype("int8"), self.actions[:-1]])

        # The go is pegged once everyone has passed, and so by whoever played last.
        is_go = (actions[: self.players] == PASS).all(axis=0) & (self.pile != piles.empty)
        # Under the stinkhole rule, a side that needs 1 may not go out on a go.
        least_need_for_a_go = 2 if stinkhole else 1
        go_points = xp.where(is_go & (self.needs >= least_need_for_a_go), GO, 0)
        sides = len(self.needs)
        is_acting_side = xp.arange(sides)[:, None] == self.place % sides
        needs = self.needs - is_acting_side * (piles.points.take(move) + go_points)

        is_won = (needs <= 0).any(axis=0)
        plays_a_card = (xp.arange(self.players)[:, None] == self.place) & (action != PASS)
        return PublicState(
            place=(self.place + 1) % self.players,
            pile=xp.where(is_go | is_won, piles.empty, piles.step.take(move)),
            needs=needs,
            cards_left=self.cards_left - plays_a_card,
            starter=self.starter,
            actions=actions,
        )


def _actions_remembered(players: int) -> int:
    """Return how many actions the model is shown. At two seats, few choices come later."""
    return 6 + 2 * players


def own_first(in_order: Array, place: Array | int) -> Array:
    """Return `in_order[side or place, deal]` turned round, so that the place's own row is first."""
    xp = array_module(in_order)
    size = len(in_order)
    rows = (place + xp.arange(size)[:, None]) % size
    turned: Array = xp.take_along_axis(in_order, rows, axis=0)
    return turned
