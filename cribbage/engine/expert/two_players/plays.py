"""Rates two-player plays by searching each against every hand that the opponent may hold."""

from collections.abc import Sequence

import numpy as np

from cribbage.engine import odds, working
from cribbage.engine.expert import lines, shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import PASS, Array, holding, thin
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.two_players import beliefs, outlook, tree
from cribbage.engine.expert.two_players.beliefs import Belief
from cribbage.engine.expert.two_players.outlook import Outlook
from cribbage.engine.expert.two_players.policy import Hands, Public
from cribbage.engine.expert.two_players.tree import EVERY_TURN, Manner, Rows
from cribbage.engine.ratings import PlayRating
from cribbage.engine.working import Reply, Sources, Working, ends_from
from cribbage.rules.cards import SUITLESS, Card, in_order, unseen_cards
from cribbage.rules.scoring import show_points
from cribbage.rules.view import View

_PEGS = 20
"""Points pegged by one side are told apart up to here."""
_NEAR_HOME = 20
"""From this need on, a side can well go out in this deal."""
_FINE, _COARSE = 1 / 5000, 1 / 500
"""The grain near home, and elsewhere."""
_FEW_HANDS = 200
"""No more than this are all followed, however unlikely."""
_TIE_BREAK = 1e-7
"""What a point is worth in a decided game, so that its later cards are played for points."""


class Plays:
    """The cards that can be played now, in order. Cards of one rank are one option."""

    def __init__(
        self, tables: Tables, view: View, goals: Sequence[Goal], tries: bool = True
    ) -> None:
        """Unless it `tries` each card, it follows the policy, as the rating of a discard does."""
        assert view.starter
        self._tables, self._view, self._goals = tables, view, goals
        belief = self._belief = beliefs.infer(tables, view)
        self._hand, self._crib = show_points(view.kept, view.starter), _crib(tables, view, belief)
        self._worths = {goal: self._worth_by_pegging(goal) for goal in goals}

        is_near = min(outlook.needs(view)) <= _NEAR_HOME
        grain = _FINE if is_near else _COARSE
        hands, weight = np.arange(len(belief.weight)), belief.weight
        if len(hands) > _FEW_HANDS:
            hands, weight = thin(weight, grain)
        self._turns = tree.grow(
            tables.policy,
            Manner(view.place, tries * (EVERY_TURN if is_near else 1), grain, view.stinkhole),
            belief.role,
            belief.public,
            Hands(np.array([holding(view.hand)]), np.array([self._hand])),
            belief.hands,
            Rows(0 * hands, hands, belief.hands.held[hands], weight / weight.sum()),
        )
        pegs = np.arange(_PEGS)
        merit = self._worths[goals[0]] + _TIE_BREAK * (pegs[:, None] - pegs)

        def worth(rows: Rows, public: Public) -> Array:
            return merit[self._cells(rows.hand, public.needs.take(rows.node, axis=1))]

        self._ends = tree.best_ends(self._turns, view.place, worth)
        self._cell = self._cells(self._ends.hand, self._ends.needs)

    def ratings(self) -> list[PlayRating]:
        worths = np.array([self._mean(self._worths[goal][self._cell]) for goal in self._goals])
        points = self._mean(self._cell[1] - self._cell[2]).tolist()
        rated = zip(points, as_chances(self._goals, worths), strict=True)
        by_rank = dict(zip(self._turns[0].action.tolist(), rated, strict=True))
        return [PlayRating(card, *by_rank[card.rank]) for card in in_order(self._view.playable)]

    def after_starter(self) -> float:
        """Pone makes one lead. The dealer faces each in its share."""
        return float(self._mean(self._worths[WIN][self._cell]).sum())

    def working(self) -> list[Working]:
        view, ends, wins = self._view, self._ends, self._worths[WIN]
        ways = np.array([self._mean(self._worth_by_pegging(goal)[self._cell]) for goal in ENDS])
        played = lines.Lines(*tree.lines(self._turns, ends), ends.weight)
        ours, theirs = (self._mean(points).tolist() for points in self._cell[1:])
        crib, worked = float(self._crib @ np.arange(shows.POINTS)), []
        for rating in self.ratings():
            option = self._turns[0].action.tolist().index(rating.card.rank)
            rows = ends.option == option
            likely = np.zeros(wins.shape)
            np.add.at(likely, self._cell, ends.weight * rows)
            my_point, their_point = (
                float(w.sum()) for w in outlook.pegging_point_worth(wins, likely)
            )
            now = odds.points_now(view, rating.card)
            replies = self._replies(rating.card, rows, played.ranks)
            reply = sum(reply.chance * reply.points for reply in replies)
            worked.append(
                Working(
                    rating,
                    ends_from(*ways[:, option]),
                    Sources(
                        self._hand, crib, now, reply, ours[option] - now, theirs[option] - reply
                    ),
                    Sources(0, 0, my_point, their_point, my_point, their_point),
                    replies,
                    lines.scorings(view, played.take(rows)),
                )
            )
        return worked

    def _replies(self, card: Card, rows: Array, actions: Array) -> tuple[Reply, ...]:
        view, weight = self._view, self._ends.weight[rows]
        if not working.is_replied_to(view, card):
            return ()
        replies = actions[1, rows]
        if odds.next_player(view) is None:
            replies = np.full_like(replies, PASS)  # Even if they lead next, after a 31.
        chances = np.bincount(replies, weight).tolist()
        wins = np.bincount(replies, weight * self._worths[WIN][self._cell][rows]).tolist()
        return tuple(
            working.reply(view, card, theirs, chance, min(max(win / chance, 0), 1))
            for theirs, chance, win in zip((*SUITLESS, None), chances, wins, strict=False)
            if chance
        )

    def _mean(self, by_end: Array) -> Array:
        """[option]"""
        return np.bincount(self._ends.option, self._ends.weight * by_end)

    def _cells(self, hand: Array, needs: Array) -> tuple[Array, Array, Array]:
        """Places in a `_worth_by_pegging`."""
        pegged, me = np.minimum(self._belief.public.needs - needs, _PEGS - 1), self._view.place
        return self._belief.hands.points.take(hand), pegged[me], pegged[1 - me]

    def _worth_by_pegging(self, goal: Goal) -> Array:
        """[their hand, my further pegging, theirs]: the mean worth once all is counted."""
        ending = Outlook(self._tables, goal, self._view.own_crib, outlook.needs(self._view))
        return ending.by_their_hand(shows.exactly(self._hand), self._crib, _PEGS)


def in_show(tables: Tables, view: View) -> float:
    """My chance, where the view's scores already include the cards that are showing."""
    assert view.showing and view.starter
    counted = Outlook(tables, WIN, view.own_crib, outlook.needs(view)).counted
    if view.showing.crib:
        return float(counted[0, 0])
    dealer_hand = show_points(view.played_by(view.dealer), view.starter)
    to_come = 0 if view.showing.seat == view.dealer else dealer_hand
    crib = _crib(tables, view, beliefs.infer(tables, view))
    by_dealers_points = counted[:, 0] if view.own_crib else counted[0]
    return float(crib @ by_dealers_points[to_come:][: len(crib)])


def _crib(tables: Tables, view: View, belief: Belief) -> Array:
    assert view.starter
    throws, hidden = shows.any_starter(belief.throws), unseen_cards(view.seen)
    spread = shows.cribs(tables.shows, [view.discarded], throws, (view.starter,), hidden)
    return np.asarray(spread[0, 0])
