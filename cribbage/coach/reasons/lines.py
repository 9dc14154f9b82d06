"""The ways in which the play may go on after a card, to find where its later points come from.

At two seats they are the expert's own. At a larger table the expert has no lines to show, so hidden
cards are dealt at random and every seat plays as the normal level does.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from cribbage.coach.reasons import tells
from cribbage.coach.reasons.scorings import Lines, Step
from cribbage.engine import odds
from cribbage.engine.expert.engine import expert
from cribbage.engine.expert.holdings import ACTIONS, PASS, RANK_COUNT, Array, holding
from cribbage.engine.expert.policy import ILLEGAL
from cribbage.engine.expert.two_players import beliefs, rollout
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.working import Working
from cribbage.rules.cards import SUITLESS
from cribbage.rules.scoring import HAND_SIZE
from cribbage.rules.seats import PLAYER_COUNTS
from cribbage.rules.view import View

_GRAIN = 1 / 500
_MOST_LEAN = 0.9
"""At 1, one side's points would count for nothing, and so would a card's being illegal."""
_DEALS = 300
"""At a larger table. Both cards meet the same deals, so their difference is good to about 3%."""
_VALUES = np.array([card.value for card in SUITLESS])
_A_RANK_HELD = 0.15
"""About how often the next player has a given rank, less what a reply gives back."""
_HIGH_CARD = 0.02
"""Between equals, a player spends the high card."""


_STEP_SHAPE = (max(PLAYER_COUNTS), ACTIONS, 2)
_STEPS = [
    None if rank >= PASS else Step(seat, SUITLESS[rank], bool(pegs))
    for seat, rank, pegs in np.ndindex(_STEP_SHAPE)
]
"""Made once, since a hint has thousands of steps to look up."""


def after(view: View, option: Working) -> Lines:
    lines: Lines = defaultdict(float)
    played = _by_the_expert(view, option) if view.players == 2 else _at_random(view, option)
    numbers = np.ravel_multi_index((played.seats, played.ranks, played.points > 0), _STEP_SHAPE)
    for weight, turns in zip(played.weight.tolist(), numbers.T.tolist(), strict=True):
        lines[tuple(step for number in turns if (step := _STEPS[number]))] += weight
    return lines


class _Played(NamedTuple):
    weight: Array
    """[deal]"""
    seats: Array
    ranks: Array
    points: Array
    """These three are by [turn, deal]."""


def _by_the_expert(view: View, option: Working) -> _Played:
    tables, opponent = expert().tables, OpponentModel()
    if not view.starter:  # The play hardly depends on it, and a high card least.
        view = replace(view, starter=odds.unseen(view.seen)[-1])
    belief = beliefs.infer(tables, opponent, view)
    keeps, weight = rollout.thin(belief.weight, _GRAIN)
    ours, theirs = option.point_worth.our_pegging, -option.point_worth.their_pegging
    lean = (ours - theirs) / (abs(ours) + abs(theirs)) if ours or theirs else 0.0
    lean = min(max(lean, -_MOST_LEAN), _MOST_LEAN)
    needs = view.needs(view.seat), view.needs(1 - view.seat)
    ends = rollout.play_out(
        tables.policy,
        belief.position,
        np.full(len(keeps), holding(view.hand)),
        belief.held[keeps],
        weight,
        my_turn=belief.my_turn,
        first=np.full(len(keeps), option.rating.cards[0].rank),
        manner=rollout.Manner(
            (lean, -lean), needs, view.stinkhole, opponent.temperature, _GRAIN, record=True
        ),
    )
    seats = (view.seat + np.indices(ends.actions.shape)[0]) % 2
    return _Played(ends.weight / ends.weight.sum(), seats, ends.actions, ends.points)


def _at_random(view: View, option: Working) -> _Played:
    piles, deals, held = expert().tables.piles, np.arange(_DEALS), _hands(view)
    start = piles.empty
    for card in view.pile:
        start = piles.step[start, card.rank]
    pile, seat = np.full(_DEALS, start), np.full(_DEALS, view.seat)
    rank = np.full(_DEALS, option.rating.cards[0].rank)
    turns = []
    while True:
        turns.append((seat, rank, piles.points[pile, rank]))
        held[deals, seat, rank] -= 1
        if not held.any():
            return _Played(np.full(_DEALS, 1 / _DEALS), *np.stack(turns, axis=1))
        pile = piles.step[pile, rank]
        goes_on = (held.any(axis=1) & piles.fitting(pile)).any(axis=1)
        pile = np.where(goes_on, pile, piles.empty)
        playable = (held > 0) & piles.fitting(pile)[:, None]
        in_turn = (seat[:, None] + 1 + np.arange(view.players)) % view.players
        can_play = playable[deals[:, None], in_turn].sum(axis=2) > 0
        seat = in_turn[deals, can_play.argmax(axis=1)]
        distinct, which = np.unique(pile, return_inverse=True)
        following = piles.step[distinct]
        offered = (piles.points[following] * (piles.step[following] != ILLEGAL)).sum(axis=2)
        worth = piles.points[distinct] - _A_RANK_HELD * offered + _HIGH_CARD * _VALUES
        rank = np.where(playable[deals, seat], worth[which], -np.inf).argmax(axis=1)


def _hands(view: View) -> Array:
    """[deal, seat, rank]. A seat that could not play is dealt no card that would have fitted."""
    hidden = np.array([card.rank for card in odds.unseen(view.seen)])
    order = np.random.default_rng(0).random((_DEALS, len(hidden)))
    held, deals = np.zeros((_DEALS, view.players, RANK_COUNT), int), np.arange(_DEALS)
    for card in view.hand:
        held[:, view.seat, card.rank] += 1
    for seat in range(view.players):
        if seat != view.seat:
            too_low = _VALUES[hidden] < tells.lowest_value(view, seat)
            for _ in range(HAND_SIZE - len(view.played_by(seat))):
                drawn = (order + too_low).argmin(axis=1)
                held[deals, seat, hidden[drawn]] += 1
                order[deals, drawn] = np.inf
    return held
