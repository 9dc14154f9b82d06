"""What each of a seat's options leaves to be scored in this deal, and what that is worth.

The network says how much each side will peg, the beliefs what the hidden hands and the crib may
show, and the outlook what all that is worth at these scores. Near home a search has a say too.
"""

from typing import NamedTuple

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.holdings import KEEP_COUNTS, RANK_COUNT, Array, holding, unseen_ranks
from cribbage.engine.expert.three_or_four import beliefs, outlook, pegging_model
from cribbage.engine.expert.three_or_four.beliefs import Beliefs
from cribbage.engine.expert.three_or_four.guesses import guess
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.outlook import Count, ScoreTable
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED, Stakes
from cribbage.engine.expert.three_or_four.public_play import NO_CARD, PublicPlay
from cribbage.engine.expert.three_or_four.search import Searched, search
from cribbage.engine.expert.three_or_four.sides import needs_from, net_stakes, side_from
from cribbage.rules.cards import JACK, Cards, in_order, unseen_cards
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from
from cribbage.rules.view import View

CRIB = -1
"""Its place among the counts."""
_POINTS_A_CARD = 0.55
"""Roughly what a card pegs. It serves only to judge how much each side's points matter."""
_NEAR_HOME = 16
"""Plays are searched once a side needs no more than this."""
_GUESSES = 1500
_SEARCH_SHARE = 0.5
"""The search's rule pegs worse than the network, which in turn scores the sides apart."""


class Forecast(NamedTuple):
    view: View
    learned: Learned
    further: Array
    """[option, side, k]: the chance of pegging more than k points."""
    counts: list[Count]
    """The show in its order, each by [option, starter, points] or less."""
    shares: Array = np.ones(1)
    """[starter]: its chance."""
    heels: Array = np.zeros(1, int)
    """[starter]: what the dealer has yet to peg for it."""
    searched: Searched | None = None

    def worth(self, goal: Goal) -> Array:
        """[option]"""
        worth = self.worth_by_network(goal)
        if self.searched and _is_near_home(self.view):
            found = self.searched.worth(next_deal(self.learned, self.view, goal), goal)
            share = 1 if _is_last_choice(self.view) else _SEARCH_SHARE
            worth = worth + share * (found - worth)
        return worth

    def worth_by_network(self, goal: Goal) -> Array:
        """Either one side pegs out, or each pegs too little for that and the counts follow."""
        needs, dealer = needs_from(self.view), side_from(self.view, self.view.dealer)
        deals = np.arange(len(needs)) == dealer
        further = np.repeat(self.further[:, None], len(self.heels), axis=1)
        further = pegging_model.after_points(further, np.outer(self.heels, deals)[None])
        outs = pegging_model.pegs_out(further, np.broadcast_to(needs, further.shape[:-1]))
        outs[:, self.heels >= needs[dealer]] = deals
        outs /= np.maximum(outs.sum(axis=-1, keepdims=True), 1)
        spreads = -np.diff(further, axis=-1, prepend=1, append=0)
        pegging = [Count(s, _short_of(spreads[..., s, :], need)) for s, need in enumerate(needs)]
        table = next_deal(self.learned, self.view, goal)
        played_on = outlook.worth(table, goal, needs, [*pegging, *self.counts])
        won = outs[..., 0] * goal.won(needs[1], "we_peg")
        lost = outs[..., 1:].sum(axis=-1) * goal.lost(needs[0], "they_peg")
        return np.asarray((won + lost + (1 - outs.sum(axis=-1)) * played_on) @ self.shares)

    def mean_show(self, count: int) -> Array:
        """[option]"""
        means = self.counts[count].points @ np.arange(shows.POINTS) @ self.shares
        return np.broadcast_to(means, len(self.further))

    def with_show_point(self, count: int) -> "Forecast":
        counts, (side, points) = self.counts.copy(), self.counts[count]
        counts[count] = Count(side, shows.one_more(points))
        return self._replace(counts=counts)

    def with_pegged_point(self, side: int) -> "Forecast":
        points = np.zeros(self.further.shape[:2], int)
        points[:, side] = 1
        return self._replace(further=pegging_model.after_points(self.further, points))


