"""The table of winning chances, worked back from the end over a large sample of deals."""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import Array, number_of
from cribbage.engine.expert.policy import Policy
from cribbage.engine.expert.two_players.outlook import GOAL
from cribbage.engine.expert.two_players.rollout import FAR, PEGS, Manner, play_out
from cribbage.engine.generate.dealing import counted, flush_worth, rank_of, shuffled
from cribbage.engine.generate.score_chances import Scored
from cribbage.rules.cards import JACK
from cribbage.rules.scoring import HEELS

_KEPT = np.array(list(combinations(range(6), 4)))
_THROWN = np.array([[at for at in range(6) if at not in kept] for kept in _KEPT])
_MOST = 80


class Deals(NamedTuple):
    keeps: Array
    """[role, deal]"""
    starter: Array
    """Its rank."""
    pone_show: Array
    dealer_show: Array
    """Hand and crib together."""


def sample_deals(random: np.random.Generator, worth: Array, deals: int) -> Deals:
    """Deal real cards, and discard by `worth[role, keep, throw]` and flushes."""
    cards = shuffled(random, deals)
    starter, every = cards[:, 12], np.arange(deals)
    hands, crib = [], []
    for role in range(2):
        six = cards[:, 6 * role : 6 * role + 6]
        kept, thrown = six[:, _KEPT], six[:, _THROWN]
        value = worth[role, number_of(rank_of(kept)), number_of(rank_of(thrown))] + flush_worth(
            kept
        )
        best = value.argmax(axis=1)
        hands.append(kept[every, best])
        crib.append(thrown[every, best])
    return Deals(
        number_of(rank_of(np.stack(hands))),
        rank_of(starter),
        counted(hands[0], starter),
        counted(hands[1], starter) + counted(np.hstack(crib), starter, crib=True),
    )


def _outcomes(policy: Policy, deals: Deals, count: int, needs: tuple[int, int]) -> Array:
    """[pone's points, dealer's points, dealer's heels and pegging]: chances for one deal.

    Half of the deals are played out from each side, because `play_out` favours its own.
    """
    chances = np.zeros(_MOST * _MOST * PEGS * 2)
    for role in range(2):
        rows = np.arange(role, count, 2)
        ends = play_out(
            policy,
            policy.start,
            deals.keeps[role, rows],
            deals.keeps[1 - role, rows],
            np.ones(len(rows)),
            my_turn=not role,
            manner=Manner(needs=(needs[role], needs[1 - role])),
        )
        pone, dealer = (ends.theirs, ends.mine) if role else (ends.mine, ends.theirs)
        deal = rows[ends.origin]
        early = dealer + HEELS * (deals.starter[deal] == JACK)
        totals = (pone + deals.pone_show[deal], early + deals.dealer_show[deal], early)
        cell = np.ravel_multi_index(totals, (_MOST, _MOST, PEGS * 2), mode="clip")
        chances += np.bincount(cell, ends.weight, len(chances))
    return np.asarray(chances / chances.sum()).reshape(_MOST, _MOST, PEGS * 2)


def winning_chances(policy: Policy, deals: Deals) -> Array:
    """[pone's score, dealer's score]: pone's chance before the deal."""
    count = len(deals.starter)
    usual = _outcomes(policy, deals, count, (FAR, FAR))
    wins = np.zeros((GOAL, GOAL))
    # The dealer always scores, so each cell rests only on cells with a greater sum.
    for pone, dealer in sorted(product(range(GOAL), repeat=2), key=sum, reverse=True):
        needs = GOAL - pone, GOAL - dealer
        # When both can peg out, it matters who gets there first.
        race = max(needs) <= PEGS
        chances = _outcomes(policy, deals, count // 20, needs) if race else usual
        goes_on = chances[: needs[0], : needs[1]].sum(axis=2)
        later = wins.T[pone : pone + _MOST, dealer : dealer + _MOST]
        wins[pone, dealer] = (
            chances[needs[0] :, :, : needs[1]].sum() + (goes_on * (1 - later)).sum()
        )
    return wins


def scored_in_order(policy: Policy, deals: Deals, random: np.random.Generator) -> list[Scored]:
    """One end of the pegging for each deal, drawn by its chance, between heels and the shows."""
    count, pone, dealer = len(deals.starter), 0, 1
    ends = play_out(
        policy,
        policy.start,
        deals.keeps[pone],
        deals.keeps[dealer],
        np.ones(count),
        my_turn=True,
        manner=Manner(),
    )
    drawn = np.lexsort((random.standard_exponential(len(ends.weight)) / ends.weight, ends.origin))
    drawn = drawn[np.searchsorted(ends.origin[drawn], np.arange(count))]
    return [
        Scored(dealer, HEELS * (deals.starter == JACK) + ends.theirs[drawn]),
        Scored(pone, ends.mine[drawn] + deals.pone_show),
        Scored(dealer, deals.dealer_show),
    ]
