"""The end of the play, from when one player holds two cards and the other one or none.

The player with two cards is the chooser. The only choice left is which of them to play first, and
the rest is forced. So all that follows is one table, by the other player's card, the chooser's
option and the chooser's hand. Option 0 plays the lower card first, and option 1 the higher.

Hands are known by their numbers, as `hands` explains. A player's *need* is the points that they
lack to win, and *pone* is the player who led. A *position* is the state of the play together with
the cards that each player has played.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.holdings import PASS, RANK_COUNT
from cribbage.engine.expert.piles import Piles, PublicState
from cribbage.engine.generate.solver.compiling import compiled_inner
from cribbage.engine.generate.solver.deal import Deal
from cribbage.engine.generate.solver.hands import COPIES, DEALER, PONE, TWO_CARDS, WITH_CARD
from cribbage.engine.generate.solver.play_state import (
    NO_CARD,
    PlayState,
    after,
    fits,
    is_pile_empty,
    is_won,
)

OPTIONS = 2
HANDS = len(TWO_CARDS)
PADDED_HANDS = 96
"""The 91 hands of two cards, padded to a length that the processor's vectors divide."""
ROW_LENGTH = OPTIONS * PADDED_HANDS
"""A row has an entry for each hand's option 0, and then one for each hand's option 1."""
CERTAIN = 1023
"""A table's figure for a sure win. Times the 64 ways to draw three cards, it fits in 16 bits."""


class Finish(NamedTuple):
    """How the play ends."""

    pone_needs: int
    dealer_needs: int
    saw_every_card: bool
    """Whether the other player had no card left when the chooser chose."""


@compiled_inner
def play_out(
    piles: Piles, state: PlayState, chooser: int, first: int, second: int, other_card: int
) -> Finish:
    """Play the last three cards, and return how the play ends.

    The chooser plays `first` before `second`, unless only `second` fits. Each card becomes NO_CARD
    once it is played, and the other player's may be so from the start.
    """
    saw_every_card = False
    while not is_won(state):
        if first == NO_CARD and other_card == NO_CARD and is_pile_empty(piles, state):
            break
        action = PASS
        if state.place != chooser:
            if fits(piles, state, other_card):
                action = other_card
                other_card = NO_CARD
        elif fits(piles, state, first):
            if second != NO_CARD:
                saw_every_card = other_card == NO_CARD
            action = first
            first = second
            second = NO_CARD
        elif fits(piles, state, second):
            action = second
            second = NO_CARD
        state = after(piles, state, action)
    return Finish(max(state.pone_needs, 0), max(state.dealer_needs, 0), saw_every_card)


def payoff_tables(
    piles: Piles, deal: Deal, public: PublicState, played: Array, unseen: Array
) -> Array:
    """Return the table of each position, by [position, other card, option and hand].

    An entry is pone's chance of winning, out of CERTAIN, times the ways to draw those cards from
    `unseen[position]`. If the other player has no card, only the first row is used.
    `played[place, position]` is the hand made of the cards that each player has played.
    """
    deal = deal._replace(pone_wins=np.rint(CERTAIN * deal.pone_wins).astype(np.uint16))
    tables = np.zeros((len(unseen), RANK_COUNT, ROW_LENGTH), np.uint16)
    # This room is filled afresh for each state of the play.
    finishes = _Finishes(*np.zeros((3, RANK_COUNT, OPTIONS, HANDS), np.uint8))

    # Positions that differ only in the cards already played end alike, so they are taken together.
    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    follows_pass = public.actions[0] == PASS
    keys = np.column_stack(
        [*public.cards_left, public.place, public.pile, follows_pass, *public.needs]
    )
    for position, key in enumerate(keys.tolist()):
        alike[tuple(key)].append(position)

    for (pone_cards, dealer_cards, place, pile, passed, *needs), positions in alike.items():
        state = PlayState(place, pile, bool(passed), *needs)
        chooser = PONE if pone_cards == 2 else DEALER
        other_has_card = min(pone_cards, dealer_cards) == 1
        _play_out_all(finishes, piles, state, chooser, other_has_card)
        _fill(tables, np.array(positions), finishes, deal, chooser, other_has_card, played, unseen)
    return tables