def _is_near_home(view: View) -> bool:
    return min(needs_from(view)) <= _NEAR_HOME


def _is_last_choice(view: View) -> bool:
    """After this card nobody holds two, so the search's rule has nothing to get wrong."""
    left = [view.cards_left(seat) for seat in range(view.players)]
    left[view.seat] -= 1
    return max(left) <= 1


def next_deal(learned: Learned, view: View, goal: Goal) -> ScoreTable:
    """The deal passes to the left, so this seat will be one place earlier."""
    return learned.score_table(goal, view.place - 1)


def of_discards(learned: Learned, view: View, goal: Goal, hands: Array) -> Forecast:
    """The options are `odds.splits`, whose own points are `hands[option, starter]`."""
    splits, starters = odds.splits(view.hand), unseen_cards(view.hand)
    public = learned.public_play(view, rows=len(splits))
    belief = beliefs.infer(learned.splits, public, view)
    by_card = _shows(learned, view, belief, starters, hands, [split.discard for split in splits])
    # Starters of one rank are averaged: that loses only how their suits link the hands.
    by_rank = [starter.rank for starter in starters]
    ranks, row, copies = np.unique(by_rank, return_inverse=True, return_counts=True)
    averaging, shares = np.eye(len(ranks))[row].T / copies[:, None], copies / len(starters)
    counts = [Count(side, averaging @ points) for side, points in by_card]
    heels = view.heels * (ranks == JACK)

    usual = [Count(side, np.atleast_2d(shares @ points)) for side, points in counts]
    usual.insert(0, Count(side_from(view, view.dealer), shares @ shows.exactly(heels)))
    stakes = _stakes(learned, view, goal, usual, len(splits))
    held = KEEP_COUNTS[[holding(split.keep) for split in splits]]
    further = _further(learned, view, public, held, stakes, np.full(len(held), NO_CARD))
    return Forecast(view, learned, further, counts, shares, heels)


def before_the_lead(learned: Learned, view: View, goal: Goal) -> Forecast:
    public = learned.public_play(view)
    belief = beliefs.infer(learned.splits, public, view)
    return _in_the_play(learned, view, goal, public, belief, np.array([NO_CARD]))


def of_plays(learned: Learned, view: View, goal: Goal, with_lines: bool = False) -> Forecast:
    """The options are the playable cards, in order. Only a search has lines of play to show."""
    cards, public = in_order(view.playable), learned.public_play(view)
    belief, ranks = beliefs.infer(learned.splits, public, view), np.array([c.rank for c in cards])
    after = _in_the_play(learned, view, goal, public, belief, ranks)
    now = np.zeros(after.further.shape[:2], int)
    now[:, 0] = [odds.points_now(view, card) for card in cards]
    after.further[now[:, 0] >= view.needs(view.seat)] = 0
    after = after._replace(further=pegging_model.after_points(after.further, now))
    if not (with_lines or _is_near_home(view)):
        return after
    random = np.random.default_rng(0)  # The same view must give the same move.
    guesses = guess(learned.tables.shows, belief, view, _GUESSES, random)
    return after._replace(
        searched=search(learned.rule, view, int(public.pile[0]), ranks, guesses, random)
    )


def known_starter(learned: Learned, view: View, belief: Beliefs) -> list[Count]:
    """The show in its order, by [1, points]."""
    assert view.starter
    hand = np.array([[show_points(view.kept, view.starter)]])
    counts = _shows(learned, view, belief, (view.starter,), hand, [view.discarded])
    return [Count(side, points.reshape(1, -1)) for side, points in counts]


