"""The expert as an object: tables in, ratings out, at any table."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from cribbage.engine.data_files import DATA
from cribbage.engine.expert import beliefs, goals, outlook, plays
from cribbage.engine.expert.discards import Discards
from cribbage.engine.expert.goals import SKUNK, SKUNKED, WIN, Goal
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.plays import Plays
from cribbage.engine.expert.tables import Tables
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating, merit
from cribbage.engine.working import Working
from cribbage.rules.seats import side_count
from cribbage.rules.view import View


class Engine:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def rate_choices(self, view: View, skunks: bool = False) -> Sequence[Rating]:
        """Best first. With `skunks`, the chance of one each way is worked out too."""
        rate = self.rate_discards if view.ask == "discard" else self.rate_plays
        return rate(view, skunks)

    def rate_discards(self, view: View, skunks: bool = False) -> list[DiscardRating]:
        ratings = Discards(self.tables, view, self._goals(view, skunks)).ratings()
        return sorted(ratings, key=merit, reverse=True)

    def rate_plays(self, view: View, skunks: bool = False) -> list[PlayRating]:
        ratings = Plays(self.tables, view, self._goals(view, skunks)).ratings()
        return sorted(ratings, key=merit, reverse=True)

    def working(self, view: View, skunks: bool = False) -> list[Working]:
        """The same ratings in the same order, each with the figures behind it."""
        choices = Discards if view.ask == "discard" else Plays
        worked = choices(self.tables, view, self._goals(view, skunks)).working()
        return sorted(worked, key=lambda working: merit(working.rating), reverse=True)

    def discard_chances(self, view: View) -> Array:
        """[keep, throw]: how often a player in this seat splits those ranks so."""
        needs = tuple(beliefs.needs_by_side(view).tolist())
        return beliefs.habits(self.tables, view.players, view.place, needs).chances

    def before_deal(self, view: View, goal: Goal = WIN) -> float:
        """At these scores, before anyone has looked at a card."""
        table = outlook.score_table(self.tables, view.players, goal, view.place)
        return float(table.at(outlook.needs_from(view)[:, None]).item())

    def after_starter(self, view: View) -> float:
        """The chance of winning once the starter is turned, before any card is played."""
        return Plays(self.tables, view, [WIN], tries=False).after_starter()

    def in_show(self, view: View, scores: tuple[int, ...]) -> float:
        """The chance of winning once the cards now showing have been pegged, to these scores."""
        if view.target in scores:
            return float(scores[view.seat] == view.target)
        return plays.in_show(self.tables, replace(view, scores=scores))

    def goal(self, view: View) -> Goal:
        if not view.match:
            return WIN
        fresh = replace(view, scores=(0,) * view.players, dealer=view.seat)
        game = goals.FreshGame(*(self.before_deal(fresh, goal) for goal in (WIN, SKUNK, SKUNKED)))
        to_get = [view.match.length - view.match.points[(view.seat + step) % 2] for step in (0, 1)]
        return goals.in_match(to_get[0], to_get[1], game)

    def _goals(self, view: View, skunks: bool) -> list[Goal]:
        more = [SKUNK, SKUNKED] if skunks and side_count(view.players) == 2 else []
        return list(dict.fromkeys([self.goal(view), WIN, *more]))


@cache
def from_folder(folder: Path) -> Engine:
    return Engine(Tables(folder))


def expert() -> Engine:
    """The one that ships."""
    return from_folder(DATA)
