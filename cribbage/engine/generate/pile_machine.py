"""The pile of the play as a state machine, so that arrays can follow it by look-up.

A *state* is the number of a pile. An *action* is a rank played, PASS, or NO_ACTION, which only
pads.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.piles import ILLEGAL, Piles
from cribbage.rules.cards import SUITLESS, Card, Cards, count_of
from cribbage.rules.scoring import MAX_COUNT, fits, pile_parts, total

_MOST_PEGGED = 14
"""Four of a rank that make 31. One pile stands for all with the same tail, so a fifth card of a
rank can come up here, though it cannot be dealt."""


class _Step(NamedTuple):
    """What one action does to a pile."""

    state: int
    points: int


_REFUSED = _Step(ILLEGAL, 0)


def _live_tail(pile: Cards) -> Cards:
    """Return the last cards of `pile` that could still be part of a pair or a run.

    They are the longest tail that is all of one rank, or whose ranks all differ and have gaps that
    could be filled without passing 31.
    """
    room = MAX_COUNT - count_of(pile)
    for start in range(len(pile)):
        ranks = {card.rank for card in pile[start:]}
        gaps = (SUITLESS[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks)
        is_one_rank = len(ranks) == 1
        is_all_different = len(ranks) == len(pile) - start
        if is_one_rank or (is_all_different and count_of(gaps) <= room):
            return pile[start:]
    return ()


def pile_machine(start: Cards = ()) -> Piles:
    """Return every pile that can follow `start`, as numbered states with the steps between them.

    Piles with the same count, on which every card does the same, are one state. `start` has the
    last number, and a count of 31 leads back to it.
    """
    states: dict[tuple[int, tuple[_Step, ...]], int] = {}
    state_by_tail: dict[tuple[int, Cards], int] = {}

    def state_of(pile: Cards) -> int:
        """Return a pile's state, first numbering every pile that can follow it."""
        count = count_of(pile)
        key = (count, _live_tail(pile))  # Only those last cards can be part of a pair or a run.
        if key not in state_by_tail:
            steps = tuple(step(pile, card) for card in SUITLESS)
            # A pile that behaves as an earlier one does gets its number, and any other the next.
            state_by_tail[key] = states.setdefault((count, steps), len(states))
        return state_by_tail[key]

    def step(pile: Cards, card: Card) -> _Step:
        """Return the state that a card leads to and what it pegs, or _REFUSED if it won't fit."""
        if not fits(card, pile):
            return _REFUSED
        longer = (*pile, card)
        return _Step(state_of(longer), min(total(pile_parts(longer)), _MOST_PEGGED))

    state_of(start)
    counts = np.array([count for count, _ in states], np.int8)
    # After the ranks come PASS, which leaves the pile as it is, and NO_ACTION.
    rows = [(*steps, _Step(state, 0), _REFUSED) for (_, steps), state in states.items()]
    next_state, points = np.moveaxis(np.array(rows, np.int32), -1, 0)
    # A count of 31 starts the pile again. `start` was numbered last, after all that follow it.
    thirty_one = counts.argmax()  # No card fits on any pile of 31, so they are all one state.
    next_state[next_state == thirty_one] = len(states) - 1
    return Piles(next_state, points.astype(np.int8), counts)
