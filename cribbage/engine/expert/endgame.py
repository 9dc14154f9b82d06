"""Brings the solved deals to bear on the expert's ratings, near the end of a game of two.

A search against any one opponent finds gaps between cards wherever that opponent is a little
unbalanced. The network of solved chances has no such bias, but it is rougher, and it knows nothing
of the seat's own discard or of the suits. This module makes one verdict of the two.

A *win* is a chance of winning the game, and a card's *cost* is the best win less its own. A side's
*need* is the points that it lacks to win, and `needs` are those of pone and then the dealer. A
*keep* is the four cards that a player kept.
"""

import numpy as np

from cribbage.engine.expert import solved_chances
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.holdings import DISTINCT_RANKS, NO_ACTION, holding_of
from cribbage.engine.expert.piles import Hands, PublicState
from cribbage.engine.expert.solved_chances import GREATEST_NEED, Positions
from cribbage.rules.scoring import show_points
from cribbage.rules.view import View

_WHOLLY_SOLVED = 18
"""Up to this need the solutions count in full. Their share then falls, so no verdict jumps."""
_NETWORK_SHARES = {4: 0.6, 3: 0.4, 2: 0.2, 1: 0.0}
"""By the cards that the seat holds. The fewer are left, the more exact the search is."""
_DOUBT = 0.25
"""This share of the gap between the two costs of a card is taken off its cost."""
_EQUALLY_GOOD = 0.005
"""A smaller cost is within the error of both, so the card is called as good as the best."""
_TIE_BREAK = 0.002
"""A trace of the search's own cost is kept. It is too little to show, but of equally good cards it
puts first the one that does most against an opponent who is not quite perfect."""
_NEARLY_SURE = 1e-6


def solved_share(data: ExpertData, view: View, needs: Array) -> float:
    """Return how much the solutions count, from 0 to 1, in a deal whose play starts at those needs.

    They do not count under the stinkhole rule, which they know nothing of. A side that is this near
    the end can always land on 120, and then the rule may decide the game.
    """
    if view.players > 2 or view.stinkhole:
        return 0.0
    return share_at(data, needs)


def share_at(data: ExpertData, needs: Array) -> float:
    """Return `solved_share` for a game of two under the usual rules."""
    if not data.has_solutions:
        return 0.0
    return float(np.interp(needs.max(), (_WHOLLY_SOLVED, GREATEST_NEED + 1), (1, 0)))


def card_wins(
    data: ExpertData, view: View, public: PublicState, needs_at_lead: Array, ranks: Array
) -> Array:
    """Return the network's win after each of those ranks is played in the view's position."""
    assert view.starter
    position = Positions(
        public=public,
        hands=Hands(
            held=np.array([holding_of(view.hand)]),
            points=np.array([show_points(view.kept, view.starter)]),
        ),
        keep=np.array([holding_of(view.kept)]),
        their_cards=np.array([holding_of(view.played_by(1 - view.seat))]),
        needs_at_lead=needs_at_lead[:, None],
    )
    once_for_each = position.take(np.zeros_like(ranks))
    return data.solved_chances.wins(data.piles, once_for_each.after(data.piles, ranks))


def keep_wins(
    data: ExpertData, is_dealer: bool, keeps: Hands, starter: Array, needs: Array
) -> Array:
    """Return the network's win before the lead, for each row's keep, starter rank and needs."""
    before_lead = solved_chances.at_the_lead(data.piles, keeps, starter, needs)
    if is_dealer:
        return data.solved_chances.wins(data.piles, before_lead)

    # Pone's keep is worth as much as its best lead.
    leads = DISTINCT_RANKS[:, keeps.held]  # [column, row]
    column, row = np.nonzero(leads != NO_ACTION)
    after_lead = before_lead.take(row).after(data.piles, leads[column, row])
    wins = np.zeros(leads.shape)
    wins[column, row] = data.solved_chances.wins(data.piles, after_lead)
    return np.asarray(wins.max(axis=0))


def blended(by_network: Array, by_search: Array, cards_held: int) -> Array:
    """Return a weighted mean of the network's wins and the search's.

    It is a mean of their log odds, so that a win which the search finds to be certain stays so.
    """
    share = _NETWORK_SHARES[cards_held]
    log_odds = share * _log_odds(by_network) + (1 - share) * _log_odds(by_search)
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _log_odds(wins: Array) -> Array:
    wins = np.clip(wins, _NEARLY_SURE, 1 - _NEARLY_SURE, dtype=float)
    return np.asarray(np.log(wins / (1 - wins)))


def verdict(by_network: Array, by_search: Array, cards_held: int) -> Array:
    """Return the win to report for each card, given the network's and the search's."""
    wins = blended(by_network, by_search, cards_held)
    # Where the two disagree about a card, the player gets the benefit of the doubt.
    disagreement = np.abs(_costs(by_network) - _costs(by_search))
    costs = np.maximum(_costs(wins) - _DOUBT * disagreement, 0)
    # A small cost is dropped, and one of up to twice that size shrinks, so that there is no step.
    costs = np.clip(2 * (costs - _EQUALLY_GOOD), 0, costs)
    # The square root lets even a slight gap in the search survive the rounding of a rating.
    costs += _TIE_BREAK * np.sqrt(_costs(by_search))
    return np.asarray(np.maximum(wins.max() - costs, 0))


def _costs(wins: Array) -> Array:
    return np.asarray(wins.max() - wins)
