"""The expert as the rest of the program sees it: one seat's view goes in, and ratings come out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from cribbage.engine.data_files import DATA
from cribbage.engine.expert import discards, goals, outlook, plays, priors
from cribbage.engine.expert.arrays import Array
from cribbage.engine.expert.data import ExpertData
from cribbage.engine.expert.goals import SKUNK, SKUNKED, WIN, Goal
from cribbage.engine.expert.score_table import score_table
from cribbage.engine.ratings import DiscardRating, PlayRating, Rating, merit
from cribbage.engine.working import Working
from cribbage.rules.seats import side_count
from cribbage.rules.view import View


class Engine:
    """Rates a seat's choices, and its chances between them, at a table of any size.

    Where a method takes `skunks`, it then works out the chance of a skunk each way as well.
    """

    def __init__(self, data: ExpertData) -> None:
        self.data = data

    def rate_choices(self, view: View, skunks: bool = False) -> Sequence[Rating]:
        """Return the rating of each discard or card that the seat could choose, best first."""
        if view.ask == "discard":
            return self.rate_discards(view, skunks)
        return self.rate_plays(view, skunks)

    def rate_discards(self, view: View, skunks: bool = False) -> list[DiscardRating]:
        """Return the rating of each discard, best first."""
        ratings = discards.cases_of(self.data, view, self._goals(view, skunks)).ratings()
        return sorted(ratings, key=merit, reverse=True)

    def rate_plays(self, view: View, skunks: bool = False) -> list[PlayRating]:
        """Return the rating of each card that can be played, best first."""
        ratings = plays.play_out(self.data, view, self._goals(view, skunks)).ratings()
        return sorted(ratings, key=merit, reverse=True)

    def working(self, view: View, skunks: bool = False, haste: float = 1) -> list[Working]:
        """Return the same ratings in the same order, each with the figures behind it.

        With more `haste`, a card is rated so many times more roughly, and more quickly.
        """
        wanted = self._goals(view, skunks)
        if view.ask == "discard":
            worked = discards.cases_of(self.data, view, wanted).working()
        else:
            worked = plays.play_out(self.data, view, wanted, haste).working()
        return sorted(worked, key=lambda working: merit(working.rating), reverse=True)

    def discard_chances(self, view: View) -> Array:
        """Return how often a sound player in this seat makes each split, by [keep, throw]."""
        needs = tuple(priors.needs_by_side(view).tolist())
        return priors.usual_splits(self.data, view.players, view.place, needs).chances

    def before_deal(self, view: View, goal: Goal = WIN) -> float:
        """Return the chance of winning from the view's scores, before any card is looked at."""
        table = score_table(self.data, view.players, goal, view.place)
        return float(table.at(outlook.needs_own_first(view)[:, None]).item())

    def after_starter(self, view: View) -> float:
        """Return the chance of winning once the starter is turned, before any card is played."""
        return plays.after_starter(self.data, view)

    def in_show(self, view: View, scores: tuple[int, ...]) -> float:
        """Return the chance of winning once the cards now showing are pegged, to these scores."""
        if view.target in scores:
            return 1.0 if scores[view.seat] == view.target else 0.0
        return plays.in_show(self.data, replace(view, scores=scores))

    def goal(self, view: View) -> Goal:
        """Return what the seat plays for: the game, or its match if there is one."""
        if not view.match:
            return WIN
        dealing_first = replace(view, scores=(0,) * view.players, dealer=view.seat)
        fresh_game = goals.FreshGame(
            win=self.before_deal(dealing_first, WIN),
            skunk=self.before_deal(dealing_first, SKUNK),
            skunked=self.before_deal(dealing_first, SKUNKED),
        )
        own_side = view.seat % 2
        own_need = view.match.length - view.match.points[own_side]
        their_need = view.match.length - view.match.points[1 - own_side]
        return goals.in_match(own_need, their_need, fresh_game)

    def _goals(self, view: View, skunks: bool) -> list[Goal]:
        """Return the goals to work out, each once, beginning with the one played for."""
        wanted = [self.goal(view), WIN]
        if skunks and side_count(view.players) == 2:
            wanted += [SKUNK, SKUNKED]
        return list(dict.fromkeys(wanted))


@cache
def from_folder(folder: Path) -> Engine:
    """Return the expert that reads its data from that folder."""
    return Engine(ExpertData(folder))


def expert() -> Engine:
    """Return the expert with the data that ships."""
    return from_folder(DATA)
