"""Rates two-player plays by playing each out against every keep that the opponent may hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cribbage.engine import odds, working
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import KEEP_COUNTS, PASS, Array, holding
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.two_players import beliefs, habits, kinds, outlook
from cribbage.engine.expert.two_players.beliefs import Belief
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.expert.two_players.outlook import SOON, Outlook
from cribbage.engine.expert.two_players.rollout import Ends, Manner, play_out, thin
from cribbage.engine.ratings import PlayRating
from cribbage.engine.working import Pegged, Reply, Sources, Working, ends_from
from cribbage.rules.cards import JACK, SUITLESS, Card, in_order
from cribbage.rules.scoring import HAND_SIZE, show_points
from cribbage.rules.view import View

_PEGS = 20
"""Points pegged by one side are told apart up to here."""
_GRAIN = 1 / 2000


class _Shows(NamedTuple):
    """What is left to count after the play. Keeps that would show alike are of one kind."""

    mine: int
    crib: Array
    """[points]"""
    theirs: Array
    """[kind, points]"""
    kind: Array
    """[keep of the belief]"""


class _PlayedOut(NamedTuple):
    """The ends of the pegging after each option. Each option's weights sum to 1."""

    option: Array
    weight: Array
    cell: Array
    """Its place in an array of [their kind of keep, my further pegging, theirs]."""
    ends: Ends

    def mean(self, values: Array) -> Array:
        return np.bincount(self.option, self.weight * values)

    def worth(self, by_pegging: Array) -> Array:
        return self.mean(by_pegging.take(self.cell))


class Plays:
    """The cards that can be played now, in order. Cards of one rank are one option."""

    def __init__(
        self,
        tables: Tables,
        opponent: OpponentModel,
        view: View,
        goals: Sequence[Goal],
        record: bool = False,
    ) -> None:
        """The working needs a `record` of the play."""
        self._tables, self._view, self._goals = tables, view, goals
        self._cards = in_order(view.playable)
        self._ranks = sorted({card.rank for card in self._cards})
        belief = beliefs.infer(tables, opponent, view)
        self._left = _shows(tables, view, belief)
        self._worths = {goal: _worth_by_pegging(tables, view, goal, self._left) for goal in goals}
        self._played = _play_out(
            tables, opponent, view, belief, self._left, self._worths[goals[0]], self._ranks, record
        )

    def ratings(self) -> list[PlayRating]:
        played = self._played
        worths = np.array([played.worth(self._worths[goal]) for goal in self._goals])
        points = played.mean(played.ends.mine - played.ends.theirs).tolist()
        rated = zip(points, as_chances(self._goals, worths), strict=True)
        by_rank = dict(zip(self._ranks, rated, strict=True))
        return [PlayRating(card, *by_rank[card.rank]) for card in self._cards]

    def working(self) -> list[Working]:
        view, played, left, wins = self._view, self._played, self._left, self._worths[WIN]
        ends = np.array(
            [played.worth(_worth_by_pegging(self._tables, view, g, left)) for g in ENDS]
        )
        by_turn = kinds.by_kind(view, played.ends)
        crib, worked = float(left.crib @ np.arange(shows.POINTS)), []
        for rating in self.ratings():
            option = self._ranks.index(rating.card.rank)
            share = played.weight * (played.option == option)
            likely = np.bincount(played.cell, share, wins.size)
            by_kind = outlook.pegging_point_worth(wins, likely.reshape(wins.shape))
            my_point, their_point = (float(worth.sum()) for worth in by_kind)
            replies, now = self._replies(rating.card, option), odds.points_now(view, rating.card)
            reply = sum(reply.chance * reply.points for reply in replies)
            pegged = by_turn @ share
            ours, theirs = pegged[2::2].sum(axis=0), pegged[1::2].sum(axis=0)
            if reply:
                theirs -= by_turn[1] @ (share * (played.ends.actions[1] != PASS))
            points = Sources(
                hand=left.mine,
                crib=crib,
                now=now,
                reply=reply,
                our_pegging=float(ours.sum()),
                their_pegging=float(theirs.sum()),
            )
            point_worth = Sources(
                now=my_point, reply=their_point, our_pegging=my_point, their_pegging=their_point
            )
            worked.append(
                Working(
                    rating,
                    ends_from(*ends[:, option]),
                    points,
                    point_worth,
                    replies,
                    Pegged._make(ours.tolist()),
                    Pegged._make(theirs.tolist()),
                )
            )
        return worked

    def _replies(self, card: Card, option: int) -> tuple[Reply, ...]:
        view, played = self._view, self._played
        if not working.is_replied_to(view, card):
            return ()
        rows = played.option == option
        actions, weight = played.ends.actions[1, rows], played.weight[rows]
        if odds.next_player(view) is None:
            actions = np.full_like(actions, PASS)  # Even if they lead next, after a 31.
        chances = np.bincount(actions, weight).tolist()
        wins = np.bincount(actions, weight * self._worths[WIN].take(played.cell[rows])).tolist()
        net = np.bincount(actions, weight * (played.ends.mine - played.ends.theirs)[rows]).tolist()
        return tuple(
            working.reply(view, card, theirs, chance, min(max(win / chance, 0), 1), points / chance)
            for theirs, chance, win, points in zip(
                (*SUITLESS, None), chances, wins, net, strict=False
            )
            if chance
        )


