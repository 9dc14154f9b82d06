"""Plays a style of play against one of our levels, and grades it as a player would be graded."""

from collections.abc import Callable, Sequence
from math import exp
from random import Random
from typing import NamedTuple

from cribbage.coach import grading
from cribbage.coach.grading import Grade
from cribbage.coach.review.choices import Choice
from cribbage.coach.stats import skill
from cribbage.coach.stats.skill import POINT_WORTH, Sample
from cribbage.engine.expert.engine import expert
from cribbage.engine.levels import choose
from cribbage.engine.ratings import Rating
from cribbage.rules import autoplay
from cribbage.rules.cards import Cards
from cribbage.rules.game import Game
from cribbage.rules.setup import Setup
from cribbage.rules.terms import Level
from cribbage.rules.view import View

Style = Callable[[View, Sequence[Rating], Random], Cards]
"""A way to choose cards. It may look at the expert's ratings, which come best first."""


class Trial(NamedTuple):
    """One game that a style played, with its choices graded."""

    won: bool
    start: float
    """The chance that the expert would have had in this seat."""
    sample: Sample
    """What the rating takes from this game."""
    grades: list[Grade]

    @property
    def without_luck(self) -> float:
        """Return the result less its luck. This holds against the expert, which makes no errors."""
        return self.start - sum(graded.cost for graded in self.grades)


def level_style(level: Level) -> Style:
    """Return the style that plays as one of the computer's levels does."""
    return lambda view, _ratings, _random: choose(level, view)


def noisy_expert(points: float) -> Style:
    """Return a style that picks at random, but favours what the expert likes (a softmax).

    A choice that is `points` worse than another is e times less likely, so more `points` make a
    weaker player.
    """

    def style(_view: View, ratings: Sequence[Rating], random: Random) -> Cards:
        weights = [exp(-_points_behind(ratings[0], rating) / points) for rating in ratings]
        (chosen,) = random.choices(ratings, weights)
        return chosen.cards

    return style


def _points_behind(best: Rating, other: Rating) -> float:
    """Return how much worse `other` is: in points, or in its chance of winning if that is more."""
    chance_as_points = (best.chances.worth - other.chances.worth) / POINT_WORTH
    return max(best.points - other.points, chance_as_points)


def play(style: Style, opponent: Level, setup: Setup, seat: int) -> Trial:
    """Play one game, with `style` in `seat` and `opponent` in every other, and grade the style."""
    game = Game(setup)
    random = Random(f"{setup.seed}/{seat}")
    start = expert().before_deal(game.view(seat))
    choices: list[Choice] = []

    def player(view: View) -> Cards:
        """Choose for any seat. The opponent also plays the style's cards when they are forced."""
        if view.seat != seat or not grading.is_gradable(view):
            return choose(opponent, view)
        ratings = grading.rate(view)
        cards = style(view, ratings, random)
        graded = grading.grade_among(view, ratings, cards)
        choices.append(
            Choice(len(game.moves), deal=game.deal_number, grade=graded, helped=False, first=None)
        )
        return cards

    autoplay.play_to_end(game, player)
    sample = skill.rating_sample(choices)
    assert sample
    won = game.scores[seat] == setup.target
    return Trial(won=won, start=start, sample=sample, grades=[each.grade for each in choices])
