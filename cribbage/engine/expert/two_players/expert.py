"""The questions that an engine asks, answered for two players."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.engine.expert.goals import Goal
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.two_players import discards, outlook, plays
from cribbage.engine.expert.two_players.opponent import OpponentModel
from cribbage.engine.ratings import DiscardRating, PlayRating
from cribbage.rules.view import View


class TwoPlayers(NamedTuple):
    tables: Tables
    opponent: OpponentModel

    def rate_discards(self, view: View, goals: Sequence[Goal]) -> list[DiscardRating]:
        return discards.rate(self.tables, self.opponent, view, goals)

    def rate_plays(self, view: View, goals: Sequence[Goal]) -> list[PlayRating]:
        return plays.rate(self.tables, self.opponent, view, goals)

    def before_deal(self, view: View, goal: Goal) -> float:
        mine, theirs = outlook.needs(view)
        table = outlook.before_deal(self.tables, goal, view.own_crib)
        return float(table[outlook.GOAL - mine, outlook.GOAL - theirs])

    def after_starter(self, view: View) -> float:
        return plays.after_starter(self.tables, self.opponent, view)

    def in_show(self, view: View) -> float:
        return plays.in_show(self.tables, self.opponent, view)
