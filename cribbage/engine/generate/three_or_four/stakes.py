"""Stand-ins for the score in self-play, where each deal is played by itself.

These Stakes are by [deal, place, side], with the sides counted from that place's own.
"""

import numpy as np

from cribbage.engine.expert.holdings import Array
from cribbage.engine.expert.three_or_four.pegging_model import MOST_PEGGED, Stakes, scaled_stakes
from cribbage.rules.seats import side_count

FAR = 99
"""The need of a side that cannot peg out."""
_NEAR_HOME = (0, 0, 0.48)
"""Each deal draws one of these, as each side's chance of being near enough to peg out."""
_LATE = 0.2
"""How often any other deal is late in the game, when what matters turns on the hand."""
_IGNORES_THE_SCORE = 0.4
"""How often a side plays for points alone, as most people do."""
_THREAT_SPREAD, _EARLY_SPREAD, _LATE_SPREAD, _OUT_SPREAD = 1.5, 0.15, 1, 1.5
"""Standard deviations of logarithms, wide enough to cover the stakes of real games."""
_OUT_IN_POINTS = 5
"""Pegging out usually matters about as much as this many points to every side."""


def level_stakes(deals: int, players: int) -> Stakes:
    """Far from home, with a side's own point worth one to each of its rivals."""
    sides = side_count(players)
    shape = deals, players, sides
    point = np.broadcast_to([sides - 1, 1, 1][:sides], shape)
    return scaled_stakes(np.full(shape, FAR), point, np.zeros(shape))


def random_stakes(deals: int, players: int, random: np.random.Generator) -> Stakes:
    """At any score. The table agrees on who is the threat, but each place has its own hand."""
    sides = side_count(players)
    shape, seen_from = (deals, players, sides), np.add.outer(range(players), range(sides)) % sides
    near: Array = random.random((deals, sides)) < random.choice(_NEAR_HOME, (deals, 1))
    needs = np.where(near, random.integers(1, MOST_PEGGED + 1, (deals, sides)), FAR)
    late: Array = np.reshape(near.any(axis=1), (deals, 1, 1)) | (
        random.random((deals, 1, 1)) < _LATE
    )

    threat = random.normal(size=(deals, sides))[:, seen_from]
    point = np.exp(threat * random.uniform(0, _THREAT_SPREAD, (deals, 1, 1)) * (1 + late))
    point[:, :, 0] = point[:, :, 1:].sum(axis=2)
    point *= np.exp(random.normal(size=shape) * np.where(late, _LATE_SPREAD, _EARLY_SPREAD))
    out = np.exp(
        random.normal(0, _OUT_SPREAD, shape) + random.normal(0, _OUT_SPREAD, (deals, 1, 1))
    )
    out *= _OUT_IN_POINTS * point.sum(axis=2, keepdims=True)

    ignores = (random.random((deals, sides)) < _IGNORES_THE_SCORE)[:, seen_from[:, :1]]
    point = np.where(ignores, level_stakes(deals, players).point, point)
    return scaled_stakes(needs[:, seen_from], point, out * ~ignores)
