"""Rates each card by playing it out against the hands that the others may hold."""

from collections.abc import Sequence

import numpy as np

from cribbage.engine import odds, working
from cribbage.engine.expert import beliefs, lines, outlook, tree
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.guesses import guesses
from cribbage.engine.expert.holdings import PASS, Array
from cribbage.engine.expert.outlook import side_at
from cribbage.engine.expert.piles import Public
from cribbage.engine.expert.tables import Tables
from cribbage.engine.ratings import PlayRating
from cribbage.engine.working import Reply, Scorings, Sources, Working, ends_from
from cribbage.rules.cards import SUITLESS, Card, in_order
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from
from cribbage.rules.view import View

_NEAR_HOME = 20
"""From this need on, a side can well go out in this deal."""
_FINE, _COARSE = 1 / 5000, 1 / 500
"""The grain at two seats: near home, and elsewhere."""
_CARDS_PLAYED_OUT = 4500
"""For each option at a larger table. So the fewer cards are left, the more guesses there are."""
_EVERY_TURN = 99
_TIE_BREAK = 1e-7
"""What a point is worth in a decided game, so that its later cards are played for points."""


def _effort(view: View, public: Public) -> tuple[float, tree.Manner]:
    """The grain of the guesses, and how each is played out."""
    if view.players > 2:
        return int(public.cards_left.sum()) / _CARDS_PLAYED_OUT, tree.Manner(1, 1, view.stinkhole)
    if public.needs.min() <= _NEAR_HOME:
        return _FINE, tree.Manner(_EVERY_TURN, _FINE, view.stinkhole)
    return _COARSE, tree.Manner(1, _COARSE, view.stinkhole)


class Plays:
    """The cards that can be played now, in order. Cards of one rank are one option."""

    def __init__(
        self, tables: Tables, view: View, goals: Sequence[Goal], tries: bool = True
    ) -> None:
        """Unless it `tries` each card, the policy plays them all, as in the rating of a discard."""
        self._tables, self._view, self._goals = tables, view, goals
        by_place, self._crib, public = beliefs.infer(tables, view)
        grain, manner = _effort(view, public)
        hands, weight = guesses(view, by_place, grain)
        manner = manner if tries else manner._replace(tries=0)
        self._turns, ends = tree.grow(tables.policy(view.players), manner, public, hands, weight)

        needs, points = np.roll(ends.needs, -view.place, axis=0), hands.points[:, ends.guess]
        worth = outlook.of_hands(tables, view, goals[0], needs, points, self._crib)
        option = tree.options(self._turns, ends, worth + _TIE_BREAK * (needs[1] - needs[0]))
        rows = np.flatnonzero(option >= 0)
        self._ends, self._option = ends.take(rows), option[rows]
        self._worths = {goals[0]: worth[rows]}
        self._needs, self._hands = needs[:, rows], points[:, rows]
        self._pegged = np.array([*map(self._mean, outlook.needs_from(view)[:, None] - self._needs)])
        """[side, option]"""

    def ratings(self) -> list[PlayRating]:
        view, worths = self._view, np.array([self._mean(self._worth(goal)) for goal in self._goals])
        points = (odds.stakes(view.players)[: len(self._pegged)] @ self._pegged).tolist()
        rated = zip(points, as_chances(self._goals, worths, view.players), strict=True)
        by_rank = dict(zip(self._turns[0].action.tolist(), rated, strict=True))
        return [PlayRating(card, *by_rank[card.rank]) for card in in_order(view.playable)]

    def after_starter(self) -> float:
        """Each lead comes in its share."""
        return float((self._ends.weight @ self._worth(WIN)).clip(0, 1))

    def working(self) -> list[Working]:
        view = self._view
        played = lines.Lines(*tree.lines(self._turns, self._ends), self._ends.weight)
        ways, worked = np.array([self._mean(self._worth(goal)) for goal in ENDS]), []
        is_on, wins = (self._needs > 0).all(axis=0), self._worth(WIN)
        point_worths = np.array(
            [
                self._mean(self._worth_at(WIN, self._needs - np.outer(side, is_on)) - wins)
                for side in np.eye(len(self._needs), dtype=int)
            ]
        )
        for rating in self.ratings():
            option = self._turns[0].action.tolist().index(rating.card.rank)
            rows = self._option == option
            scorings = lines.scorings(view, played.take(rows))
            sources = self._sources(
                rating.card, scorings, self._pegged[:, option], point_worths[:, option]
            )
            replies = self._replies(rating.card, rows, played.ranks)
            worked.append(Working(rating, ends_from(*ways[:, option]), *sources, replies, scorings))
        return worked

    def _sources(
        self, card: Card, scorings: Scorings, pegged: Array, point_worth: Array
    ) -> tuple[Sources, Sources]:
        """The card's own points, and the reply's, are taken out of the later pegging."""
        view, seat, later = self._view, odds.next_player(self._view), pegged.tolist()
        assert view.starter
        now, side = odds.points_now(view, card), side_at(view, view.place_of(seat or 0))
        replies = (each for each in scorings if (each.when, each.side) == ("reply", side))
        reply = sum(each.points * scorings[each] for each in replies)
        later[0], worth = later[0] - now, point_worth.tolist()
        later[side] -= reply
        crib = float(self._crib @ np.arange(len(self._crib)))
        return (
            Sources(show_points(view.kept, view.starter), crib, now, reply, *later),
            Sources(0, 0, worth[0], worth[side], *worth),
        )

    def _replies(self, card: Card, rows: Array, actions: Array) -> tuple[Reply, ...]:
        view, weight = self._view, self._ends.weight[rows]
        if view.players > 2 or not working.is_replied_to(view, card):
            return ()
        replies = actions[1, rows]
        if odds.next_player(view) is None:
            replies = np.full_like(replies, PASS)  # Even if they lead next, after a 31.
        chances = np.bincount(replies, weight).tolist()
        wins = np.bincount(replies, weight * self._worth(WIN)[rows]).tolist()
        return tuple(
            working.reply(view, card, theirs, chance, min(max(win / chance, 0), 1))
            for theirs, chance, win in zip((*SUITLESS, None), chances, wins, strict=False)
            if chance
        )

    def _mean(self, by_end: Array) -> Array:
        """[option]"""
        return np.bincount(self._option, self._ends.weight * by_end)

    def _worth(self, goal: Goal) -> Array:
        """[end]"""
        if goal not in self._worths:
            self._worths[goal] = self._worth_at(goal, self._needs)
        return self._worths[goal]

    def _worth_at(self, goal: Goal, needs: Array) -> Array:
        return outlook.of_hands(self._tables, self._view, goal, needs, self._hands, self._crib)


def in_show(tables: Tables, view: View) -> float:
    """My chance, where the view's scores already include the cards that are showing.

    Every hand has been played face up by now, so only the crib is in doubt.
    """
    assert view.showing and view.starter
    hands, counted = np.zeros((view.players, 1), int), view.place_of(view.showing.seat) + 1
    for place, seat in list(enumerate(round_from(view.dealer, view.players)))[counted:]:
        hands[place] = show_points(view.played_by(seat), view.starter)
    crib = np.ones(1) if view.showing.crib else beliefs.infer(tables, view).crib
    needs = outlook.needs_from(view)[:, None]
    return float(outlook.of_hands(tables, view, WIN, needs, hands, crib).clip(0, 1).item())