def after_starter(tables: Tables, opponent: OpponentModel, view: View) -> float:
    belief = beliefs.infer(tables, opponent, view)
    left = _shows(tables, view, belief)
    wins = _worth_by_pegging(tables, view, WIN, left)
    return float(_play_out(tables, opponent, view, belief, left, wins, None).worth(wins)[0])


def in_show(tables: Tables, opponent: OpponentModel, view: View) -> float:
    """My chance, where the view's scores already include the cards that are showing."""
    assert view.showing and view.starter
    counted = Outlook(tables, WIN, view.own_crib, outlook.needs(view)).counted
    if view.showing.crib:
        return float(counted[0, 0])
    dealer_hand = show_points(view.played_by(view.dealer), view.starter)
    to_come = 0 if view.showing.seat == view.dealer else dealer_hand
    crib = _crib(tables, view, view.starter, beliefs.infer(tables, opponent, view))
    by_dealers_points = counted[:, 0] if view.own_crib else counted[0]
    return float(crib @ by_dealers_points[to_come:][: len(crib)])


def _crib(tables: Tables, view: View, starter: Card, belief: Belief) -> Array:
    throws, hidden = shows.any_starter(belief.throws), odds.unseen(view.seen)
    return np.asarray(shows.cribs(tables.shows, [view.discarded], throws, (starter,), hidden)[0, 0])


def _shows(tables: Tables, view: View, belief: Belief) -> _Shows:
    assert view.starter
    starter, played, keeps = view.starter, view.played_by(1 - view.seat), belief.keeps
    jacks = KEEP_COUNTS[keeps, JACK] - sum(card.rank == JACK for card in played)
    traits, sizes = (tables.shows[keeps, starter.rank], jacks), (shows.POINTS, HAND_SIZE + 1)
    distinct, kind = np.unique(np.ravel_multi_index(traits, sizes), return_inverse=True)
    points, jacks = np.unravel_index(distinct, sizes)
    flush = np.bincount(kind, belief.weight * belief.flush) / np.bincount(kind, belief.weight)
    theirs = shows.maybe_add(shows.exactly(points), shows.flush_points(starter, played), flush)
    nobs = shows.nobs_chance(jacks, (starter,), played, odds.unseen(view.seen))
    theirs = shows.maybe_add(theirs, 1, nobs)
    return _Shows(
        show_points(view.kept, starter), _crib(tables, view, starter, belief), theirs, kind
    )


def _worth_by_pegging(tables: Tables, view: View, goal: Goal, left: _Shows) -> Array:
    """[their kind of keep, my further pegging, theirs]: the mean worth once all is counted."""
    ending = Outlook(tables, goal, view.own_crib, outlook.needs(view))
    by_hand = ending.by_their_hand(shows.exactly(left.mine), left.crib, _PEGS)
    return np.asarray(left.theirs @ by_hand.reshape(shows.POINTS, -1)).reshape(-1, _PEGS, _PEGS)


def _play_out(
    tables: Tables,
    opponent: OpponentModel,
    view: View,
    belief: Belief,
    left: _Shows,
    worth: Array,
    ranks: list[int] | None,
    record: bool = False,
) -> _PlayedOut:
    """Each rank is an option, played on to suit `worth`. With no ranks, the policy chooses."""
    usual = np.tensordot(np.bincount(left.kind, belief.weight), worth[:, :SOON, :SOON], 1)
    lean, needs = outlook.lean(usual, outlook.soon(SOON)), outlook.needs(view)
    their_leans = left.theirs @ habits.leans(tables, beliefs.their_role(view), needs[::-1])

    likely, weight = thin(belief.weight, _GRAIN)
    options = 1 if ranks is None else len(ranks)
    keep, option = np.tile(likely, options), np.repeat(np.arange(options), len(likely))
    ends = play_out(
        tables.policy,
        belief.position,
        np.full(len(keep), holding(view.hand)),
        belief.held[keep],
        np.tile(weight, options),
        my_turn=belief.my_turn,
        first=None if ranks is None else np.take(ranks, option),
        manner=Manner(
            (lean, their_leans[left.kind[keep]]),
            needs,
            view.stinkhole,
            opponent.temperature,
            _GRAIN,
            record,
        ),
    )

    option = option.take(ends.origin)
    weight = ends.weight / np.bincount(option, ends.weight).take(option)
    pegged = np.minimum(ends.mine, _PEGS - 1), np.minimum(ends.theirs, _PEGS - 1)
    cell = np.ravel_multi_index((left.kind[keep].take(ends.origin), *pegged), worth.shape)
    return _PlayedOut(option, weight, np.asarray(cell), ends)
