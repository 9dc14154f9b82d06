"""The pile of the play as a state machine, so that arrays can follow it by look-up."""

import numpy as np

from cribbage.engine.expert.piles import ILLEGAL, Piles
from cribbage.rules.cards import SUITLESS, Cards, count_of
from cribbage.rules.scoring import MAX_COUNT, fits, pile_parts, total

_REFUSED = (ILLEGAL, 0)


def _live_tail(pile: Cards) -> Cards:
    """The last cards of `pile` that could still be part of a pair or a run."""
    room = MAX_COUNT - count_of(pile)
    for start in range(len(pile)):
        ranks = {card.rank for card in pile[start:]}
        gaps = (SUITLESS[rank] for rank in range(min(ranks), max(ranks)) if rank not in ranks)
        if len(ranks) == 1 or (len(ranks) == len(pile) - start and count_of(gaps) <= room):
            return pile[start:]
    return ()


def pile_machine(start: Cards = ()) -> Piles:
    """The start is the last state, and 31 leads back to it. Piles that behave alike are one."""
    states: dict[tuple[int, tuple[tuple[int, int], ...]], int] = {}
    known: dict[tuple[int, Cards], int] = {}

    def visit(pile: Cards) -> int:
        key = count_of(pile), _live_tail(pile)
        if key not in known:
            row = tuple(
                (visit((*pile, card)), _pegs((*pile, card))) if fits(card, pile) else _REFUSED
                for card in SUITLESS
            )
            known[key] = states.setdefault((key[0], row), len(states))
        return known[key]

    visit(start)
    counts = np.array([count for count, _ in states], np.int8)
    rows = np.array([(*row, (state, 0), _REFUSED) for (_, row), state in states.items()], np.int32)
    step, points = rows[:, :, 0], rows[:, :, 1].astype(np.int8)
    step[step == counts.argmax()] = len(step) - 1
    return Piles(step, points, counts)


def _pegs(pile: Cards) -> int:
    # Five of a rank cannot be dealt, and one pile stands here for all with the same tail.
    return min(total(pile_parts(pile)), 14)
