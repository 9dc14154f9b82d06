"""Plays a style of play against one of our levels, and grades it as a player would be graded."""

from collections.abc import Callable, Sequence
from math import exp
from random import Random
from typing import NamedTuple

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.coach.review.choices import Choice
from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import A_POINT, Sample
from cribbage.engine.expert.engine import expert
from cribbage.engine.levels import choose
from cribbage.engine.ratings import Rating
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.moves import Move
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Level
from cribbage.rules.view import View

Style = Callable[[View, Sequence[Rating], Random], Cards]
"""Makes a choice. It may look at the expert's ratings, which come best first."""


class Trial(NamedTuple):
    won: bool
    start: float
    """The chance that the expert would have had in this seat."""
    sample: Sample
    grades: list[Grade]

    @property
    def without_luck(self) -> float:
        """Against the expert, which gives nothing back, this is the result less the luck."""
        return self.start - sum(graded.cost for graded in self.grades)


def level(name: Level) -> Style:
    return lambda view, _ratings, _random: choose(name, view)


def hazy(points: float) -> Style:
    """Sees what the expert sees, dimly: a choice that is `points` worse is e times less likely."""

    def style(_view: View, ratings: Sequence[Rating], random: Random) -> Cards:
        best = ratings[0]
        behind = [
            max(best.points - r.points, (best.chances.worth - r.chances.worth) / A_POINT)
            for r in ratings
        ]
        return random.choices(ratings, [exp(-gap / points) for gap in behind])[0].cards

    return style


def play(style: Style, opponent: Level, setup: Setup, seat: int) -> Trial:
    game, random, grades = Game(setup), Random(f"{setup.seed}/{seat}"), []
    start = expert().before_deal(game.view(seat))
    while not game.end:
        view = game.view(game.waiting[0])
        cards: Cards = ()
        if view.seat == seat and view.ask != "show" and (view.ask == "discard" or view.has_choice):
            ratings = grading.rate(view)
            cards = style(view, ratings, random)
            grades.append(grading.among(view, ratings, cards))
        elif view.ask != "show":
            cards = choose(opponent, view)
        game.apply(Move(view.seat, view.ask, cards))
    sample = skill.sample([Choice(0, 0, graded, helped=False, first=None) for graded in grades])
    assert sample
    return Trial(game.scores[seat] == setup.target, start, sample, grades)
