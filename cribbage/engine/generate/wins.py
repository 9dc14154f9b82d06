"""The table of winning chances, worked back from the end over a large sample of deals."""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from cribbage.engine.expert.holdings import Array, number_of
from cribbage.engine.expert.policy import Policy
from cribbage.engine.expert.rollout import FAR, PEGS, play_out
from cribbage.engine.expert.winning import GOAL
from cribbage.rules.cards import DECK, JACK
from cribbage.rules.scoring import HEELS, show_points

_KEPT = np.array(list(combinations(range(6), 4)))
_THROWN = np.array([[at for at in range(6) if at not in kept] for kept in _KEPT])
_FLUSH_WORTH = 4.2
_MOST = 80


class Deals(NamedTuple):
    keeps: Array
    """[role, deal]"""
    heels: Array
    pone_show: Array
    dealer_show: Array
    """Hand and crib together."""


def shuffled(random: np.random.Generator, deals: int) -> Array:
    """[deal, place]: cards, as places in DECK. So a card's rank is its quarter."""
    return random.permuted(np.tile(np.arange(len(DECK), dtype=np.int8), (deals, 1)), axis=1)


def flush_worth(kept: Array) -> Array:
    return np.asarray(_FLUSH_WORTH * (kept % 4 == kept[..., :1] % 4).all(axis=-1))


def counted(hands: Array, starters: Array, crib: bool = False) -> Array:
    """Each hand's show, by the rules."""
    pairs = zip(hands.tolist(), starters.tolist(), strict=True)
    return np.array([show_points([DECK[c] for c in hand], DECK[s], crib) for hand, s in pairs])


def sample_deals(random: np.random.Generator, worth: Array, deals: int) -> Deals:
    """Deal real cards, and discard by `worth[role, keep, throw]` and flushes."""
    cards = shuffled(random, deals)
    starter, every = cards[:, 12], np.arange(deals)
    hands, crib = [], []
    for role in range(2):
        six = cards[:, 6 * role : 6 * role + 6]
        kept, thrown = six[:, _KEPT], six[:, _THROWN]
        value = worth[role, number_of(kept // 4), number_of(thrown // 4)] + flush_worth(kept)
        best = value.argmax(axis=1)
        hands.append(kept[every, best])
        crib.append(thrown[every, best])
    return Deals(
        number_of(np.stack(hands) // 4),
        HEELS * (starter // 4 == JACK),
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
            needs=(needs[role], needs[1 - role]),
        )
        pone, dealer = (ends.theirs, ends.mine) if role else (ends.mine, ends.theirs)
        deal = rows[ends.origin]
        early = dealer + deals.heels[deal]
        totals = (pone + deals.pone_show[deal], early + deals.dealer_show[deal], early)
        cell = np.ravel_multi_index(totals, (_MOST, _MOST, PEGS * 2), mode="clip")
        chances += np.bincount(cell, ends.weight, len(chances))
    return np.asarray(chances / chances.sum()).reshape(_MOST, _MOST, PEGS * 2)


def winning_chances(policy: Policy, deals: Deals) -> Array:
    """[pone's score, dealer's score]: pone's chance before the deal."""
    count = len(deals.heels)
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
