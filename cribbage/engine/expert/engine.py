"""The expert as an object: tables in, ratings out, at any table."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from cribbage.engine.data_files import DATA
from cribbage.engine.expert import goals
from cribbage.engine.expert.goals import SKUNK, SKUNKED, WIN, Goal
from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.tables import Tables
from cribbage.engine.expert.three_or_four.expert import ThreeOrFour
from cribbage.engine.expert.two_players.expert import TwoPlayers
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating, merit
from cribbage.engine.working import Working
from cribbage.rules.seats import side_count
from cribbage.rules.view import View


class Engine:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._by_players: dict[int, TwoPlayers | ThreeOrFour] = {
            2: TwoPlayers(tables),
            3: ThreeOrFour(tables, 3),
            4: ThreeOrFour(tables, 4),
        }

    def rate_choices(self, view: View, skunks: bool = False) -> Sequence[Rating]:
        """Best first. With `skunks`, the chance of one each way is worked out too."""
        rate = self.rate_discards if view.ask == "discard" else self.rate_plays
        return rate(view, skunks)

    def rate_discards(self, view: View, skunks: bool = False) -> list[DiscardRating]:
        ratings = self._by_players[view.players].rate_discards(view, self._goals(view, skunks))
        return sorted(ratings, key=merit, reverse=True)

    def rate_plays(self, view: View, skunks: bool = False) -> list[PlayRating]:
        ratings = self._by_players[view.players].rate_plays(view, self._goals(view, skunks))
        return sorted(ratings, key=merit, reverse=True)

    def working(self, view: View, skunks: bool = False) -> list[Working]:
        """The same ratings in the same order, each with the figures behind it."""
        worked = self._by_players[view.players].working(view, self._goals(view, skunks))
        return sorted(worked, key=lambda working: merit(working.rating), reverse=True)

    def discard_chances(self, view: View) -> Array:
        """[keep, throw]: how often a player in this seat splits those ranks so."""
        return self._by_players[view.players].discard_chances(view)

    def before_deal(self, view: View, goal: Goal = WIN) -> float:
        """At these scores, before anyone has looked at a card."""
        return self._by_players[view.players].before_deal(view, goal)

    def after_starter(self, view: View) -> float:
        """The chance of winning once the starter is turned, before any card is played."""
        return self._by_players[view.players].after_starter(view)

    def in_show(self, view: View, scores: tuple[int, ...]) -> float:
        """The chance of winning once the cards now showing have been pegged, to these scores."""
        if view.target in scores:
            return float(scores[view.seat] == view.target)
        return self._by_players[view.players].in_show(replace(view, scores=scores))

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
