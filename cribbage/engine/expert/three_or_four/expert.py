"""The questions that an engine asks, answered for three or four players.

The network says how much each side will peg, the beliefs what the hidden hands and the crib may
show, and the outlook what all that is worth at these scores.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from cribbage.engine import odds
from cribbage.engine.expert import shows
from cribbage.engine.expert.goals import ENDS, WIN, Goal, as_chances
from cribbage.engine.expert.holdings import KEEP_COUNTS, RANK_COUNT, Array, holding, unseen_ranks
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four import beliefs, outlook, pegging_model
from cribbage.engine.expert.three_or_four.learned import Learned
from cribbage.engine.expert.three_or_four.outlook import Count, ScoreTable
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED, Stakes
from cribbage.engine.expert.three_or_four.public_play import NO_CARD, PublicPlay
from cribbage.engine.expert.three_or_four.replies import reply_chances
from cribbage.engine.ratings import Chances, DiscardRating, PlayRating, Rating
from cribbage.engine.working import Sources, Working, ends_from
from cribbage.rules.cards import JACK, Card, Cards, in_order
from cribbage.rules.scoring import HAND_SIZE, show_points
from cribbage.rules.seats import round_from, side_count
from cribbage.rules.view import View

_POINTS_A_CARD = 0.55
"""Roughly what a card pegs. It serves only to judge how much each side's points matter."""
_DECIDED = 0.003
"""Nearer than this to a sure result, the score table's rounding would outweigh real points."""
_MOST_SIDES = 3


class Ahead(NamedTuple):
    """What each option leaves to be scored in this deal."""

    further: Array
    """[option, side, k]: the chance of pegging more than k points."""
    counts: list[Count]
    """The show in its order, each by [option, starter, points] or less."""
    shares: Array = np.ones(1)
    """[starter]: its chance."""
    heels: Array = np.zeros(1, int)
    """[starter]: what the dealer has yet to peg for it."""

    def mean_show(self, count: int) -> Array:
        """[option]"""
        means = self.counts[count].points @ np.arange(shows.POINTS) @ self.shares
        return np.broadcast_to(means, len(self.further))

    def with_show_point(self, count: int) -> "Ahead":
        counts, (side, points) = self.counts.copy(), self.counts[count]
        counts[count] = Count(side, shows.one_more(points))
        return self._replace(counts=counts)

    def with_pegged_point(self, side: int) -> "Ahead":
        points = np.zeros(self.further.shape[:2], int)
        points[:, side] = 1
        return self._replace(further=pegging_model.after_points(self.further, points))


