"""The rules of the play at two seats, one action at a time, for compiled loops.

It follows `PublicState.after`, which does the same for arrays, and a test holds both to the rules.

An *action* is a rank played, or PASS. A *place* is 0 for pone and 1 for the dealer, and a player's
*need* is the points that they lack to win. `Piles` has the next pile and the points by [pile,
action].
"""

from typing import NamedTuple

from cribbage.engine.expert.holdings import PASS
from cribbage.engine.expert.piles import ILLEGAL, Piles
from cribbage.engine.generate.solver.compiling import compiled_inner
from cribbage.engine.generate.solver.hands import PONE
from cribbage.rules.scoring import GO

NO_CARD = PASS
"""Stands for a card that has been played. To play it is to pass."""


class PlayState(NamedTuple):
    """Where the play stands, apart from the cards that are held."""

    place: int
    """The player who acts next."""
    pile: int
    """A state of `Piles`."""
    follows_pass: bool
    """Whether the last action was a pass."""
    pone_needs: int
    dealer_needs: int


@compiled_inner
def at_the_lead(piles: Piles, needs: tuple[int, int]) -> PlayState:
    """Return the state before the first card, given what pone and the dealer need to win."""
    pone_needs, dealer_needs = needs
    return PlayState(
        place=PONE,
        pile=len(piles.step) - 1,  # The empty pile is the last state.
        follows_pass=False,
        pone_needs=pone_needs,
        dealer_needs=dealer_needs,
    )


@compiled_inner
def fits(piles: Piles, state: PlayState, rank: int) -> bool:
    """Return whether a card of that rank can be played now. NO_CARD never can."""
    return bool(rank != NO_CARD and piles.step[state.pile, rank] != ILLEGAL)


@compiled_inner
def is_won(state: PlayState) -> bool:
    """Return whether either player has pegged out."""
    return state.pone_needs <= 0 or state.dealer_needs <= 0


@compiled_inner
def is_pile_empty(piles: Piles, state: PlayState) -> bool:
    """Return whether the count is 0."""
    return state.pile == len(piles.step) - 1


@compiled_inner
def after(piles: Piles, state: PlayState, action: int) -> PlayState:
    """Return the state once the player whose turn it is has played that rank, or passed."""
    pile = int(piles.step[state.pile, action])
    points = int(piles.points[state.pile, action])
    # The second of two passes in a row is by whoever played last, and so earns the go.
    if action == PASS and state.follows_pass and not is_pile_empty(piles, state):
        pile = len(piles.step) - 1
        points = GO
    pone_needs = state.pone_needs
    dealer_needs = state.dealer_needs
    if state.place == PONE:
        pone_needs -= points
    else:
        dealer_needs -= points
    return PlayState(1 - state.place, pile, action == PASS, pone_needs, dealer_needs)
