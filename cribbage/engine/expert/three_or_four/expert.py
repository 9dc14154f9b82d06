"""The questions that an engine asks, answered for three or four players."""

from collections.abc import Sequence

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert import lines, shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four import beliefs, forecast, outlook
from cribbage.engine.expert.three_or_four.forecast import CRIB, Forecast
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.outlook import Count
from cribbage.engine.expert.three_or_four.sides import needs_from, net_stakes, side_from
from cribbage.engine.ratings import Chances, DiscardRating, PlayRating, Rating
from cribbage.engine.working import PEGGING_BY_SIDE, Scorings, Sources, Working, ends_from
from cribbage.rules.cards import in_order, unseen_cards
from cribbage.rules.scoring import show_points
from cribbage.rules.seats import round_from
from cribbage.rules.view import View

_DECIDED = 0.003
"""Nearer than this to a sure result, the score table's rounding would outweigh real points."""
_MOST_SIDES = 3


class ThreeOrFour:
    def __init__(self, tables: Tables, players: int) -> None:
        self._learned = Learned(tables, players)

    def rate_discards(self, view: View, goals: Sequence[Goal]) -> list[DiscardRating]:
        return self._discards(view, goals)[1]

    def rate_plays(self, view: View, goals: Sequence[Goal]) -> list[PlayRating]:
        return self._plays(view, goals)[1]

    def working(self, view: View, goals: Sequence[Goal]) -> list[Working]:
        if view.ask == "discard":
            return _working(*self._discards(view, goals))
        ahead, ratings = self._plays(view, goals, with_lines=True)
        assert ahead.searched
        return [
            _with_scorings(view, working, lines.scorings(view, ahead.searched.lines(at)))
            for at, working in enumerate(_working(ahead, ratings))
        ]

    def discard_chances(self, view: View) -> Array:
        return self._learned.splits[view.place].chances

    def before_deal(self, view: View, goal: Goal) -> float:
        table = self._learned.score_table(goal, view.place)
        return float(table.at(np.array(needs_from(view))[:, None]).clip(0, 1).item())

    def after_starter(self, view: View) -> float:
        return float(forecast.before_the_lead(self._learned, view, WIN).worth(WIN)[0].clip(0, 1))

    def in_show(self, view: View) -> float:
        """Every hand has been played face up by now, so only the crib is in doubt."""
        assert view.showing and view.starter
        learned, counts = self._learned, []
        if not view.showing.crib:
            counted = view.place_of(view.showing.seat) + 1
            for seat in round_from(view.dealer, view.players)[counted:]:
                points = show_points(view.played_by(seat), view.starter)
                counts.append(Count(side_from(view, seat), shows.exactly(points)))
            belief = beliefs.infer(learned.splits, learned.public_play(view), view)
            counts.append(forecast.known_starter(learned, view, belief)[CRIB])
        table = forecast.next_deal(learned, view, WIN)
        return float(outlook.worth(table, WIN, needs_from(view), counts).clip(0, 1).item())

    def _discards(self, view: View, goals: Sequence[Goal]) -> tuple[Forecast, list[DiscardRating]]:
        keeps = [split.keep for split in odds.splits(view.hand)]
        hands = shows.own_hands(self._learned.tables.shows, keeps, unseen_cards(view.hand))
        ahead = forecast.of_discards(self._learned, view, goals[0], hands)
        cribs, pegs = ahead.mean_show(CRIB).tolist(), _net_pegging(ahead)
        return ahead, odds.discard_ratings(
            view, hands.tolist(), cribs, pegs, _chances(ahead, goals)
        )

    def _plays(
        self, view: View, goals: Sequence[Goal], with_lines: bool = False
    ) -> tuple[Forecast, list[PlayRating]]:
        ahead = forecast.of_plays(self._learned, view, goals[0], with_lines)
        cards, points, chances = (
            in_order(view.playable),
            _net_pegging(ahead),
            _chances(ahead, goals),
        )
        return ahead, [PlayRating(*rating) for rating in zip(cards, points, chances, strict=True)]


def _with_scorings(view: View, working: Working, scorings: Scorings) -> Working:
    """Take the card's own points, and the reply's, out of the later pegging."""
    (card,), points, worth = working.rating.cards, working.points, working.point_worth
    now, seat = odds.points_now(view, card), odds.next_player(view)
    points = points._replace(now=now, our_pegging=points.our_pegging - now)
    worth = worth._replace(now=worth.our_pegging)
    if seat is not None:
        side = side_from(view, seat)
        replies = (each for each in scorings if (each.when, each.side) == ("reply", side))
        source = PEGGING_BY_SIDE[side]
        later = getattr(points, source)
        reply = min(sum(each.points * scorings[each] for each in replies), later)
        points = points._replace(reply=reply, **{source: later - reply})
        worth = worth._replace(reply=getattr(worth, source))
    return working._replace(points=points, point_worth=worth, scorings=scorings)


def _net_pegging(ahead: Forecast) -> list[float]:
    return list((ahead.further.sum(axis=2) @ net_stakes(ahead.view)).tolist())


def _chances(ahead: Forecast, goals: Sequence[Goal]) -> list[Chances]:
    """In a game that is all but decided, near ties are made into ties."""
    worths = np.array([ahead.worth(goal) for goal in goals])
    if min(np.abs(worths[0]).max(), np.abs(1 - worths[0]).max()) < _DECIDED:
        worths[0] = worths[0].round(3)
    return as_chances(goals, worths)


def _working(ahead: Forecast, ratings: Sequence[Rating]) -> list[Working]:
    """With all the pegging as later pegging."""
    ends, win = np.array([ahead.worth(goal) for goal in ENDS]), ahead.worth_by_network(WIN)
    sides, counts = ahead.further.shape[1], (ahead.view.place, CRIB)
    shown = np.array([ahead.mean_show(count) for count in counts])
    show_worth = np.array([ahead.with_show_point(c).worth_by_network(WIN) - win for c in counts])
    pegged, peg_worth = np.zeros((2, _MOST_SIDES, len(ratings)))
    for side in range(sides):
        pegged[side] = ahead.further[:, side].sum(axis=1)
        peg_worth[side] = ahead.with_pegged_point(side).worth_by_network(WIN) - win
    return [
        Working(
            rating,
            ends_from(*ends[:, at]),
            _sources(shown[:, at], pegged[:, at]),
            _sources(show_worth[:, at], peg_worth[:, at]),
        )
        for at, rating in enumerate(ratings)
    ]


def _sources(shown: Array, pegged: Array) -> Sources:
    (hand, crib), (ours, theirs, third) = shown.tolist(), pegged.tolist()
    return Sources(hand, crib, our_pegging=ours, their_pegging=theirs, third_pegging=third)