class ThreeOrFour:
    def __init__(self, tables: Tables, players: int) -> None:
        self._tables, self._players, self._sides = tables, players, side_count(players)
        self._score_table = lru_cache(maxsize=16)(self._score_table_for)
        self._net_stakes = np.array([odds.stake(0, side, players) for side in range(self._sides)])

    @cached_property
    def _learned(self) -> Learned:
        return Learned.read(self._tables, self._players)

    def _public(self, view: View, rows: int = 1) -> PublicPlay:
        return PublicPlay.of(self._tables.piles, self._learned.reader, view, rows)

    def _score_table_for(self, goal: Goal, place: int) -> ScoreTable:
        stored = self._tables.file(f"chances{self._players}")
        return ScoreTable.of(stored, goal, place % self._sides)

    def before_deal(self, view: View, goal: Goal) -> float:
        table, nothing = self._score_table(goal, view.place), [np.ones(1)] * self._sides
        return float(table.mean(self._needs(view), nothing).clip(0, 1))

    def discard_chances(self, view: View) -> Array:
        return np.asarray(self._learned.discard_chances[view.place])

    def rate_discards(self, view: View, goals: Sequence[Goal]) -> list[DiscardRating]:
        return self._discard_ratings(view, goals, self._after_discards(view, goals[0]))

    def rate_plays(self, view: View, goals: Sequence[Goal]) -> list[PlayRating]:
        return self._play_ratings(view, goals, self._after_plays(view, goals[0]))

    def working(self, view: View, goals: Sequence[Goal]) -> list[Working]:
        ratings: list[Rating] = []
        if view.ask == "discard":
            ahead = self._after_discards(view, goals[0])
            ratings += self._discard_ratings(view, goals, ahead)
        else:
            ahead = self._after_plays(view, goals[0])
            ratings += self._play_ratings(view, goals, ahead)
        ends = np.array([self._worth(view, goal, ahead) for goal in ENDS])
        win, own_hand = self._worth(view, WIN, ahead), view.place
        hand, crib = (
            self._worth(view, WIN, ahead.with_show_point(count)) - win for count in (own_hand, -1)
        )
        pegs, peg_worth = np.zeros((2, len(ratings), _MOST_SIDES))
        pegs[:, : self._sides] = ahead.further.sum(axis=2)
        for side in range(self._sides):
            peg_worth[:, side] = self._worth(view, WIN, ahead.with_pegged_point(side)) - win
        hands, cribs = ahead.mean_show(own_hand), ahead.mean_show(-1)
        following = odds.next_player(view) if view.ask == "play" else None
        replier = 1 if following is None else self._side(view, following)
        worked = []
        for at, rating in enumerate(ratings):
            now, reply = 0, 0.0
            if isinstance(rating, PlayRating):
                now = odds.points_now(view, rating.card)
                reply = min(self._reply_points(view, rating.card), pegs[at, replier])
            pegs[at, 0] -= now
            pegs[at, replier] -= reply
            points = hands[at], cribs[at], now, reply, *pegs[at]
            worths = hand[at], crib[at], peg_worth[at, 0], peg_worth[at, replier], *peg_worth[at]
            mean, worth = (Sources._make(map(float, figures)) for figures in (points, worths))
            worked.append(Working(rating, ends_from(*ends[:, at]), mean, worth))
        return worked

    def _reply_points(self, view: View, card: Card) -> float:
        """A rough mean of what the next player pegs with its next card."""
        seat, public = odds.next_player(view), self._public(view)
        if seat is None or odds.points_now(view, card) >= view.needs(view.seat):
            return 0
        pile = public.piles.step[public.pile[0], card.rank]
        place = np.zeros(1, int), np.array([view.place_of(seat)])
        likely = public.likely_ranks(place, np.array(unseen_ranks(view.seen)))[0]
        chances = reply_chances(self._learned.offers.appeal[pile], likely)
        return float(chances @ public.piles.points[pile]) / max(float(chances.sum()), 1)

    def _after_discards(self, view: View, goal: Goal) -> Ahead:
        splits, starters = odds.splits(view.hand), odds.unseen(view.hand)
        hands = shows.own_hands(self._tables.shows, [split.keep for split in splits], starters)
        public = self._public(view, rows=len(splits))
        by_card = self._shows(view, public, starters, hands, [split.discard for split in splits])
        # Starters of one rank are averaged: that loses only how their suits link the hands.
        ranks, row, copies = np.unique(
            [s.rank for s in starters], return_inverse=True, return_counts=True
        )
        averaging, shares = (
            (row == np.arange(len(ranks))[:, None]) / copies[:, None],
            copies / len(row),
        )
        counts = [Count(side, averaging @ points) for side, points in by_card]
        heels = view.heels * (ranks == JACK)

        usual = [Count(side, np.atleast_2d(shares @ points)) for side, points in counts]
        usual.insert(0, Count(self._side(view, view.dealer), shares @ shows.exactly(heels)))
        stakes = self._stakes(view, goal, usual, len(splits))
        held = KEEP_COUNTS[[holding(split.keep) for split in splits]]
        further = self._further(
            view, public, held, stakes, np.arange(len(held)), np.full(len(held), NO_CARD)
        )
        return Ahead(further, counts, shares, heels)

    def _discard_ratings(
        self, view: View, goals: Sequence[Goal], ahead: Ahead
    ) -> list[DiscardRating]:
        keeps = [split.keep for split in odds.splits(view.hand)]
        hands = shows.own_hands(self._tables.shows, keeps, odds.unseen(view.hand))
        pegs = ahead.further.sum(axis=2) @ self._net_stakes
        cribs, chances = ahead.mean_show(-1), self._chances(view, goals, ahead)
        return odds.discard_ratings(view, hands.tolist(), cribs.tolist(), pegs.tolist(), chances)

    def _after_plays(self, view: View, goal: Goal) -> Ahead:
        cards = in_order(view.playable)
        now = np.zeros((len(cards), self._sides), int)
        now[:, 0] = [odds.points_now(view, card) for card in cards]
        counts, further = self._in_the_play(view, goal, np.array([card.rank for card in cards]))
        further[now[:, 0] >= view.needs(view.seat)] = 0
        return Ahead(pegging_model.after_points(further, now), counts)

    def _play_ratings(self, view: View, goals: Sequence[Goal], ahead: Ahead) -> list[PlayRating]:
        points = (ahead.further.sum(axis=2) @ self._net_stakes).tolist()
        rated = zip(in_order(view.playable), points, self._chances(view, goals, ahead), strict=True)
        return [PlayRating(*rating) for rating in rated]

    def _chances(self, view: View, goals: Sequence[Goal], ahead: Ahead) -> list[Chances]:
        return as_chances(goals, _tidied(np.array([self._worth(view, g, ahead) for g in goals])))

    def after_starter(self, view: View) -> float:
        counts, further = self._in_the_play(view, WIN, np.array([NO_CARD]))
        return float(self._worth(view, WIN, Ahead(further, counts))[0].clip(0, 1))

    def in_show(self, view: View) -> float:
        """Every hand has been played face up by now, so only the crib is in doubt."""
        assert view.showing and view.starter
        counts = []
        if not view.showing.crib:
            for seat in round_from(view.dealer, view.players)[
                view.place_of(view.showing.seat) + 1 :
            ]:
                points = show_points(view.played_by(seat), view.starter)
                counts.append(Count(self._side(view, seat), shows.exactly(points)))
            counts.append(self._known_starter(view, self._public(view))[-1])
        table = self._score_table(WIN, view.place - 1)
        return float(outlook.worth(table, WIN, self._needs(view), counts).clip(0, 1).item())

    def _side(self, view: View, seat: int) -> int:
        return (seat - view.seat) % self._sides

    def _needs(self, view: View) -> list[int]:
        return [view.needs((view.seat + side) % self._players) for side in range(self._sides)]

    def _shows(
        self, view: View, public: PublicPlay, starters: Cards, hands: Array, discards: list[Cards]
    ) -> list[Count]:
        """The show in its order, by [discard, starter, points]. `hands` are my own points."""
        table, hidden = self._tables.shows, odds.unseen(view.seen)
        belief = beliefs.infer(self._learned.discard_chances, public, view)
        counts = []
        for place, seat in enumerate(round_from(view.dealer, view.players)):
            if seat == view.seat:
                points = shows.exactly(hands)
            else:
                keeps = belief.keeps[place]
                points = shows.hands(table, keeps, starters, view.played_by(seat), hidden)
            counts.append(Count(self._side(view, seat), points))
        crib = shows.cribs(table, discards, belief.crib, starters, hidden)
        return [*counts, Count(self._side(view, view.dealer), crib)]

    def _known_starter(self, view: View, public: PublicPlay) -> list[Count]:
        assert view.starter
        hand = np.array([[show_points(view.kept, view.starter)]])
        counts = self._shows(view, public, (view.starter,), hand, [view.discarded])
        return [Count(side, points.reshape(1, -1)) for side, points in counts]

    def _in_the_play(self, view: View, goal: Goal, ranks: Array) -> tuple[list[Count], Array]:
        public = self._public(view)
        counts = self._known_starter(view, public)
        held = np.bincount([card.rank for card in view.hand], minlength=RANK_COUNT)[None]
        stakes = self._stakes(view, goal, counts, 1)
        return counts, self._further(view, public, held, stakes, np.zeros_like(ranks), ranks)

    def _further(
        self, view: View, public: PublicPlay, held: Array, stakes: Stakes, row: Array, rank: Array
    ) -> Array:
        """[option, side, k]: the chance of pegging more than k points after that rank."""
        # The network learned the look at a hand, which has no card, without the starter.
        seen = (*view.hand, *view.discarded) if rank[0] == NO_CARD else view.seen
        unseen = np.tile(unseen_ranks(seen), (len(held), 1))
        inputs = pegging_model.inputs(public, self._learned.offers, held, unseen, stakes, row, rank)
        further = pegging_model.further_pegging(self._learned.pegging_layers, inputs)
        return np.minimum.accumulate(further, axis=2, dtype=float)

    def _worth(self, view: View, goal: Goal, ahead: Ahead) -> Array:
        """Either one side pegs out, or each pegs too little for that and the counts follow."""
        needs, dealer = self._needs(view), self._side(view, view.dealer)
        heels = np.outer(ahead.heels, np.arange(self._sides) == dealer)
        further = np.repeat(ahead.further[:, None], len(heels), axis=1)
        further = pegging_model.after_points(further, heels[None])
        outs = pegging_model.pegs_out(further, np.broadcast_to(needs, further.shape[:-1]))
        out_by_heels = ahead.heels >= needs[dealer]
        outs[:, out_by_heels] = np.arange(self._sides) == dealer
        outs /= np.maximum(outs.sum(axis=-1, keepdims=True), 1)
        spreads = -np.diff(further, axis=-1, prepend=1, append=0)
        pegging = [Count(s, _short_of(spreads[..., s, :], need)) for s, need in enumerate(needs)]
        table = self._score_table(goal, view.place - 1)
        played_on = outlook.worth(table, goal, needs, [*pegging, *ahead.counts])
        won = outs[..., 0] * goal.won(needs[1], "we_peg")
        lost = outs[..., 1:].sum(axis=-1) * goal.lost(needs[0], "they_peg")
        return np.asarray((won + lost + (1 - outs.sum(axis=-1)) * played_on) @ ahead.shares)

    def _stakes(self, view: View, goal: Goal, counts: list[Count], rows: int) -> Stakes:
        """Give each side in turn one more point, then all but its last, and see what changes."""
        needs, sides, pegging = self._needs(view), self._sides, []
        for side, need in enumerate(needs):
            seats = (seat for seat in range(view.players) if self._side(view, seat) == side)
            mean = _POINTS_A_CARD * sum(HAND_SIZE - len(view.played_by(seat)) for seat in seats)
            usual = _short_of((mean / (1 + mean)) ** np.arange(MOST_PEGGED), need)
            trials = np.tile(np.append(usual, 0), (1 + 2 * sides, 1))
            trials[1 + side] = np.roll(trials[0], 1)
            trials[1 + sides + side] = np.eye(MOST_PEGGED + 1)[min(need - 1, MOST_PEGGED)]
            pegging.append(Count(side, trials[:, None]))
        table = self._score_table(goal, view.place - 1)
        worths = outlook.worth(table, goal, needs, [*pegging, *counts]).T * np.ones((rows, 1))
        level, one_more, nearly_out = np.split(worths, [1, 1 + sides], axis=1)
        if_out = np.full(sides, goal.lost(needs[0], "they_peg"), float)
        if_out[0] = goal.won(needs[1], "we_peg")
        each = np.tile(needs, (rows, 1))
        point = np.abs(one_more - level) + 1e-5 * np.abs(self._net_stakes)
        return pegging_model.scaled_stakes(each, point, np.abs(if_out - nearly_out))


def _short_of(spread: Array, need: int) -> Array:
    """A distribution of pegging, given that it falls short of `need`."""
    spread = (spread + 1e-12) * (np.arange(spread.shape[-1]) < need)
    return np.asarray(spread / spread.sum(axis=-1, keepdims=True))


def _tidied(worths: Array) -> Array:
    """[goal, choice]. In a game that is all but decided, make near ties into ties."""
    if min(np.abs(worths[0]).max(), np.abs(1 - worths[0]).max()) < _DECIDED:
        worths[0] = worths[0].round(3)
    return worths
