"""The questions that an engine asks, answered for two players."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.engine.expert.goals import WIN, Goal
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.two_players import discards, habits, outlook, plays
from cribbage.engine.ratings import DiscardRating, PlayRating
from cribbage.engine.working import Working
from cribbage.rules.view import View


class TwoPlayers(NamedTuple):
    tables: Tables

    def rate_discards(self, view: View, goals: Sequence[Goal]) -> list[DiscardRating]:
        return discards.Discards(self.tables, view, goals).ratings()

    def rate_plays(self, view: View, goals: Sequence[Goal]) -> list[PlayRating]:
        return plays.Plays(self.tables, view, goals).ratings()

    def working(self, view: View, goals: Sequence[Goal]) -> list[Working]:
        if view.ask == "discard":
            return discards.Discards(self.tables, view, goals).working()
        return plays.Plays(self.tables, view, goals).working()

    def discard_chances(self, view: View) -> Array:
        return habits.splits(self.tables, view.place, outlook.needs(view)).chances

    def before_deal(self, view: View, goal: Goal) -> float:
        mine, theirs = outlook.needs(view)
        table = outlook.before_deal(self.tables, goal, view.own_crib)
        return float(table[outlook.GOAL - mine, outlook.GOAL - theirs])

    def after_starter(self, view: View) -> float:
        return plays.Plays(self.tables, view, [WIN], tries=False).after_starter()

    def in_show(self, view: View) -> float:
        return plays.in_show(self.tables, view)
