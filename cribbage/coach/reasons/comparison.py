"""The best choice beside another, with the engine's figures for each.

The *gap* is the chance of winning that the best gains on the other, and a *gain* is a part of it.
A `Scoring` is one way in which points may be pegged later in the play: when, by whom and how.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.coach.reasons import counting, thresholds
from cribbage.coach.stats.skill import POINT_WORTH
from cribbage.engine import odds, working
from cribbage.engine.working import Ends, Parts, Scoring, Sources, Way, When, Working
from cribbage.rules.cards import Card, Cards, in_order, without
from cribbage.rules.view import View

ScoringTest = Callable[[Scoring], bool]


def ours(whens: Collection[When] = (), ways: Collection[Way] = ()) -> ScoringTest:
    """Return a test for this side's scorings. Unless some are named, any moment and way pass."""
    return lambda scoring: scoring.side == 0 and _is_among(scoring, whens, ways)


def theirs(whens: Collection[When] = (), ways: Collection[Way] = ()) -> ScoringTest:
    """Return the same test as `ours` does, for the scorings of the other sides."""
    return lambda scoring: scoring.side != 0 and _is_among(scoring, whens, ways)


def _is_among(scoring: Scoring, whens: Collection[When], ways: Collection[Way]) -> bool:
    is_at_that_moment = not whens or scoring.when in whens
    is_in_that_way = not ways or scoring.way in ways
    return is_at_that_moment and is_in_that_way


THEIR_REPLY = theirs(["reply"])


@dataclass(frozen=True)
class Option:
    """One of the two choices in a comparison."""

    view: View
    worked: Working

    @cached_property
    def cards(self) -> Cards:
        """The cards thrown, or the one card played."""
        return in_order(self.worked.rating.cards)

    @cached_property
    def left(self) -> Cards:
        """The cards that are still held afterwards."""
        return in_order(without(self.view.hand, self.cards))

    @property
    def card(self) -> Card:
        """The card played."""
        return self.cards[0]

    @property
    def pile(self) -> Cards:
        """The pile once the card is played."""
        return (*self.view.pile, self.card)

    @property
    def count(self) -> int:
        """The count once the card is played."""
        return self.view.count + self.card.value

    @property
    def pegs_now(self) -> int:
        """What the card pegs, without any go."""
        return odds.points_now(self.view, self.card)

    @property
    def win(self) -> float:
        """The chance of winning the game."""
        return self.worked.rating.chances.win

    def goes_out(self, is_ours: bool) -> float:
        """Return the chance that our side goes out in this deal, or else that a rival does."""
        ends = self.worked.ends
        return ends.we_peg + ends.we_count if is_ours else ends.they_peg + ends.they_count

    def chance(self, is_wanted: ScoringTest) -> float:
        """Return how often the engine expects such a scoring after this choice."""
        scorings = self.worked.scorings
        return min(sum(chance for scoring, chance in scorings.items() if is_wanted(scoring)), 1)

    def lost_to_replies(self) -> float:
        """Return how much more often this card would win if no reply to it pegged, at two seats."""
        harmless = [reply for reply in self.worked.replies if reply.points == 0]
        chance = sum(reply.chance for reply in harmless)
        if chance == 0:
            return 0
        return sum(reply.chance * reply.win for reply in harmless) / chance - self.win

    def reply_chance(self, ranks: Collection[Card]) -> float:
        """Return how often the engine expects the next player to peg with one of those ranks."""
        return self.chance(lambda scoring: THEIR_REPLY(scoring) and scoring.card in ranks)