def _shows(
    learned: Learned,
    view: View,
    belief: Beliefs,
    starters: Cards,
    hands: Array,
    discards: list[Cards],
) -> list[Count]:
    """The show in its order, by [discard, starter, points]. `hands` are my own points."""
    table, hidden, counts = learned.tables.shows, unseen_cards(view.seen), []
    for place, seat in enumerate(round_from(view.dealer, view.players)):
        if seat == view.seat:
            points = shows.exactly(hands)
        else:
            keeps, flush = belief.keeps[place], belief.flush[place]
            points = shows.hands(table, keeps, flush, starters, view.played_by(seat), hidden)
        counts.append(Count(side_from(view, seat), points))
    crib = shows.cribs(table, discards, belief.crib, starters, hidden)
    return [*counts, Count(side_from(view, view.dealer), crib)]


def _in_the_play(
    learned: Learned, view: View, goal: Goal, public: PublicPlay, belief: Beliefs, ranks: Array
) -> Forecast:
    """Without the points of the `ranks` themselves."""
    counts = known_starter(learned, view, belief)
    held = np.bincount([card.rank for card in view.hand], minlength=RANK_COUNT)[None]
    stakes = _stakes(learned, view, goal, counts, 1)
    return Forecast(view, learned, _further(learned, view, public, held, stakes, ranks), counts)


def _further(
    learned: Learned, view: View, public: PublicPlay, held: Array, stakes: Stakes, ranks: Array
) -> Array:
    """[option, side, k]. There is a row of `held` for each of the `ranks`, or one for all."""
    # The network learned the look at a hand, which has no card, without the starter.
    seen = (*view.hand, *view.discarded) if ranks[0] == NO_CARD else view.seen
    unseen, rows = np.tile(unseen_ranks(seen), (len(held), 1)), np.arange(len(ranks)) % len(held)
    inputs = pegging_model.inputs(public, learned.offers, held, unseen, stakes, rows, ranks)
    further = pegging_model.further_pegging(learned.pegging_layers, inputs)
    return np.minimum.accumulate(further, axis=2, dtype=float)


def _stakes(learned: Learned, view: View, goal: Goal, counts: list[Count], rows: int) -> Stakes:
    """Give each side in turn one more point, then all but its last, and see what changes."""
    needs, pegging = needs_from(view), []
    sides = len(needs)
    for side, need in enumerate(needs):
        seats = (seat for seat in range(view.players) if side_from(view, seat) == side)
        usual = rough_pegging(sum(view.cards_left(seat) for seat in seats), need)
        trials = np.tile(np.append(usual, 0), (1 + 2 * sides, 1))
        trials[1 + side] = np.roll(trials[0], 1)
        trials[1 + sides + side] = np.eye(MOST_PEGGED + 1)[min(need - 1, MOST_PEGGED)]
        pegging.append(Count(side, trials[:, None]))
    table = next_deal(learned, view, goal)
    worths = outlook.worth(table, goal, needs, [*pegging, *counts]).T * np.ones((rows, 1))
    level, one_more, nearly_out = np.split(worths, [1, 1 + sides], axis=1)
    if_out = np.full(sides, goal.lost(needs[0], "they_peg"), float)
    if_out[0] = goal.won(needs[1], "we_peg")
    # In a game that is decided, this leaves the network playing for points.
    point = np.abs(one_more - level) + 1e-5 * np.abs(net_stakes(view))
    each = np.tile(needs, (rows, 1))
    return pegging_model.scaled_stakes(each, point, np.abs(if_out - nearly_out))


def rough_pegging(cards: int, need: int) -> Array:
    """[points]: a geometric distribution of what so many cards peg, given that it is too little."""
    mean = _POINTS_A_CARD * cards
    return _short_of((mean / (1 + mean)) ** np.arange(MOST_PEGGED), need)


def _short_of(spread: Array, need: int) -> Array:
    """A distribution of pegging, given that it falls short of `need`."""
    spread = (spread + 1e-12) * (np.arange(spread.shape[-1]) < need)
    return np.asarray(spread / spread.sum(axis=-1, keepdims=True))