class _Finishes(NamedTuple):
    """Every `Finish` from one state of the play. Each array is by [other card, option, hand]."""

    pone_needs: Array
    dealer_needs: Array
    saw_every_card: Array


@compiled_inner
def _play_out_all(
    finishes: _Finishes, piles: Piles, state: PlayState, chooser: int, other_has_card: bool
) -> None:
    """Fill in `finishes`, by playing out every pair of hands from that state."""
    for row in range(RANK_COUNT if other_has_card else 1):
        other_card = row if other_has_card else NO_CARD
        for option in range(OPTIONS):
            for hand in range(HANDS):
                first = TWO_CARDS[hand, option]
                second = TWO_CARDS[hand, 1 - option]
                finish = play_out(piles, state, chooser, first, second, other_card)
                finishes.pone_needs[row, option, hand] = finish.pone_needs
                finishes.dealer_needs[row, option, hand] = finish.dealer_needs
                finishes.saw_every_card[row, option, hand] = finish.saw_every_card


@compiled_inner
def _fill(
    tables: Array,
    positions: Array,
    finishes: _Finishes,
    deal: Deal,
    chooser: int,
    other_has_card: bool,
    played: Array,
    unseen: Array,
) -> None:
    """Fill in the tables of some positions, from how each play ends and what the hands count.

    `played[place, position]` is the hand that each has played, and `unseen[position, rank]` counts
    the cards still hidden. Each entry is a payoff times the `ways` to draw those cards in order.
    `WITH_CARD[size, rank, hand]` adds a card to a hand of that size, and `COPIES[size, hand, rank]`
    counts the hand's cards of a rank.
    """
    other = 1 - chooser
    for position in positions:
        for hand in range(HANDS):
            low = TWO_CARDS[hand, 0]
            high = TWO_CARDS[hand, 1]
            # The chooser's whole keep is the two cards played, with these two added.
            keep = WITH_CARD[3, high, WITH_CARD[2, low, played[chooser, position]]]
            chooser_points = deal.points[chooser, keep]
            highs_left = unseen[position, high] - 1 if low == high else unseen[position, high]
            hand_ways = unseen[position, low] * max(highs_left, 0)

            # Each row is one rank that the other player's last card may have.
            for row in range(RANK_COUNT if other_has_card else 1):
                other_keep = played[other, position]
                ways = hand_ways
                if other_has_card:
                    other_keep = WITH_CARD[3, row, other_keep]
                    ways *= max(unseen[position, row] - COPIES[2, hand, row], 0)
                other_points = deal.points[other, other_keep]
                low_first, high_first = _payoffs(
                    finishes, deal.pone_wins, row, hand, chooser, chooser_points, other_points
                )
                # A row has every hand with its low card first, and then with its high card first.
                tables[position, row, hand] = ways * low_first
                tables[position, row, PADDED_HANDS + hand] = ways * high_first


@compiled_inner
def _payoffs(
    finishes: _Finishes,
    pone_wins: Array,
    row: int,
    hand: int,
    chooser: int,
    chooser_points: int,
    other_points: int,
) -> tuple[int, int]:
    """Return pone's chance of winning if the chooser plays the lower card first, and if the higher.

    The `row` is the other player's card. The points are what each player's keep will count.
    """
    pone_points = chooser_points if chooser == PONE else other_points
    dealer_points = other_points if chooser == PONE else chooser_points
    pone_needs, dealer_needs, saw_every_card = finishes
    low_first = pone_wins[
        pone_needs[row, 0, hand], dealer_needs[row, 0, hand], pone_points, dealer_points
    ]
    high_first = pone_wins[
        pone_needs[row, 1, hand], dealer_needs[row, 1, hand], pone_points, dealer_points
    ]
    if not saw_every_card[row, 1, hand]:
        return low_first, high_first
    # With every card in sight, the chooser simply takes the better option.
    best = max(low_first, high_first) if chooser == PONE else min(low_first, high_first)
    return best, best