@dataclass(frozen=True)
class Comparison:
    """The best choice beside the one that was graded. Every principle looks at one of these."""

    graded: Grade
    best: Option
    other: Option
    gap: float

    @property
    def view(self) -> View:
        """What the player could see."""
        return self.graded.view

    @property
    def need(self) -> int:
        """The points that the player lacks to win."""
        return self.view.needs(self.view.seat)

    @cached_property
    def parts(self) -> Parts:
        """The gap, divided among the hand, the crib, the reply and so on."""
        return working.parts(self.best.worked, self.other.worked)

    @cached_property
    def shift(self) -> Ends:
        """How much likelier each way of ending the game is after the best choice."""
        both = zip(self.best.worked.ends, self.other.worked.ends, strict=True)
        return Ends._make(after_best - after_other for after_best, after_other in both)

    @property
    def may_end(self) -> bool:
        """Whether the game may well end in this deal."""
        goes_on = min(self.best.worked.ends.later, self.other.worked.ends.later)
        return 1 - goes_on >= thresholds.LIKELY_TO_END

    @cached_property
    def gap_to_explain(self) -> float:
        """The gap, or near the end, as much of it as the gains in average points show."""
        if not self.may_end:
            return self.gap
        gains = working.gains(self.best.worked, self.other.worked)
        seen_by_averages = sum(gain for gain in gains if gain > 0)
        return min(max(seen_by_averages, thresholds.LEAST_SEEN_BY_AVERAGES * self.gap), self.gap)

    @cached_property
    def point_worths(self) -> list[float]:
        """What one point pegged by each side adds to the chance of winning, from this side on."""
        best = self.best.worked.point_worth
        other = self.other.worked.point_worth
        return [
            (getattr(best, side) + getattr(other, side)) / 2 for side in working.PEGGING_BY_SIDE
        ]

    def gain(self, *tests: ScoringTest) -> float:
        """Return the part of the gap that comes from the scorings which pass any of the tests."""
        gain = 0.0
        for sign, option in ((1, self.best), (-1, self.other)):
            for scoring, chance in option.worked.scorings.items():
                if any(is_wanted(scoring) for is_wanted in tests):
                    gain += sign * chance * scoring.points * self.point_worths[scoring.side]
        return gain

    @cached_property
    def reply_gain(self) -> float:
        """The part of the gap that comes from what the next player pegs straight back.

        Near the end a reply's points may be worth far more than their average, so each reply's own
        chance of winning is looked at too.
        """
        by_points = self.gain(THEIR_REPLY)
        if self.may_end and self.best.worked.replies and self.other.worked.replies:
            return max(by_points, self.other.lost_to_replies() - self.best.lost_to_replies())
        return by_points

    def pegging_gain(self, attacks: bool) -> float:
        """Return the gain from all that this side pegs if it `attacks`, or else from theirs."""
        gains = working.gains(self.best.worked, self.other.worked)
        if attacks:
            return gains.now + gains.our_pegging
        return gains.reply + gains.their_pegging + gains.third_pegging

    @cached_property
    def replier(self) -> int | None:
        """The seat of the rival who plays next to this count, if the next player is a rival."""
        seat = odds.next_player(self.view)
        return None if seat is None or self.view.is_ally(seat) else seat

    @cached_property
    def ruled_out_by_go(self) -> Cards:
        """The unseen ranks that would have fitted when the replier said go."""
        lowest = 0 if self.replier is None else self.view.lowest_value(self.replier)
        return in_order(rank for rank in counting.unseen_copies(self.view) if rank.value < lowest)

    @cached_property
    def ruled_out_by_play(self) -> Cards:
        """The unseen ranks that the replier would have pegged with earlier, had they held them.

        Some points are passed up on purpose, so a rank is left in if the engine still expects it.
        Then the others are left in too, since a count must treat them all alike.
        """
        if self.replier is None:
            return ()
        unseen = counting.unseen_copies(self.view)
        passed_up = tuple(
            rank
            for rank in counting.passed_up(self.view, self.replier)
            if rank in unseen and rank not in self.ruled_out_by_go
        )
        is_any_expected = any(
            option.reply_chance([rank]) >= thresholds.RULED_OUT
            for rank in passed_up
            for option in (self.best, self.other)
        )
        return () if is_any_expected else passed_up

    @cached_property
    def live_cards(self) -> counting.Copies:
        """The cards that the replier may still hold. There are none if no rival replies."""
        if self.replier is None:
            return {}
        ruled_out = {*self.ruled_out_by_go, *self.ruled_out_by_play}
        unseen = counting.unseen_copies(self.view)
        return {rank: copies for rank, copies in unseen.items() if rank not in ruled_out}


def compare(graded: Grade) -> Comparison:
    """Return the comparison of a graded choice with the best one."""
    view = graded.view
    best = grading.working_of(view, graded.best)
    other = grading.working_of(view, graded.made)
    gap = graded.match_cost
    if graded.is_decided:
        # Points are all that is left to play for, so each is given its worth in an even game.
        worth = Sources(
            hand=POINT_WORTH,
            crib=POINT_WORTH if view.own_crib else -POINT_WORTH,
            now=POINT_WORTH,
            reply=-POINT_WORTH,
        ).with_pegging([POINT_WORTH, -POINT_WORTH, -POINT_WORTH])
        best = best._replace(point_worth=worth)
        other = other._replace(point_worth=worth)
        gap = graded.points * POINT_WORTH
    return Comparison(graded, best=Option(view, best), other=Option(view, other), gap=gap)
