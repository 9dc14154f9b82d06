"""The rules of the play as state machines, so that arrays can follow them by look-up."""

from collections.abc import Hashable
from functools import cache
from math import comb

import numpy as np

from cribbage.engine.expert.holdings import ACTIONS, PASS, RANK_COUNT, Array
from cribbage.engine.expert.piles import ILLEGAL, OVER
from cribbage.rules.cards import SUITLESS, Cards, count_of
from cribbage.rules.scoring import GO, HAND_SIZE, MAX_COUNT, fits, pile_parts, total

Row = tuple[tuple[int, int], ...]
"""For each action, the next state and the points pegged."""
_REFUSED = (ILLEGAL, 0)


class _States:
    """Numbers states, merging those that behave alike."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[Hashable, Row], int] = {}

    def number(self, label: Hashable, row: Row) -> int:
        return self.numbers.setdefault((label, row), len(self.numbers))

    def arrays(self) -> tuple[Array, Array]:
        rows = np.array([row for _, row in self.numbers])
        return rows[:, :, 0].astype(np.int32), rows[:, :, 1].astype(np.int8)


def _live_tail(pile: Cards) -> Cards:
    """The last cards of `pile` that could still be part of a pair or a run."""
    room = MAX_COUNT - count_of(pile)
    for start in range(len(pile)):
        ranks = {card.rank for card in pile[start:]}
        gaps = (SUITLESS[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks)
        if len(ranks) == 1 or (len(ranks) == len(pile) - start and count_of(gaps) <= room):
            return pile[start:]
    return ()


def pile_machine(start: Cards = ()) -> tuple[Array, Array, Array]:
    """Steps and points by [pile, rank], and each pile's count. The start is the last."""
    states = _States()
    known: dict[tuple[int, Cards], int] = {}
    counts: dict[int, int] = {}

    def visit(pile: Cards) -> int:
        count = count_of(pile)
        key = (count, _live_tail(pile))
        if key not in known:
            row = tuple(
                (visit((*pile, card)), _pegs((*pile, card))) if fits(card, pile) else _REFUSED
                for card in SUITLESS
            )
            known[key] = states.number(count, row)
            counts[known[key]] = count
        return known[key]

    visit(start)
    return *states.arrays(), np.array(list(counts.values()), np.int8)


def _pegs(pile: Cards) -> int:
    # Five of a rank cannot be dealt, and one pile stands here for all with the same tail.
    return min(total(pile_parts(pile)), 14)


def position_machine(step: Array, points: Array, counts: Array) -> tuple[Array, Array, Array]:
    """Steps and points by [position, action] for two players, and each position's first slot.

    The last position is the opening lead, and one more first slot marks the end of the slots.
    """
    pile_step, pile_points, empty = step.tolist(), points.tolist(), len(step) - 1
    states = _States()
    slots: dict[int, int] = {OVER: 1}
    states.number(None, tuple((OVER, 0) if a == PASS else _REFUSED for a in range(ACTIONS)))

    @cache
    def visit(pile: int, mine: int, theirs: int, i_passed: bool, they_passed: bool) -> int:
        if pile == empty and not mine and not theirs:
            return OVER
        row = [_REFUSED] * ACTIONS
        for rank in range(RANK_COUNT if mine and not i_passed else 0):
            after = pile_step[pile][rank]
            if after != ILLEGAL:
                restarts = counts[after] == MAX_COUNT
                passed = they_passed and not restarts
                position = visit(empty if restarts else after, theirs, mine - 1, passed, False)
                row[rank] = (position, pile_points[pile][rank])
        if not mine or ILLEGAL in pile_step[pile]:
            if they_passed and pile != empty:
                row[PASS] = (visit(empty, theirs, mine, False, False), GO)
            else:
                row[PASS] = (visit(pile, theirs, mine, False, True), 0)
        number = states.number((mine, theirs), tuple(row))
        # A position that follows a pass was nobody's choice, so it needs no slots.
        needed = 0 if they_passed else comb(RANK_COUNT - 1 + theirs, theirs)
        slots[number] = max(needed, slots.get(number, 0))
        return number

    visit(empty, HAND_SIZE, HAND_SIZE, False, False)
    return *states.arrays(), np.cumsum([0, *slots.values()]).astype(np.int32)
